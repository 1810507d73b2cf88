// The commands and the options of isomer.

#ifndef ISOMER_TOOLS_COMMANDLINE_H
#define ISOMER_TOOLS_COMMANDLINE_H

#include "driver/Recipe.h"
#include "fuzz/run/FuzzRun.h"
#include "reports/digest/Formats.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Threading.h"

namespace isomer {

namespace cl = llvm::cl;

struct CommandLine {
  // --help lists them in the order of their names.
  cl::OptionCategory passing{"1. What makes AFTER"},
      meaning{"2. What counts as the same"}, fuzzing{"3. Programs and inputs"},
      output{"4. Results"}, limits{"5. Limits and speed"},
      inspecting{"6. Inspecting a proof"};
  cl::SubCommand check{
      "check", "Does each function of AFTER refine its namesake in BEFORE?"};
  cl::SubCommand verify{"verify", "Transform each file, then check it"};
  cl::SubCommand fuzz{"fuzz", "Generate programs, transform and check them"};
  cl::SubCommand prove{"prove",
                       "Check PDL, PDLL or DRR patterns for every program"};
  cl::SubCommand explain{"explain",
                         "Say when the pattern of a stored finding goes wrong"};
  cl::SubCommand replay{"replay", "Run stored findings again"};
  cl::SubCommand reduce{"reduce", "Shrink a stored finding in place"};
  cl::SubCommand minimize{"minimize", "Merge corpora into a small one"};
  cl::SubCommand report{"report", "Merge runs into one report"};
  cl::SubCommand generate{"generate",
                          "Print programs of the kind that are fuzzed"};
  cl::SubCommand run{"run", "Interpret a function and print its results"};
  cl::SubCommand list{"list", "Show the rewrites, guards or ops of this build"};
  cl::SubCommandGroup checking{&check, &verify, &fuzz};
  cl::SubCommandGroup transforming{&verify, &fuzz, &minimize};
  cl::SubCommandGroup rewriting{&verify, &fuzz, &minimize, &generate};
  cl::SubCommandGroup campaigning{&fuzz, &minimize};
  cl::SubCommandGroup running{&verify, &fuzz, &minimize, &replay, &reduce};
  cl::SubCommandGroup matching{&verify, &fuzz,   &minimize,
                               &replay, &reduce, &generate};
  cl::SubCommandGroup loading{&check,  &verify,   &fuzz, &minimize, &replay,
                              &reduce, &generate, &run,  &list};
  cl::SubCommandGroup parallel{&check, &verify, &fuzz, &minimize};
  cl::SubCommandGroup storing{&check,    &verify, &fuzz,
                              &minimize, &replay, &report};
  cl::SubCommandGroup knowing{&check, &verify, &fuzz, &replay, &report};
  cl::SubCommandGroup generating{&fuzz, &generate};
  cl::SubCommandGroup comparing{&check, &verify};
  cl::SubCommandGroup selecting{&check, &verify, &run};
  cl::SubCommandGroup reading{&check, &verify, &fuzz, &minimize, &run};
  cl::SubCommandGroup seeded{&check, &verify, &fuzz, &run, &generate};
  cl::SubCommandGroup judging{&check, &verify, &fuzz, &replay};
  cl::SubCommandGroup executing{&check, &verify, &fuzz, &replay, &reduce};
  cl::SubCommandGroup timed{&fuzz, &reduce};
  cl::SubCommandGroup printing{&check, &verify, &fuzz, &replay, &list};

  // clang-format off
  cl::opt<std::string> before{cl::Positional, cl::Required, cl::desc("BEFORE"), cl::sub(check)};
  cl::opt<std::string> after{cl::Positional, cl::Required, cl::desc("AFTER"), cl::sub(check)};
  cl::list<std::string> paths{cl::Positional, cl::OneOrMore, cl::desc("FILE..."), cl::sub(verify)};
  cl::list<std::string> findings{cl::Positional, cl::OneOrMore, cl::desc("FINDING..."), cl::sub(replay)};
  cl::list<std::string> patternFiles{cl::Positional, cl::OneOrMore, cl::desc("FILE..."), cl::sub(prove)};
  cl::opt<std::string> finding{cl::Positional, cl::Required, cl::desc("FINDING"), cl::sub(reduce), cl::sub(explain)};
  cl::list<std::string> corpora{cl::Positional, cl::OneOrMore, cl::desc("CORPUS..."), cl::sub(minimize)};
  cl::list<std::string> runs{cl::Positional, cl::OneOrMore, cl::desc("DIR..."), cl::sub(report)};
  cl::opt<std::string> file{cl::Positional, cl::Required, cl::desc("FILE"), cl::sub(run)};
  cl::opt<std::string> topic{cl::Positional, cl::Required, cl::desc("rewrites|guards|ops"), cl::sub(list)};

  cl::opt<std::string> passes{"passes", cl::sub(transforming), cl::sub(prove), cl::cat(passing),
    cl::desc("Flags of mlir-opt, or a bare pipeline")};
  cl::opt<std::string> rewrite{"rewrite", cl::sub(rewriting), cl::sub(prove), cl::cat(passing),
    cl::desc("One of isomer's rewrites")};
  cl::list<std::string> droppedGuards{"drop-guard", cl::CommaSeparated, cl::sub(transforming), cl::sub(prove), cl::cat(passing),
    cl::desc("Leave this guard out of the rewrite")};
  cl::opt<bool> asPublished{"as-published", cl::sub(transforming), cl::sub(prove), cl::cat(passing),
    cl::desc("Keep only the guards of the published pattern")};
  cl::opt<std::string> pdl{"pdl", cl::sub(matching), cl::sub(explain), cl::cat(passing),
    cl::desc("A file of PDL or PDLL patterns")};
  cl::list<std::string> pdlIncludes{"pdl-include", cl::sub(matching), cl::sub(prove), cl::sub(explain), cl::cat(passing),
    cl::desc("A directory for the includes of PDLL")};
  cl::opt<bool> lit{"lit", cl::sub(verify), cl::cat(passing),
    cl::desc("Take the passes from each file's RUN lines")};
  cl::list<std::string> litFeatures{"lit-features", cl::CommaSeparated, cl::sub(verify), cl::cat(passing),
    cl::desc("What holds for REQUIRES, UNSUPPORTED and XFAIL")};
  cl::opt<std::string> opt{"opt", cl::sub(running), cl::sub(check), cl::sub(run), cl::sub(prove), cl::sub(explain), cl::cat(passing),
    cl::desc("Run the passes in this *-opt program, and let it read the files")};
  cl::list<std::string> passPlugins{"load-pass-plugin", cl::sub(loading), cl::sub(prove), cl::sub(explain), cl::cat(passing),
    cl::desc("Load passes from this library")};
  cl::list<std::string> dialectPlugins{"load-dialect-plugin", cl::sub(loading), cl::sub(prove), cl::sub(explain), cl::cat(passing),
    cl::desc("Load dialects, and their semantics, from this library")};
  cl::list<std::string> semantics{"semantics", cl::sub(loading), cl::sub(prove), cl::sub(explain), cl::cat(meaning), cl::value_desc("file"),
    cl::desc("Read definitions of your ops, in MLIR, PDL or PDLL")};

  cl::opt<std::string> repair{"repair", cl::sub(prove), cl::cat(output), cl::value_desc("file"),
    cl::desc("Write the patterns with the guards that they lack to this file")};
  cl::opt<Format> format{"format", cl::sub(report), cl::cat(output),
    cl::desc("The form of the report"), cl::init(Format::Markdown), cl::values(
      clEnumValN(Format::Html, "html", "One page that needs nothing else"),
      clEnumValN(Format::Markdown, "markdown", "A summary, or one finding's bug report (default)"),
      clEnumValN(Format::JUnit, "junit", "JUnit XML"),
      clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0"),
      clEnumValN(Format::Lit, "lit", "A regression test for each finding"))};
  cl::opt<uint64_t> shards{"shards", cl::sub(report), cl::cat(output),
    cl::desc("How many shards there should be, in case none is left to say so")};
  cl::opt<bool> failOnNew{"fail-on-new", cl::sub(report), cl::cat(output),
    cl::desc("Exit 1 if a finding is new")};

  cl::opt<Exec> exec{"exec", cl::sub(checking), cl::cat(meaning),
    cl::desc("Also run AFTER as machine code"), cl::init(Exec::None), cl::values(
      clEnumValN(Exec::Host, "host", "On this machine, with MLIR's JIT"),
      clEnumValN(Exec::Qemu, "qemu", "On AArch64 with SME, under QEMU"))};
  cl::list<std::string> libraries{"shared-libs", cl::CommaSeparated, cl::sub(executing), cl::cat(meaning),
    cl::desc("Libraries with kernels for --exec=host")};
  cl::opt<std::string> emulator{"qemu", cl::sub(executing), cl::cat(meaning),
    cl::desc("The emulator for --exec=qemu (default qemu-aarch64)")};

  cl::list<std::string> dialects{"dialects", cl::CommaSeparated, cl::sub(generating), cl::cat(fuzzing),
    cl::desc("Generate ops of these dialects (default all)")};
  cl::opt<uint64_t> programs{"programs", cl::sub(generating), cl::cat(fuzzing),
    cl::desc("Stop after so many programs")};
  cl::opt<std::string> campaign{"campaign", cl::sub(campaigning), cl::cat(passing),
    cl::desc("Fuzz the pipelines that this file lists")};
  cl::opt<bool> oracles{"oracles", cl::sub(fuzz), cl::cat(meaning),
    cl::desc("Look for pairs that the prover proves and the interpreter refutes")};
  cl::list<std::string> seeds{"seeds", cl::sub(fuzz), cl::cat(fuzzing),
    cl::desc("Also mutate the functions in this file or directory")};
  cl::opt<uint64_t> maxFindings{"max-findings", cl::init(UINT64_MAX), cl::sub(fuzz), cl::cat(output),
    cl::desc("Stop after so many findings that are not known")};
  cl::opt<double> reduceTime{"reduce-time", cl::init(FuzzSettings().reduceSeconds), cl::sub(fuzz), cl::cat(limits),
    cl::desc("Seconds to reduce each finding for (default 15)")};
  cl::opt<std::string> shard{"shard", cl::init("0/1"), cl::sub(fuzz), cl::cat(fuzzing),
    cl::desc("Do part i of N of the work"), cl::value_desc("i/N")};

  cl::list<std::string> inputs{"input", cl::sub(run), cl::cat(fuzzing),
    cl::desc("The next argument, as an MLIR attribute")};
  cl::opt<bool> random{"random", cl::sub(run), cl::cat(fuzzing),
    cl::desc("Give the remaining inputs random values")};
  cl::opt<unsigned> vscale{"vscale", cl::init(1), cl::sub(run), cl::cat(fuzzing),
    cl::desc("The length of scalable vectors: 1 (default), 2, 4, 8 or 16")};

  cl::opt<FloatPolicy> policy{"fp", cl::sub(checking), cl::sub(prove), cl::cat(meaning),
    cl::desc("Which floats count as the same"), cl::init(FloatPolicy::Spec), cl::values(
      clEnumValN(FloatPolicy::Spec, "spec", "Whatever BEFORE's specification allows (default)"),
      clEnumValN(FloatPolicy::Exact, "exact", "Bit for bit, but all NaNs are equal"),
      clEnumValN(FloatPolicy::Relaxed, "relaxed", "Also reassociation, contraction and either zero"))};
  cl::opt<Required> required{"require", cl::sub(judging), cl::sub(prove), cl::cat(output),
    cl::desc("The weakest verdict that exits 0"), cl::init(Required::Tested), cl::values(
      clEnumValN(Required::Proved, "proved", "A proof"),
      clEnumValN(Required::Bounded, "bounded", "A proof within bounds"),
      clEnumValN(Required::Tested, "tested", "Agreement on some inputs (default)"),
      clEnumValN(Required::None, "none", "Only findings and bad input fail"))};
  cl::opt<bool> assumeFinite{"assume-finite", cl::sub(checking), cl::sub(prove), cl::cat(meaning),
    cl::desc("Inputs hold no NaN and no infinity")};
  cl::opt<bool> poisonInputs{"poison-inputs", cl::sub(checking), cl::sub(prove), cl::cat(meaning),
    cl::desc("Arguments may be poison")};
  cl::opt<bool> alias{"alias", cl::init(true), cl::sub(checking), cl::cat(meaning),
    cl::desc("Memref arguments may overlap (default; =false if they never do)")};
  cl::list<std::string> assume{"assume", cl::sub(checking), cl::cat(meaning),
    cl::desc("Only inputs that meet this condition count, such as '%n % 8 == 0'")};
  cl::opt<unsigned> jobs{"jobs", cl::init(1), cl::sub(parallel), cl::sub(prove), cl::cat(limits),
    cl::desc("The number of workers (default every core, and 1 with --programs)")};
  cl::opt<std::string> cache{"cache", cl::sub(comparing), cl::cat(limits),
    cl::desc("Keep verdicts in this directory, and reuse them")};
  cl::opt<std::string> baseline{"baseline", cl::sub(comparing), cl::sub(prove), cl::cat(output),
    cl::desc("Fail if a function's verdict is weaker than in this file")};
  cl::opt<std::string> writeBaseline{"write-baseline", cl::sub(comparing), cl::sub(prove), cl::cat(output),
    cl::desc("List the verdicts of this run in such a file")};
  cl::opt<std::string> out{"out", cl::sub(storing), cl::sub(prove), cl::cat(output),
    cl::desc("Where to store the run, the corpus or the report")};
  cl::opt<std::string> known{"known", cl::sub(knowing), cl::sub(prove), cl::cat(output),
    cl::desc("The findings in this file do not fail the run")};
  cl::opt<std::string> writeKnown{"write-known", cl::sub(judging), cl::sub(prove), cl::cat(output),
    cl::desc("List the findings of this run in such a file")};
  cl::opt<double> time{"time", cl::init(120), cl::sub(timed), cl::cat(limits),
    cl::desc("Seconds to go on for (default 120)")};
  cl::opt<bool> json{"json", cl::sub(printing), cl::sub(prove), cl::cat(output),
    cl::desc("Print JSON Lines")};

  cl::opt<bool> dumpCore{"dump-core", cl::sub(comparing), cl::cat(inspecting),
    cl::desc("Print both sides as core terms, to standard error")};
  cl::opt<bool> trace{"trace", cl::sub(comparing), cl::sub(prove), cl::cat(inspecting),
    cl::desc("Print each step with its cost and outcome, to standard error")};
  cl::opt<std::string> dumpSmt{"dump-smt", cl::sub(comparing), cl::cat(inspecting),
    cl::desc("Write each query as SMT-LIB into this directory"), cl::value_desc("DIR")};
  cl::opt<std::string> solver{"solver", cl::sub(comparing), cl::cat(inspecting),
    cl::desc("Ask this SMT-LIB solver where Z3 gives up"), cl::value_desc("PROGRAM")};

  cl::opt<std::string> function{"function", cl::sub(selecting), cl::sub(prove), cl::cat(passing),
    cl::desc("Only the function, or the pattern, of this name")};
  cl::opt<double> timeout{"timeout", cl::init(30), cl::sub(reading), cl::sub(prove), cl::sub(explain), cl::cat(limits),
    cl::desc("Work for each function, in seconds of an ordinary core (default 30, and 5 in fuzz)")};
  cl::opt<unsigned> memory{"memory", cl::init(4096), cl::sub(reading), cl::sub(prove), cl::cat(limits),
    cl::desc("MiB for each function (default 4096)")};
  cl::opt<uint64_t> seed{"seed", cl::sub(seeded), cl::sub(prove), cl::cat(fuzzing),
    cl::desc("The same seed gives the same inputs")};
  cl::opt<bool> allowUnregistered{"allow-unregistered-dialect", cl::sub(reading), cl::sub(prove), cl::cat(passing),
    cl::desc("Accept ops of unknown dialects")};
  // clang-format on

  /// With several workers, a count of programs would not repeat a run.
  unsigned numJobs() const {
    return jobs.getNumOccurrences() > 0 || programs.getNumOccurrences() > 0
               ? jobs.getValue()
               : llvm::hardware_concurrency().compute_thread_count();
  }

  Options options() const {
    StringRef name = function;
    name.consume_front("@");
    return {.question =
                oracles ? Question::DoOraclesAgree : Question::DoesAfterRefine,
            .policy = policy,
            .assumesFinite = assumeFinite,
            .allowsPoisonInputs = poisonInputs,
            .allowsUnregisteredDialects = allowUnregistered,
            .wantsHints = !json,
            .timeoutSeconds =
                (fuzz || minimize) && timeout.getNumOccurrences() == 0
                    ? 5
                    : timeout.getValue(),
            .memoryMiB = memory,
            .jobs = numJobs(),
            .seed = seed,
            .function = name.str(),
            .allowsAliasing = alias,
            .assumptions = {assume.begin(), assume.end()},
            .vscale = vscale,
            .keepsPrograms = !out.empty(),
            .litFeatures = {litFeatures.begin(), litFeatures.end()},
            .progress = (check || verify) && !dumpCore && !trace &&
                                llvm::errs().is_displayed()
                            ? std::optional("")
                            : std::nullopt,
            .inspection = {dumpCore, trace, dumpSmt}};
  }

  llvm::Expected<FuzzSettings> fuzzSettings(const Recipe &own) const {
    FuzzSettings settings{.maxFindings = maxFindings,
                          .reduceSeconds = reduceTime,
                          .jobs = numJobs(),
                          .seed = seed,
                          .seedPaths = {seeds.begin(), seeds.end()},
                          .directory = out,
                          .own = own};
    if (programs.getNumOccurrences() > 0)
      settings.maxPrograms = programs;
    if (programs.getNumOccurrences() == 0 || time.getNumOccurrences() > 0)
      settings.seconds = time;
    if (!(settings.seconds > 0) || settings.maxPrograms == 0 ||
        maxFindings == 0)
      return llvm::createStringError(
          "--time, --programs and --max-findings must be positive numbers");
    auto [number, count] = StringRef(shard).split('/');
    if (number.getAsInteger(10, settings.shard) ||
        count.getAsInteger(10, settings.numShards) || settings.numShards == 0 ||
        settings.shard > settings.numShards)
      return llvm::createStringError("--shard must be i/N, such as 0/4");
    // Some schedulers count from 1.
    settings.shard %= settings.numShards;
    return settings;
  }

  /// It loads the plugins, so call it once.
  llvm::Expected<Recipe> loadRecipe() const {
    auto given = [](const cl::opt<std::string> &option) {
      return option.getNumOccurrences() > 0 ? std::optional(option.getValue())
                                            : std::nullopt;
    };
    Recipe recipe{.isCheck = bool(check),
                  .passes = given(passes),
                  .rewrite = given(rewrite),
                  .droppedGuards = {droppedGuards.begin(), droppedGuards.end()},
                  .isAsPublished = asPublished,
                  .exec = exec,
                  .libraries = {libraries.begin(), libraries.end()},
                  .emulator = given(emulator),
                  .isLit = lit,
                  .tools = {given(opt),
                            {passPlugins.begin(), passPlugins.end()},
                            {dialectPlugins.begin(), dialectPlugins.end()},
                            {semantics.begin(), semantics.end()}}};
    if (llvm::Error error = recipe.tools.load())
      return std::move(error);
    if (given(pdl))
      if (llvm::Error error =
              Patterns::read(pdl, pdlIncludes).moveInto(recipe.pdl))
        return std::move(error);
    return recipe;
  }

  /// The same for two commands that check the same things.
  std::string identity() const {
    StringRef name = check    ? "check"
                     : verify ? "verify"
                     : fuzz   ? "fuzz"
                     : prove  ? "prove"
                              : "replay";
    return nameFor(
        name,
        llvm::join_items(
            '\n', before.getValue(), after.getValue(),
            llvm::join(prove ? patternFiles : paths, " "),
            llvm::join(findings, " "), passes.getValue(), rewrite.getValue(),
            pdl.getValue(), campaign.getValue(), function.getValue(),
            nameOf(policy), execNames[static_cast<size_t>(exec.getValue())],
            opt.getValue(), llvm::join(droppedGuards, " "),
            std::string{char(asPublished), char(assumeFinite),
                        char(poisonInputs),
                        char(alias.getNumOccurrences() == 0 ? 0 : 2 - alias)}));
  }
};

} // namespace isomer

#endif // ISOMER_TOOLS_COMMANDLINE_H
