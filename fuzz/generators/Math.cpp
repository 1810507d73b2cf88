#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::math;

template <typename OpT, unsigned Arity>
static void onFloats(Draft &d) {
  Values operands{anyFloats(d)};
  while (operands.size() < Arity)
    operands.push_back(d.of(operands[0].getType()));
  OpT::create(d, operands).setFastmath(anyFastMath(d));
}

template <typename OpT>
static void onIntegers(Draft &d) {
  OpT::create(d, anyIntegers(d));
}

/// Passes know the powers that are roots, squares and the like.
static void power(Draft &d) {
  Value base = anyFloats(d);
  Type type = base.getType();
  if (!canBeConstant(type))
    return onFloats<PowFOp, 2>(d);
  TypedAttr exponent = d.getFloatAttr(
      getElementTypeOrSelf(type),
      d.random.anyOf({0.0, 0.5, -0.5, 0.75, 1.0, -1.0, 2.0, -2.0, 3.0, 4.0}));
  if (auto shaped = dyn_cast<ShapedType>(type))
    exponent = DenseElementsAttr::get(shaped, exponent);
  PowFOp::create(d, base, d.constant(exponent));
}

static Value anyExponent(Draft &d, Type type) {
  return canBeConstant(type) && !d.random.oneIn(3)
             ? d.constant(type, d.random.between(-3, 5))
             : d.of(type);
}

static void fpowi(Draft &d) {
  Value base = anyFloats(d);
  FPowIOp::create(d, base,
                  anyExponent(d, withElement(base.getType(), d.anyInteger())));
}

static void ipowi(Draft &d) {
  Value base = anyPlainIntegers(d);
  IPowIOp::create(d, base, anyExponent(d, base.getType()));
}

/// The bounds must be in order.
static void clampf(Draft &d) {
  Value x = anyFloats(d);
  Value a = d.of(x.getType()), b = d.of(x.getType());
  Value low = arith::MinimumFOp::create(d, a, b);
  ClampFOp::create(d, x, low, arith::MaximumFOp::create(d, a, b));
}

template <unsigned Arity, typename... OpTs>
static void addFloatOps(Productions &table) {
  (table.add<OpTs>(Family::Math, onFloats<OpTs, Arity>), ...);
}

template <typename... OpTs>
static void addIntegerOps(Productions &table) {
  (table.add<OpTs>(Family::Math, onIntegers<OpTs>), ...);
}

void isomer::addMathProductions(Productions &table) {
  addFloatOps<1, AbsFOp, AcosOp, AcoshOp, AsinOp, AsinhOp, AtanOp, AtanhOp,
              CbrtOp, CeilOp, CosOp, CoshOp, ErfOp, ErfcOp, ExpOp, Exp2Op,
              ExpM1Op, FloorOp, IsFiniteOp, IsInfOp, IsNaNOp, IsNormalOp, LogOp,
              Log10Op, Log1pOp, Log2Op, RoundOp, RoundEvenOp, RsqrtOp, SinOp,
              SincosOp, SinhOp, SqrtOp, TanOp, TanhOp, TruncOp>(table);
  addFloatOps<2, Atan2Op, CopySignOp, PowFOp>(table);
  addFloatOps<3, FmaOp>(table);
  addIntegerOps<AbsIOp, CountLeadingZerosOp, CountTrailingZerosOp, CtPopOp>(
      table);
  table.add<PowFOp>(Family::Math, power);
  table.add<FPowIOp>(Family::Math, fpowi);
  table.add<IPowIOp>(Family::Math, ipowi);
  table.add<ClampFOp>(Family::Math, clampf);
}
