#include "driver/opt/Opt.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

using namespace isomer;

static constexpr double startSeconds = 60, secondsPerInput = 0.05;

CommandOutcome isomer::runOpt(OptCommand command,
                              ArrayRef<std::string> moreFlags, StringRef input,
                              WorkerLimits limits) {
  std::vector<std::string> words = command;
  llvm::append_range(words, moreFlags);
  words.insert(words.end(),
               {"--mlir-print-op-generic", "--mlir-print-debuginfo",
                "--mlir-disable-threading", "--dump-pass-pipeline"});
  return runCommand(words, input, limits);
}

llvm::Error isomer::checkOptCommand(OptCommand command) {
  CommandOutcome outcome = runOpt(command, {}, "module {}\n", {startSeconds});
  StringRef errors = outcome.errors;
  // A pass may well fail on an empty module.
  if (outcome.ending.status.value_or(0) == 0 || errors.contains(startOfPasses))
    return llvm::Error::success();
  return llvm::createStringError(
      command[0] + " " + outcome.ending.description + ": " +
      errors.trim().split('\n').first.split("  Try: ").first);
}

StringRef isomer::moduleIn(StringRef output) {
  // Inner modules are indented.
  size_t start = output.size();
  do
    start = output.take_front(start).rfind("\"builtin.module\"(");
  while (start != StringRef::npos && output.take_front(start).ends_with("  "));
  if (start == StringRef::npos)
    return "";
  llvm::Regex alias("[#!][[:alpha:]_][[:alnum:]_.$]* = ");
  for (SmallVector<StringRef> match; output.take_front(start).ends_with("\n");
       start = match[0].data() - output.data()) {
    StringRef earlier = output.take_front(start - 1);
    if (!alias.match(earlier.substr(earlier.rfind('\n') + 1), &match))
      break;
  }
  return output.substr(start);
}

std::optional<StringRef> isomer::passOfDump(StringRef line) {
  if (!line.contains("// -----// IR Dump "))
    return std::nullopt;
  // The name of the class before it, and of the op after it, may be anything.
  SmallVector<StringRef> match;
  return llvm::Regex(R"( \(([[:alnum:]_.-]+)\) (\('|//))").match(line, &match)
             ? match[1]
             : "";
}

static void runBatch(OptCommand command, ArrayRef<std::string> inputs,
                     MutableArrayRef<OptOutput> outputs,
                     const Options &options) {
  if (inputs.empty())
    return;
  std::string marker =
      "// isomer " + llvm::utohexstr(llvm::xxh3_64bits(llvm::join(inputs, "")));
  CommandOutcome outcome = runOpt(
      command,
      {"--split-input-file=" + marker, "--output-split-marker=" + marker},
      llvm::join(inputs, "\n" + marker + "\n"),
      {options.timeoutSeconds + secondsPerInput * double(inputs.size()),
       options.memoryMiB});

  auto parts = llvm::to_vector(llvm::split(outcome.output, marker));
  if (outcome.ending.status.value_or(2) <= 1 && parts.size() == inputs.size()) {
    int64_t line = 1;
    for (auto [input, part, output] : llvm::zip_equal(inputs, parts, outputs)) {
      output = {moduleIn(part).str(), /*isSuspect=*/false, line};
      line += llvm::count(input, '\n') + 2;
    }
    return;
  }
  // What it had printed is lost with its buffer.
  size_t numStarted = std::clamp<size_t>(
      StringRef(outcome.errors).count(startOfPasses), 1, inputs.size());
  outputs[numStarted - 1].isSuspect = true;
  runBatch(command, inputs.take_front(numStarted - 1),
           outputs.take_front(numStarted - 1), options);
  runBatch(command, inputs.drop_front(numStarted),
           outputs.drop_front(numStarted), options);
}

std::vector<OptOutput> isomer::runOptOnEach(OptCommand command,
                                            ArrayRef<std::string> inputs,
                                            const Options &options) {
  std::vector<OptOutput> outputs(inputs.size());
  runBatch(command, inputs, outputs, options);
  return outputs;
}

void isomer::suspectBrokenOnes(OptCommand command, ArrayRef<std::string> inputs,
                               MutableArrayRef<OptOutput> outputs,
                               const Options &options) {
  std::vector<std::string> failed, unverified = command;
  std::vector<OptOutput *> places;
  for (auto [input, output] : llvm::zip_equal(inputs, outputs))
    if (output.program.empty() && !output.isSuspect) {
      failed.push_back(input);
      places.push_back(&output);
    }
  unverified.emplace_back("--verify-each=false");
  for (auto [place, second] :
       llvm::zip_equal(places, runOptOnEach(unverified, failed, options)))
    place->isSuspect = second.isSuspect || !second.program.empty();
}
