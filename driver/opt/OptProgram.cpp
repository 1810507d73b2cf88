#include "driver/opt/OptProgram.h"
#include "driver/opt/Opt.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"

using namespace isomer;

/// Not every program has all that MlirOptMain registers.
static constexpr StringRef optionalFlags[] = {
    "--dump-pass-pipeline",
    "--split-input-file=x",
    "--output-split-marker=x",
    "--log-actions-to=-",
    "--mlir-debug-counter=apply-pattern-skip=0",
    "--verify-each=false",
    "--mlir-disable-threading",
    "--mlir-print-debuginfo",
    "--mlir-print-local-scope",
    "--mlir-print-ir-before-all",
    "--mlir-print-ir-after-all",
    "--mlir-print-ir-after-failure",
    "--mlir-print-ir-module-scope"};

/// Passes are indented by six spaces, their options by more, and other flags by
/// two.
static void readHelp(OptProgram &program, StringRef help) {
  for (StringRef line : llvm::split(help, '\n')) {
    size_t indent = line.find_first_not_of(' ');
    StringRef flag = line.ltrim().take_until(
        [](char c) { return StringRef(" =[").contains(c); });
    if (flag.starts_with("-") && (indent == 2 || indent == 6))
      (indent == 2 ? program.settings : program.passes).insert(flag.ltrim('-'));
  }
}

/// Returns whether the errors name a flag that was not known to be refused.
static bool noteRefusals(OptProgram &program, StringRef errors) {
  bool isNews = false;
  for (StringRef flag : optionalFlags)
    if (StringRef name = flag.split('=').first; errors.contains(name))
      isNews |= program.refused.insert(name.ltrim('-')).second;
  return isNews;
}

bool OptProgram::isOfOtherRelease() const {
  // Only the main branch has such a suffix.
  return StringRef(release).split('.').first !=
             std::to_string(LLVM_VERSION_MAJOR) ||
         StringRef(release).ends_with("git");
}

llvm::Expected<OptProgram> OptProgram::ask(const std::string &path) {
  OptProgram program;
  WorkerLimits limits{secondsToStart, Options().memoryMiB};
  CommandOutcome outcome = runCommand({path, "--show-dialects"}, "", limits);
  if (StringRef(outcome.errors).contains("Sanitizer")) {
    program.reservesAddresses = true;
    limits.memoryMiB = WorkerLimits::unlimited;
    outcome = runCommand({path, "--show-dialects"}, "", limits);
  }
  SmallVector<StringRef> names;
  llvm::SplitString(StringRef(outcome.output).split("Dialects:").second, names,
                    ", \n");
  program.dialects.assign(names.begin(), names.end());

  program.release =
      StringRef(runCommand({path, "--version"}, "", limits).output)
          .split("LLVM version ")
          .second.take_while(
              [](char c) { return llvm::isAlnum(c) || c == '.'; });

  // It complains of flags as it comes to them, and ends at the last.
  do {
    std::vector<std::string> words{path};
    for (StringRef flag : optionalFlags)
      if (program.takes(flag))
        words.push_back(flag.str());
    words.emplace_back("--help-hidden");
    outcome = runCommand(words, "", limits);
  } while (noteRefusals(program, outcome.errors));
  if (outcome.ending.status != 0)
    return llvm::createStringError(describeFailure(path, outcome));
  readHelp(program, outcome.output);
  return program;
}
