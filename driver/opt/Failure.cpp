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

std::optional<Result> isomer::runOptAlone(OptCommand command,
                                          const Chunk &chunk, StringRef input,
                                          const Options &options,
                                          std::string &output) {
  WorkerLimits limits{options.timeoutSeconds, options.memoryMiB};
  CommandOutcome outcome = runOpt(
      command, {"--mlir-print-ir-before-all", "--mlir-print-ir-after-failure"},
      input, limits);
  const Ending &ending = outcome.ending;
  output = ending.status == 0 ? moduleIn(outcome.output) : "";
  if (!output.empty())
    return std::nullopt;

  Result result = readErrors(chunk, outcome.errors);
  auto fail = [&](Verdict verdict, const llvm::Twine &what) {
    result.verdict = verdict;
    result.reason =
        what.str() + (result.reason.empty() ? "" : ": ") + result.reason;
    return result;
  };
  StringRef errors = outcome.errors;
  bool hasPassFailed =
      llvm::Regex("// IR Dump After .* Failed \\(", llvm::Regex::Newline)
          .match(errors);
  if (ending.status.value_or(2) > 1 ||
      (result.reason.empty() && !hasPassFailed)) {
    if (result.blame)
      result.blame->frames = topFrames(errors);
    result.diagnostics.clear();
    return fail(Verdict::Crashed, ending.status == 0 && !result.blame
                                      ? "the program printed no IR"
                                      : "the pass " + ending.description);
  }
  if (!errors.contains(startOfPasses)) {
    result.verdict = Verdict::Invalid;
    return result;
  }
  OptOutput second;
  suspectBrokenOnes(command, {input.str()}, second, options);
  return second.isSuspect
             ? fail(Verdict::Crashed, "the pass left IR that does not verify")
             : fail(Verdict::Rejected, "the pass failed");
}
