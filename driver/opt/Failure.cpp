// Tells from an opt program's standard error what went wrong in it.

#include "driver/opt/Opt.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace isomer;

static constexpr size_t numTopFrames = 3;

/// From LLVM's stack dump, whose lines are "4  lib.so 0x7f12 f(int) + 61".
static std::vector<std::string> topFrames(StringRef errors) {
  llvm::Regex frame("^[0-9]+ +([^ ]+) +0x[0-9a-f]+ ([^(]+)\\(");
  std::vector<std::string> names;
  for (StringRef line : llvm::split(errors.split("Stack dump").second, '\n'))
    if (SmallVector<StringRef> match;
        frame.match(line, &match) && !match[1].starts_with("libstdc++") &&
        !match[2].starts_with("llvm::sys::") && names.size() < numTopFrames &&
        !llvm::is_contained(names, match[2]))
      names.push_back(match[2].str());
  return names;
}

/// What the program printed, but for the IR and the stack that it was asked
/// for.
static std::string complaintsIn(StringRef errors) {
  constexpr size_t maxLines = 10;
  SmallVector<StringRef> lines;
  bool isInDump = false;
  for (StringRef line : llvm::split(
           errors.split("PLEASE submit a bug").first.split("Stack dump").first,
           '\n')) {
    isInDump = havePassesBegun(line) || (isInDump && !line.empty());
    if (!isInDump && !line.empty() && !line.starts_with("#") &&
        lines.size() < maxLines)
      lines.push_back(line.split("  Try: ").first);
  }
  return llvm::join(lines, "\n");
}

std::string isomer::describeFailure(StringRef path,
                                    const CommandOutcome &outcome) {
  std::string complaints = complaintsIn(outcome.errors);
  return path.str() + " " + outcome.ending.description +
         (complaints.empty() ? "" : ": " + complaints);
}

/// The errors, and the last pass that began.
static Result readErrors(const Chunk &chunk, StringRef errors) {
  llvm::Regex error("^(.*):([0-9]+):([0-9]+): error: (.*)|^(.*: )?error: (.*)");
  Result result = chunk.result(Verdict::Rejected, "");
  for (StringRef line : llvm::split(errors, '\n')) {
    SmallVector<StringRef> match;
    if (std::optional<StringRef> pass = passOfDump(line))
      result.blame = {pass->str(), ""};
    // The IR in a dump is indented.
    if (line.starts_with(" ") || !error.match(line, &match))
      continue;
    if (line.consume_front("<stdin>"))
      result.diagnostics += chunk.file;
    result.diagnostics += line.str() + "\n";
    if (!result.reason.empty())
      continue;
    result.reason = match[2].empty() ? match[6] : match[4];
    if (match[1] == chunk.file || match[1] == "<stdin>") {
      llvm::to_integer(match[2], result.line);
      llvm::to_integer(match[3], result.column);
    }
  }
  return result;
}

std::optional<Result>
isomer::runOptAlone(const OptCommand &command, const Chunk &chunk,
                    llvm::function_ref<std::string()> input,
                    const Options &options, std::string &output) {
  WorkerLimits limits{options.timeoutSeconds, options.memoryMiB};
  CommandOutcome outcome;
  auto succeeds = [&](ArrayRef<std::string> flags) {
    outcome = runOpt(command, flags, input(), limits);
    StringRef module =
        outcome.ending.status == 0 ? moduleIn(outcome.output) : "";
    if (module.empty())
      return false;
    size_t start = module.data() - outcome.output.data();
    output =
        std::move(outcome.output.erase(start + module.size()).erase(0, start));
    return true;
  };
  // The dumps tell which pass failed, and each is as large as the input.
  if ((chunk.isLarge() && succeeds({})) ||
      succeeds({"--mlir-print-ir-before-all", "--mlir-print-ir-after-failure"}))
    return std::nullopt;

  const Ending &ending = outcome.ending;

  Result result = readErrors(chunk, outcome.errors);
  auto fail = [&](Verdict verdict, const llvm::Twine &what) {
    result.verdict = verdict;
    result.reason =
        what.str() + (result.reason.empty() ? "" : ": ") + result.reason;
    return result;
  };
  StringRef errors = outcome.errors;
  bool hasPassFailed =
      llvm::Regex("// IR Dump After .* Failed( \\(|: )", llvm::Regex::Newline)
          .match(errors);
  // None of these is the fault of a pass.
  if (ending.status == 0)
    return chunk.result(Verdict::Invalid,
                        command.words[0] +
                            " printed no IR, or only part of it");
  bool hasRefused =
      ending.status == 1 && (!result.reason.empty() || hasPassFailed);
  if (!havePassesBegun(errors) && hasRefused) {
    result.verdict = Verdict::Invalid;
    return result;
  }
  if (!havePassesBegun(errors) && ending.status)
    return chunk.result(Verdict::Invalid,
                        describeFailure(command.words[0], outcome));

  if (!hasRefused) {
    if (result.blame)
      result.blame->frames = topFrames(errors);
    result.diagnostics.clear();
    result.output = complaintsIn(errors);
    if (ending.kind == Ending::TimedOut)
      result.interruption = Interruption::ByClock;
    return fail(Verdict::Crashed, "the pass " + ending.description);
  }
  OptOutput second;
  suspectBrokenOnes(command, input(), second, options);
  return second.isSuspect
             ? fail(Verdict::Crashed, "the pass left IR that does not verify")
             : fail(Verdict::Rejected, "the pass failed");
}
