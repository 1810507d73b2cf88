#include "oracles/smt/Solver.h"
#include "oracles/smt/Encoder.h"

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

/// What a formula holds, which decides how to encode it.
struct Solver::Query {
  explicit Query(ArrayRef<Term> conjuncts) : conjuncts(conjuncts) {
    walk(conjuncts, [&](Term term) {
      if (!term->isArray())
        note(term);
      return !term->isArray();
    });
  }

  void note(Term term) {
    ++numTerms;
    if (term->type.isSize())
      while (sizeWidth <= maxSizeWidth &&
             std::max(-term->range.low, term->range.high) >> (sizeWidth - 2) !=
                 0)
        ++sizeWidth;
    if (term->op == Op::Convert && term->type.isSize() && term->isClosed())
      indices.push_back(term);
    if (term->op < Op::Add || term->op == Op::Bitcast)
      return;
    Type from = term->operands[0]->type;
    if (from.isSize() && (term->op == Op::FloorDiv || term->op == Op::Mul))
      isLinear &= term->operands[1]->isConstant();
    if (from.isSize() && term->type.isSize())
      hasHardSizes |= term->op == Op::FloorDiv ||
                      (term->op == Op::Mul && !term->operands[1]->isConstant());
    else if (from.isSize() != term->type.isSize() && term->op == Op::Convert)
      convertsSizes |= from.isSize() || !term->operands[0]->isClosed();
    else if (!from.isSize() && !from.isBoolean() && term->op != Op::Equal)
      hasBitArithmetic = true;
    if (term->type.isFloat())
      numFloatOps +=
          llvm::is_contained({Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Fma,
                              Op::Sqrt, Op::Convert, Op::ConvertUnsigned},
                             term->op);
  }

  /// The widths to try for sizes, with 0 for integers, and the share of the
  /// remaining time for each. They lead to different engines of Z3, and the
  /// less promising one is often quick where the other is stuck.
  SmallVector<std::pair<unsigned, double>> schedule(bool isIEEE) const {
    if (sizeWidth > maxSizeWidth)
      return {{0, 1}};
    bool prefersBits =
        convertsSizes || ((hasBitArithmetic || isIEEE) && !hasHardSizes);
    unsigned first = prefersBits ? sizeWidth : 0, second = sizeWidth - first;
    return {{first, 0.15}, {second, 0.4}, {first, 1}};
  }

  /// An Interval of more bits than this is unbounded.
  static constexpr unsigned maxSizeWidth = 125;

  ArrayRef<Term> conjuncts;
  /// The integers that serve as sizes, such as the bounds of loops.
  Terms indices;
  unsigned sizeWidth = 65;
  unsigned numTerms = 0, numFloatOps = 0;
  bool isLinear = true;
  bool hasHardSizes = false, hasBitArithmetic = false, convertsSizes = false;
};

Solver::Solver(Graph &graph, Deadline deadline, double querySeconds)
    : graph(graph), deadline(deadline), querySeconds(querySeconds) {}

static Model readModel(const Graph &graph, Encoder &encoder,
                       const z3::model &values) {
  auto integer = [&](Term size) {
    return encoder.valueIn(values, size).getSExtValue();
  };
  Model model{Shape(graph.numExtents(), 1), {}, {}};
  for (Term variable : encoder.variables()) {
    if (variable->op == Op::Extent) {
      model.extents[variable->attribute] = integer(variable);
    } else if (variable->op == Op::Index) {
      model.position.resize(
          std::max<size_t>(model.position.size(), variable->attribute + 1));
      model.position[variable->attribute] = integer(variable);
    } else {
      model.elements.push_back(
          {variable->operands[0]->attribute,
           llvm::map_to_vector<4>(variable->operands.drop_front(), integer),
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

Solver::Answer Solver::ask(const Query &query, bool isIEEE, double seconds,
                           llvm::function_ref<void(const Model &)> onModel) {
  if (!context) {
    context = new z3::context;
    // Without exceptions, an error would pass for a null expression.
    Z3_set_error_handler(*context, [](Z3_context, Z3_error_code) { abort(); });
  }
  Deadline end = deadline.after(std::min(seconds, deadline.remaining()));
  for (auto [sizeWidth, share] : query.schedule(isIEEE)) {
    if (end.hasPassed())
      break;
    deadline.chargeSeconds(secondsPerTerm * query.numTerms);
    Encoding encoding{sizeWidth, isIEEE};
    Encoder encoder(*context, graph, encoding);
    z3::expr_vector formula(*context);
    for (Term conjunct : query.conjuncts)
      formula.push_back(encoder(conjunct));
    formula.push_back(encoder.sideConditions());

    bool hasLargeIndex = false;
    auto solve = [&](std::optional<int64_t> maxExtent, double limit) {
      z3::solver solver = makeSolver(*context, encoding, query.isLinear, limit);
      solver.add(mk_and(formula));
      for (Term variable : encoder.variables())
        if (maxExtent && variable->type.isSize())
          solver.add(encoder(variable) <= encoder(graph.size(*maxExtent)));
      for (Term index : maxExtent ? query.indices : Terms())
        solver.add(encoder(index) <= encoder(graph.size(*maxExtent)) &&
                   encoder(index) >= encoder(graph.size(-*maxExtent)));
      Deadline clock(backstopFor(limit));
      z3::check_result result = solver.check();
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
      return Answer::Impossible;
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
    return Answer::Possible;
  }
  return Answer::Unknown;
}

bool Solver::refutes(ArrayRef<Term> conjuncts,
                     llvm::function_ref<void(const Model &)> onModel,
                     bool mayUseIEEE) {
  Query query(conjuncts);
  Answer answer = ask(query, /*isIEEE=*/false, querySeconds, onModel);
  if (answer == Answer::Possible && mayUseIEEE && query.numFloatOps > 0 &&
      query.numFloatOps <= maxIEEEOps)
    answer = ask(query, /*isIEEE=*/true, querySeconds, onModel);
  return answer == Answer::Impossible;
}

bool Solver::refutesQuickly(ArrayRef<Term> conjuncts) {
  return ask(Query(conjuncts), /*isIEEE=*/false, quickSeconds, {}) ==
         Answer::Impossible;
}
