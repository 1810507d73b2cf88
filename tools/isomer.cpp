// The isomer command. docs/commands.md is its manual.

#include "CommandLine.h"
#include "driver/Commands.h"
#include "driver/Run.h"
#include "fuzz/mutators/Tweaks.h"
#include "fuzz/reducer/Reducer.h"
#include "reports/FuzzReporter.h"
#include "reports/Lists.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/WithColor.h"

#include <csignal>

using namespace isomer;

static int fail(const llvm::Twine &message) {
  llvm::WithColor::error(llvm::errs(), "isomer") << message << "\n";
  return BadInput;
}

/// Runs `command`, whose error is a fault of the command line or of a file.
static int report(const CommandLine &line,
                  llvm::function_ref<llvm::Error(Reporter &)> command) {
  Reporter reporter({line.json, line.required, line.out, line.known,
                     line.writeKnown, bool(line.fuzz)});
  llvm::Error error = reporter.start();
  if (!error)
    error = command(reporter);
  llvm::Expected<ExitStatus> status =
      error ? std::move(error) : reporter.finish();
  return status ? *status : fail(llvm::toString(status.takeError()));
}

static int checkCommand(const CommandLine &line) {
  std::vector<std::string> paths(line.paths.begin(), line.paths.end());
  if (line.check)
    paths = {line.before, line.after};
  return report(line, [&](Reporter &reporter) -> llvm::Error {
    Recipe recipe = line.recipe();
    llvm::Expected<Setup> setup = recipe.setUp(line.options());
    if (!setup)
      return setup.takeError();
    checkPaths(paths, *setup, [&](const Result &result) {
      reporter.add(result, recipe, setup->options);
    });
    return llvm::Error::success();
  });
}

static llvm::Expected<Campaign> campaignOf(const CommandLine &line) {
  if (line.campaign.getNumOccurrences() > 0)
    return readCampaign(line.campaign, line.recipe(), line.options(),
                        line.dialects);
  llvm::Expected<Target> target =
      Target::create(line.recipe(), line.options(),
                     {line.dialects.begin(), line.dialects.end()});
  if (!target)
    return target.takeError();
  Campaign campaign;
  campaign.push_back(std::move(*target));
  return campaign;
}

static int fuzzCommand(const CommandLine &line) {
  llvm::Expected<FuzzSettings> settings = line.fuzzSettings();
  if (!settings)
    return fail(llvm::toString(settings.takeError()));
  llvm::Expected<Campaign> campaign = campaignOf(line);
  if (!campaign)
    return fail(llvm::toString(campaign.takeError()));
  return report(line, [&](Reporter &reporter) {
    FuzzReporter listener(reporter);
    return fuzz(*campaign, *settings, listener);
  });
}

static int replayCommand(const CommandLine &line) {
  return report(line, [&](Reporter &reporter) -> llvm::Error {
    Recipe own = line.recipe();
    for (const std::string &path : line.findings)
      replayFindings(path, own, [&](const Result &result) {
        reporter.add(result, own, {});
      });
    return llvm::Error::success();
  });
}

static int reduceCommand(const CommandLine &line) {
  llvm::Expected<Reduction> reduction =
      reduceFinding(line.finding, line.recipe(), Deadline(line.time));
  if (!reduction)
    return fail(line.finding + ": " + llvm::toString(reduction.takeError()));
  print(llvm::outs(), reduction->result);
  llvm::outs() << "reduced from " << reduction->opsBefore << " to "
               << reduction->opsAfter << " ops\n";
  return Passed;
}

static int generateCommand(const CommandLine &line) {
  std::vector<std::string> topics(line.dialects.begin(), line.dialects.end());
  if (!line.rewrite.empty())
    topics.push_back(line.rewrite);
  llvm::Error error = printPrograms(
      llvm::outs(), topics, std::max<uint64_t>(line.programs, 1), line.seed);
  return error ? fail(llvm::toString(std::move(error))) : Passed;
}

static int runCommand(const CommandLine &line) {
  if (!llvm::is_contained(allVscales, line.vscale))
    return fail("--vscale must be 1, 2, 4, 8 or 16");
  auto outcome = runFile(line.file, line.inputs, line.random, line.options());
  if (const auto *failure = std::get_if<Result>(&outcome)) {
    print(llvm::errs(), *failure);
    return exitStatusOf(failure->verdict, Required::Tested);
  }
  llvm::outs() << *std::get_if<std::string>(&outcome);
  return Passed;
}

static int listCommand(const CommandLine &line) {
  auto *printList = llvm::StringSwitch<decltype(&printOps)>(line.topic)
                        .Case("rewrites", printRewrites)
                        .Case("guards", printGuards)
                        .Case("ops", printOps)
                        .Default(nullptr);
  if (!printList)
    return fail("there is no list of '" + line.topic + "'");
  printList(llvm::outs(), line.json);
  return Passed;
}

static int dispatch(const CommandLine &line) {
  if (!line.options().hasValidLimits())
    return fail("--timeout, --memory and --jobs must be positive numbers");
  if (line.verify || line.fuzz || line.replay || line.reduce ||
      line.exec != Exec::None) {
    registerPasses();
    registerTweakPass();
  }
  if (line.fuzz)
    return fuzzCommand(line);
  if (line.check || line.verify)
    return checkCommand(line);
  if (line.replay)
    return replayCommand(line);
  if (line.reduce)
    return reduceCommand(line);
  if (line.generate)
    return generateCommand(line);
  if (line.run)
    return runCommand(line);
  if (line.list)
    return listCommand(line);
  return fail("name a command: check, verify, fuzz, replay, reduce, generate, "
              "run or list; see --help");
}

int main(int argc, char **argv) {
  // Neither a closed pipe nor a full quota is a reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  CommandLine line;
  cl::HideUnrelatedOptions(line.category);
  cl::SetVersionPrinter([](llvm::raw_ostream &out) {
    out << "isomer " ISOMER_VERSION ", on MLIR " LLVM_VERSION_STRING "\n";
  });
  if (!cl::ParseCommandLineOptions(argc, argv,
                                   "An equivalence checker for MLIR rewrites\n",
                                   &llvm::errs()))
    return BadInput;

  int status = dispatch(line);
  llvm::outs().flush();
  std::error_code error = llvm::outs().error();
  llvm::outs().clear_error();
  llvm::errs().clear_error();
  // A reader that stops early, as `head` does, has lost nothing that it wanted.
  if (error && error != std::errc::broken_pipe)
    return fail("cannot write the output: " + error.message());
  return status;
}
