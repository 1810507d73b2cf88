// The list of rewrites.

#include "rewrites/Rewrite.h"
#include "rewrites/mlp-offload/MlpOffload.h"
#include "rewrites/onnx-combine/OnnxCombine.h"
#include "rewrites/sme-splat/SmeSplat.h"
#include "rewrites/tensor-simplify/TensorSimplify.h"
#include "rewrites/tosa-elementwise/TosaElementwise.h"

#include "mlir/Pass/PassRegistry.h"

using namespace isomer;

llvm::ArrayRef<const Rewrite *> isomer::allRewrites() {
  static constexpr const Rewrite *rewrites[] = {
      &mlpOffload, &onnxCombine, &smeSplat, &tensorSimplify, &tosaElementwise};
  return rewrites;
}

void isomer::registerRewritePasses() {
  for (const Rewrite *rewrite : allRewrites())
    mlir::registerPass([rewrite] { return rewrite->createPass(); });
}
