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

bool predicates::haveSameElement(Type a, Type b) {
  return getElementTypeOrSelf(a) == getElementTypeOrSelf(b);
}

bool predicates::hasRank(Type type, int64_t rank) {
  return shapeOf(type) && rankOf(type) == rank;
}

bool predicates::hasRankAtLeast(Type type, int64_t rank) {
  return rankOf(type) >= rank;
}

bool predicates::hasRankAtMost(Type type, int64_t rank) {
  return shapeOf(type) && rankOf(type) <= rank;
}

bool predicates::hasNoGreaterRank(Type a, Type b) {
  return hasRankAtMost(a, rankOf(b));
}

bool predicates::hasStaticShape(Type type) {
  return shapeOf(type) && ShapedType::isStaticShape(*shapeOf(type));
}

bool predicates::hasSomeExtent(Type type, int64_t extent) {
  return shapeOf(type) && llvm::is_contained(*shapeOf(type), extent);
}

bool predicates::hasExtentAt(Type type, Attribute axis, int64_t extent) {
  auto integer = dyn_cast_if_present<IntegerAttr>(axis);
  int64_t rank = rankOf(type);
  int64_t index =
      integer ? integer.getValue().trySExtValue().value_or(rank) : rank;
  return -rank <= index && index < rank &&
         (*shapeOf(type))[index < 0 ? index + rank : index] == extent;
}

bool predicates::haveSameStaticShape(Type a, Type b) {
  return hasStaticShape(a) && shapeOf(a) == shapeOf(b);
}

bool predicates::haveCompatibleShapes(Type a, Type b) {
  return succeeded(verifyCompatibleShape(a, b));
}

/// Only an extent that may be 1 can be stretched.
static bool cannotStretch(ArrayRef<int64_t> from, ArrayRef<int64_t> into) {
  return from.size() <= into.size() &&
         llvm::equal(from, into.take_back(from.size()),
                     [](int64_t m, int64_t n) {
                       return m == 1 || (ShapedType::isStatic(n) && n != 1);
                     });
}

bool predicates::broadcastsInto(Value from, Value into) {
  std::optional<ArrayRef<int64_t>> x = shapeOf(from.getType()),
                                   y = shapeOf(into.getType());
  return from == into || (x && (x->empty() || (y && cannotStretch(*x, *y))));
}

bool predicates::broadcastsIntoProduct(Type from, Type a, Type b) {
  return shapeOf(from) && hasRank(a, 2) && hasRank(b, 2) &&
         cannotStretch(*shapeOf(from),
                       {shapeOf(a)->front(), shapeOf(b)->back()});
}

bool predicates::hasStaticRepeats(Type type, Type other) {
  if (!shapeOf(type) || !shapeOf(other))
    return false;
  return llvm::all_of(llvm::zip_longest(llvm::reverse(*shapeOf(type)),
                                        llvm::reverse(*shapeOf(other))),
                      [](auto extents) {
                        int64_t own = get<0>(extents).value_or(1),
                                theirs = get<1>(extents).value_or(1);
                        return theirs == 1 ||
                               (ShapedType::isStatic(own) &&
                                (own != 1 || ShapedType::isStatic(theirs)));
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
  return !types.empty() && llvm::all_of(types, [&](Type type) {
    return haveSameStaticShape(type, types[0]);
  });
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

IntList predicates::getExtents(Type type) { return getShape(type, 0); }

bool predicates::canMoveAxes(Type type) {
  return bool(getExpandedType(type, 0));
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
