// What a proof costs when the program has ten times the work, or the layers.

#include "Bench.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using llvm::formatv;
using llvm::StringRef;

static constexpr char matmulFunction[] = R"(
!t = tensor<{0}x{0}xf32>
func.func @f(%a: !t, %b: !t, %c: !t) -> !t {{
  %r = linalg.matmul ins(%a, %b : !t, !t) outs(%c : !t) -> !t
  return %r : !t
})";

static constexpr char tilingScript[] = R"(
module @schedule attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %tile, %loops:3 = transform.structured.tile_using_for %op tile_sizes [12, 10, 7]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op,
                                  !transform.any_op, !transform.any_op)
    transform.yield
  }
})";

static std::string matmul(int size) {
  return formatv(matmulFunction, size).str() + tilingScript;
}

static constexpr char vectorizingScript[] = R"(
module @schedule attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %tile, %loops:3 = transform.structured.tile_using_for %op tile_sizes [4, 8, 4]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %f = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %vectors = transform.structured.vectorize_children_and_apply_patterns %f
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %vectors {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct"
      transform.apply_patterns.vector.lower_outerproduct
    } : !transform.any_op
    transform.yield
  }
})";

static std::string vectorizedMatmul(int size) {
  return formatv(matmulFunction, size).str() + vectorizingScript;
}

static constexpr char modelStart[] = R"(
!t = tensor<1x256x256xf32>
!z = tensor<1xf32>
func.func @f(%x0: !t) -> !t {
  %zero = "tosa.const"() <{values = dense<0.0> : !z}> : () -> !z)";

static constexpr char denseLayer[] = R"(
  %w{0} = "tosa.const"() <{{values = dense_resource<w{0}> : !t}> : () -> !t
  %p{0} = tosa.matmul %x{0}, %w{0}, %zero, %zero : (!t, !t, !z, !z) -> !t
  %s{0} = tosa.add %p{0}, %{2}{0} : (!t, !t) -> !t
  %x{1} = tosa.clamp %s{0} {{min_val = 0.0 : f32, max_val = 6.0 : f32} : (!t) -> !t)";

template <bool IsResidual>
static std::string model(int layers) {
  std::string text = modelStart;
  for (int layer = 0; layer < layers; ++layer)
    text += formatv(denseLayer, layer, layer + 1, IsResidual ? "x" : "w");
  return text + formatv("\n  return %x{0} : !t\n}", layers).str();
}

static void compare(StringRef name, std::string (*program)(int), int small,
                    int large, StringRef passes, StringRef policy = "spec") {
  std::vector<std::string> flags{"--passes=" + passes.str(), "--require=proved",
                                 "--timeout=120", "--fp=" + policy.str()};
  Cost a = costOf(program(small), flags);
  Cost b = costOf(program(large), flags);
  llvm::outs() << formatv(
      "{0}: {1:F2} s and {2:F0} MiB at {3}, {4:F2} s and {5:F0} MiB "
      "at {6}, ratios {7:F2} and {8:F2}\n",
      name, a.seconds, a.mebibytes, small, b.seconds, b.mebibytes, large,
      b.seconds / a.seconds, b.mebibytes / a.mebibytes);
}

void isomer::benchScaling() {
  compare("tiled matmul", matmul, 64, 138, "--transform-interpreter");
  compare("tiled and peeled matmul", matmul, 64, 138,
          "--transform-interpreter --scf-for-loop-peeling");
  compare("matmul as one unrolled loop", matmul, 30, 64,
          "--one-shot-bufferize=bufferize-function-boundaries "
          "--convert-linalg-to-affine-loops --affine-loop-coalescing");
  compare("vectorized matmul, to llvm", vectorizedMatmul, 64, 4096,
          "--transform-interpreter --canonicalize "
          "--one-shot-bufferize=bufferize-function-boundaries --canonicalize "
          "--convert-vector-to-scf --expand-strided-metadata --lower-affine "
          "--convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm "
          "--reconcile-unrealized-casts",
          "relaxed");
  std::string lowering =
      "func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith)";
  compare("layers, to linalg", model<false>, 100, 1000, lowering);
  compare("layers, to loops", model<false>, 100, 1000,
          lowering + ",one-shot-bufferize{bufferize-function-boundaries},"
                     "convert-linalg-to-loops");
  compare("residual layers", model<true>, 100, 1000, lowering);
}
