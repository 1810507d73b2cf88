#include "driver/check/CheckFunctions.h"
#include "driver/blame/Footprint.h"
#include "driver/check/Cache.h"
#include "driver/check/CalleeProofs.h"
#include "driver/check/Pipelines.h"
#include "driver/findings/Finding.h"
#include "driver/input/Slices.h"
#include "support/Text.h"
#include "support/Worker.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using mlir::ModuleOp;

/// The time that a worker gets past its deadline, to stop by itself.
static constexpr double graceSeconds = 2;
/// Blame has time of its own, since a finding's id depends on it.
static constexpr double leastBlameSeconds = 300;
/// Of the work, if there are several passes that may be proved one by one.
static constexpr double shareOfWhole = 0.7;
/// A worker costs as much as several small checks, so it takes a batch of them.
static constexpr size_t maxBatch = 100, batchesPerJob = 8;

namespace {
struct Checker {
  /// Checks the functions from `first` up to `end`.
  void run(size_t first, size_t end, unsigned jobs) const;
  /// These send each result as it improves.
  void check(size_t number, const Channel &channel) const;
  void checkAlone(Function before, const Channel &channel) const;
  Result decide(FunctionCheck &check, ModuleOp after,
                const Channel &channel) const;

  const Source &source;
  ArrayRef<Function> functions;
  ModuleOp wholeAfter;
  const Options &options;
  Report report;
  const Transformation *transformation;
  const Slices slices{source.module(), wholeAfter};
  mutable CalleeProofs calleeProofs{source, wholeAfter, options};
};
} // namespace

Result Checker::decide(FunctionCheck &check, ModuleOp after,
                       const Channel &channel) const {
  const QuickCheck *quick = options.quickCheck();
  Deadline clock(0),
      deadline = Deadline::ofWork(std::min(
          options.timeoutSeconds, quick ? quick->maxSeconds : HUGE_VAL));
  Channel::setProcessorTimer(Deadline::backstopFor(deadline.remaining()) +
                             graceSeconds);
  bool knowsPasses = transformation && options.isOrdinaryCheck();
  bool hasSteps = knowsPasses && transformation->pipeline.steps().size() > 1;
  Result result =
      check.run(after, hasSteps ? deadline.share(shareOfWhole) : deadline);
  auto isOpen = [&] {
    return result.verdict == Verdict::Tested ||
           result.verdict == Verdict::Unknown;
  };
  if (knowsPasses && (isOpen() || result.verdict == Verdict::Bounded ||
                      result.verdict == Verdict::Unsupported)) {
    Result whole = result;
    check.addAssumptions(whole);
    ResultMessage{whole, ResultMessage::Provisional}.send(channel);
    PipelineCheck passes{source, check.before, transformation->pipeline,
                         options};
    if (hasSteps)
      passes.provePassByPass(result, after, deadline);
    if (isOpen())
      passes.trySmallExtents(result,
                             Deadline::ofWork(options.timeoutSeconds / 10));
  }
  check.addAssumptions(result);
  result.seconds = clock.elapsed();
  result.work = deadline.elapsed();
  if (!isFinding(result.verdict))
    return result;
  Channel::setTimer(std::max(options.timeoutSeconds, leastBlameSeconds));
  const Function &before = check.before;
  result.footprint = (transformation ? footprintOf : exactFootprintOf)(
      before.op, findFunction(after, before.key));
  result.beforeText = printAlone(rootOf(before.op), before.key);
  result.afterText = printAlone(after, before.key);
  if (result.verdict == Verdict::Different && transformation) {
    ResultMessage{result, ResultMessage::Provisional}.send(channel);
    transformation->investigate(check, result);
    if (!result.blame)
      result.footprint += "#" + transformation->passes;
  }
  return result;
}

void Checker::check(size_t number, const Channel &channel) const {
  Function before = functions[number];
  if (options.progress)
    showProgress(llvm::formatv("{0}function {1} of {2}: @{3}",
                               *options.progress, number + 1, functions.size(),
                               before.op.getName())
                     .str());
  Channel::setProcessorTimer(
      std::max(options.timeoutSeconds, leastBlameSeconds));
  Deadline clock(0);
  if (!calleeProofs.proves(before))
    return checkAlone(before, channel);
  Result result = FunctionCheck(source, before, options, false).blankResult();
  result.verdict = Verdict::Proved;
  result.oracle = "smt";
  result.seconds = clock.elapsed();
  ResultMessage{result}.send(channel);
}

void Checker::checkAlone(Function before, const Channel &channel) const {
  ModuleOp after = wholeAfter;
  std::optional<Slices::Pair> slice = slices.of(before.op);
  if (slice) {
    before.op = findFunction(*slice->before, before.key);
    after = *slice->after;
  }
  FunctionCheck check(source, before, options, transformation != nullptr);
  std::optional<FunctionCache> entry;
  if (CacheFile::isUsed(options))
    entry.emplace(before, after, options,
                  transformation ? std::optional(transformation->passes)
                                 : std::nullopt);
  std::optional<Result> stored =
      entry ? entry->read(check.blankResult()) : std::nullopt;
  double start = entry ? processorSeconds() : 0;
  Result result = stored ? *stored : decide(check, after, channel);
  // On an idle machine the clock would strike again.
  if (entry && !stored &&
      (result.interruption == Interruption::None ||
       processorSeconds() - start > 0.8 * result.seconds))
    entry->write(result);
  ResultMessage{result}.send(channel);
}

void Checker::run(size_t first, size_t end, unsigned jobs) const {
  size_t size = std::clamp<size_t>(
      functions.size() / (batchesPerJob * options.jobs), 1, maxBatch);
  auto endOf = [&](size_t batch) {
    return std::min(first + (batch + 1) * size, end);
  };
  auto task = [&](size_t batch, const Channel &channel) {
    for (size_t number = first + batch * size; number < endOf(batch); ++number)
      check(number, channel);
  };

  size_t next = first;
  std::optional<Result> latest;
  auto receive = [&](size_t, StringRef text) {
    auto [result, kind] = decodeMessage<ResultMessage>(text);
    latest = std::move(result);
    if (kind == ResultMessage::Final) {
      report(*std::exchange(latest, std::nullopt));
      ++next;
    }
    return true;
  };
  auto finish = [&](size_t batch, const Ending &ending) {
    if (next == endOf(batch))
      return;
    Result died =
        FunctionCheck(source, functions[next], options, false).blankResult();
    died.reason = "the check " + ending.description;
    died.interruption = Interruption::ByDeath;
    if (ending.kind == Ending::TimedOut)
      died.noteClockStruck();
    died.seconds = ending.seconds;
    if (latest)
      latest->interruption = died.interruption;
    report(std::exchange(latest, std::nullopt).value_or(died));
    run(next + 1, endOf(batch), /*jobs=*/1);
    next = endOf(batch);
  };
  runWorkers(llvm::divideCeil(end - first, size), jobs,
             {HUGE_VAL, options.memoryMiB}, task, receive, finish);
}

void isomer::checkFunctions(const Source &source, ArrayRef<Function> all,
                            ModuleOp after, const Options &options,
                            Report report,
                            const Transformation *transformation) {
  // A private function that is gone was inlined or dead: its callers tell.
  llvm::StringSet<> kept = keysIn(after);
  auto functions = llvm::filter_to_vector(all, [&](const Function &function) {
    return !isHidden(function.op) || kept.contains(function.key);
  });
  if (functions.empty() && !all.empty()) {
    Result result = FunctionCheck(source, all[0], options, false).blankResult();
    result.verdict = Verdict::Vacuous;
    result.reason = "it is private, and AFTER no longer has it";
    report(result);
  }
  Checker{source, functions, after, options, report, transformation}.run(
      0, functions.size(), options.jobs);
}
