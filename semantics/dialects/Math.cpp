// The math dialect.

#include "semantics/Rules.h"
#include "semantics/common/MathOps.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace isomer;
using namespace mlir::math;

static Scalar isNormal(Scalar x) {
  return isFinite(x) & (abs(x) >= x.type().smallestNormal());
}

/// The products may be taken in any order, and one of them may leave the range
/// of normal numbers before the reciprocal for a negative power is taken.
static Scalar floatPower(Translator &b, FPowIOp op, Scalar x, Scalar n) {
  return withFastMath(b, op, {x, n}, [&](ArrayRef<Scalar> v) {
    Scalar base = convert(v[0], Type::f64()), power = convert(n, Type::f64());
    // A huge power is even in f64, so the sign is taken from the integer.
    Scalar magnitude = convert(math(Pow, {abs(base), power}), x.type());
    Scalar plain = select((n & 1) != 0, copySign(magnitude, v[0]), magnitude);
    Scalar result = approximate(b, op, plain, abs(power) + 4);
    if (b.policy == FloatPolicy::Exact)
      return result;
    Scalar isExtreme = (magnitude < x.type().smallestNormal()) |
                       (magnitude > 1 / x.type().smallestNormal());
    return select((n < 0) & isExtreme & isNormal(x),
                  nondet(plain, Anything | Inherent), result);
  });
}

/// A negative power is the quotient 1 / x^-n.
static Scalar integerPower(Translator &b, IPowIOp, Scalar x, Scalar n) {
  b.require(n >= 0 || x != 0, "zero is raised to a negative power");
  return select((n < 0) & (x != 1) & (x != -1), x.like(0), wrappingPower(x, n));
}

static Scalar clampOp(Translator &b, ClampFOp op, Scalar x, Scalar low,
                      Scalar high) {
  return withFastMath(b, op, {x, low, high}, [](ArrayRef<Scalar> v) {
    // The documentation's formula swaps the bounds, and says nothing of NaN or
    // zeros; the usual clamp is meant.
    Scalar result = max(min(v[0], v[2]), v[1]);
    Scalar isSettled = (v[1] <= v[2]) & !isNaN(v[0]);
    return select(isSettled, nondet(result, ZeroSign),
                  nondet(result, Anything));
  });
}

template <Op CoreOp>
static Scalar countBits(Scalar x) {
  return apply(CoreOp, x);
}

static void addTranscendentalRules(Rules &rules) {
  rules.elementwise<AcosOp>(libm<Acos, Scalar>);
  rules.elementwise<AcoshOp>(libm<Acosh, Scalar>);
  rules.elementwise<AsinOp>(libm<Asin, Scalar>);
  rules.elementwise<AsinhOp>(libm<Asinh, Scalar>);
  rules.elementwise<AtanOp>(libm<Atan, Scalar>);
  rules.elementwise<Atan2Op>(libm<Atan2, Scalar, Scalar>);
  rules.elementwise<AtanhOp>(libm<Atanh, Scalar>);
  rules.elementwise<CbrtOp>(libm<Cbrt, Scalar>);
  rules.elementwise<CosOp>(libm<Cos, Scalar>);
  rules.elementwise<CoshOp>(libm<Cosh, Scalar>);
  rules.elementwise<ErfOp>(libm<Erf, Scalar>);
  rules.elementwise<ErfcOp>(libm<Erfc, Scalar>);
  rules.elementwise<ExpOp>(libm<Exp, Scalar>);
  rules.elementwise<Exp2Op>(libm<Exp2, Scalar>);
  rules.elementwise<ExpM1Op>(libm<Expm1, Scalar>);
  rules.elementwise<LogOp>(libm<Log, Scalar>);
  rules.elementwise<Log10Op>(libm<Log10, Scalar>);
  rules.elementwise<Log1pOp>(libm<Log1p, Scalar>);
  rules.elementwise<Log2Op>(libm<Log2, Scalar>);
  rules.elementwise<PowFOp>(libm<Pow, Scalar, Scalar>);
  rules.elementwise<RsqrtOp>(libm<Rsqrt, Scalar>);
  rules.elementwise<SinOp>(libm<Sin, Scalar>);
  rules.elementwise<SinhOp>(libm<Sinh, Scalar>);
  rules.elementwise<TanOp>(libm<Tan, Scalar>);
  rules.elementwise<TanhOp>(libm<Tanh, Scalar>);
  rules.elementwise<SincosOp>([](Translator &b, SincosOp op, Scalar x) {
    return Scalars{libm<Sin>(b, op, x), libm<Cos>(b, op, x)};
  });
  rules.elementwise<FPowIOp>(floatPower);
}

void isomer::addMathRules(Rules &rules) {
  addTranscendentalRules(rules);
  rules.elementwise<AbsFOp>(floatOp<Op::Abs, Scalar>);
  rules.elementwise<FmaOp>(floatOp<Op::Fma, Scalar, Scalar, Scalar>);
  rules.elementwise<SqrtOp>(squareRoot);
  rules.elementwise<ClampFOp>(clampOp);
  rules.elementwise<CopySignOp>(signCopy);
  rules.elementwise<CeilOp>(unary<rounded<Up>>);
  rules.elementwise<FloorOp>(unary<rounded<Down>>);
  rules.elementwise<RoundOp>(unary<rounded<NearestAway>>);
  rules.elementwise<RoundEvenOp>(unary<rounded<NearestEven>>);
  rules.elementwise<TruncOp>(unary<rounded<TowardZero>>);
  rules.elementwise<IsFiniteOp>(unary<isFinite>);
  rules.elementwise<IsInfOp>(unary<isInfinite>);
  rules.elementwise<IsNaNOp>(unary<isNaN>);
  rules.elementwise<IsNormalOp>(unary<isNormal>);

  rules.elementwise<AbsIOp>([](Scalar x) { return abs(x); });
  rules.elementwise<CountLeadingZerosOp>(countBits<Op::LeadingZeros>);
  rules.elementwise<CountTrailingZerosOp>(countBits<Op::TrailingZeros>);
  rules.elementwise<CtPopOp>(countBits<Op::Ones>);
  rules.elementwise<IPowIOp>(integerPower);

  rules.readsInAll("math", "fastmath");
  rules.supports<CeilOp, FloorOp, IsFiniteOp, IsInfOp, IsNaNOp, RoundOp,
                 RoundEvenOp, SqrtOp, TruncOp>(BitEncodedTypes::InF32);
}
