#include "rewrites/tensor-simplify/TensorSimplify.h"
#include "dialects/onnx/Onnx.h"
#include "rewrites/tensor-simplify/Helpers.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace isomer;
using namespace isomer::predicates;
using namespace isomer::simplify;
using namespace mlir;

static constexpr RewriteRule allRules[] = {
    {"transpose-compose"},
    {"transpose-noop"},
    {"transpose-to-reshape"},
    {"reshape-to-transpose"},
    {"transpose-into-gemm"},
    {"matmul-transposed-to-gemm"},
    {"gemm-add-bias"},
    {"transpose-of-matmul"},
    {"mul-one"},
    {"mul-near-one", /*isDefault=*/false},
    {"mul-one-to-tile"},
    {"add-zero"},
    {"mul-zero"},
    {"splat-to-scalar"},
    {"add-self"},
    {"constant-right"},
    {"add-to-tosa"},
    {"float-add-to-tosa", /*isDefault=*/false},
    {"slice-to-tosa"},
};

// docs/rewrites.md has the witness of each guard. A published one is one that
// the rule would have if it were written plainly on TensorFlow Lite's library.
static constexpr Guard sameType{"same-type", false};
static constexpr Guard resultType{"result-type", false};

static constexpr Guard permKnown{"perm-known", false};
static constexpr Guard identityPerm{"identity-perm", true};
static constexpr Guard orderKept{"order-kept", true};
static constexpr Guard oneDynamicDim{"one-dynamic-dim", false};
static constexpr Guard noZeroExtent{"no-zero-extent", false};
static constexpr Guard unitDimsOnly{"unit-dims-only", true};

static constexpr Guard swapsLastTwo{"swaps-last-two", true};
static constexpr Guard flagWasZero{"flag-was-zero", true};
static constexpr Guard rankTwo{"rank-two", true};
static constexpr Guard noBiasYet{"no-bias-yet", true};
static constexpr Guard resetBeta{"reset-beta", false};
static constexpr Guard gemmBiasRank{"gemm-bias-rank", true};
static constexpr Guard gemmBiasUnidirectional{"gemm-bias-unidirectional",
                                              false};
static constexpr Guard rankAtLeastTwo{"rank-at-least-two", true};

static constexpr Guard noBroadcast{"no-broadcast", true};
static constexpr Guard shiftZero{"shift-zero", false};
static constexpr Guard sameElementType{"same-element-type", true};
static constexpr Guard staticShapes{"static-shapes", false};
static constexpr Guard negativeZero{"negative-zero", false};
static constexpr Guard integerOnly{"integer-only", true};
static constexpr Guard shapeFromOtherOperand{"shape-from-other-operand", true};
static constexpr Guard notYetScalar{"not-yet-scalar", true};
static constexpr Guard rankAligned{"rank-aligned", false};
static constexpr Guard commutative{"commutative", true};
static constexpr Guard otherNotConstant{"other-not-constant", true};

static constexpr Guard rankedOperands{"ranked-operands", false};
static constexpr Guard leadingOnes{"leading-ones", true};
static constexpr Guard noOverflow{"no-overflow", false};
static constexpr Guard realElements{"real-elements", false};
static constexpr Guard unitSteps{"unit-steps", true};
static constexpr Guard startsNonNegative{"starts-non-negative", true};
static constexpr Guard sizePositive{"size-positive", false};
static constexpr Guard endsInBounds{"ends-in-bounds", false};
static constexpr Guard allAxesInOrder{"all-axes-in-order", false};

static constexpr Guard allGuards[] = {sameType,
                                      resultType,
                                      permKnown,
                                      identityPerm,
                                      orderKept,
                                      oneDynamicDim,
                                      noZeroExtent,
                                      unitDimsOnly,
                                      swapsLastTwo,
                                      flagWasZero,
                                      rankTwo,
                                      noBiasYet,
                                      resetBeta,
                                      gemmBiasRank,
                                      gemmBiasUnidirectional,
                                      rankAtLeastTwo,
                                      noBroadcast,
                                      shiftZero,
                                      sameElementType,
                                      staticShapes,
                                      negativeZero,
                                      integerOnly,
                                      shapeFromOtherOperand,
                                      notYetScalar,
                                      rankAligned,
                                      commutative,
                                      otherNotConstant,
                                      rankedOperands,
                                      leadingOnes,
                                      noOverflow,
                                      realElements,
                                      unitSteps,
                                      startsNonNegative,
                                      sizePositive,
                                      endsInBounds,
                                      allAxesInOrder};

static IntList permOf(const PatternRewriter &rewriter, Value transposed) {
  return permutationOf(transposed, guardsOf(rewriter).has(permKnown));
}

namespace {
#include "rewrites/tensor-simplify/TensorSimplify.inc"
} // namespace

const Rewrite isomer::tensorSimplify{
    "tensor-simplify",
    "Simplify transposes, products and elementwise ops of TOSA and ONNX",
    allGuards,
    [](RewritePatternSet &patterns, const Guards &guards) {
      addGuarded(patterns, guards, populateWithGenerated);
    },
    [](DialectRegistry &registry) {
      // It creates onnx ops only from others, so that dialect is loaded.
      registry.insert<tosa::TosaDialect>();
    },
    allRules};
