// The ops of the complex dialect that have no one formula. MLIR states no
// accuracy for them, so each is its textbook value in f64, good to half of the
// type's digits, and anything for operands or results near the type's limits.

#include "semantics/Rules.h"
#include "semantics/common/Arithmetic.h"
#include "semantics/common/ComplexParts.h"

#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace isomer;

static Scalar modulus(Complex z) {
  return apply(Op::Sqrt, z.re * z.re + z.im * z.im);
}

static Complex real(Scalar x) { return {x, x.like(0)}; }

static Complex times(Complex x, Complex y) {
  return {x.re * y.re - x.im * y.im, x.im * y.re + x.re * y.im};
}

static Complex over(Complex x, Complex y) {
  Scalar norm = y.re * y.re + y.im * y.im;
  Complex product = times(x, {y.re, -y.im});
  return {product.re / norm, product.im / norm};
}

static Scalar isZero(Complex z) { return (z.re == 0) & (z.im == 0); }

static Complex unlessZero(Complex z, Complex result) {
  return {select(isZero(z), z.re, result.re),
          select(isZero(z), z.im, result.im)};
}

static Complex exponential(Complex z) {
  Scalar size = math(Exp, z.re);
  return {size * math(Cos, z.im), size * math(Sin, z.im)};
}

static Complex logarithm(Complex z) {
  return {math(Log, modulus(z)), math(Atan2, {z.im, z.re})};
}

static Complex squareRoot(Complex z) {
  Scalar larger = apply(Op::Sqrt, (modulus(z) + abs(z.re)) / 2);
  Scalar smaller = abs(z.im) / (larger * 2), isLeft = z.re < 0;
  return unlessZero(z, {select(isLeft, smaller, larger),
                        copySign(select(isLeft, larger, smaller), z.im)});
}

static Complex sine(Complex z) {
  return {math(Sin, z.re) * math(Cosh, z.im),
          math(Cos, z.re) * math(Sinh, z.im)};
}

static Complex cosine(Complex z) {
  return {math(Cos, z.re) * math(Cosh, z.im),
          -math(Sin, z.re) * math(Sinh, z.im)};
}

static Complex tangent(Complex z) { return over(sine(z), cosine(z)); }

static Complex mirrored(Complex z) { return {z.im, z.re}; }

namespace {
struct Estimate {
  Complex value;
  /// What the error of each part is relative to.
  Scalar scale;
};
using Operands = ArrayRef<Complex>;
} // namespace

static Estimate relative(Complex value) { return {value, modulus(value)}; }

/// The usual formulas cancel near a zero of the function.
static Estimate absolute(Complex value) { return {value, modulus(value) + 1}; }

/// They also lose digits near a pole.
static Estimate nearPoles(Complex value) {
  Scalar size = modulus(value) + 1;
  return {value, size * size};
}

/// The exponent multiplies the error of the logarithm. A large one may overflow
/// a factor of the result.
static Estimate power(Operands z) {
  Complex log = logarithm(z[0]), value = exponential(times(z[1], log));
  Scalar gain = modulus(z[1]) * (modulus(log) + 1);
  return {value,
          select(gain <= 32, modulus(value) * (gain + 1), gain.like(HUGE_VAL))};
}

/// Operands of such sizes can be squared twice.
static Scalar isModerate(Complex z, Type part) {
  Scalar size = modulus(z);
  return isZero(z) | ((size >= std::pow(part.smallestNormal(), 0.25)) &
                      (size <= std::pow(part.largest(), 0.25)));
}

static Scalar approximate(Translator &b, mlir::Operation *op,
                          Estimate (*function)(Operands)) {
  Scalars parts;
  for (mlir::Value operand : op->getOperands()) {
    Complex z = isa<mlir::ComplexType>(operand.getType())
                    ? complexOperand(b, operand)
                    : real(b.scalar(operand));
    parts.append({z.re, z.im});
  }
  Type type = parts[0].type();
  auto partOf = [&](Scalar Complex::*which) {
    return withFastMath(b, op, parts, [&](ArrayRef<Scalar> rest) {
      SmallVector<Complex> operands;
      Scalar isSettled = b.boolean(!allowsApproximation(op));
      for (; !rest.empty(); rest = rest.drop_front(2)) {
        operands.push_back(
            {convert(rest[0], Type::f64()), convert(rest[1], Type::f64())});
        isSettled = isSettled & isModerate(operands.back(), type);
      }
      auto [value, scale] = function(operands);
      Scalar plain = convert(value.*which, type);
      Scalar error = scale * std::sqrt(type.epsilon()) + type.smallestNormal();
      Scalar isInRange = (scale >= std::sqrt(type.smallestNormal())) &
                         (scale <= std::sqrt(type.largest()));
      return select(isSettled &
                        (isInRange | (isZero(operands[0]) & (scale == 0))),
                    nondet(plain, ZeroSign, error.like(0), error),
                    nondet(plain, Anything));
    });
  };
  Scalar re = partOf(&Complex::re);
  return isa<mlir::ComplexType>(op->getResult(0).getType())
             ? Complex{re, partOf(&Complex::im)}.toBits()
             : re;
}

template <typename OpT>
static void add(Rules &rules, Estimate (*function)(Operands)) {
  rules.add<OpT>(
      [=](Translator &b, OpT op) { return approximate(b, op, function); });
}

void isomer::addComplexFunctionRules(Rules &rules) {
  using namespace mlir::complex;
  // clang-format off
  add<AbsOp>(rules, [](Operands z) { return relative(real(modulus(z[0]))); });
  add<AngleOp>(rules, [](Operands z) { return absolute(real(logarithm(z[0]).im)); });
  add<SignOp>(rules, [](Operands z) { return relative(unlessZero(z[0], over(z[0], real(modulus(z[0]))))); });
  add<DivOp>(rules, [](Operands z) { return relative(over(z[0], z[1])); });
  add<SqrtOp>(rules, [](Operands z) { return relative(squareRoot(z[0])); });
  add<RsqrtOp>(rules, [](Operands z) { return relative(over(real(z[0].re.like(1)), squareRoot(z[0]))); });
  add<ExpOp>(rules, [](Operands z) { return relative(exponential(z[0])); });
  add<LogOp>(rules, [](Operands z) { return absolute(logarithm(z[0])); });
  add<Log1pOp>(rules, [](Operands z) { return absolute(logarithm({z[0].re + 1, z[0].im})); });
  add<SinOp>(rules, [](Operands z) { return absolute(sine(z[0])); });
  add<CosOp>(rules, [](Operands z) { return absolute(cosine(z[0])); });
  add<TanOp>(rules, [](Operands z) { return nearPoles(tangent(z[0])); });
  add<TanhOp>(rules, [](Operands z) { return nearPoles(mirrored(tangent(mirrored(z[0])))); });
  // clang-format on
  add<Expm1Op>(rules, [](Operands z) {
    auto [re, im] = exponential(z[0]);
    return absolute({re - 1, im});
  });
  add<PowOp>(rules, power);
  add<PowiOp>(rules, power);
}
