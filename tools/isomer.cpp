// The isomer command. docs/commands.md is its manual.

#include "driver/Commands.h"
#include "driver/Run.h"
#include "fuzz/Reducer.h"
#include "reports/Lists.h"
#include "reports/Reporter.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/WithColor.h"

#include <csignal>

using namespace isomer;
namespace cl = llvm::cl;

namespace {
struct CommandLine {
  cl::OptionCategory category{"Options of isomer"};
  cl::SubCommand check{
      "check", "Does each function of AFTER refine its namesake in BEFORE?"};
  cl::SubCommand verify{"verify", "Transform each file, then check it"};
  cl::SubCommand replay{"replay", "Run stored findings again"};
  cl::SubCommand reduce{"reduce", "Shrink a stored finding in place"};
  cl::SubCommand generate{"generate",
                          "Print programs of the kind that are fuzzed"};
  cl::SubCommand run{"run", "Interpret a function and print its results"};
  cl::SubCommand list{"list", "Show the rewrites, guards or ops of this build"};
  cl::SubCommandGroup checking{&check, &verify};
  cl::SubCommandGroup reading{&check, &verify, &run};
  cl::SubCommandGroup judging{&check, &verify, &replay};
  cl::SubCommandGroup executing{&check, &verify, &replay, &reduce};
  cl::SubCommandGroup seeded{&check, &verify, &run, &generate};
  cl::SubCommandGroup rewriting{&verify, &generate};
  cl::SubCommandGroup printing{&check, &verify, &replay, &list};

  // clang-format off
  cl::opt<std::string> before{cl::Positional, cl::Required, cl::desc("BEFORE"), cl::sub(check)};
  cl::opt<std::string> after{cl::Positional, cl::Required, cl::desc("AFTER"), cl::sub(check)};
  cl::list<std::string> paths{cl::Positional, cl::OneOrMore, cl::desc("FILE..."), cl::sub(verify)};
  cl::list<std::string> findings{cl::Positional, cl::OneOrMore, cl::desc("FINDING..."), cl::sub(replay)};
  cl::opt<std::string> finding{cl::Positional, cl::Required, cl::desc("FINDING"), cl::sub(reduce)};
  cl::opt<std::string> file{cl::Positional, cl::Required, cl::desc("FILE"), cl::sub(run)};
  cl::opt<std::string> topic{cl::Positional, cl::Required, cl::desc("rewrites|guards|ops"), cl::sub(list)};

  cl::opt<std::string> passes{"passes", cl::sub(verify), cl::cat(category),
    cl::desc("Flags of mlir-opt, or a bare pipeline")};
  cl::opt<std::string> rewrite{"rewrite", cl::sub(rewriting), cl::cat(category),
    cl::desc("One of isomer's rewrites")};
  cl::list<std::string> droppedGuards{"drop-guard", cl::CommaSeparated, cl::sub(verify), cl::cat(category),
    cl::desc("Leave this guard out of the rewrite")};
  cl::opt<bool> asPublished{"as-published", cl::sub(verify), cl::cat(category),
    cl::desc("Keep only the guards of the published pattern")};

  cl::opt<Exec> exec{"exec", cl::sub(checking), cl::cat(category),
    cl::desc("Also run AFTER as machine code"), cl::init(Exec::None), cl::values(
      clEnumValN(Exec::Host, "host", "On this machine, with MLIR's JIT"),
      clEnumValN(Exec::Qemu, "qemu", "On AArch64 with SME, under QEMU"))};
  cl::list<std::string> libraries{"shared-libs", cl::CommaSeparated, cl::sub(executing), cl::cat(category),
    cl::desc("Libraries with kernels for --exec=host")};
  cl::opt<std::string> emulator{"qemu", cl::sub(executing), cl::cat(category),
    cl::desc("The emulator for --exec=qemu (default qemu-aarch64)")};

  cl::list<std::string> dialects{"dialects", cl::CommaSeparated, cl::sub(generate), cl::cat(category),
    cl::desc("Generate ops of these dialects (default all)")};
  cl::opt<uint64_t> programs{"programs", cl::sub(generate), cl::cat(category),
    cl::desc("Stop after so many programs")};

  cl::list<std::string> inputs{"input", cl::sub(run), cl::cat(category),
    cl::desc("The next argument, as an MLIR attribute")};
  cl::opt<bool> random{"random", cl::sub(run), cl::cat(category),
    cl::desc("Give the remaining inputs random values")};
  cl::opt<unsigned> vscale{"vscale", cl::init(1), cl::sub(run), cl::cat(category),
    cl::desc("The length of scalable vectors: 1 (default), 2, 4, 8 or 16")};

  cl::opt<FloatPolicy> policy{"fp", cl::sub(checking), cl::cat(category),
    cl::desc("Which floats count as the same"), cl::init(FloatPolicy::Spec), cl::values(
      clEnumValN(FloatPolicy::Spec, "spec", "Whatever BEFORE's specification allows (default)"),
      clEnumValN(FloatPolicy::Exact, "exact", "Bit for bit, but all NaNs are equal"),
      clEnumValN(FloatPolicy::Relaxed, "relaxed", "Also reassociation, contraction and either zero"))};
  cl::opt<Required> required{"require", cl::sub(judging), cl::cat(category),
    cl::desc("The weakest verdict that exits 0"), cl::init(Required::Tested), cl::values(
      clEnumValN(Required::Proved, "proved", "A proof"),
      clEnumValN(Required::Bounded, "bounded", "A proof within bounds"),
      clEnumValN(Required::Tested, "tested", "Agreement on some inputs (default)"),
      clEnumValN(Required::None, "none", "Only findings and bad input fail"))};
  cl::opt<bool> assumeFinite{"assume-finite", cl::sub(checking), cl::cat(category),
    cl::desc("Inputs hold no NaN and no infinity")};
  cl::opt<bool> poisonInputs{"poison-inputs", cl::sub(checking), cl::cat(category),
    cl::desc("Arguments may be poison")};
  cl::opt<bool> alias{"alias", cl::sub(checking), cl::cat(category),
    cl::desc("Memref arguments may overlap")};
  cl::opt<unsigned> jobs{"jobs", cl::init(1), cl::sub(checking), cl::cat(category),
    cl::desc("The number of workers (default 1)")};
  cl::opt<std::string> out{"out", cl::sub(checking), cl::cat(category),
    cl::desc("Store findings in this folder")};
  cl::opt<std::string> known{"known", cl::sub(judging), cl::cat(category),
    cl::desc("The findings in this file do not fail the run")};
  cl::opt<std::string> writeKnown{"write-known", cl::sub(judging), cl::cat(category),
    cl::desc("List the findings of this run in such a file")};
  cl::opt<double> time{"time", cl::init(120), cl::sub(reduce), cl::cat(category),
    cl::desc("Seconds to go on for (default 120)")};
  cl::opt<bool> json{"json", cl::sub(printing), cl::cat(category),
    cl::desc("Print JSON Lines")};

  cl::opt<std::string> function{"function", cl::sub(reading), cl::cat(category),
    cl::desc("Only the function of this name")};
  cl::opt<double> timeout{"timeout", cl::init(30), cl::sub(reading), cl::cat(category),
    cl::desc("Seconds for each function (default 30)")};
  cl::opt<unsigned> memory{"memory", cl::init(4096), cl::sub(reading), cl::cat(category),
    cl::desc("MiB for each function (default 4096)")};
  cl::opt<uint64_t> seed{"seed", cl::sub(seeded), cl::cat(category),
    cl::desc("The same seed gives the same inputs")};
  cl::opt<bool> allowUnregistered{"allow-unregistered-dialect", cl::sub(reading), cl::cat(category),
    cl::desc("Accept ops of unknown dialects")};
  // clang-format on

  Options options() const {
    StringRef name = function;
    name.consume_front("@");
    return {.policy = policy,
            .assumesFinite = assumeFinite,
            .allowsPoisonInputs = poisonInputs,
            .allowsUnregisteredDialects = allowUnregistered,
            .wantsHints = !json,
            .timeoutSeconds = timeout,
            .memoryMiB = memory,
            .jobs = jobs,
            .seed = seed,
            .function = name.str(),
            .allowsAliasing = alias,
            .vscale = vscale,
            .keepsPrograms = !out.empty()};
  }

  Recipe recipe() const {
    auto given = [](const cl::opt<std::string> &option) {
      return option.getNumOccurrences() > 0 ? std::optional(option.getValue())
                                            : std::nullopt;
    };
    return {.isCheck = bool(check),
            .passes = given(passes),
            .rewrite = given(rewrite),
            .droppedGuards = {droppedGuards.begin(), droppedGuards.end()},
            .isAsPublished = asPublished,
            .exec = exec,
            .libraries = {libraries.begin(), libraries.end()},
            .emulator = given(emulator)};
  }
};
} // namespace

static int fail(const llvm::Twine &message) {
  llvm::WithColor::error(llvm::errs(), "isomer") << message << "\n";
  return BadInput;
}

/// Runs `command`, whose error is a fault of the command line or of a file.
static int report(const CommandLine &line,
                  llvm::function_ref<llvm::Error(Reporter &)> command) {
  Reporter reporter(
      {line.json, line.required, line.out, line.known, line.writeKnown});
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
  if (line.verify || line.replay || line.reduce || line.exec != Exec::None)
    registerPasses();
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
  return fail(
      "name a command: check, verify, replay, reduce, run or list; see --help");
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
