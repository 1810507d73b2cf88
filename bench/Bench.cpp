// The figures in docs/performance.md.

#include "Bench.h"
#include "Loaded.h"
#include "driver/check/CheckFunctions.h"
#include "driver/check/FunctionCheck.h"
#include "oracles/testing/Generator.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

#include <Eigen/Core>

using namespace isomer;
using llvm::formatv;
using llvm::outs;

static Chunk matmulFunction(int size, const char *op) {
  std::string type = formatv("tensor<{0}x{0}xf32>", size);
  return {"matmul.mlir", 1,
          formatv("func.func @f(%a: {0}, %b: {0}, %c: {0}) -> {0} {{\n"
                  "  %r = {1} -> {0}\n  return %r : {0}\n}",
                  type, formatv(op, type))
              .str(),
          ""};
}

static constexpr char namedMatmul[] =
    "linalg.matmul ins(%a, %b : {0}, {0}) outs(%c : {0})";
static constexpr char genericMatmul[] = R"(linalg.generic {{
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>,
                     affine_map<(i, j, k) -> (k, j)>,
                     affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]}
    ins(%a, %b : {0}, {0}) outs(%c : {0}) {{
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %sum, %p : f32
    linalg.yield %s : f32
  })";

/// From parsed IR to the verdict, worker included.
static double proofMilliseconds(int size) {
  Options options;
  Chunk named = matmulFunction(size, namedMatmul);
  Chunk generic = matmulFunction(size, genericMatmul);
  Source before(named, options), after(generic, options);
  expect(before.module() && after.module(), "the matmuls to parse");
  auto prove = [&] {
    checkFunctions(before, functionsOf(before.module()), after.module(),
                   options, [](const Result &result) {
                     expect(result.verdict == Verdict::Proved, "a proof");
                   });
  };
  return millisecondsOf(prove, 101);
}

static void benchProof() {
  double small = proofMilliseconds(8), large = proofMilliseconds(4096);
  outs() << formatv("matmul proof: {0:F2} ms at 8^3, {1:F2} ms at 4096^3, "
                    "ratio {2:F2}\n",
                    small, large, large / small);
}

static void benchCases() {
  namespace fs = llvm::sys::fs;
  llvm::SmallString<128> directory;
  expect(!fs::createUniqueDirectory("isomer-bench", directory),
         "a scratch directory");
  std::string before = (directory + "/before.mlir").str();
  std::string after = (directory + "/after.mlir").str();

  std::vector<double> times;
  std::error_code error;
  for (fs::directory_iterator entry(ISOMER_CASES, error), end;
       !error && entry != end; entry.increment(error)) {
    processMilliseconds({LLVM_TOOLS "/split-file", entry->path(), directory});
    bool isExact =
        StringRef(readChunks(entry->path())[0].text).contains("--fp=exact");
    times.push_back(
        processMilliseconds({ISOMER_PROGRAM, "check", before, after, "--json",
                             isExact ? "--fp=exact" : "--fp=spec"}));
  }
  expect(!times.empty(), "cases");
  double baseline = processMilliseconds({LLVM_TOOLS "/mlir-opt", before});
  expect(!fs::remove_directories(directory), "to remove the scratch directory");
  outs() << formatv(
      "median of {0} cases as a process: {1:F0} ms; mlir-opt on one "
      "file: {2:F0} ms, ratio {3:F2}\n",
      times.size(), median(times), baseline, median(times) / baseline);
}

static void benchInterpreter() {
  constexpr int size = 512;
  Loaded matmul(matmulFunction(size, namedMatmul), {}, {.areFinite = true});
  FunctionPair &pair = matmul.pair;
  Valuation valuation = Generator(pair.problem, 0).realistic();

  Tensor result;
  double own = millisecondsOf(
      [&] {
        Budget budget;
        result = Interpreter(pair.graph, valuation, budget)
                     .array(pair.before.results[0].values);
      },
      15);

  using Matrix =
      Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  auto view = [](const Tensor &tensor) {
    return Eigen::Map<const Matrix>(reinterpret_cast<float *>(tensor.data()),
                                    size, size);
  };
  Matrix product;
  double eigen = millisecondsOf(
      [&] {
        product = view(valuation.inputs[2]);
        product.noalias() +=
            view(valuation.inputs[0]) * view(valuation.inputs[1]);
      },
      15);
  expect(product.isApprox(view(result), 1e-4F), "the two products to agree");
  outs() << formatv("512^3 f32 matmul: interpreter {0:F1} ms, Eigen {1:F1} ms, "
                    "ratio {2:F2}\n",
                    own, eigen, own / eigen);
}

int main(int argc, char **argv) {
  // These take minutes.
  if (argc == 2 && StringRef(argv[1]) == "fuzzing")
    return benchFuzzing(), 0;
  if (argc == 2 && StringRef(argv[1]) == "memory")
    return benchFuzzingMemory(), 0;
  if (argc == 2 && StringRef(argv[1]) == "suites")
    return benchSuites(), 0;
  if (argc == 2 && StringRef(argv[1]) == "patterns")
    return benchPatterns(), 0;
  if (argc == 2 && StringRef(argv[1]) == "loops")
    return registerPasses(), benchLoops(), 0;
  if (argc == 3 && StringRef(argv[1]) == "cache")
    return benchCache(argv[2]), 0;
  expect(argc == 1, "no argument, 'fuzzing', 'memory', 'suites', 'patterns', "
                    "'loops' or 'cache TESTS'");
  registerPasses();
  benchProof();
  benchCases();
  benchScaling();
  benchInterpreter();
  benchLoops();
  benchKernel();
  benchQemu();
}
