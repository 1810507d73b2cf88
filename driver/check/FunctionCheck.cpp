#include "driver/check/FunctionCheck.h"
#include "driver/check/Adapter.h"
#include "driver/check/Explain.h"
#include "driver/check/Signature.h"
#include "driver/check/StoredInput.h"
#include "oracles/strategy/CoreDump.h"
#include "oracles/strategy/QuickCheck.h"
#include "oracles/strategy/Scenarios.h"
#include "semantics/translate/Translator.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace isomer;
using mlir::FunctionOpInterface;

static constexpr unsigned manyRuns = 200;
static constexpr uint64_t replayFuel = 100'000'000'000;

FunctionCheck::FunctionCheck(const Source &source, Function before,
                             const Options &options, bool isTransformed)
    : before(std::move(before)), source(source), options(options),
      isTransformed(isTransformed) {}

Result FunctionCheck::blankResult() const {
  FunctionOpInterface function = before.op;
  Result result = source.chunk.result(Verdict::Unknown, "");
  result.function = function.getName().str();
  locate(result, function.getLoc());
  return result;
}

StrategyOptions FunctionCheck::strategyOptions(Deadline deadline) const {
  StrategyOptions own{.deadline = deadline,
                      .memoryMiB = options.memoryMiB,
                      .seed = options.seed,
                      .needsProof =
                          std::holds_alternative<ProofOnly>(options.effort),
                      .secondSolver = options.secondSolver,
                      .inspection = options.inspection};
  return own.within("@" + FunctionOpInterface(before.op).getName());
}

std::optional<Result>
FunctionCheck::compareSignatures(FunctionOpInterface after) {
  FunctionOpInterface function = first;
  bool isMissing = !after || after.isExternal();
  if (!isMissing && (!placesOfResults(function, after).empty() ||
                     !hasSemantics(after) || !hasSemantics(function)))
    return std::nullopt;

  Result result = blankResult();
  Evidence evidence;
  evidence.kind = "signature";
  evidence.before = toText(function.getFunctionType());
  evidence.after = isMissing ? "" : toText(after.getFunctionType());
  result.reason = isMissing ? "the function is missing from AFTER"
                            : "the signature changed from " + evidence.before +
                                  " to " + evidence.after;
  result.verdict = Verdict::Unsupported;
  if (isMissing || (!isTransformed && function.isPublic())) {
    result.verdict = Verdict::Different;
    result.counterexample = evidence;
  }
  return result;
}

/// A call that BEFORE has no name for, such as one into libm, is AFTER's way to
/// compute something, and no new effect.
static std::optional<std::string> findNewCallee(FunctionOpInterface before,
                                                const Program &after) {
  for (const Event &event : after.events)
    if (StringRef name = event.name;
        name.consume_front("@") &&
        !mlir::SymbolTable::lookupSymbolIn(
            mlir::SymbolTable::getNearestSymbolTable(before), name))
      return event.name;
  return std::nullopt;
}

/// Why the two programs cannot be compared, if they cannot.
static std::optional<std::string> findObstacle(FunctionOpInterface before,
                                               const FunctionPair &pair) {
  if (std::optional<std::string> callee = findNewCallee(before, pair.after))
    return "func.call: the new callee " + *callee + " has no semantics";
  // It may well be one of BEFORE's, renamed or reshaped.
  for (const Inputs::Entry &entry :
       llvm::drop_begin(pair.inputs.entries(), pair.numInputsOfBefore))
    if (StringRef(entry.name).starts_with("dense_resource"))
      return "only AFTER has the elided constant " + entry.name + " : " +
             toText(entry.type);
  return std::nullopt;
}

std::shared_ptr<FunctionPair>
FunctionCheck::declare(FunctionOpInterface after,
                       const TranslationConfig &config) {
  auto pair = std::make_shared<FunctionPair>(
      config, options.policy,
      InputOptions{options.assumesFinite, options.allowsPoisonInputs,
                   options.allowsAliasing, needsAddresses});
  auto nameOf = [&](mlir::BlockArgument name) {
    // A stored program has lost the names that its conditions use.
    const Evidence *stored = options.firstInput.get();
    return stored && !options.assumptions.empty() &&
                   name.getArgNumber() < stored->names.size()
               ? stored->names[name.getArgNumber()]
               : source.nameOf(name);
  };
  if (llvm::Error error = pair->inputs.declare(
          argumentsOf(first, after, nameOf), globalArgumentsOf(before.op)))
    pair->failure = llvm::toString(std::move(error));
  for (const std::string &condition : options.assumptions)
    if (bool applies = false; !pair->failure) {
      if (llvm::Error error = pair->inputs.assume(condition).moveInto(applies))
        pair->failure = llvm::toString(std::move(error));
      if (applies)
        assumed.insert(condition);
    }
  return pair;
}

std::shared_ptr<FunctionPair>
FunctionCheck::translate(FunctionOpInterface after, const ResultPlaces &places,
                         const TranslationConfig &config) {
  TranslationConfig own = config;
  own.guessesPositions = guessesPositions;
  std::shared_ptr<FunctionPair> pair = declare(after, own);
  if (pair->failure)
    return pair;
  pair->translate(first, after, places);
  if (pair->needsAddresses && !std::exchange(needsAddresses, true))
    return translate(after, places, config);
  if (!pair->failure)
    pair->failure = findObstacle(before.op, *pair);
  if (!config.keepsLoops)
    isAfterAtFault =
        pair->hasBefore && pair->before.opaque.empty() &&
        llvm::none_of(pair->before.events,
                      [](const Event &event) {
                        return StringRef(event.name).starts_with("@");
                      }) &&
        (pair->failure || !pair->after.opaque.empty());
  if (!pair->failure && pair->problem.firstMismatchedEvent() &&
      splitsSignature(first, after))
    pair->failure =
        "func.call: the callee may take its arguments in pieces too";
  return pair;
}

void FunctionCheck::decideWherever(
    Result &result, FunctionOpInterface after,
    llvm::function_ref<Decision(const ResultPlaces &)> decide) {
  for (FunctionOpInterface function : {first, after})
    if (!hasSemantics(function)) {
      result.verdict = Verdict::Unsupported;
      result.reason = toText(function->getName()) + ": it has no semantics yet";
      if (function->getName().getDialectNamespace() == "llvm")
        result.reason += " with such a signature or attributes";
      return;
    }

  std::optional<Decision> decision;
  for (const ResultPlaces &places : placesOfResults(first, after)) {
    Decision own = decide(places);
    if (own.counterexample && StringRef(own.counterexample->difference.reason)
                                  .starts_with(wrongGuess)) {
      guessesPositions = false;
      own = decide(places);
    }
    if (!decision)
      refutedPlaces = places;
    if (!decision || own.verdict != Verdict::Different)
      decision = std::move(own);
    if (decision->verdict != Verdict::Different)
      break;
  }
  if (!decision)
    return;
  result.verdict = decision->verdict;
  result.reason = decision->reason;
  result.oracle = decision->oracle;
  result.runs = decision->runs;
  result.bounds = decision->bounds;
  if (decision->verdict == Verdict::Tested && decision->largestExtent)
    result.reason += (result.reason.empty() ? "" : "; ") +
                     ("the largest extent tried is " +
                      std::to_string(*decision->largestExtent));
  if (decision->isDueToOverlap)
    result.hint = "it needs memrefs that overlap: --alias=false would pass";
  counterexample = decision->counterexample;
  if (!counterexample)
    return;
  refuted = std::static_pointer_cast<FunctionPair>(decision->instance);
  explain(result, *counterexample, *refuted, flatten(first.getResultTypes()));
}

/// `tested` if the two sides agree on it, or BEFORE is undefined there.
Decision FunctionCheck::runFirstInput(FunctionOpInterface after,
                                      const ResultPlaces &places) {
  TranslationConfig config;
  if (llvm::is_contained(allVscales, options.firstInput->vscale.value_or(1)))
    config.vscale = options.firstInput->vscale.value_or(1);
  for (bool isConcrete : {false, true}) {
    std::shared_ptr<FunctionPair> pair = translate(after, places, config);
    if (pair->failure || llvm::any_of(std::array{&pair->before, &pair->after},
                                      [](const Program *side) {
                                        return !side->opaque.empty() ||
                                               !side->guesses.empty();
                                      }))
      break;
    Valuation valuation =
        valuationOf(*options.firstInput, *pair, after.getContext());
    Budget budget{replayFuel};
    Trial trial = Judge(pair->problem).run(valuation, budget);
    if (trial.outcome == Trial::Differs)
      return {Verdict::Different,
              "",
              "interpreter",
              0,
              Counterexample{valuation, trial.difference},
              {},
              pair};
    if (trial.outcome == Trial::Unfinished)
      break;
    if (isConcrete || !trial.violated || trial.violated->maxTrips == 0)
      return {Verdict::Tested};
    config = concretizedTo(valuation, *pair);
  }
  return {Verdict::Unknown, "its stored counterexample could not be run again"};
}

static Purity purityOf(const FunctionPair &pair, size_t numArguments) {
  bool isPure = pair.inputs.entries().size() == numArguments;
  for (const Program *side : {&pair.before, &pair.after}) {
    if (pair.failure || side->freedom != 0 ||
        llvm::any_of(side->outputs(),
                     [](Array output) {
                       return output.values->isNondeterministic ||
                              output.poison->isNondeterministic;
                     }) ||
        llvm::any_of(side->requirements, [](const Requirement &r) {
          return r.guard->isNondeterministic || r.holds->isNondeterministic;
        }))
      return Purity::Nondeterministic;
    isPure &= side->events.empty() && side->memoryOutputs.empty() &&
              side->unmodelled.empty() && side->hasAborted->isFalse();
  }
  return isPure ? Purity::Pure : Purity::Deterministic;
}

std::optional<Purity>
FunctionCheck::proveWith(std::function<bool(StringRef)> callees,
                         FunctionOpInterface after, Deadline deadline) {
  isSummarized = std::move(callees);
  Result result = blankResult();
  compare(result, after, deadline);
  return result.verdict == Verdict::Proved ? std::optional(purity)
                                           : std::nullopt;
}

void FunctionCheck::compare(Result &result, FunctionOpInterface after,
                            Deadline deadline) {
  decideWherever(result, after, [&](const ResultPlaces &places) {
    auto instantiate = [&](TranslationConfig config) {
      config.isSummarized = isSummarized;
      std::shared_ptr<FunctionPair> pair = translate(after, places, config);
      if (isSummarized)
        purity = std::min(purity, purityOf(*pair, after.getNumArguments()));
      return pair;
    };
    const QuickCheck *quick = options.quickCheck();
    bool comparesOracles = options.question == Question::DoOraclesAgree;
    auto decide = [&](Instantiate scenario, const StrategyOptions &limits) {
      if (comparesOracles)
        return compareOracles(scenario, limits, quick ? quick->runs : manyRuns,
                              /*provesAll=*/options.platform != nullptr);
      return quick ? quickCheck(scenario, limits, quick->runs)
                   : decideForAllVscales(scenario, limits);
    };
    Decision first = options.firstInput ? runFirstInput(after, places)
                                        : Decision{Verdict::Tested};
    if (first.verdict == Verdict::Different)
      return first;
    Decision decision =
        acrossScenarios(instantiate, strategyOptions(deadline), decide,
                        /*isBrief=*/quick || comparesOracles);
    strategyOptions(deadline).trace(llvm::formatv(
        "{0:F3} s in all: {1}", deadline.elapsed(), nameOf(decision.verdict)));
    bool mayHaveMissedIt = first.verdict == Verdict::Unknown &&
                           (decision.verdict == Verdict::Tested ||
                            decision.verdict == Verdict::Bounded);
    return mayHaveMissedIt ? first : decision;
  });
}

/// A private function may have been specialised to its callers, so it passes if
/// they do.
void FunctionCheck::judgeByCallers(Result &result, mlir::ModuleOp after,
                                   Deadline deadline) {
  std::optional<std::vector<Function>> callers = entriesTo(before.op);
  Result weakest = blankResult();
  weakest.verdict = callers ? Verdict::Proved : Verdict::Unknown;
  Options own = options;
  own.wantsHints = false;
  own.firstInput = nullptr;
  for (const Function &caller : callers.value_or(std::vector<Function>())) {
    Result other =
        FunctionCheck(source, caller, own, isTransformed).run(after, deadline);
    if (other.verdict >= weakest.verdict) {
      weakest.verdict = other.verdict;
      weakest.oracle = other.oracle;
    }
    weakest.runs += other.runs;
    llvm::append_range(weakest.bounds, other.bounds);
  }
  weakest.reason = "it differs only on inputs that its callers do not pass";
  if (weakest.verdict == Verdict::Bounded)
    weakest.reason += "; " + describe(weakest.bounds);
  else
    weakest.bounds.clear();
  if (weakest.verdict > Verdict::Tested) {
    weakest.verdict = Verdict::Unknown;
    weakest.reason = "it differs on an input that its callers may never pass; "
                     "their verdicts cover it";
  }
  result = weakest;
}

void FunctionCheck::inspectUnchanged(FunctionOpInterface after,
                                     Deadline deadline) {
  StrategyOptions own = strategyOptions(deadline);
  own.trace("both sides are the same IR, so no step is needed");
  if (!own.inspection.dumpsCore || !hasSemantics(after))
    return;
  std::shared_ptr<FunctionPair> pair =
      translate(after, ResultPlaces(after.getNumResults()),
                {.deadline = deadline.share(0.5), .keepsOrigins = true});
  if (!pair->failure)
    dumpCore(*pair, own);
}

Result FunctionCheck::run(mlir::ModuleOp afterModule, Deadline deadline) {
  FunctionOpInterface function = before.op;
  FunctionOpInterface given = findFunction(afterModule, before.key);
  // A brief check takes less time than that comparison.
  bool isChanged =
      options.quickCheck() || !given || !isUnchanged(function, given);
  Adapter adapted(function, originalType);
  llvm::SaveAndRestore translated(first, *adapted);
  Adapter other(given, dyn_cast<mlir::FunctionType>(first.getFunctionType()));
  FunctionOpInterface after = *other;
  if (std::optional<Result> mismatch = compareSignatures(after))
    return *mismatch;

  Result result = blankResult();
  if (hasElidedConstant(function) || hasElidedConstant(given)) {
    result.verdict = Verdict::Unsupported;
    result.reason = "nothing says what a dense_resource<__elided__> holds, or "
                    "which of them are the same";
    return result;
  }
  result.verdict = Verdict::Unchanged;
  if (isChanged)
    compare(result, after, options.platform ? deadline.share(0.4) : deadline);
  else
    inspectUnchanged(after, deadline);
  if (deadline.hasClockStruck() && result.verdict != Verdict::Proved &&
      result.verdict != Verdict::Different)
    result.noteClockStruck();
  bool comparesOracles = options.question == Question::DoOraclesAgree;
  if (options.platform &&
      (comparesOracles ? result.verdict == Verdict::Proved
                       : result.verdict != Verdict::Different))
    // Nothing counts the work of a compiler, or of its code.
    execute(result, given, Deadline(deadline.remaining()));
  if (std::holds_alternative<ProofOnly>(options.effort))
    return result;
  if (options.wantsHints &&
      llvm::is_contained(
          {Verdict::Tested, Verdict::Unknown, Verdict::Unsupported},
          result.verdict))
    suggestOption(result, afterModule);
  if (result.verdict != Verdict::Different)
    return result;
  for (const std::string &condition : options.assumptions)
    if (!assumed.contains(condition) && result.hint.empty())
      result.hint = "--assume='" + condition + "' is not about its arguments";
  if (comparesOracles)
    result.reason = "the prover proves it, and yet " + result.reason;
  if (isChanged && function.isPrivate() && hasCallers(function))
    judgeByCallers(result, afterModule, deadline);
  else if (options.wantsHints)
    addHint(result, afterModule, deadline);
  return result;
}

void FunctionCheck::addAssumptions(Result &result) const {
  if (result.verdict > Verdict::Tested || result.verdict == Verdict::Unchanged)
    return;
  std::vector<std::string> all(assumed.begin(), assumed.end());
  for (mlir::Operation *symbol : closureOf(before.op))
    symbol->walk([&](mlir::LLVM::AssumeOp op) {
      all.push_back(Origin{"llvm.intr.assume", locationOf(op)}.describe());
    });
  if (!all.empty())
    result.reason += (result.reason.empty() ? "" : "; ") +
                     ("it assumes " + llvm::join(all, ", and "));
}

std::optional<Trial> FunctionCheck::replay(FunctionOpInterface reference,
                                           FunctionOpInterface changed) {
  Adapter adapted(reference, originalType);
  FunctionOpInterface first = *adapted;
  Adapter other(changed, dyn_cast<mlir::FunctionType>(first.getFunctionType()));
  FunctionOpInterface second = *other;
  if (!counterexample || !second || !hasSemantics(second) ||
      (second.getNumArguments() > refuted->inputs.entries().size() &&
       !splitsSignature(first, second)))
    return std::nullopt;
  std::vector<ResultPlaces> ways = placesOfResults(first, second);
  if (ways.empty())
    return std::nullopt;
  refuted->translate(first, second,
                     llvm::is_contained(ways, refutedPlaces) ? refutedPlaces
                                                             : ways[0]);
  const Valuation &valuation = counterexample->valuation;
  if (refuted->failure || !refuted->before.opaque.empty() ||
      !refuted->after.opaque.empty() ||
      refuted->graph.inputs().size() != valuation.inputs.size())
    return std::nullopt;

  Judge judge(refuted->problem);
  Budget budget{replayFuel};
  Trial trial = judge.run(valuation, budget);
  if (trial.outcome == Trial::Unfinished)
    trial = judge.runAt(valuation, budget, counterexample->difference);
  return trial;
}
