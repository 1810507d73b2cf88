#include "reports/FuzzReporter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

#include <csignal>

using namespace isomer;

static constexpr int stopSignals[] = {SIGHUP, SIGINT, SIGTERM};

// A blocked signal waits to be asked for. Workers block it too, and are killed.
FuzzReporter::FuzzReporter(Reporter &reporter) : reporter(reporter) {
  sigset_t blocked;
  sigemptyset(&blocked);
  for (int signal : stopSignals)
    if (struct sigaction action{}; sigaction(signal, nullptr, &action) == 0 &&
                                   action.sa_handler != SIG_IGN)
      sigaddset(&blocked, signal);
  sigprocmask(SIG_BLOCK, &blocked, nullptr);
}

bool FuzzReporter::wantsToStop() const {
  sigset_t pending;
  sigpending(&pending);
  return llvm::any_of(
      stopSignals, [&](int signal) { return sigismember(&pending, signal); });
}

llvm::Expected<bool> FuzzReporter::found(const Result &result,
                                         const Recipe &recipe,
                                         const Options &options) {
  progress.clear();
  hasFound = true;
  bool isKnown = reporter.add(result, recipe, options);
  if (llvm::Error error = reporter.takeFailure())
    return std::move(error);
  return !isKnown;
}

void FuzzReporter::skippedSeed(const Result &result) {
  printSkipped(llvm::errs(), result);
}

static std::string statusOf(const Stats &stats) {
  uint64_t programs = stats.counts[Count::Programs];
  auto share = [&](Count count) {
    return 100 * stats.counts[count] / std::max<uint64_t>(programs, 1);
  };
  return llvm::formatv(
      "{0:F0} s: {1} programs, {2}% changed, {3:F0} checked/s, coverage {4}, "
      "{5} finding{6}",
      stats.seconds, programs, share(Count::Fired),
      static_cast<double>(stats.counts[Count::Checked]) / stats.seconds,
      stats.coverage, stats.findings, stats.findings == 1 ? "" : "s");
}

void FuzzReporter::progressed(const Stats &stats, bool isFinal) {
  progress.clear();
  if (!isFinal && llvm::errs().is_displayed())
    return progress.show(statusOf(stats));
  if (!isFinal && !nextLine.hasPassed())
    return;
  nextLine = Deadline(nextLine.elapsed() < 60 ? 1.5 * nextLine.elapsed() : 60);
  llvm::errs() << statusOf(stats);
  if (uint64_t count = stats.counts[Count::BadSeeds]; isFinal && count > 0)
    llvm::errs() << ", " << count << (count == 1 ? " seed" : " seeds")
                 << " skipped";
  llvm::errs() << "\n";
  if (!isFinal)
    return;
  if (!stats.isFinished)
    reporter.noteInterruption();
  std::vector<StringRef> idle;
  for (const Stats::OfTarget &own : stats.targets)
    if (own.counts[Count::Checked] == 0)
      idle.push_back(own.name);
  if (idle.size() == stats.targets.size() && !hasFound)
    reporter.noteNoEvidence();
  else if (!idle.empty() && stats.targets.size() > 1)
    llvm::WithColor::warning(llvm::errs(), "isomer")
        << idle.size() << " of " << stats.targets.size()
        << " pipelines had no program compared: " << llvm::join(idle, ", ")
        << "\n";
}
