#include "oracles/Ladder.h"
#include "oracles/Divergence.h"
#include "oracles/NaNBits.h"
#include "oracles/Termination.h"
#include "oracles/smt/Cases.h"
#include "oracles/smt/Chains.h"
#include "support/Worker.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
namespace json = llvm::json;

/// With loops, a fold of up to so many steps is written out.
static constexpr int64_t longFold = 1024;
/// The scalar steps that a proof element by element may take: before the solver
/// is asked, and after it.
static constexpr int64_t lightWork = 30'000, heavyWork = 4'000'000;
static constexpr int64_t modelWork = 100'000'000;
static constexpr size_t modelStages = 24;
static constexpr double briefSeconds = 0.3;

/// The steps of all folds and the elements of all outputs, as far as their
/// numbers are static.
static int64_t staticWork(const Problem &problem) {
  uint64_t work = 0;
  auto add = [&](ArrayRef<Term> extents) {
    Shape shape;
    for (Term extent : extents)
      shape.push_back(extent->isConstant() ? extent->value.getSExtValue() : 1);
    work = llvm::SaturatingAdd(work, volume(shape));
  };
  for (Array output : problem.before.outputs())
    add(output.values->extents());
  walkValues(problem.roots(), [&](Term term) {
    if (term->op == Op::Fold)
      add(Fold(term).domain());
    return true;
  });
  return static_cast<int64_t>(std::min<uint64_t>(work, INT64_MAX));
}

/// Memory that an unrolled loop has written has no form at a symbolic position.
static bool hasLists(const Problem &problem) {
  return hasOp(problem.roots(), Op::List);
}

Ladder::Ladder(const Problem &problem, const LadderOptions &options)
    : problem(problem), options(options), work(staticWork(problem)),
      isUnrolled(work <= heavyWork && hasLists(problem)),
      tester(problem, options.deadline, options.memoryMiB, options.seed,
             options.executor),
      prover(problem,
             {isUnrolled ? heavyWork : 0, isUnrolled,
              options.deadline.share(isUnrolled ? 0.5 : options.solverShare),
              isUnrolled ? llvm::DenseSet<Term>() : findForks(problem)}) {
  for (const Program *side : {&problem.before, &problem.after})
    llvm::append_range(opaque, side->opaque);
}

bool Ladder::withSolver(
    llvm::function_ref<bool(Solver &, Prover::OnModel)> ask,
    llvm::function_ref<bool(const Valuation &, const Difference &)> wantsMore) {
  // One run of a model takes seconds, and a wrong one needs several.
  bool isModel = work > modelWork && problem.before.stages.size() > modelStages;
  Deadline deadline =
      options.deadline.share(options.solverShare / (isModel ? 3 : 1));
  auto task = [&](llvm::function_ref<void(StringRef)> sendText) {
    auto send = [&](json::Object message) {
      sendText(llvm::formatv("{0}", json::Value(std::move(message))).str());
    };
    Solver solver(problem.graph, deadline, deadline.remaining() / 2);
    bool answer = ask(solver, [&](const Model &model, size_t output) {
      send(json::Object{{"model", model}, {"output", output}});
    });
    send(json::Object{{"answer", answer}, {"obstacle", prover.obstacle}});
  };

  auto suggest = [&](const Model &model, size_t output) {
    Difference place;
    place.output = output;
    place.position = model.position;
    return llvm::all_of(std::array{false, true}, [&](bool copiesChosen) {
      return wantsMore(
          model.complete(problem.graph, problem.extentAliases(), copiesChosen),
          place);
    });
  };
  bool answer = false;
  Ending ending = runWorkerUntil(deadline, task, [&](StringRef text) {
    json::Value value = llvm::cantFail(json::parse(text));
    const json::Object &message = *value.getAsObject();
    if (const json::Object *model = message.getObject("model"))
      return suggest(modelFromJSON(problem.graph, *model),
                     message.getInteger("output").value_or(0));
    answer = message.getBoolean("answer").value_or(false);
    prover.obstacle = message.getString("obstacle").value_or("").str();
    return false;
  });
  if (ending.kind != Ending::Finished)
    prover.obstacle = "the solver " + ending.description;
  return answer;
}

bool Ladder::solve(bool wantsModels) {
  auto ask = [&](Solver &solver, Prover::OnModel onModel) {
    if (!wantsModels)
      onModel = {};
    auto atOnePosition = [&](Solver &own) {
      int64_t limit = problem.hasLoops() ? longFold : Normalizer::shortFold;
      return prover.prove(&own, onModel) ||
             (prover.hasCutChain() && Prover(problem).prove(&own, onModel)) ||
             (prover.couldUnroll(limit) &&
              Prover(problem, {limit}).prove(&own, onModel));
    };
    auto atEachPosition = [&] {
      return Prover(problem, {heavyWork, /*isGround=*/true})
          .prove(&solver, onModel);
    };
    if (isUnrolled)
      return prover.prove(&solver, onModel);
    if (proveByCases(problem, solver))
      return true;
    if (!problem.hasLoops() || work > heavyWork)
      return atOnePosition(solver) || (work <= lightWork && atEachPosition());
    // Unrolling is sure to end, so the solver does not get long before it.
    Solver brief(problem.graph, options.deadline.after(briefSeconds),
                 briefSeconds);
    return atOnePosition(brief) || atEachPosition() || atOnePosition(solver);
  };
  return withSolver(ask,
                    [&](const Valuation &valuation, const Difference &place) {
                      tester.replay(valuation, place);
                      return !findings.counterexample;
                    });
}

/// Runs control flow concretely and data symbolically.
bool Ladder::proveUnrolled() {
  Deadline deadline = options.deadline.share(0.1);
  return problem.hasLoops() && !isUnrolled && work <= lightWork &&
         (Prover(problem, {longFold, /*isGround=*/false, deadline}).prove() ||
          Prover(problem, {heavyWork, /*isGround=*/true, deadline}).prove());
}

bool Ladder::findWitness() {
  if (tester.findWitness() || findings.isVacuous)
    return findings.hasWitness;
  auto ask = [&](Solver &solver, Prover::OnModel onModel) {
    return prover.proveVacuous(solver, onModel);
  };
  if (withSolver(ask, [&](const Valuation &valuation, const Difference &) {
        return !tester.tryWitness(valuation);
      }))
    findings.isVacuous = true;
  return findings.hasWitness;
}

Decision Ladder::proved(StringRef oracle) const {
  return {Verdict::Proved, "", oracle.str()};
}

Decision Ladder::refuted(StringRef oracle) {
  return {Verdict::Different, "", oracle.str(), 0, tester.shrunk()};
}

Decision Ladder::undecided() const {
  auto decision = [](Verdict verdict, std::string reason) {
    return Decision{verdict, std::move(reason), "interpreter"};
  };
  std::string violation =
      findings.violated ? ": " + findings.violated->describe() : "";
  if (findings.isVacuous)
    return decision(Verdict::Vacuous,
                    findings.violated && findings.empty == 0
                        ? "BEFORE is undefined on every input" + violation
                        : "BEFORE has no defined value to compare");
  if (!opaque.empty())
    return {Verdict::Unsupported, opaque.front()};
  if (findings.doubt == Trial::Freer)
    return decision(Verdict::Unknown,
                    "AFTER has float freedom that BEFORE has not");
  if (findings.doubt == Trial::Split)
    return decision(Verdict::Unknown,
                    "the results differ as BEFORE allows, but perhaps not with "
                    "one choice for all uses of a value");
  if (findings.doubt == Trial::Unordered)
    return decision(
        Verdict::Unknown,
        "the results differ, but may do so in another order of BEFORE's steps");
  if (findings.inconclusive > 0)
    return decision(
        Verdict::Unknown,
        "the results differ, but BEFORE allows too much to tell if they may" +
            (findings.suspect ? "; the first value that differs is that of " +
                                    findings.suspect->origin.describe()
                              : ""));
  if (findings.unfinished > 0 || options.deadline.hasPassed())
    return decision(Verdict::Unknown,
                    "time or memory ran out before a run ended");
  return decision(Verdict::Unknown, "no input was found on which BEFORE is "
                                    "defined and has something to compare" +
                                        violation);
}

Decision Ladder::test() {
  if (!opaque.empty() || findings.isVacuous)
    return undecided();
  // This comes first, as one run of a model may take all the time that is left.
  LadderOptions brief = options;
  brief.deadline = options.deadline.share(0.5);
  Divergence divergence = findDivergence(problem, brief);
  if (divergence.stage)
    tester.pursue(*divergence.stage);
  if (findings.counterexample)
    return refuted("interpreter");

  // Splats say little of a large program, so they cannot outvote full runs.
  unsigned quickRuns = std::exchange(findings.agreed, 0);
  findings.inconclusive = 0;
  findings.suspect = nullptr;
  tester.testFully();
  if (findings.counterexample)
    return refuted("interpreter");
  if (!options.executor && problem.hasLoops() &&
      hasEndlessFold(problem, options))
    return {Verdict::Unknown, "AFTER may never end, where BEFORE does",
            "interpreter"};
  unsigned runs = quickRuns + findings.agreed;
  if (divergence.stage)
    return {Verdict::Unknown,
            divergence.description +
                ", and no input was found that shows it in an output",
            "interpreter"};
  if (runs == 0 || findings.agreed < findings.inconclusive ||
      findings.typicalBalance < 0 || findings.doubt != Trial::Slight)
    return undecided();
  if (std::optional<std::string> liberty = prover.findLiberty())
    return {Verdict::Unknown, *liberty, "normalizer"};
  if (!options.executor && showsBitsOfNaN(problem, options.seed))
    return {Verdict::Unknown,
            "the bits of a NaN reach an integer in another way than in BEFORE, "
            "and no run can judge those",
            "normalizer"};
  // Splats say nothing of most of a model.
  if (findings.agreed == 0 && !divergence.isComplete &&
      problem.before.stages.size() > 1)
    return {Verdict::Unknown,
            "time or memory ran out before a run of full size ended",
            "interpreter"};

  // Without inputs or freedom, one run is all there is.
  bool isAfterFree = llvm::any_of(problem.after.outputs(), [](Array output) {
    return output.values->isLoose || output.poison->isLoose;
  });
  if (problem.graph.inputs().empty() && findings.identical > 0 &&
      !isAfterFree && problem.after.liberties.empty() && !options.executor)
    return proved("interpreter");
  if (findings.agreed == 0)
    prover.obstacle += ", and there was time for small or uniform inputs only";
  if (!divergence.description.empty())
    prover.obstacle += "; " + divergence.description;
  Decision tested{Verdict::Tested, prover.obstacle, "interpreter", runs};
  tested.largestExtent = findings.largestExtent;
  return tested;
}

std::optional<Counterexample> Ladder::testOrdinarily() {
  findings = {};
  tester.keepOrdinary();
  tester.testQuickly();
  tester.testSparingly();
  return findings.counterexample ? std::optional(tester.shrunk())
                                 : std::nullopt;
}

std::optional<Decision> Ladder::testQuickly() {
  if (!opaque.empty())
    return std::nullopt;
  tester.testQuickly();
  if (!findings.counterexample && !findings.hasWitness && findWitness())
    tester.testQuickly();
  if (findings.counterexample)
    return refuted("interpreter");
  if (findings.isVacuous)
    return undecided();
  return std::nullopt;
}

Decision Ladder::testOnly() {
  std::optional<Decision> firm = testQuickly();
  return firm ? *firm : test();
}

std::optional<Decision> Ladder::settle(bool unrollsFirst) {
  if (prover.prove() || (unrollsFirst && proveUnrolled()))
    return proved("normalizer");
  if (std::optional<Decision> firm = testQuickly())
    return firm;
  if (!unrollsFirst && proveUnrolled())
    return proved("normalizer");
  if (solve(/*wantsModels=*/opaque.empty()))
    return proved("smt");
  if (findings.counterexample)
    return refuted("smt");
  return std::nullopt;
}

Decision isomer::decide(const Problem &problem, const LadderOptions &options) {
  Ladder ladder(problem, options);
  std::optional<Decision> firm = ladder.settle();
  Decision decision = firm ? *firm : ladder.test();
  return decision.verdict != Verdict::Proved || ladder.findWitness()
             ? decision
             : ladder.undecided();
}

Decision isomer::testBriefly(const Problem &problem,
                             const LadderOptions &options) {
  if (!problem.before.opaque.empty() || !problem.after.opaque.empty())
    return {};
  Tester tester(problem, options.deadline, options.memoryMiB, options.seed);
  tester.testBriefly();
  if (tester.findings.counterexample)
    return {Verdict::Different, "", "interpreter", 0, tester.shrunk()};
  return {Verdict::Tested, "", "interpreter", tester.findings.agreed};
}
