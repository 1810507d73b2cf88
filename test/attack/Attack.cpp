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

static bool runPasses(mlir::ModuleOp module, const std::string &passes) {
  auto manager = mlir::PassManager::on<mlir::ModuleOp>(
      module.getContext(), mlir::OpPassManager::Nesting::Implicit);
  return succeeded(mlir::parsePassPipeline(passes, manager)) &&
         succeeded(manager.run(module));
}

/// Sends one line for each thing to be counted. Any text follows a line break.
static void attack(Source &source, uint64_t seed, const Options &options,
                   const Channel &channel) {
  Channel::silence();
  Random random(seed);
  std::vector<Kind> kinds = allKinds();
  const Kind &kind = random.weighted(kinds);
  mlir::OwningOpRef<mlir::ModuleOp> made =
      llvm::cantFail(ProgramGenerator::create(kind.dialects))
          .generate(source.context, random);
  channel.note("making the pair");
  if (!runPasses(*made, kind.passes.str()))
    return channel.send("no mutant");
  std::string before = printWhole(*made);
  source.replace(Chunk{"before.mlir", 1, before});
  if (!source.module() || !runPasses(*made, "isomer-tweak{structure}") ||
      printWhole(*made) == before)
    return channel.send("no mutant");

  channel.send("mutants");
  channel.note("checking it");
  Function function = functionsOf(source.module(), "f").front();
  Verdict verdict =
      FunctionCheck(source, function, options, /*isTransformed=*/false)
          .run(*made, Deadline::ofWork(options.timeoutSeconds))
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
  auto task = [&](size_t i, const Channel &channel) {
    if (pair.empty())
      return attack(source, first + i, options, channel);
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
