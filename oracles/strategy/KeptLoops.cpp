#include "oracles/strategy/KeptLoops.h"
#include "oracles/prover/Induction.h"
#include "oracles/prover/ProverWorker.h"
#include "oracles/search/Search.h"
#include "oracles/smt/Solver.h"
#include "oracles/strategy/Termination.h"
#include "oracles/testing/Tester.h"

using namespace isomer;

static std::optional<std::string> findObstacle(const Instance &instance) {
  if (instance.failure)
    return instance.failure;
  if (!tripBounds(instance).empty())
    return "a loop has no count";
  for (const Program *side : {&instance.before, &instance.after})
    if (!side->opaque.empty())
      return side->opaque.front();
  return std::nullopt;
}

static bool hasUnsetMemory(const Program &program) {
  return llvm::any_of(program.procedure->statements, [](const Statement &own) {
    return own.kind == Statement::Store && own.value->hasUnset;
  });
}

static StepOutcome refuted(const std::shared_ptr<Instance> &instance,
                           Tester &tester) {
  // Such a run takes bits that are unset for poison, though masks hide them.
  Difference::Kind kind = tester.record.counterexample->difference.kind;
  if ((kind == Difference::Poison || kind == Difference::Undefined) &&
      hasUnsetMemory(instance->after))
    return "a run differed, but perhaps only in bits that are masked";
  return Decision{Verdict::Different, "", "interpreter", 0,
                  tester.shrunk(),    {}, instance};
}

/// A model shows the sizes at which a dependence breaks. Its elements are those
/// of some trip, and so of no use.
static void testAtSizesOf(Tester &tester, const Problem &problem,
                          const Model &model) {
  ArrayRef<Input> inputs = problem.graph.inputs();
  Valuation sizes{
      resolveExtents(
          problem.extentAliases(),
          ArrayRef(model.extents).take_front(problem.graph.numExtents())),
      {}};
  if (llvm::any_of(inputs, [&](const Input &input) {
        return volume(sizes.shapeOf(input)) > Tensor::maxDenseElements;
      }))
    return;
  std::map<size_t, APInt> scalars;
  for (const Model::Element &element : model.elements)
    if (element.input < inputs.size() && element.position.empty())
      scalars[element.input] = element.value;
  tester.testAt(sizes.extents, scalars);
}

StepOutcome isomer::decideByInduction(const std::shared_ptr<Instance> &instance,
                                      const StrategyOptions &step,
                                      bool &hasWitness) {
  if (std::optional<std::string> obstacle = findObstacle(*instance))
    return *obstacle;
  const Problem &problem = instance->problem;
  Tester tester(problem, step.deadline, step.memoryMiB, step.seed);
  auto replay = [&](const Model &model, size_t) {
    testAtSizesOf(tester, problem, model);
    return !tester.record.counterexample;
  };
  ProofAttempt attempt =
      ProverWorker(step.deadline, replay)
          .prove(problem, [&](Prover::OnModel onModel) {
            Search search(problem.graph);
            Solver solver(problem.graph, step.deadline,
                          step.deadline.remaining() / 2, step.solverOptions());
            return proveByInduction(
                problem, search, solver,
                problem.graph.numExtents() > 0 ? onModel : Prover::OnModel());
          });
  if (tester.record.counterexample)
    return refuted(instance, tester);
  if (!attempt)
    return attempt;
  hasWitness = hasWitness || tester.findWitness() || tester.findLongWitness();
  if (!hasWitness)
    return "there is a proof, but no input was found for it to hold for";
  return attempt;
}

StepOutcome isomer::probeKeptLoops(const std::shared_ptr<Instance> &instance,
                                   const StrategyOptions &step) {
  if (std::optional<std::string> obstacle = findObstacle(*instance))
    return *obstacle;
  Tester tester(instance->problem, step.deadline, step.memoryMiB, step.seed);
  tester.testLongLoops();
  return tester.record.counterexample ? refuted(instance, tester)
                                      : "no run differed";
}

StepOutcome isomer::runKeptLoops(const std::shared_ptr<Instance> &instance,
                                 const StrategyOptions &step) {
  if (std::optional<std::string> obstacle = findObstacle(*instance))
    return *obstacle;
  Tester tester(instance->problem, step.deadline, step.memoryMiB, step.seed);
  tester.testLoops();
  const RunRecord &record = tester.record;
  if (record.counterexample)
    return refuted(instance, tester);
  const Program &before = instance->before, &after = instance->after;
  bool isEvidence =
      record.agreed > 0 && record.inconclusive == 0 &&
      !hasUnsetMemory(before) &&
      !(after.freedom & ~(before.freedom | Inherent)) &&
      llvm::all_of(after.unmodelled, [&](const UnmodelledBehavior &own) {
        return own.isAmong(before.unmodelled);
      });
  if (!isEvidence)
    return "no run differed";
  Decision tested{Verdict::Tested, "its loops were not proved by induction",
                  "interpreter", record.agreed};
  tested.largestExtent = record.largestExtent;
  return tested;
}
