// isomer-attack: looks for a pair that isomer passes, and whose machine code
// differs. docs/fuzzing.md describes it.

#include "Duel.h"
#include "driver/check/FunctionCheck.h"
#include "driver/pipeline/Pipeline.h"
#include "fuzz/generators/ProgramGenerator.h"
#include "fuzz/mutators/Tweaks.h"
#include "oracles/native/Lowering.h"

#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/CommandLine.h"

#include <csignal>
#include <map>

using namespace isomer;
namespace cl = llvm::cl;

namespace {
/// Where BEFORE comes from.
struct Kind {
  std::vector<std::string> dialects;
  StringRef passes;
  unsigned weight;
  /// The passes that make AFTER before it is changed, and those that then lower
  /// it for the check alone.
  std::string schedule = {}, lowering = {};
};
} // namespace

static std::vector<Kind> allKinds() {
  return {
      {{"memref"}, "", 6},
      {{"func", "memref"}, "", 6},
      {{"func"}, "", 3},
      {{"scf", "cf", "memref"}, "", 4},
      {{"affine"}, "", 3},
      {{"arith", "math"}, "", 4},
      {{"linalg", "tensor"}, "", 3},
      {{"linalg"}, "linalg-generalize-named-ops", 2},
      {{"linalg", "tensor"},
       "one-shot-bufferize{bufferize-function-boundaries}",
       3},
      {{"linalg"},
       "one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-"
       "loops",
       2},
      {{"vector"}, "", 2},
      {{"bufferization"}, "", 1},
      {{"tosa"}, "func.func(tosa-to-linalg-named,tosa-to-linalg)", 1},
  };
}

/// Loops that a real pass has reshaped, checked at several levels.
static std::vector<Kind> kernelKinds() {
  StringRef toBuffers =
      "one-shot-bufferize{bufferize-function-boundaries "
      "function-boundary-type-conversion=identity-layout-map}";
  std::string toLoops = "convert-linalg-to-affine-loops,";
  std::string toLlvm =
      "convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,"
      "lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,"
      "reconcile-unrealized-casts";
  std::vector<Kind> kinds;
  for (const std::string &lowering :
       {std::string(), std::string("lower-affine,convert-scf-to-cf"), toLlvm,
        toLlvm}) {
    for (std::string schedule :
         {"cse", "affine-loop-tile{tile-size=2}",
          "func.func(affine-loop-unroll{unroll-factor=2})",
          "func.func(affine-loop-unroll-jam{unroll-jam-factor=2})",
          "affine-loop-fusion"}) {
      kinds.push_back({{"affine"}, "", 3, schedule, lowering});
      kinds.push_back({{"linalg"}, toBuffers, 1, toLoops + schedule, lowering});
    }
    kinds.push_back(
        {{"scf", "memref"}, "", 4, "scf-for-loop-peeling", lowering});
    kinds.push_back({{"memref", "vector"}, "", 3, "", lowering});
    kinds.push_back({{"llvm"}, "", 2, "inline,sroa", lowering});
  }
  return kinds;
}

static bool runPasses(mlir::ModuleOp module, const std::string &passes) {
  auto manager = mlir::PassManager::on<mlir::ModuleOp>(
      module.getContext(), mlir::OpPassManager::Nesting::Implicit);
  return succeeded(mlir::parsePassPipeline(passes, manager)) &&
         succeeded(manager.run(module));
}

/// Sends one line for each thing to be counted. Any text follows a line break.
static void attack(Source &source, ArrayRef<Kind> kinds, uint64_t seed,
                   const Options &options, const Channel &channel) {
  Channel::silence();
  Random random(seed);
  const Kind &kind = random.weighted(kinds);
  mlir::OwningOpRef<mlir::ModuleOp> made =
      llvm::cantFail(ProgramGenerator::create(kind.dialects))
          .generate(source.context, random);
  channel.note("making the pair");
  if (!runPasses(*made, kind.passes.str()))
    return channel.send("no mutant");
  std::string before = printWhole(*made);
  source.replace(Chunk{"before.mlir", 1, before});
  if (!source.module() || !runPasses(*made, kind.schedule))
    return channel.send("no mutant");
  std::string scheduled = printWhole(*made);
  if (!runPasses(*made, "isomer-tweak{structure}") ||
      printWhole(*made) == scheduled)
    return channel.send("no mutant");
  mlir::OwningOpRef<mlir::ModuleOp> lowered = made->clone();
  if (!runPasses(*lowered, kind.lowering))
    return channel.send("no mutant");

  channel.send("mutants");
  channel.note("checking it");
  Function function = functionsOf(source.module(), "f").front();
  Verdict verdict =
      FunctionCheck(source, function, options, /*isTransformed=*/false)
          .run(*lowered, Deadline::ofWork(options.timeoutSeconds))
          .verdict;
  channel.send("verdict: " + nameOf(verdict).str());
  if (verdict > Verdict::Tested)
    return;

  channel.note("running it");
  Duel result = duel(source, *made, random.bits());
  for (const std::string &excuse : result.excuses)
    channel.send("excused: " + excuse);
  static constexpr StringRef outcomes[] = {"not run", "agrees",
                                           "is miscompiled", "DIFFERS"};
  std::string message = "machine code: " + outcomes[result.outcome].str();
  if (result.outcome > Duel::Agrees)
    message += "\n" + nameOf(verdict).str() + ", and yet with\n" + result.text +
               "\n" + before + "// -----\n" + printWhole(*made);
  channel.send(message);
}

int main(int argc, char **argv) {
  cl::opt<uint64_t> first("seed", cl::desc("That of the first mutant"));
  cl::opt<unsigned> count("mutants", cl::init(100),
                          cl::desc("How many seeds to try"));
  cl::opt<unsigned> jobs("jobs", cl::init(1));
  cl::opt<double> timeout("timeout", cl::init(1),
                          cl::desc("Seconds for each check"));
  cl::opt<bool> kernels(
      "kernels",
      cl::desc("Change what loop passes make of BEFORE, and lower it"));
  cl::opt<std::string> pair(
      "pair", cl::desc("Run the two chunks of this file, with no check"));
  cl::ParseCommandLineOptions(argc, argv);
  std::signal(SIGPIPE, SIG_IGN);
  mlir::registerAllPasses();
  registerLoweringPass();
  registerTweakPass();

  Options options;
  options.timeoutSeconds = timeout;
  std::vector<Chunk> chunks =
      pair.empty() ? std::vector<Chunk>{{"before.mlir"}} : readChunks(pair);
  Source source(chunks.front(), options);
  ProgramGenerator::loadDialects(source.context);
  std::vector<Kind> kinds = kernels ? kernelKinds() : allKinds();
  auto task = [&](size_t i, const Channel &channel) {
    if (pair.empty())
      return attack(source, kinds, first + i, options, channel);
    Source after(chunks.back(), options);
    ProgramGenerator::loadDialects(after.context);
    Duel result = duel(source, after.module(), first + i);
    channel.send(result.outcome == Duel::Differs
                     ? "machine code: DIFFERS\n" + result.text
                     : "machine code: other");
  };

  std::map<std::string, unsigned> counts;
  auto receive = [&](size_t i, StringRef message) {
    auto [what, text] = message.split('\n');
    ++counts[what.str()];
    if (!text.empty())
      llvm::outs() << "== seed " << first + i << ", " << what << "\n"
                   << text << "\n";
    llvm::outs().flush();
    return true;
  };
  auto finish = [&](size_t i, const Ending &ending) {
    if (ending.kind != Ending::Finished)
      receive(i, "died while " + ending.lastNote + "\nit " +
                     ending.description + " in " +
                     llvm::join(ending.frames, ", "));
  };
  runWorkers(count, jobs, {timeout + 30, options.memoryMiB}, task, receive,
             finish);
  for (const auto &[what, number] : counts)
    llvm::outs() << what << ": " << number << "\n";
  return counts.contains("machine code: DIFFERS") ? 1 : 0;
}
