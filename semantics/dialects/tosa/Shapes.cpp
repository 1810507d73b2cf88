// The ops on shapes, after the draft of TOSA 1.1.

#include "semantics/dialects/tosa/Numerics.h"
#include "semantics/machine/Layout.h"

namespace isomer::tosa {

static constexpr Type i64 = Type::integer(64);

static Array dim(Translator &b, DimOp op) {
  Array input = b[op.getInput1()];
  if (!hasAxis(b, input, op.getAxis()))
    return {};
  return b.splat(b.size(1), convert(input.extent(op.getAxis()), i64));
}

static Array sliceShape(Translator &b, SliceShapeOp op) {
  Array shape = b[op.getInput()];
  Scalar start = convert(onlyElement(b, b[op.getStart()]), Type::size());
  Scalars extents = b.extentsOf(op.getType());
  b.require(
      (convert(onlyElement(b, b[op.getSize()]), Type::size()) == extents[0]) &
          (start >= 0) & (start + extents[0] <= shape.extent(0)),
      "the slice is out of bounds");
  return b.tabulate(extents, [&](Index i) { return shape(start + i[0]); });
}

template <Op CoreOp>
static Scalar exactly(Translator &b, mlir::Operation *, Scalar x, Scalar y) {
  return checked(b, CoreOp, x, y);
}

template <Scalar (*Divide)(Scalar, Scalar)>
static Scalar divide(Translator &b, mlir::Operation *, Scalar x, Scalar y) {
  b.require((x >= 0) & (y > 0),
            "a dividend is negative, or a divisor not positive");
  return convert(
      Divide(convert(x, Type::size()), max(convert(y, Type::size()), 1)), i64);
}

template <bool RoundsUp>
static Scalar log2(Translator &b, mlir::Operation *, Scalar x) {
  b.require(x > 0, "the logarithm is of a number that is not positive");
  return x.like(RoundsUp ? 64 : 63) -
         apply(Op::LeadingZeros, RoundsUp ? x - 1 : x);
}

/// Applies `body` to each entry.
template <typename OpT>
static void addOnEntries(Rules &rules, auto body) {
  rules.add<OpT>([=](Translator &b, OpT op) {
    return broadcast(b, b[op->getOperands()], [&](ArrayRef<Scalar> x) {
      return isomer::detail::callOnElements(body, b, op, x)[0];
    });
  });
}

void addShapeRules(TosaRules &tosa) {
  Rules &rules = tosa.rules;
  tosa.add<DimOp>(dim);
  rules.add<ConcatShapeOp>([](Translator &b, ConcatShapeOp op) {
    return op.getInput().empty() ? b.splat(b.size(0), b.constant(i64, 0))
                                 : concat(b, b[op.getInput()], 0);
  });
  rules.add<SliceShapeOp>(sliceShape);
  addOnEntries<AddShapeOp>(rules, exactly<Op::Add>);
  addOnEntries<SubShapeOp>(rules, exactly<Op::Sub>);
  addOnEntries<MulShapeOp>(rules, [](Scalar x, Scalar y) { return x * y; });
  addOnEntries<MaxShapeOp>(rules, [](Scalar x, Scalar y) { return max(x, y); });
  addOnEntries<MinShapeOp>(rules, [](Scalar x, Scalar y) { return min(x, y); });
  addOnEntries<DivFloorShapeOp>(rules, divide<floorDiv>);
  addOnEntries<DivCeilShapeOp>(rules, divide<ceilDiv>);
  addOnEntries<ModShapeOp>(rules, divide<mod>);
  addOnEntries<Log2FloorShapeOp>(rules, log2<false>);
  addOnEntries<Log2CeilShapeOp>(rules, log2<true>);
  addOnEntries<Exp2ShapeOp>(rules, [](Translator &b, Exp2ShapeOp, Scalar x) {
    b.require((x >= 0) & (x < 63), "the exponent is out of range");
    return x.like(1) << x;
  });
}

} // namespace isomer::tosa
