// TOSA's elementwise ops, comparisons and cast.

#include "semantics/common/Arithmetic.h"
#include "semantics/dialects/tosa/Numerics.h"

#include <cmath>

namespace isomer::tosa {

/// A result that is correctly rounded, but for ties.
static Scalar rounded(Builder &b, Scalar result) {
  return allow(b, result, AnyRounding | ZeroSign | Flush | relaxation(b));
}

template <Op CoreOp>
static Scalar addOrSub(Translator &b, mlir::Operation *op, Scalar x, Scalar y) {
  return rounded(b, checked(b, CoreOp, x, y, isSigned(op->getResult(0))));
}

static Scalar mul(Translator &b, MulOp op, Scalar x, Scalar y) {
  Type type = b.typeOf(op.getType());
  Scalar shift = onlyElement(b, b[op.getShift()]);
  if (type.isFloat() != x.type().isFloat())
    b.unsupported("it mixes integers and floats");
  bool isSignedInput = isSigned(op.getInput1());
  Scalar plain =
      convert(x, type, isSignedInput) * convert(y, type, isSignedInput);
  if (x.type() != Type::integer(32) || shift.value->isZero()) {
    b.require(shift == 0, "only an i32 product may be shifted");
    return rounded(b, plain);
  }

  auto widen = [&](Scalar v) {
    return isSignedInput ? v : convert(v, Type::integer(33), false);
  };
  Scalar scaled = scale(widen(x), widen(y), shift);
  b.require((shift >= 0) & (shift <= 63), "the shift is out of range");
  b.require(shift == 0 || fits(scaled, type, isSigned(op.getOutput())),
            "the shifted product overflows");
  return select(shift == 0, plain, convert(scaled, type));
}

static Scalar intDiv(Translator &b, IntDivOp op, Scalar x, Scalar y) {
  return isSigned(op.getInput1()) ? divideSigned(b, x, y)
                                  : divideUnsigned(b, x, y);
}

static Scalar absOp(Translator &b, AbsOp op, Scalar x) {
  if (x.type().isFloat())
    return abs(x);
  if (!isSigned(op.getInput1()))
    return x;
  b.require(x != signedMin(x), "the least integer has no magnitude");
  return abs(x);
}

static Scalar negate(Translator &b, NegateOp op, Scalar x) {
  Scalar inputZp = zeroPoint(b, op.getInput1Zp());
  Scalar outputZp = zeroPoint(b, op.getOutputZp());
  if (x.type().isFloat())
    return -x;
  bool hasSign = isSigned(op.getInput1());
  Type wide = Type::integer(std::max(x.width() + (hasSign ? 0 : 1), 32U));
  auto widen = [&](Scalar v) { return convert(v, wide, hasSign); };
  Scalar negated =
      checked(b, Op::Sub, widen(outputZp), widen(x) - widen(inputZp));
  return saturate(negated, x.type(), hasSign);
}

template <typename OpT, Op CoreOp>
static Scalar extremum(Translator &b, OpT op, Scalar x, Scalar y) {
  Extremum best(CoreOp, op.getInput1(), op.getNanMode());
  return Extremum::finish(b, best(b, x, y));
}

static Scalar clamp(Translator &b, ClampOp op, Scalar x) {
  Array low = constantOf(b, op.getMinVal()),
        high = constantOf(b, op.getMaxVal());
  if (!b.failure && (low.type() != x.type() || high.type() != x.type()))
    b.unsupported("its bounds do not have the element type");
  if (b.failure)
    return x;
  Extremum atLeast(Op::Max, op.getInput(), op.getNanMode());
  Extremum atMost(Op::Min, op.getInput(), op.getNanMode());
  return Extremum::finish(b, atMost(b, atLeast(b, x, low()), high()));
}

template <Op CoreOp>
static Scalar shiftBy(Translator &b, mlir::Operation *, Scalar x, Scalar y) {
  b.require(!lessUnsigned(y.like(y.width() - 1), y),
            "the shift amount is out of range");
  return apply(CoreOp, {x, y});
}

static Scalar arithmeticShift(Translator &b, ArithmeticRightShiftOp op,
                              Scalar x, Scalar y) {
  if (!isSigned(op.getInput1()))
    b.unsupported("TOSA does not say if it copies an unsigned top bit");
  Scalar result = shiftBy<Op::ShiftRight>(b, op, x, y);
  if (!op.getRound())
    return result;
  return result + select(y == 0, x.like(0), (x >> (y - 1)) & 1);
}

static Scalar greater(Translator &b, mlir::Operation *op, Scalar x, Scalar y) {
  if (x.type().isBoolean())
    b.unsupported("TOSA gives booleans no order");
  return isSigned(op->getOperand(0)) ? x > y : lessUnsigned(y, x);
}

static Scalar greaterEqual(Translator &b, GreaterEqualOp op, Scalar x,
                           Scalar y) {
  return x.type().isFloat() ? x >= y : !greater(b, op, y, x);
}

static Scalar castOp(Translator &b, CastOp op, Scalar x) {
  Type to = b.typeOf(op.getType());
  if (to.isBoolean())
    return x != 0;
  if (to.isFloat())
    return allow(b, convert(x, to, isSigned(op.getInput())),
                 AnyRounding | Flush);
  if (!x.type().isFloat())
    return convert(x, to, isSigned(op.getInput()));

  b.require(!isNaN(x), "a NaN is cast to an integer");
  bool hasSign = isSigned(op.getOutput());
  Scalar whole = round(x, NearestEven), result = convert(whole, to, hasSign);
  Scalar least = hasSign ? signedMin(result) : result.like(0);
  return select(fitsInteger(whole, to, hasSign), result,
                select(x < 0, least, ~least));
}

// The error bounds of the float functions.

static Scalar f64(Builder &b, double value) {
  return b.constant(Type::f64(), value);
}

/// |x| in f64. The result for an infinity is fixed, so it adds no error.
static Scalar sizeOf(Scalar x) {
  return convert(select(isFinite(x), abs(x), x.like(0)), Type::f64());
}

static Scalar expError(Type type, Scalar exponent) {
  return exponent * 2 + (type == Type::f32() ? 3 : 1);
}

static Scalar withinUlps(Builder &b, Scalar result, double ulps) {
  return within(b, result, f64(b, ulps), f64(b, 0));
}

template <Rounding Mode>
static Scalar roundOp(Translator &b, mlir::Operation *, Scalar x) {
  Scalar result = round(x, Mode);
  return select(x == 0, result, allow(b, result, ZeroSign));
}

static Scalar expOp(Translator &b, ExpOp, Scalar x) {
  return within(b, math(Exp, x), expError(x.type(), sizeOf(x)), f64(b, 0));
}

static Scalar logOp(Translator &b, LogOp, Scalar x) {
  return within(b, math(Log, x), f64(b, 5), f64(b, x.type().epsilon() / 2));
}

static Scalar sigmoid(Translator &b, SigmoidOp, Scalar x) {
  return within(b, math(Sigmoid, x), (sizeOf(x) + 1) * 2, f64(b, 0));
}

static Scalar tanhOp(Translator &b, TanhOp, Scalar x) {
  return within(b, math(Tanh, x), expError(x.type(), sizeOf(x)) * 4,
                f64(b, x.type().epsilon() / 2));
}

static double halfPrecision(Type type) {
  return std::ldexp(1.0, -static_cast<int>(type.fractionBits() / 2));
}

static Scalar sinOp(Translator &b, SinOp, Scalar x) {
  return within(b, math(Sin, x), f64(b, 0),
                max(sizeOf(x) * (2 * halfPrecision(x.type())),
                    llvm::numbers::pi * x.type().smallestNormal()));
}

static Scalar cosOp(Translator &b, CosOp, Scalar x) {
  return within(b, math(Cos, x), f64(b, 0),
                (sizeOf(x) + 1) * halfPrecision(x.type()));
}

static Scalar powOp(Translator &b, PowOp, Scalar x, Scalar y) {
  b.require(isFinite(x) & isFinite(y) & (x >= 0) & ((x != 0) | (y > 0)),
            "the operands are outside the domain of pow");
  double epsilon = x.type().epsilon();
  Scalar t = sizeOf(sizeOf(y) * math(Log, sizeOf(x)));
  Scalar d = max(t * 5.5, sizeOf(y) * 0.55) * epsilon;
  Scalar ulps = math(Expm1, d) / epsilon + expError(x.type(), t + d);
  return within(b, math(Pow, {x, y}), ulps, f64(b, 0));
}

static void addFloatRules(TosaRules &rules) {
  constexpr Elements floats = Elements::Floats;
  rules.elementwise<CeilOp, 1>(roundOp<Up>, floats);
  rules.elementwise<FloorOp, 1>(roundOp<Down>, floats);
  rules.elementwise<ExpOp, 1>(expOp, floats);
  rules.elementwise<LogOp, 1>(logOp, floats);
  rules.elementwise<SigmoidOp, 1>(sigmoid, floats);
  rules.elementwise<TanhOp, 1>(tanhOp, floats);
  rules.elementwise<SinOp, 1>(sinOp, floats);
  rules.elementwise<CosOp, 1>(cosOp, floats);
  rules.elementwise<PowOp, 2>(powOp, floats);
  rules.elementwise<ReciprocalOp, 1>(
      [](Translator &b, ReciprocalOp, Scalar x) {
        return withinUlps(b, x.like(1) / x, 1);
      },
      floats);
  rules.elementwise<RsqrtOp, 1>(
      [](Translator &b, RsqrtOp, Scalar x) {
        return withinUlps(b, math(Rsqrt, x), 2);
      },
      floats);
  rules.elementwise<ErfOp, 1>(
      [](Translator &b, ErfOp, Scalar x) {
        return withinUlps(b, math(Erf, x), 5);
      },
      floats);
}

static void addIntegerRules(TosaRules &rules) {
  constexpr Elements integers = Elements::Integers;
  auto both = [](Scalar x, Scalar y) { return x & y; };
  auto either = [](Scalar x, Scalar y) { return x | y; };
  auto one = [](Scalar x, Scalar y) { return x ^ y; };
  auto complement = [](Scalar x) { return ~x; };
  rules.elementwise<BitwiseAndOp, 2>(both, integers);
  rules.elementwise<LogicalAndOp, 2>(both, integers);
  rules.elementwise<BitwiseOrOp, 2>(either, integers);
  rules.elementwise<LogicalOrOp, 2>(either, integers);
  rules.elementwise<BitwiseXorOp, 2>(one, integers);
  rules.elementwise<LogicalXorOp, 2>(one, integers);
  rules.elementwise<BitwiseNotOp, 1>(complement, integers);
  rules.elementwise<LogicalNotOp, 1>(complement, integers);
  rules.elementwise<LogicalLeftShiftOp, 2>(shiftBy<Op::ShiftLeft>, integers);
  rules.elementwise<LogicalRightShiftOp, 2>(shiftBy<Op::ShiftRightUnsigned>,
                                            integers);
  rules.elementwise<ArithmeticRightShiftOp, 2>(arithmeticShift, integers);
  rules.elementwise<IntDivOp, 2>(intDiv, integers);
  rules.elementwise<ClzOp, 1>(
      [](Scalar x) { return apply(Op::LeadingZeros, x); }, integers);
}

void addElementwiseRules(TosaRules &rules) {
  addFloatRules(rules);
  addIntegerRules(rules);
  rules.elementwise<AddOp, 2>(addOrSub<Op::Add>);
  rules.elementwise<SubOp, 2>(addOrSub<Op::Sub>);
  rules.elementwise<MulOp, 2>(mul);
  rules.elementwise<AbsOp, 1>(absOp);
  rules.elementwise<NegateOp, 1>(negate);
  rules.elementwise<MaximumOp, 2>(extremum<MaximumOp, Op::Max>);
  rules.elementwise<MinimumOp, 2>(extremum<MinimumOp, Op::Min>);
  rules.elementwise<ClampOp, 1>(clamp);
  rules.elementwise<EqualOp, 2>([](Scalar x, Scalar y) { return x == y; });
  rules.elementwise<GreaterOp, 2>(greater);
  rules.elementwise<GreaterEqualOp, 2>(greaterEqual);
  rules.elementwise<SelectOp, 3>(
      [](Scalar c, Scalar x, Scalar y) { return select(c, x, y); });
  rules.elementwise<CastOp, 1>(castOp);
  rules.elementwise<IdentityOp, 1>([](Scalar x) { return x; });
}

} // namespace isomer::tosa
