#include "driver/opt/Opt.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

using namespace isomer;

static constexpr double secondsPerInput = 0.05;
/// What --dump-pass-pipeline prints for each input that has parsed.
static constexpr StringRef startOfPasses = "Pass Manager with ";
static constexpr StringRef startOfDump = "// -----// IR Dump ";

CommandOutcome isomer::runOpt(const OptCommand &command,
                              ArrayRef<std::string> moreFlags,
                              std::string input, WorkerLimits limits) {
  std::vector<std::string> words = command.words, more = moreFlags;
  more.insert(more.end(), {"--mlir-print-op-generic", "--mlir-print-debuginfo",
                           "--mlir-disable-threading", "--dump-pass-pipeline"});
  llvm::copy_if(more, std::back_inserter(words),
                [&](StringRef flag) { return command.program.takes(flag); });
  if (command.program.reservesAddresses)
    limits.memoryMiB = WorkerLimits::unlimited;
  return runCommand(words, std::move(input), limits);
}

static constexpr const char *smallProgram = "func.func @f(%x: i32) -> i32 {\n"
                                            "  return %x : i32\n"
                                            "}\n";

llvm::Error isomer::checkOptCommand(const OptCommand &command) {
  // Not every program has functions.
  CommandOutcome outcome = runOpt(
      command, {"--mlir-print-ir-before-all"},
      llvm::is_contained(command.program.dialects, "func") ? smallProgram
                                                           : "module {}\n",
      {secondsToStart});
  StringRef errors = outcome.errors;
  if (outcome.ending.status == 0 && moduleIn(outcome.output).empty())
    return llvm::createStringError(command.words[0] +
                                   " printed no IR, or only part of it");
  // A pass may well fail on that program.
  if (outcome.ending.status == 0 || havePassesBegun(errors))
    return llvm::Error::success();
  return llvm::createStringError(describeFailure(command.words[0], outcome));
}

llvm::Expected<std::string> isomer::askForAnchor(const OptCommand &command,
                                                 StringRef pass) {
  std::string errors =
      runOpt(command, {("--pass-pipeline=builtin.module(" + pass + ")").str()},
             "module {}\n", {secondsToStart})
          .errors;
  if (StringRef(errors).contains("does not refer to a registered pass"))
    return llvm::createStringError(command.words[0] + " has no pass or flag '" +
                                   pass + "'");
  return StringRef(errors)
      .split("restricted to '")
      .second.split('\'')
      .first.str();
}

bool isomer::havePassesBegun(StringRef errors) {
  return errors.contains(startOfPasses) || errors.contains(startOfDump);
}

/// The length of the module that `text` begins with, up to the locations and
/// the resources that follow it. It is 0 if any of that is cut off.
static size_t lengthOfModule(StringRef text) {
  llvm::DenseSet<StringRef> used, defined;
  bool isClosed = false, isInResources = false;
  size_t length = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    isInResources |= isClosed && line.starts_with("{-#");
    if (line.starts_with("#loc") && line.ends_with(")"))
      defined.insert(line.split(' ').first);
    else if (isClosed && !isInResources && !line.empty())
      break;
    else if (StringRef last = line.substr(line.rfind(' ') + 1);
             last.starts_with("loc(#loc"))
      used.insert(last.drop_front(4).drop_back());
    isClosed |= line.starts_with("})") && line.ends_with(")");
    isInResources &= !line.ends_with("#-}");
    length += line.size() + 1;
  }
  return isClosed && !isInResources && llvm::set_is_subset(used, defined)
             ? length
             : 0;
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
  return output.substr(start, lengthOfModule(output.substr(start)));
}

std::string isomer::relocated(StringRef module, int64_t firstLine,
                              const Chunk &chunk) {
  // Inside a string, the quotes would be escaped. Up to MLIR 21, lines count
  // from the start of a split, whose own line is in the name.
  static constexpr StringRef whole = "\"<stdin>\":",
                             split = "\"within split at <stdin>:";
  StringRef input = module.contains(split) ? split : whole;
  std::string text;
  llvm::raw_string_ostream out(text);
  for (size_t end; (end = module.find(input)) != StringRef::npos;) {
    out << module.take_front(end) << '"';
    llvm::printEscapedString(chunk.file, out);
    module = module.drop_front(end + input.size());
    int64_t line = 0, inSplit = 1;
    module.consumeInteger(10, line);
    if (module.consume_front(" offset \":"))
      module.consumeInteger(10, inSplit);
    out << "\":"
        << chunk.firstLine +
               std::max<int64_t>(line + inSplit - 1 - firstLine, 0);
  }
  out << module;
  return text;
}

std::optional<StringRef> isomer::passOfDump(StringRef line) {
  if (!line.contains(startOfDump))
    return std::nullopt;
  // The name of the class before it, and of the op after it, may be anything.
  // After MLIR 22, a colon takes the place of the parentheses.
  SmallVector<StringRef> match;
  llvm::Regex name(R"(( \(|: )([[:alnum:]_.-]+)(\)|\{.*\})? (\('|//))");
  return name.match(line, &match) ? match[2] : "";
}

static void runBatch(const OptCommand &command, ArrayRef<std::string> inputs,
                     MutableArrayRef<OptOutput> outputs,
                     const Options &options) {
  WorkerLimits limits{options.timeoutSeconds +
                          secondsPerInput * double(inputs.size()),
                      options.memoryMiB};
  if (!llvm::all_of(
          ArrayRef<StringRef>{"split-input-file", "output-split-marker",
                              "dump-pass-pipeline"},
          [&](StringRef flag) { return command.program.takes(flag); })) {
    for (auto [input, output] : llvm::zip_equal(inputs, outputs)) {
      CommandOutcome outcome = runOpt(command, {}, input, limits);
      output = {moduleIn(outcome.output).str(),
                /*isSuspect=*/outcome.ending.status.value_or(2) > 1};
    }
    return;
  }
  if (inputs.empty())
    return;
  std::string marker =
      "// isomer " + llvm::utohexstr(llvm::xxh3_64bits(llvm::join(inputs, "")));
  CommandOutcome outcome = runOpt(
      command,
      {"--split-input-file=" + marker, "--output-split-marker=" + marker},
      llvm::join(inputs, "\n" + marker + "\n"), limits);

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

std::vector<OptOutput> isomer::runOptOnEach(const OptCommand &command,
                                            ArrayRef<std::string> inputs,
                                            const Options &options) {
  std::vector<OptOutput> outputs(inputs.size());
  runBatch(command, inputs, outputs, options);
  return outputs;
}

void isomer::suspectBrokenOnes(const OptCommand &command,
                               ArrayRef<std::string> inputs,
                               MutableArrayRef<OptOutput> outputs,
                               const Options &options) {
  std::vector<std::string> failed;
  std::vector<OptOutput *> places;
  for (auto [input, output] : llvm::zip_equal(inputs, outputs))
    if (output.program.empty() && !output.isSuspect) {
      failed.push_back(input);
      places.push_back(&output);
    }
  OptCommand unverified = command;
  unverified.words.emplace_back("--verify-each=false");
  if (!command.program.takes(unverified.words.back()))
    return;
  for (auto [place, second] :
       llvm::zip_equal(places, runOptOnEach(unverified, failed, options)))
    place->isSuspect = second.isSuspect || !second.program.empty();
}
