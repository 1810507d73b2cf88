#include "oracles/smt/Solver.h"
#include "oracles/smt/SmtLib.h"
#include "support/Text.h"

#include "llvm/Support/WithColor.h"

using namespace isomer;

/// With more float ops than this, Z3 does not finish.
static constexpr unsigned maxIEEEOps = 8;
static constexpr double quickSeconds = 0.5;
/// What Z3 gets through in a second, in the units of its `rlimit`.
static constexpr double stepsPerSecond = 2e6;
/// Z3's newer solver for integers is better at products of variables. But it
/// can stall on large numbers, and counts none of that. So without such
/// products it gets only this long, and then the older one has its turn.
static constexpr double newArithmeticSeconds = 0.03;
/// What it does not count: to start, and to take in a term.
static constexpr double secondsToStart = 0.002, secondsPerTerm = 10e-6;
/// The bounds to try on a model's extents. The last two are just past what a
/// 32-bit index can reach.
static constexpr int64_t smallExtents[] = {
    4, 64, 1 << 13, 1 << 20, (1LL << 31) + 4, (1LL << 32) + 4};

Solver::Solver(Graph &graph, Deadline deadline, double querySeconds,
               SolverOptions options)
    : options(std::move(options)), graph(graph), deadline(deadline),
      querySeconds(querySeconds) {}

static Model readModel(const Graph &graph, Encoder &encoder,
                       const z3::model &values) {
  auto integer = [&](Term size) {
    return encoder.valueIn(values, size).getSExtValue();
  };
  Model model{std::vector<int64_t>(graph.numExtents(), 1), {}, {}};
  for (Term variable : encoder.variables()) {
    if (variable->op == Op::Extent) {
      model.extents[variable->attribute] = integer(variable);
    } else if (variable->op == Op::Index) {
      model.position.resize(
          std::max<size_t>(model.position.size(), variable->attribute + 1));
      model.position[variable->attribute] = integer(variable);
    } else {
      auto at = llvm::map_range(variable->operands.drop_front(), integer);
      model.elements.push_back({variable->operands[0]->attribute,
                                std::vector<int64_t>(at.begin(), at.end()),
                                encoder.valueIn(values, variable)});
    }
  }
  return model;
}

/// On the clock, for a query whose steps are slow.
static double backstopFor(double seconds) { return 3 * seconds + 0.5; }

static z3::solver makeSolver(z3::context &context, Encoding encoding,
                             bool isLinear, double seconds) {
  auto tactic = [&](const char *name) { return z3::tactic(context, name); };
  z3::solver solver =
      !encoding.sizeWidth ? z3::solver(context, z3::solver::simple())
      : encoding.isIEEE   ? (tactic("simplify") & tactic("fpa2bv") &
                             tactic("ackermannize_bv") & tactic("qfbv"))
                                .mk_solver()
                          : tactic("qfbv").mk_solver();
  auto limit = [](double count) {
    return static_cast<unsigned>(std::min<double>(count + 1, INT32_MAX));
  };
  if (!encoding.sizeWidth && isLinear && seconds > newArithmeticSeconds)
    solver.set("arith.solver", 2U);
  solver.set("rlimit", limit(seconds * stepsPerSecond));
  solver.set("timeout", limit(backstopFor(seconds) * 1000));
  return solver;
}

/// Since the context was made.
static double stepsOf(const z3::solver &solver) {
  z3::stats statistics = solver.statistics();
  for (unsigned i = 0; i < statistics.size(); ++i)
    if (statistics.key(i) == "rlimit count")
      return statistics.is_uint(i) ? statistics.uint_value(i)
                                   : statistics.double_value(i);
  return 0;
}

void Solver::chargeFor(double steps, double granted, bool isStopped) {
  double seconds = (steps - std::exchange(stepsTaken, steps)) / stepsPerSecond;
  if (isStopped && seconds < granted)
    deadline.noteClockStruck();
  deadline.chargeSeconds(secondsToStart +
                         (isStopped ? granted : std::min(seconds, granted)));
}

static Answer answerOf(z3::check_result result) {
  return result == z3::unsat ? Answer::Unsat
         : result == z3::sat ? Answer::Sat
                             : Answer::Unknown;
}

Answer Solver::askZ3(const Query &query, bool isIEEE, double seconds,
                     OnModel onModel) {
  if (!context) {
    context = new z3::context;
    abortOnError(*context);
  }
  Deadline end = deadline.after(std::min(seconds, deadline.remaining()));
  for (auto [sizeWidth, share] : query.schedule(isIEEE)) {
    if (end.hasPassed())
      break;
    deadline.chargeSeconds(secondsPerTerm * query.numTerms);
    Encoding encoding{sizeWidth, isIEEE};
    Encoder encoder(*context, graph, encoding);
    z3::expr formula = query.formula(encoder);

    bool hasLargeIndex = false;
    auto solve = [&](std::optional<int64_t> maxExtent, double limit) {
      z3::solver solver = makeSolver(*context, encoding, query.isLinear, limit);
      solver.add(formula);
      if (maxExtent)
        for (const z3::expr &bound : query.limits(encoder, graph, *maxExtent))
          solver.add(bound);
      // It is written first, as Z3 may never come back.
      std::optional<SmtLibScript> script;
      if (!options.dumpDirectory.empty())
        script.emplace(graph, query, encoding, maxExtent)
            .dump(options, Answer::Unknown);
      Deadline clock(backstopFor(limit));
      z3::check_result result = solver.check();
      if (script)
        script->dump(options, answerOf(result));
      chargeFor(stepsOf(solver), limit,
                result == z3::unknown && clock.hasPassed());
      if (result == z3::sat && !maxExtent)
        for (Term index : query.indices)
          hasLargeIndex |= encoder.valueIn(solver.get_model(), index)
                               .abs()
                               .ugt(smallExtents[1]);
      return std::pair(result,
                       result == z3::sat && onModel
                           ? readModel(graph, encoder, solver.get_model())
                           : Model());
    };
    double own = end.remaining() * share;
    bool triesBoth =
        !sizeWidth && query.isLinear && own > 2 * newArithmeticSeconds;
    auto [result, model] = solve({}, triesBoth ? newArithmeticSeconds : own);
    if (result == z3::unknown && triesBoth)
      std::tie(result, model) = solve({}, own - newArithmeticSeconds);
    if (result == z3::unsat)
      return Answer::Unsat;
    if (result == z3::unknown)
      continue;
    // A model that fits in memory can be replayed whole.
    for (int64_t limit : smallExtents)
      if (onModel &&
          (hasLargeIndex ||
           llvm::any_of(model.extents, [&](int64_t n) { return n > limit; })))
        if (auto [found, small] = solve(limit, quickSeconds);
            found == z3::sat) {
          model = small;
          break;
        }
    if (onModel)
      onModel(model);
    return Answer::Sat;
  }
  return Answer::Unknown;
}

Answer Solver::askSecond(const Query &query, bool isIEEE, double seconds) {
  if (options.secondSolver.empty())
    return Answer::Unknown;
  seconds = std::min(seconds, deadline.remaining());
  auto schedule = query.schedule(isIEEE);
  for (auto [sizeWidth, share] : ArrayRef(schedule).take_front(2)) {
    if (deadline.hasPassed())
      break;
    SmtLibScript script(graph, query, {sizeWidth, isIEEE});
    if (!options.dumpDirectory.empty())
      script.dump(options, Answer::Unknown);
    // Nothing counts the work of another program.
    Deadline clock(0);
    llvm::Expected<Answer> answer = script.askProgram(
        options.secondSolver, schedule.size() > 1 ? seconds / 2 : seconds);
    deadline.chargeSeconds(clock.elapsed());
    if (answer && *answer != Answer::Unknown)
      return *answer;
    if (std::string problem = llvm::toString(answer.takeError());
        !problem.empty() && !std::exchange(hasWarned, true))
      llvm::WithColor::warning(llvm::errs(), "isomer")
          << "--solver: " << printable(problem) << "\n";
  }
  return Answer::Unknown;
}

Answer Solver::ask(const Query &query, bool isIEEE, double seconds,
                   OnModel onModel) {
  Answer answer = Answer::Unknown;
  if (!isIEEE || query.numFloatOps <= maxIEEEOps)
    answer = askZ3(query, isIEEE, seconds, onModel);
  if (answer == Answer::Unknown)
    answer = askSecond(query, isIEEE, seconds);
  ++numAnswers[static_cast<size_t>(answer)];
  return answer;
}

bool Solver::refutes(ArrayRef<Term> conjuncts,
                     llvm::function_ref<void(const Model &)> onModel,
                     bool mayUseIEEE) {
  Query query(conjuncts);
  Answer answer = ask(query, /*isIEEE=*/false, querySeconds, onModel);
  if (answer == Answer::Sat && mayUseIEEE && query.numFloatOps > 0)
    answer = ask(query, /*isIEEE=*/true, querySeconds, onModel);
  return answer == Answer::Unsat;
}

bool Solver::refutesQuickly(ArrayRef<Term> conjuncts) {
  return ask(Query(conjuncts), /*isIEEE=*/false, quickSeconds, {}) ==
         Answer::Unsat;
}
