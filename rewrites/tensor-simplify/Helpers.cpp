#include "rewrites/tensor-simplify/Helpers.h"
#include "dialects/onnx/Onnx.h"
#include "dialects/onnx/Shapes.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/RegionKindInterface.h"

using namespace isomer;
using namespace isomer::predicates;
using namespace mlir;
using simplify::Factor;

static TensorType typeOf(Value tensor) {
  return cast<TensorType>(tensor.getType());
}

/// None if there is no rank.
static ArrayRef<int64_t> extentsOf(Value value) {
  return shapeOf(value.getType()).value_or(ArrayRef<int64_t>());
}

bool simplify::mayHaveCycles(Region &region) {
  Operation *owner = region.getParentOp();
  return mayBeGraphRegion(region) ||
         (!owner->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
          owner->getParentRegion() && mayHaveCycles(*owner->getParentRegion()));
}

bool simplify::hasExtent(Value tensor, int64_t extent) {
  return llvm::is_contained(extentsOf(tensor), extent);
}

bool simplify::mayHaveOneRank(Value a, Value b) {
  return !typeOf(a).hasRank() || !typeOf(b).hasRank() ||
         typeOf(a).getRank() == typeOf(b).getRank();
}

bool simplify::mayHaveShape(Value tensor, ArrayRef<int64_t> shape) {
  return !typeOf(tensor).hasRank() ||
         succeeded(verifyCompatibleShape(extentsOf(tensor), shape));
}

bool simplify::mayHaveShape(Value tensor, RankedTensorType type) {
  return !type || mayHaveShape(tensor, type.getShape());
}

bool simplify::isWithin(ArrayRef<int64_t> ends, Value tensor) {
  for (auto [end, extent] : llvm::zip(ends, extentsOf(tensor)))
    if (ShapedType::isDynamic(extent) || end > extent)
      return false;
  return true;
}

//===----------------------------------------------------------------------===//
// Transposes and products
//===----------------------------------------------------------------------===//

bool simplify::isTranspose(Value value) {
  return isa_and_present<onnx::TransposeOp, tosa::TransposeOp>(
      value.getDefiningOp());
}

IntList simplify::permutationOf(Value transposed, bool reversesByDefault) {
  if (auto op = transposed.getDefiningOp<tosa::TransposeOp>())
    return op.getPermsAttr();
  auto op = transposed.getDefiningOp<onnx::TransposeOp>();
  if (op.getPerm())
    return op.getPermAttr();
  int64_t rank = std::max(rankOf(op.getData().getType()), rankOf(op.getType()));
  if (rank < 0)
    return {};
  return reversesByDefault ? op.getPermutation(rank)
                           : llvm::to_vector_of<int64_t>(llvm::seq(rank));
}

/// The rows and columns, as far as they are known.
static std::pair<int64_t, int64_t> extentsOf(Factor factor) {
  ArrayRef<int64_t> shape = extentsOf(factor.matrix);
  if (shape.size() != 2)
    return {ShapedType::kDynamic, ShapedType::kDynamic};
  return {shape[factor.isTransposed], shape[!factor.isTransposed]};
}

bool simplify::fitsGemm(Value result, Factor a, Factor b, Value bias) {
  auto [rows, left] = extentsOf(a);
  auto [right, columns] = extentsOf(b);
  std::array product{rows, columns};
  if (bias)
    for (auto [from, to] :
         llvm::zip(llvm::reverse(extentsOf(bias)), llvm::reverse(product)))
      if (from != 1 && failed(verifyCompatibleDims({from, to})))
        return false;
  return succeeded(verifyCompatibleDims({left, right})) &&
         mayHaveShape(result, product);
}

static std::array<Factor, 2> factorsOf(onnx::GemmOp op) {
  return {{{op.getA(), op.getTransA() != 0}, {op.getB(), op.getTransB() != 0}}};
}

bool simplify::fitsWithFactor(Value gemm, unsigned operand, Value matrix) {
  auto op = gemm.getDefiningOp<onnx::GemmOp>();
  std::array factors = factorsOf(op);
  factors[operand] = {matrix, true};
  return fitsGemm(gemm, factors[0], factors[1], op.getC());
}

bool simplify::fitsWithBias(Value result, Value gemm, Value bias) {
  auto [a, b] = factorsOf(gemm.getDefiningOp<onnx::GemmOp>());
  return fitsGemm(result, a, b, bias);
}

bool simplify::fitsSwappedProduct(Value result, Value a, Value b) {
  TensorType product = onnx::matMulType(typeOf(a), typeOf(b));
  return mayHaveShape(
      result, getTransposedType(product, getLastTwoSwap(rankOf(product))));
}

//===----------------------------------------------------------------------===//
// Building TOSA
//===----------------------------------------------------------------------===//

IntList simplify::multiplesFor(Value tensor, Value constant) {
  SmallVector<int64_t> multiples;
  for (auto [own, other] : llvm::zip(extentsOf(tensor), extentsOf(constant)))
    multiples.push_back(own == 1 ? other : 1);
  return multiples;
}

bool simplify::knowsMultiples(Value tensor, Value constant) {
  if (!typeOf(constant).hasStaticShape())
    return false;
  for (auto [own, other] : llvm::zip(extentsOf(tensor), extentsOf(constant)))
    if (ShapedType::isDynamic(own) && other != 1)
      return false;
  return true;
}

Type simplify::sumTypeFor(Value tensor) {
  Type element = getElementTypeOrSelf(tensor);
  if (isa<FloatType>(element))
    return element;
  for (unsigned width : {32, 64})
    if (element.getIntOrFloatBitWidth() < width)
      return IntegerType::get(tensor.getContext(), width);
  return {};
}

Value simplify::createShape(OpBuilder &builder, Location location,
                            const IntList &entries) {
  return tosa::ConstShapeOp::create(
      builder, location,
      tosa::shapeType::get(builder.getContext(), entries->size()),
      builder.getIndexTensorAttr(*entries));
}

Value simplify::createSum(OpBuilder &builder, Location location, Value a,
                          Value b, Value sum, bool widens) {
  auto castTo = [&](Type element, Value tensor) -> Value {
    TensorType type = typeOf(tensor).cloneWith(std::nullopt, element);
    if (type == tensor.getType())
      return tensor;
    return tosa::CastOp::create(builder, location, type, tensor);
  };
  Type element = getElementTypeOrSelf(sum);
  Type wide = widens ? sumTypeFor(sum) : element;
  a = castTo(wide, a);
  b = castTo(wide, b);
  TensorType type = typeOf(sum).cloneWith(std::nullopt, wide);
  return castTo(element, tosa::AddOp::create(builder, location, type, a, b));
}

Value simplify::rotateShape(OpBuilder &builder, Value tensor, unsigned count) {
  SmallVector<int64_t> shape(extentsOf(tensor));
  std::ranges::rotate(shape, shape.begin() + count);
  return tosa::ReshapeOp::create(builder, tensor.getLoc(),
                                 typeOf(tensor).clone(shape), tensor,
                                 createShape(builder, tensor.getLoc(), shape));
}
