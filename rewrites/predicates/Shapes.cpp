// Element types, ranks and shapes.

#include "rewrites/predicates/Predicates.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace isomer;
using namespace mlir;
using predicates::IntList;

std::optional<ArrayRef<int64_t>> predicates::shapeOf(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  auto vector = dyn_cast<VectorType>(type);
  if (!shaped || !shaped.hasRank() || (vector && vector.isScalable()))
    return std::nullopt;
  return shaped.getShape();
}

int64_t predicates::rankOf(Type type) {
  std::optional<ArrayRef<int64_t>> shape = shapeOf(type);
  return shape ? std::ssize(*shape) : -1;
}

RankedTensorType predicates::moveAxes(Type type, ArrayRef<int64_t> shape,
                                      function_ref<int64_t(int64_t)> move) {
  Type element = getElementTypeOrSelf(type);
  if (isa<quant::UniformQuantizedSubChannelType>(element))
    return {};
  if (auto old = dyn_cast<quant::UniformQuantizedPerAxisType>(element))
    element = quant::UniformQuantizedPerAxisType::get(
        old.getFlags(), old.getStorageType(), old.getExpressedType(),
        old.getScales(), old.getZeroPoints(), move(old.getQuantizedDimension()),
        old.getStorageTypeMin(), old.getStorageTypeMax());
  return RankedTensorType::get(shape, element);
}

bool predicates::isQuantized(Type type) {
  return isa<quant::QuantizedType>(getElementTypeOrSelf(type));
}

bool predicates::haveSameStaticShape(ArrayRef<Type> types) {
  return !types.empty() && llvm::all_of(types, [&](Type type) {
    std::optional<ArrayRef<int64_t>> shape = shapeOf(type);
    return shape && ShapedType::isStaticShape(*shape) &&
           shape == shapeOf(types[0]);
  });
}

/// Without the shifts, zero points and paddings that TOSA puts after the data.
static OperandRange leadingData(Operation *op) {
  OperandRange operands = op->getOperands();
  if (isa<tosa::MatMulOp, tosa::MulOp>(op))
    return operands.take_front(2);
  if (isa<tosa::AvgPool2dOp, tosa::NegateOp, tosa::PadOp, tosa::RescaleOp>(op))
    return operands.take_front(1);
  return operands;
}

bool predicates::hasSameStaticOperands(Value result) {
  Operation *op = result.getDefiningOp();
  if (!op)
    return false;
  SmallVector<Type> types(leadingData(op).getTypes());
  llvm::erase_if(types, llvm::IsaPred<NoneType, tosa::shapeType>);
  return haveSameStaticShape(types);
}

static IntList broadcastShape(Type a, Type b) {
  std::optional<ArrayRef<int64_t>> x = predicates::shapeOf(a),
                                   y = predicates::shapeOf(b);
  if (!x || !y)
    return {};
  SmallVector<int64_t> shape;
  // MLIR's own broadcast gives `?` for a 0 against a `?`.
  for (auto [left, right] :
       llvm::zip_longest(llvm::reverse(*x), llvm::reverse(*y))) {
    int64_t m = left.value_or(1), n = right.value_or(1);
    if (n == 1 || n == m || (ShapedType::isDynamic(n) && m != 1))
      shape.push_back(m);
    else if (m == 1 || ShapedType::isDynamic(m))
      shape.push_back(n);
    else
      return {};
  }
  return llvm::to_vector_of<int64_t>(llvm::reverse(shape));
}

bool predicates::broadcastsTo(Value a, Value b, Type out) {
  IntList shape = broadcastShape(a.getType(), b.getType());
  if (!shape || shapeOf(out) != ArrayRef(*shape))
    return false;
  ArrayRef<int64_t> x = *shapeOf(a.getType()), y = *shapeOf(b.getType());
  for (auto [m, n] : llvm::zip(llvm::reverse(x), llvm::reverse(y)))
    if (a != b && ShapedType::isDynamic(m) && ShapedType::isDynamic(n))
      return false;
  return true;
}

bool predicates::broadcastsToOtherThan(Type a, Type b, Type out) {
  IntList shape = broadcastShape(a, b);
  return shape && shapeOf(out) &&
         failed(verifyCompatibleShape(*shape, *shapeOf(out)));
}

IntList predicates::getShape(Type type, unsigned leadingOnes) {
  std::optional<ArrayRef<int64_t>> extents = shapeOf(type);
  if (!extents)
    return {};
  SmallVector<int64_t> shape(leadingOnes, 1);
  for (int64_t extent : *extents)
    shape.push_back(ShapedType::isDynamic(extent) ? -1 : extent);
  return shape;
}

RankedTensorType predicates::getExpandedType(Type type, unsigned leadingOnes) {
  std::optional<ArrayRef<int64_t>> extents = shapeOf(type);
  if (!extents)
    return {};
  SmallVector<int64_t> shape(leadingOnes, 1);
  llvm::append_range(shape, *extents);
  return moveAxes(type, shape,
                  [&](int64_t axis) { return axis + leadingOnes; });
}

bool predicates::hasInferableShape(Type type) {
  std::optional<ArrayRef<int64_t>> shape = shapeOf(type);
  return shape && llvm::count_if(*shape, ShapedType::isDynamic) <=
                      (llvm::is_contained(*shape, 0) ? 0 : 1);
}
