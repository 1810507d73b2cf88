#include "fuzz/generators/memory/Subscripts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace isomer;
using namespace mlir;

AffineExpr MapOperands::add(Value value) {
  bool isSymbol = affine::isValidSymbol(value);
  Values &list = isSymbol ? symbols : dims;
  unsigned at = llvm::find(list, value) - list.begin();
  if (at == list.size())
    list.push_back(value);
  return isSymbol ? getAffineSymbolExpr(at, value.getContext())
                  : getAffineDimExpr(at, value.getContext());
}

AffineMap MapOperands::mapTo(ArrayRef<AffineExpr> results,
                             MLIRContext *context) const {
  return AffineMap::get(dims.size(), symbols.size(), results, context);
}

Values MapOperands::all() const {
  Values values = dims;
  values.append(symbols);
  return values;
}

Values Subscripts::expand(Draft &d) const {
  return llvm::map_to_vector(map.getResults(), [&](AffineExpr expr) {
    if (auto number = dyn_cast<AffineConstantExpr>(expr))
      return constantAtEntry(d, d.getIndexType(), number.getValue());
    return affine::expandAffineExpr(
        d, d.getLoc(), expr, ArrayRef(operands).take_front(map.getNumDims()),
        ArrayRef(operands).drop_front(map.getNumDims()));
  });
}

/// Moves `expr` into the room, or wraps it around if it is too wide.
static AffineExpr fit(Draft &d, const MapOperands &operands, AffineExpr expr,
                      int64_t room) {
  std::optional<Span> span =
      spanOf(operands.mapTo(expr, d.getContext()), operands.all());
  if (!span || span->size() > room)
    return expr % room;
  if (span->low >= 0 && span->high < room && d.random.oneIn(3))
    return expr;
  return expr + (d.random.between(0, room - span->size()) - span->low);
}

Subscripts isomer::anySubscripts(Draft &d, ArrayRef<int64_t> room,
                                 Style style) {
  Values counters = inductionVariables(d);
  if (style == Style::Affine)
    llvm::erase_if(counters, [](Value v) { return !affine::isValidDim(v); });
  MapOperands operands;
  auto subscript = [&](size_t dim) {
    if (counters.empty() || d.random.oneIn(8)) {
      if (room[dim] > 1 && d.uses(Feature::DynamicIndices))
        return operands.add(
            anyBetween(d, d.getIndexType(), {0, room[dim] - 1}));
      return d.getAffineConstantExpr(d.random.between(0, room[dim] - 1));
    }
    // The innermost loop mostly walks the last dimension, and so on outwards.
    size_t outwards = room.size() - dim;
    AffineExpr expr =
        operands.add(outwards > counters.size() || d.random.oneIn(6)
                         ? d.random.anyOf(counters)
                         : counters[counters.size() - outwards]);
    if (d.random.percent(weights::skewsSubscript)) {
      AffineExpr other = operands.add(d.random.anyOf(counters));
      expr = d.random.anyOf({-expr, expr * 2, expr + other, expr - other,
                             expr % 2, expr.floorDiv(2), expr.ceilDiv(2)});
    }
    return fit(d, operands, expr, room[dim]);
  };
  auto results = llvm::map_to_vector(llvm::seq(room.size()), subscript);
  return {operands.mapTo(results, d.getContext()), operands.all()};
}

Values isomer::anyIndices(Draft &d, ArrayRef<int64_t> room) {
  return anySubscripts(d, room, Style::Plain).expand(d);
}

Extents isomer::assuredShape(Value shaped) {
  Operation *op = shaped.getDefiningOp();
  if (auto cast = dyn_cast_if_present<memref::CastOp>(op))
    if (isa<MemRefType>(cast.getSource().getType()))
      return assuredShape(cast.getSource());
  if (auto update = dyn_cast_if_present<DestinationStyleOpInterface>(op))
    return assuredShape(update.getTiedOpOperand(cast<OpResult>(shaped))->get());
  Extents shape(cast<ShapedType>(shaped.getType()).getShape());
  std::ranges::replace(shape, ShapedType::kDynamic, op ? 1 : assumedExtent);
  return shape;
}

Extents isomer::roomFor(Value shaped, ArrayRef<int64_t> trailing) {
  Extents room = assuredShape(shaped);
  for (auto [left, length] :
       llvm::zip(llvm::reverse(room), llvm::reverse(trailing)))
    left = std::max<int64_t>(left - length + 1, 1);
  return room;
}
