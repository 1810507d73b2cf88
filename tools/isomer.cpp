// The isomer command. docs/commands.md is its manual.

#include "CommandLine.h"
#include "driver/Commands.h"
#include "driver/Run.h"
#include "driver/check/Cache.h"
#include "fuzz/mutators/Tweaks.h"
#include "fuzz/reducer/Reducer.h"
#include "fuzz/run/Minimize.h"
#include "patterns/Explain.h"
#include "patterns/Prove.h"
#include "reports/FuzzReporter.h"
#include "reports/Lists.h"
#include "semantics/translate/Precondition.h"
#include "support/Command.h"
#include "support/Files.h"
#include "support/Text.h"
#include "support/Version.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

#include <csignal>

using namespace isomer;

static constexpr StringRef examples = R"(
EXAMPLES:

  isomer check before.mlir after.mlir
  isomer verify model.mlir --passes='--canonicalize --cse'
  isomer verify test --lit --opt=build/bin/my-opt --require=none --out=run
  isomer fuzz --passes=--canonicalize --time=60 --out=run
  isomer prove patterns.pdll --repair=mended.pdll
  isomer report run --format=html --out=report.html
  isomer verify model.mlir @options.txt    (a file of options)
)";

static int fail(const llvm::Twine &message) {
  llvm::WithColor::error(llvm::errs(), "isomer")
      << printable(message.str(), /*keepsLines=*/true) << "\n";
  return BadInput;
}

static int fail(llvm::Error error) {
  return fail(llvm::toString(std::move(error)));
}

/// Runs `command`, whose error is a fault of the command line or of a file.
static int report(const CommandLine &line,
                  llvm::function_ref<llvm::Error(Reporter &)> command) {
  Reporter reporter({line.json, line.required, line.out, line.known,
                     line.writeKnown, bool(line.fuzz), line.identity(),
                     line.baseline, line.writeBaseline,
                     line.check || line.verify});
  llvm::Error error = reporter.start();
  if (!error)
    error = command(reporter);
  llvm::Expected<ExitStatus> status =
      error ? std::move(error) : reporter.finish();
  return status ? *status : fail(status.takeError());
}

static int checkCommand(const CommandLine &line, const Recipe &recipe) {
  std::vector<std::string> paths(line.paths.begin(), line.paths.end());
  if (line.check)
    paths = {line.before, line.after};
  Options options = line.options();
  if (line.solver.getNumOccurrences() > 0)
    if (llvm::Error error =
            findProgram(line.solver).moveInto(options.secondSolver))
      return fail("--solver: " + llvm::toString(std::move(error)));
  if (!line.cache.empty()) {
    std::vector<std::string> tools = recipe.tools.dialectPlugins;
    llvm::append_range(tools, recipe.tools.semantics);
    if (!options.secondSolver.empty())
      tools.push_back(options.secondSolver);
    options.cache = line.cache + "/" + digestOfBuild(tools);
    if (std::error_code error =
            llvm::sys::fs::create_directories(options.cache))
      return fail(llvm::createFileError(line.cache, error));
  }
  if (line.dumpSmt.getNumOccurrences() > 0)
    if (llvm::Error error = makeWritableDirectory(line.dumpSmt))
      return fail("--dump-smt: " + llvm::toString(std::move(error)));
  llvm::Expected<Setup> setup = recipe.setUp(options);
  if (!setup)
    return fail(setup.takeError());
  return report(line, [&](Reporter &reporter) -> llvm::Error {
    checkPaths(paths, recipe, *setup, [&](const Result &result) {
      reporter.add(result, recipe, setup->options);
    });
    return llvm::Error::success();
  });
}

static llvm::Expected<Campaign> campaignOf(const CommandLine &line,
                                           const Recipe &recipe) {
  if (line.campaign.getNumOccurrences() > 0)
    return readCampaign(line.campaign, recipe, line.options(), line.dialects);
  Campaign campaign;
  if (llvm::Error error =
          addTargets(campaign, recipe, line.options(),
                     {line.dialects.begin(), line.dialects.end()}))
    return std::move(error);
  return campaign;
}

static int fuzzCommand(const CommandLine &line, const Recipe &recipe) {
  llvm::Expected<FuzzSettings> settings = line.fuzzSettings(recipe);
  if (!settings)
    return fail(settings.takeError());
  llvm::Expected<Campaign> campaign = campaignOf(line, recipe);
  if (!campaign)
    return fail(campaign.takeError());
  return report(line, [&](Reporter &reporter) {
    FuzzReporter listener(reporter);
    return fuzz(*campaign, *settings, listener);
  });
}

static int proveCommand(const CommandLine &line, const Recipe &recipe) {
  return report(line, [&](Reporter &reporter) {
    return patterns::provePatterns(
        {{line.patternFiles.begin(), line.patternFiles.end()},
         {line.pdlIncludes.begin(), line.pdlIncludes.end()},
         line.repair},
        recipe, line.options(),
        [&](const auto &...parts) { reporter.add(parts...); });
  });
}

static int explainCommand(const CommandLine &line, const Recipe &own) {
  llvm::Expected<StoredFinding> finding =
      StoredFinding::load(line.finding, own);
  llvm::Expected<std::string> text =
      finding ? patterns::explainFinding(*finding, line.timeout)
              : finding.takeError();
  if (!text)
    return fail(line.finding + ": " + llvm::toString(text.takeError()));
  llvm::outs() << printable(headline(finding->origin)) << "\n\n"
               << printable(readFiles(finding->before())[0].text.str(),
                            /*keepsLines=*/true)
               << "\n"
               << printable(*text) << "\n";
  if (llvm::Error error = finding->addExplanation(*text))
    llvm::WithColor::warning(llvm::errs(), "isomer")
        << "its bug report will lack this: "
        << printable(llvm::toString(std::move(error))) << "\n";
  return Passed;
}

static int minimizeCommand(const CommandLine &line, const Recipe &recipe) {
  if (line.out.empty())
    return fail("minimize needs --out, a directory for the new corpus");
  llvm::Expected<Campaign> campaign = campaignOf(line, recipe);
  if (!campaign)
    return fail(campaign.takeError());
  llvm::Expected<Minimized> counts =
      minimize(*campaign, line.corpora, line.out, line.numJobs());
  if (!counts)
    return fail(counts.takeError());
  llvm::outs() << "kept " << counts->numKept << " of " << counts->numRead
               << " programs\n";
  return Passed;
}

static int replayCommand(const CommandLine &line, const Recipe &own) {
  return report(line, [&](Reporter &reporter) -> llvm::Error {
    for (const std::string &path : line.findings)
      replayFindings(path, own, !line.out.empty(),
                     [&](const auto &...parts) { reporter.add(parts...); });
    return llvm::Error::success();
  });
}

static int reduceCommand(const CommandLine &line, const Recipe &own) {
  llvm::Expected<Reduction> reduction =
      reduceFinding(line.finding, own, Deadline(line.time));
  if (!reduction)
    return fail(line.finding + ": " + llvm::toString(reduction.takeError()));
  print(llvm::outs(), reduction->result);
  llvm::outs() << "reduced from " << reduction->opsBefore << " to "
               << reduction->opsAfter << " ops\n";
  return Passed;
}

static int reportCommand(const CommandLine &line, const Recipe &) {
  llvm::Expected<Digest> digest = readRuns(line.runs, line.known, line.shards);
  if (!digest)
    return fail(digest.takeError());
  if (llvm::Error error = writeReport(
          *digest, line.format, line.out.empty() ? "-" : line.out.getValue()))
    return fail(std::move(error));
  int status = Passed;
  for (const std::string &error : digest->errors)
    status = fail(error);
  return line.failOnNew && digest->count(Digest::Finding::New) > 0 ? Finding
                                                                   : status;
}

static int generateCommand(const CommandLine &line, const Recipe &recipe) {
  llvm::Error error =
      printPrograms(llvm::outs(), {line.dialects.begin(), line.dialects.end()},
                    recipe, std::max<uint64_t>(line.programs, 1), line.seed);
  return error ? fail(std::move(error)) : Passed;
}

static int runCommand(const CommandLine &line, const Recipe &recipe) {
  if (!llvm::is_contained(allVscales, line.vscale))
    return fail("--vscale must be 1, 2, 4, 8 or 16");
  Options options = line.options();
  recipe.tools.configure(options);
  Pipeline reader = Pipeline::ofReader(recipe.tools);
  reader.allowsUnregisteredDialects = options.allowsUnregisteredDialects;
  auto outcome = runFile(line.file, line.inputs, line.random, options, reader);
  if (const auto *failure = std::get_if<Result>(&outcome)) {
    print(llvm::errs(), *failure);
    return exitStatusOf(failure->verdict, Required::Tested);
  }
  llvm::outs() << *std::get_if<std::string>(&outcome);
  return Passed;
}

static int listCommand(const CommandLine &line, const Recipe &recipe) {
  if (line.topic == "rewrites")
    printRewrites(llvm::outs(), line.json);
  else if (line.topic == "guards")
    printGuards(llvm::outs(), line.json);
  else if (line.topic == "ops")
    printOps(llvm::outs(), line.json, recipe.tools);
  else
    return fail("there is no list of '" + line.topic + "'");
  return Passed;
}

static int dispatch(const CommandLine &line) {
  using Command = int (*)(const CommandLine &, const Recipe &);
  const std::pair<const cl::SubCommand &, Command> commands[] = {
      {line.check, checkCommand},   {line.verify, checkCommand},
      {line.fuzz, fuzzCommand},     {line.minimize, minimizeCommand},
      {line.replay, replayCommand}, {line.reduce, reduceCommand},
      {line.report, reportCommand}, {line.generate, generateCommand},
      {line.run, runCommand},       {line.list, listCommand},
      {line.prove, proveCommand},   {line.explain, explainCommand}};
  if (!line.options().hasValidLimits())
    return fail("--timeout, --memory and --jobs must be positive numbers");
  for (const std::string &condition : line.assume)
    if (llvm::Error error = checkPrecondition(condition))
      return fail(llvm::toString(std::move(error)));
  if (!(line.check && line.exec == Exec::None) && !line.run && !line.list) {
    registerPasses();
    registerTweakPass();
  }
  llvm::Expected<Recipe> recipe = line.loadRecipe();
  if (!recipe)
    return fail(recipe.takeError());
  for (auto [isGiven, command] : commands)
    if (isGiven)
      return command(line, *recipe);
  return fail("name a command: check, verify, prove, fuzz, minimize, replay, "
              "reduce, explain, report, generate, run or list; see --help");
}

int main(int argc, char **argv) {
  // Neither a closed pipe nor a full quota is a reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  CommandLine line;
  cl::HideUnrelatedOptions({&line.passing, &line.meaning, &line.fuzzing,
                            &line.output, &line.limits, &line.inspecting});
  cl::extrahelp footer(examples);
  cl::SetVersionPrinter([](llvm::raw_ostream &out) {
    out << "isomer " << version << ", on MLIR " LLVM_VERSION_STRING "\n";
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
