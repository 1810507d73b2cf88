// The speed of real kernels.

#include "Bench.h"
#include "Loaded.h"
#include "driver/pipeline/Pipeline.h"
#include "kernels/mlp/MlpExternal.h"
#include "oracles/native/Binary.h"
#include "oracles/native/host/Host.h"
#include "oracles/native/qemu/Qemu.h"
#include "oracles/testing/Generator.h"

#include "llvm/Support/FormatVariadic.h"

#include <Eigen/Core>

using namespace isomer;
using llvm::formatv;
using llvm::outs;

void isomer::benchKernel() {
  using Matrix =
      Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  constexpr int size = 512;
  Matrix lhs = Matrix::Random(size, size), rhs = Matrix::Random(size, size);
  Matrix product(size, size), result(size, size);
  MlpParameters parameters{{lhs.data(), 0},   {rhs.data(), 0}, size, size, size,
                           {result.data(), 0}};
  // In turns, so that a busy moment slows both.
  std::vector<double> own, bare, ratios;
  for (int i = 0; i < 101; ++i) {
    own.push_back(millisecondsOf(
        [&] { mlp_external(&parameters, nullptr, nullptr); }, 1));
    bare.push_back(millisecondsOf([&] { product.noalias() = lhs * rhs; }, 1));
    ratios.push_back(own.back() / bare.back());
  }
  expect(result.isApprox(product.cwiseMax(0.0F)), "the two products to agree");
  outs() << formatv(
      "512^3 mlp_external: {0:F2} ms, Eigen {1:F2} ms, ratio {2:F3}\n",
      median(own), median(bare), median(ratios));
}

static constexpr char floydWarshall[] = R"(
func.func @f(%d: memref<250x250xi32>) {
  affine.for %k = 0 to 250 {
    affine.for %i = 0 to 250 {
      affine.for %j = 0 to 250 {
        %old = affine.load %d[%i, %j] : memref<250x250xi32>
        %to = affine.load %d[%i, %k] : memref<250x250xi32>
        %from = affine.load %d[%k, %j] : memref<250x250xi32>
        %via = arith.addi %to, %from : i32
        %new = arith.minsi %old, %via : i32
        affine.store %new, %d[%i, %j] : memref<250x250xi32>
      }
    }
  }
  return
})";

void isomer::benchLoops() {
  Loaded kernel({"floyd.mlir", 1, floydWarshall}, {.keepsLoops = true}, {});
  FunctionPair &pair = kernel.pair;
  std::unique_ptr<Platform> host =
      llvm::cantFail(createHost({}, /*optimizes=*/true));
  std::unique_ptr<SharedArena> arena =
      llvm::cantFail(SharedArena::create(1 << 24));
  std::unique_ptr<Binary> binary = llvm::cantFail(
      Binary::compile(Harness::create(kernel.function, pair, {}, false), *host,
                      *arena, Deadline(600)));
  Valuation inputs = Generator(pair.problem, 0).realistic();
  Tensor interpreted, compiled;
  const MemoryOutput &output = pair.before.memoryOutputs[0];
  double own = millisecondsOf(
      [&] {
        Budget budget;
        interpreted = Interpreter(pair.graph, inputs, budget)
                          .array(output.contents.values);
      },
      5);
  double native = millisecondsOf(
      [&] {
        Budget budget;
        Interpreter interpreter(pair.graph, inputs, budget);
        compiled = binary->run(pair, interpreter, UINT64_MAX, 60)
                       .memories[output.name];
      },
      15);
  expect(StringRef(interpreted.data(), interpreted.numBytes()) ==
             StringRef(compiled.data(), compiled.numBytes()),
         "the two runs to agree");
  outs() << formatv("Floyd-Warshall at 250^3: interpreter {0:F0} ms, machine "
                    "code {1:F1} ms, ratio {2:F1}\n",
                    own, native, own / native);
}

void isomer::benchQemu() {
  std::unique_ptr<Platform> qemu = llvm::cantFail(createQemu("qemu-aarch64"));
  std::unique_ptr<SharedArena> arena =
      llvm::cantFail(SharedArena::create(1 << 24));
  for (int64_t vscale : {1, 16}) {
    Loaded kernel(ISOMER_KERNELS "/transpose.mlir", vscale);
    Harness harness = llvm::cantFail(
        Harness::create(kernel.function, kernel.pair, {}, false));
    Launch launch =
        llvm::cantFail(qemu->compile(*harness.module, Deadline(60)));
    Valuation inputs = Generator(kernel.pair.problem, 0).uniform(16, 1);
    auto runsPerSecond = [&](int runsPerGuest) {
      auto work = [&] {
        Binary binary(*arena, launch, harness.outputs, Deadline(600));
        for (int run = 0; run < runsPerGuest; ++run) {
          Budget budget;
          Interpreter interpreter(kernel.pair.graph, inputs, budget);
          expect(binary.run(kernel.pair, interpreter, UINT64_MAX, 60)
                         .outcome.kind == Guest::Outcome::Returned,
                 "the kernel to return");
        }
      };
      return runsPerGuest * 1000 / millisecondsOf(work, 5);
    };
    double shared = runsPerSecond(5000), alone = runsPerSecond(1);
    outs() << formatv(
        "16x16 SME transpose under QEMU at vscale {0}: {1:F0} runs/s; "
        "with a process for each: {2:F0}, ratio {3:F0}\n",
        vscale, shared, alone, shared / alone);
  }
}
