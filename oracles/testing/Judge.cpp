#include "oracles/testing/Judge.h"
#include "oracles/testing/Sharing.h"
#include "oracles/testing/Stagewise.h"

using namespace isomer;

/// A costly run is compared stage by stage first. If the program is deep too,
/// an enclosure of all of it would take far too long, and most likely be too
/// wide.
static constexpr uint64_t costlyRun = 10'000'000'000;

Judge::Judge(const Problem &problem, Executor *executor)
    : problem(problem), executor(executor), before(problem.before.outputs()),
      after(problem.after.outputs()), enclosure(problem.graph, problem.policy) {
  if (problem.firstMismatchedEvent())
    return;
  bool isSpec = problem.policy == FloatPolicy::Spec;
  Terms roots;
  for (Array output : after)
    roots.push_back(output.values);
  unsigned freedom = 0;
  walk(roots, [&](Term term) {
    if (term->op == Op::Nondet && !(term->attribute & Inherent))
      freedom |= term->attribute;
    return term->isNondeterministic;
  });
  // Every implementation has an inherent error, and some error in a long sum,
  // which each dialect bounds in its own way.
  bool hasBoundedSum = (freedom & Error) && hasOp(roots, Op::Fold);
  mayBeFreer =
      (isSpec && problem.after.flaggedFreedom) ||
      (freedom & (isSpec && !hasBoundedSum ? Anything | Error | ZeroSign | Flush
                                           : Anything));
  if (problem.policy == FloatPolicy::Spec && sharesAZeroSign(problem.before))
    signedEnclosure.emplace(problem.graph, problem.policy, ZeroSign);
  for (auto [x, y] : llvm::zip_equal(before, after))
    comparisons.emplace_back(x, x.rank() == y.rank() ? y : x, problem.policy);
}

/// What it took to make the input, in nanoseconds.
static void chargeFor(const Problem &problem, const Valuation &valuation) {
  constexpr uint64_t perInput = 2000, perByte = 3;
  problem.graph.budget.charge(perInput * valuation.inputs.size() +
                              perByte * valuation.numBytes());
}

static Trial outcome(Trial::Outcome outcome) {
  Trial trial;
  trial.outcome = outcome;
  return trial;
}

/// The first requirement that AFTER breaks. With a `place`, one over too many
/// positions is tried there only.
static const Requirement *findBroken(Interpreter &interpreter,
                                     const Program &after,
                                     std::optional<ArrayRef<int64_t>> place) {
  for (const Requirement &requirement : after.requirements) {
    if (requirement.isAssumption || !interpreter.isTrue(requirement.guard))
      continue;
    Shape shape = interpreter.sizes(requirement.holds->extents());
    bool holds =
        place && volume(shape) > Tensor::maxDenseElements
            ? !isInside(*place, shape) ||
                  interpreter.element(requirement.holds, *place).isOne()
            : !interpreter.array(requirement.holds).find(false);
    if (!holds && !interpreter.hasStopped())
      return &requirement;
  }
  return nullptr;
}

Trial Judge::checkBefore(Interpreter &interpreter) {
  Trial trial = outcome(Trial::Undefined);
  trial.violated = interpreter.findViolation(problem.before);
  if (trial.violated)
    return trial;
  bool isObservable =
      !problem.before.events.empty() || llvm::any_of(before, [&](Array output) {
        return interpreter.array(output.poison).find(false).has_value();
      });
  if (interpreter.hasStopped())
    return outcome(Trial::Unfinished);
  return outcome(isObservable ? Trial::Agrees : Trial::Empty);
}

Shape Judge::shapeOf(size_t output, const Valuation &valuation) {
  Budget budget{1'000'000};
  return Interpreter(problem.graph, valuation, budget)
      .sizes(before[output].values->extents());
}

Trial Judge::runBefore(const Valuation &valuation, Budget &budget) {
  chargeFor(problem, valuation);
  Interpreter interpreter(problem.graph, valuation, budget);
  return checkBefore(interpreter);
}

std::optional<Difference>
Judge::findGrossDifference(Interpreter &interpreter,
                           std::optional<ArrayRef<int64_t>> place) {
  if (executor)
    return executor->run(interpreter);
  Difference difference;
  if (const auto *broken = findBroken(interpreter, problem.after, place)) {
    difference.position = Shape(place.value_or(ArrayRef<int64_t>()));
    difference.reason = broken->describe();
    difference.location = broken->origin.location;
    difference.kind = Difference::Undefined;
    return difference;
  }
  if (std::optional<size_t> event = problem.firstMismatchedEvent()) {
    difference.kind = Difference::Effect;
    difference.output = *event;
    return difference;
  }
  for (auto [number, x, y] :
       llvm::enumerate(problem.before.events, problem.after.events))
    if (x.guard && y.guard &&
        interpreter.isTrue(x.guard->value) !=
            interpreter.isTrue(y.guard->value)) {
      difference.kind = Difference::Effect;
      difference.output = number;
      return difference;
    }
  difference.kind = Difference::Extents;
  for (auto [x, y] : llvm::zip_equal(before, after)) {
    difference.beforeShape = interpreter.sizes(x.values->extents());
    difference.afterShape = interpreter.sizes(y.values->extents());
    if (difference.beforeShape != difference.afterShape)
      return difference;
    ++difference.output;
  }
  return std::nullopt;
}

static bool dependsOnOrder(ArrayRef<Term> terms) {
  bool isFound = false;
  walkValues(terms, [&](Term term) {
    isFound |= term->op == Op::Nondet && term->attribute == Unordered;
    return term->isNondeterministic && !isFound;
  });
  return isFound;
}

/// A difference counts only if no freedom could make BEFORE undefined, or give
/// it another shape.
Trial Judge::report(Interpreter &interpreter, const Difference &difference) {
  Terms decisive;
  for (const Requirement &requirement : problem.before.requirements) {
    decisive.push_back(requirement.guard);
    if (interpreter.isTrue(requirement.guard))
      decisive.push_back(requirement.holds);
  }
  for (const Event &event : problem.before.events)
    if (event.guard)
      decisive.push_back(event.guard->value);
  for (Array output : before)
    llvm::append_range(decisive, output.values->extents());
  // Another order of the trips gives another sequence of events.
  bool isOfEvents =
      difference.kind == Difference::Effect ||
      (difference.kind != Difference::Undefined &&
       difference.output >= problem.before.results.size() &&
       difference.output + problem.before.memoryOutputs.size() < before.size());
  bool isUnordered = isOfEvents && problem.before.hasUnorderedEvents;
  bool isSure = !isUnordered && llvm::none_of(decisive, [&](Term term) {
    if (!term->isNondeterministic)
      return false;
    Term isUnsure = enclosure.of(term).isUnsure.value;
    return isUnsure->isArray()
               ? interpreter.array(isUnsure).find(true).has_value()
               : interpreter.isTrue(isUnsure);
  });
  if (interpreter.hasStopped())
    return outcome(Trial::Unfinished);
  Trial trial = outcome(isSure ? Trial::Differs : Trial::Inconclusive);
  trial.difference = difference;
  if (isUnordered || dependsOnOrder(decisive))
    trial.doubt = Trial::Unordered;
  return trial;
}

Trial Judge::reportElement(Interpreter &interpreter, size_t output,
                           ArrayRef<int64_t> position) {
  Difference difference;
  if (interpreter.element(after[output].poison, position).isOne())
    difference.kind = Difference::Poison;
  difference.output = output;
  difference.position = Shape(position);
  difference.before = interpreter.element(before[output].values, position);
  difference.after = interpreter.element(after[output].values, position);
  return report(interpreter, difference);
}

bool Judge::compareStages(Interpreter &interpreter, const Stage *&suspect) {
  if (executor)
    return agreesStagewise(problem, interpreter, executor->stages(interpreter),
                           suspect);
  return agreesStagewise(problem, interpreter, suspect);
}

/// The interpreter makes the usual choice, so freedom that AFTER has added or
/// moved to another op shows only in its enclosure.
bool Judge::isAfterFreer(Interpreter &interpreter) {
  return mayBeFreer && interpreter.fuelUsed() < costlyRun / 100 &&
         llvm::any_of(
             llvm::zip(after, comparisons),
             [&](auto pair) {
               auto &[output, comparison] = pair;
               return output.values->isNondeterministic &&
                      interpreter.array(comparison.widenings(enclosure))
                          .find(true) &&
                      !interpreter.hasStopped();
             });
}

Trial Judge::compareElements(Interpreter &interpreter) {
  SmallVector<std::pair<size_t, Shape>> mismatches;
  for (auto [output, comparison] : llvm::enumerate(comparisons))
    if (auto position = interpreter.array(comparison.mismatches()).find(true))
      mismatches.emplace_back(output, *position);
  if (interpreter.hasStopped())
    return outcome(Trial::Unfinished);
  Trial trial = outcome(Trial::Agrees);
  trial.isIdentical = mismatches.empty();
  if (trial.isIdentical && isAfterFreer(interpreter)) {
    trial.outcome = Trial::Inconclusive;
    trial.doubt = Trial::Freer;
  }
  if (trial.isIdentical)
    return trial;

  // From here on, a run that does not end is a doubt and not just lost time.
  trial.outcome = Trial::Inconclusive;
  auto agrees = [&](bool condition) {
    trial.outcome = condition ? Trial::Agrees : trial.outcome;
    return trial;
  };
  for (size_t output : llvm::make_first_range(mismatches))
    if (interpreter.array(comparisons[output].grossMismatches()).shareTrue() >
        Comparison::toleratedDoubt)
      trial.doubt = Trial::Gross;
  bool isCostly = interpreter.fuelUsed() > costlyRun;
  if (isCostly && compareStages(interpreter, trial.suspect))
    return agrees(true);
  if (isCostly && problem.before.isDeep())
    return trial;

  bool isConvincing = true;
  for (auto &[output, position] : mismatches) {
    Term violations = comparisons[output].violations(enclosure);
    if (interpreter.element(violations, position).isOne())
      return reportElement(interpreter, output, position);
    if (auto elsewhere = interpreter.array(violations).find(true))
      return reportElement(interpreter, output, *elsewhere);
    if (dependsOnOrder(before[output].values) &&
        interpreter.array(comparisons[output].doubts(enclosure)).find(true))
      trial.doubt = Trial::Unordered;
    if (signedEnclosure && !executor &&
        interpreter.array(comparisons[output].violations(*signedEnclosure))
            .find(true))
      trial.doubt = Trial::Split;
    isConvincing &= comparisons[output].isConvincing(interpreter, enclosure);
  }
  if (!executor && splitsAnOutput(problem, interpreter))
    trial.doubt = Trial::Split;
  if (trial.doubt > Trial::Gross)
    return trial;
  return agrees(isConvincing ||
                (!isCostly && compareStages(interpreter, trial.suspect)));
}

Trial Judge::run(const Valuation &valuation, Budget &budget) {
  chargeFor(problem, valuation);
  Interpreter interpreter(problem.graph, valuation, budget);
  Trial defined = checkBefore(interpreter);
  if (defined.outcome != Trial::Agrees && defined.outcome != Trial::Empty)
    return defined;
  if (std::optional<Difference> difference = findGrossDifference(interpreter))
    return report(interpreter, *difference);
  if (interpreter.hasStopped())
    return outcome(Trial::Unfinished);
  return defined.outcome == Trial::Empty ? defined
                                         : compareElements(interpreter);
}

Trial Judge::refute(const Valuation &valuation, Budget &budget) {
  chargeFor(problem, valuation);
  Interpreter interpreter(problem.graph, valuation, budget);
  if (interpreter.findViolation(problem.before))
    return outcome(Trial::Undefined);
  if (std::optional<Difference> difference = findGrossDifference(interpreter))
    return report(interpreter, *difference);
  for (auto [output, comparison] : llvm::enumerate(comparisons))
    if (interpreter.array(comparison.mismatches()).find(true))
      if (auto position =
              interpreter.array(comparison.violations(enclosure)).find(true))
        return reportElement(interpreter, output, *position);
  return outcome(Trial::Inconclusive);
}

Trial Judge::runAt(const Valuation &valuation, Budget &budget,
                   const Difference &known) {
  Interpreter interpreter(problem.graph, valuation, budget);
  if (interpreter.findViolation(problem.before))
    return outcome(Trial::Undefined);
  if (std::optional<Difference> difference =
          findGrossDifference(interpreter, known.position))
    return report(interpreter, *difference);
  if (interpreter.hasStopped())
    return outcome(Trial::Unfinished);
  if (known.output >= comparisons.size())
    return outcome(Trial::Inconclusive);

  Shape shape = interpreter.sizes(before[known.output].values->extents());
  Shape position = known.position;
  position.resize(shape.size(), 0);
  const Comparison &comparison = comparisons[known.output];
  if (isInside(position, shape) &&
      interpreter.element(comparison.mismatches(), position).isOne() &&
      interpreter.element(comparison.violations(enclosure), position).isOne())
    return reportElement(interpreter, known.output, position);
  return outcome(interpreter.hasStopped() ? Trial::Unfinished
                                          : Trial::Inconclusive);
}
