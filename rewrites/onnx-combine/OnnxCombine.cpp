#include "rewrites/onnx-combine/OnnxCombine.h"
#include "dialects/onnx/Onnx.h"
#include "dialects/onnx/Shapes.h"

using namespace isomer;
using namespace isomer::onnx;
using namespace mlir;

// docs/rewrites.md has the witness of each guard.
static constexpr Guard gemmRankTwo{"gemm-rank-two", true};
static constexpr Guard gemmBiasRank{"gemm-bias-rank", false};
static constexpr Guard gemmBiasUnidirectional{"gemm-bias-unidirectional",
                                              false};
static constexpr Guard gemmResultType{"gemm-result-type", false};
static constexpr Guard identitySameType{"identity-same-type", false};
static constexpr Guard padValuePresent{"pad-value-present", false};
static constexpr Guard padValueIsArray{"pad-value-is-array", false};
static constexpr Guard padNonNegative{"pad-non-negative", false};
static constexpr Guard padResultType{"pad-result-type", false};
static constexpr Guard allGuards[] = {
    gemmRankTwo,     gemmBiasRank,     gemmBiasUnidirectional,
    gemmResultType,  identitySameType, padValuePresent,
    padValueIsArray, padNonNegative,   padResultType};

// Each condition passes what is another's to reject, so that every guard can be
// dropped on its own.

static TensorType typeOf(Value tensor) {
  return cast<TensorType>(tensor.getType());
}

static bool hasRankIn(Value tensor, int64_t least, int64_t most) {
  TensorType type = typeOf(tensor);
  return type.hasRank() && least <= type.getRank() && type.getRank() <= most;
}

/// The type that a MatMul's factors give it, whatever it declares.
static TensorType impliedType(Value product) {
  auto op = product.getDefiningOp<MatMulOp>();
  return matMulType(op.getA().getType(), op.getB().getType());
}

/// The extent `fromEnd` axes before the last, as far as `type` knows it.
static int64_t extentOf(TensorType type, int64_t fromEnd) {
  return type.hasRank() && fromEnd < type.getRank()
             ? type.getDimSize(type.getRank() - 1 - fromEnd)
             : ShapedType::kDynamic;
}

/// Whether adding `bias` leaves a product with its rows and columns. Only an
/// extent that may be 1 can be stretched, and a bias of 1 stretches nothing.
static bool keepsShape(Value bias, Value product) {
  TensorType type = typeOf(bias);
  int64_t rank = type.hasRank() ? std::min<int64_t>(type.getRank(), 2) : 0;
  return llvm::all_of(llvm::seq(rank), [&](int64_t axis) {
    int64_t extent = extentOf(impliedType(product), axis);
    if (ShapedType::isDynamic(extent))
      extent = extentOf(typeOf(product), axis);
    return extentOf(type, axis) == 1 ||
           (ShapedType::isStatic(extent) && extent != 1);
  });
}

/// A vague type between two ops can hide a contradiction from their verifiers,
/// which that of the one new op would see.
static bool fitsSum(Value sum, Value product, Value bias) {
  return areCompatible(sum.getType(),
                       broadcastType(impliedType(product), typeOf(bias)));
}

/// A constant's `value` as an array of i64. Null if it is absent, or kept in a
/// way that gives no integers, such as a resource.
static ArrayAttr asArray(Attribute value) {
  // A splat can be too long to write out, and no tensor has so many axes.
  constexpr int64_t maxPads = 1024;
  if (auto dense = dyn_cast_if_present<DenseIntElementsAttr>(value);
      dense && dense.size() <= maxPads)
    return Builder(value.getContext())
        .getI64ArrayAttr(llvm::to_vector(dense.getValues<int64_t>()));
  return dyn_cast_if_present<ArrayAttr>(value);
}

static bool neverCrops(ArrayAttr pads) {
  return !pads ||
         llvm::all_of(integersOf(pads), [](int64_t pad) { return pad >= 0; });
}

/// No verifier has seen the amounts so far.
static bool fitsPad(Value padded, Value data, ArrayAttr pads) {
  return !pads || areCompatible(padded.getType(),
                                paddedType(typeOf(data), integersOf(pads)));
}

namespace {
#include "rewrites/onnx-combine/OnnxCombine.inc"
} // namespace

const Rewrite isomer::onnxCombine{
    "onnx-combine",
    "Fuse MatMul and Add into Gemm, drop Identity, and fold constant pads",
    allGuards,
    [](RewritePatternSet &patterns, const Guards &guards) {
      addGuarded(patterns, guards, populateWithGenerated);
    },
    // The ops that it matches have loaded the dialect. If they were parsed as
    // unregistered instead, loading it now would crash MLIR.
    [](DialectRegistry &) {}};
