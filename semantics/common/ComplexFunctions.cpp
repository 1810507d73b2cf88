#include "semantics/common/ComplexFunctions.h"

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

/// -i log((x + iy) / sqrt(x^2 + y^2)), which loses its digits where that sum
/// cancels.
static Estimate arcTangent(Complex y, Complex x) {
  Complex first = times(x, x), second = times(y, y);
  Complex sum{first.re + second.re, first.im + second.im};
  Complex log = logarithm(over({x.re - y.im, x.im + y.re}, squareRoot(sum)));
  Estimate estimate = absolute({log.im, -log.re});
  estimate.scale =
      estimate.scale * (modulus(first) + modulus(second)) / modulus(sum);
  return estimate;
}

static Estimate estimate(ComplexFunction function, Operands operands) {
  using F = ComplexFunction;
  Complex z = operands[0], one = real(z.re.like(1));
  switch (function) {
    // clang-format off
  case F::Abs: return relative(real(modulus(z)));
  case F::Angle: return absolute(real(logarithm(z).im));
  case F::Atan2: return arcTangent(z, operands[1]);
  case F::Cbrt: return power({z, real(one.re / 3)});
  case F::Cos: return absolute(cosine(z));
  case F::Div: return relative(over(z, operands[1]));
  case F::Exp: return relative(exponential(z));
  case F::Expm1: return absolute({exponential(z).re - 1, exponential(z).im});
  case F::Log: return absolute(logarithm(z));
  case F::Log1p: return absolute(logarithm({z.re + 1, z.im}));
  case F::Pow: return power(operands);
  case F::Rsqrt: return relative(over(one, squareRoot(z)));
  case F::Sign: return relative(unlessZero(z, over(z, real(modulus(z)))));
  case F::Sin: return absolute(sine(z));
  case F::Sqrt: return relative(squareRoot(z));
  case F::Tan: return nearPoles(tangent(z));
  case F::Tanh: return nearPoles(mirrored(tangent(mirrored(z))));
    // clang-format on
  }
  llvm_unreachable("every function is listed");
}

Complex isomer::approximate(ComplexFunction function, ArrayRef<Complex> given,
                            bool isAnything) {
  Type type = given[0].re.type();
  Graph &graph = *given[0].re.graph;
  SmallVector<Complex> operands;
  Scalar isSettled(graph, graph.boolean(!isAnything));
  for (auto [re, im] : given) {
    operands.push_back({convert(re, Type::f64()), convert(im, Type::f64())});
    isSettled = isSettled & isModerate(operands.back(), type);
  }
  auto [value, scale] = estimate(function, operands);
  Scalar error = scale * std::sqrt(type.epsilon()) + type.smallestNormal();
  Scalar isInRange = (scale >= std::sqrt(type.smallestNormal())) &
                     (scale <= std::sqrt(type.largest()));
  isSettled = isSettled & (isInRange | (isZero(operands[0]) & (scale == 0)));
  auto withError = [&](Scalar part) {
    Scalar plain = convert(part, type);
    return select(isSettled, nondet(plain, ZeroSign, error.like(0), error),
                  nondet(plain, Anything));
  };
  return {withError(value.re), withError(value.im)};
}

Complex isomer::multiply(Complex x, Complex y,
                         function_ref<Scalar(Op, Scalar, Scalar)> step) {
  Scalar re =
      step(Op::Sub, step(Op::Mul, x.re, y.re), step(Op::Mul, x.im, y.im));
  Scalar im =
      step(Op::Add, step(Op::Mul, x.im, y.re), step(Op::Mul, x.re, y.im));
  // C recovers an infinity from two NaNs, and no dialect says if it does.
  auto withFreedom = [&](Scalar part) {
    return select(isNaN(re) & isNaN(im), nondet(part, Anything), part);
  };
  return {withFreedom(re), withFreedom(im)};
}
