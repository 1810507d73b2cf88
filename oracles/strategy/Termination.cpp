#include "oracles/strategy/Termination.h"
#include "oracles/strategy/Concretization.h"

using namespace isomer;

/// Neither question is worth much of the time.
static constexpr double solverShare = 0.03;

void isomer::addBound(std::vector<Bound> &bounds, const Bound &bound) {
  auto same =
      llvm::find_if(bounds, [&](const Bound &b) { return b.of == bound.of; });
  if (same == bounds.end())
    bounds.push_back(bound);
  else
    same->max = std::min(same->max, bound.max);
}

std::vector<Bound> isomer::tripBounds(const Instance &instance) {
  std::vector<Bound> bounds;
  for (const Requirement &requirement : instance.before.requirements)
    if (requirement.maxTrips > 0)
      addBound(bounds, {"the trips of " + requirement.origin.describe(), 0,
                        requirement.maxTrips});
  return bounds;
}

bool isomer::endsWithinBounds(Instance &instance, StrategyOptions options) {
  // What comes after a loop that was cut short cannot be assumed.
  Program given, wanted;
  for (Requirement requirement : instance.before.requirements) {
    bool isBound = requirement.maxTrips > 0;
    requirement.isAssumption &= !isBound;
    if (isBound || wanted.requirements.empty())
      (isBound ? wanted : given).requirements.push_back(std::move(requirement));
  }
  options.solverShare = solverShare;
  Problem problem{instance.graph, given, wanted, FloatPolicy::Exact};
  return Strategy(problem, options).prove().has_value();
}

std::optional<Decision> isomer::findEndlessAfter(Instance &instance,
                                                 StrategyOptions options) {
  Program given, wanted;
  for (Requirement requirement : instance.after.requirements)
    if (requirement.maxTrips > 0) {
      requirement.isAssumption = false;
      wanted.requirements.push_back(requirement);
    }
  given = instance.before;
  given.requirements.resize(given.requirements.size() -
                            wanted.requirements.size());
  if (hasUnknownCount({instance.graph, given, given, FloatPolicy::Exact}))
    return std::nullopt;
  given.events.clear();
  given.memoryOutputs.clear();
  given.results =
      wanted.results = {Scalar(instance.graph, instance.graph.boolean(true))};
  Problem problem{instance.graph, given, wanted, FloatPolicy::Exact};
  options.solverShare = solverShare;
  std::optional<Counterexample> found =
      Strategy(problem, options).settle().value_or(Decision()).counterexample;
  if (!found)
    return std::nullopt;
  return Decision{Verdict::Unknown, "AFTER may never end, where BEFORE does: " +
                                        found->difference.reason};
}

bool isomer::hasEndlessFold(const Problem &problem,
                            const StrategyOptions &options) {
  constexpr unsigned numInputs = 200;
  constexpr uint64_t fewSteps = 10'000'000, endless = uint64_t(1) << 40;
  Terms roots, folds;
  for (Array output : problem.after.outputs())
    roots.push_back(output.values);
  walkValues(roots, [&](Term term) {
    if (term->op == Op::Fold)
      folds.push_back(term);
    return true;
  });
  Generator generator(problem, options.seed);
  for (unsigned n = 0; n < numInputs && !folds.empty(); ++n) {
    Valuation valuation = generator.next(/*maxElements=*/256);
    Budget budget{fewSteps};
    Interpreter interpreter(problem.graph, valuation, budget);
    if (llvm::none_of(folds,
                      [&](Term fold) {
                        Interpreter counter = interpreter.restarted();
                        return volume(counter.sizes(Fold(fold).inner)) >=
                                   endless ||
                               counter.state() == Interpreter::SizeOverflow;
                      }) ||
        interpreter.findViolation(problem.before))
      continue;
    auto finishes = [&](const Program &side) {
      for (Array output : side.outputs())
        interpreter.array(output.values);
      return !interpreter.hasStopped();
    };
    if (finishes(problem.before) && !finishes(problem.after))
      return true;
  }
  return false;
}
