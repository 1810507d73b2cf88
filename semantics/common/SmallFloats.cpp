#include "semantics/common/SmallFloats.h"

#include <cmath>

using namespace isomer;
using Format = llvm::fltSemantics;

static unsigned widthOf(const Format &format) {
  return APFloat::semanticsSizeInBits(format);
}

static uint64_t codeOf(const APFloat &number) {
  return number.bitcastToAPInt().getZExtValue();
}

/// Every value of the format, in the order of their bits.
static SmallVector<APFloat> valuesIn(const Format &format) {
  SmallVector<APFloat> values;
  for (uint64_t code = 0; code < uint64_t(1) << widthOf(format); ++code)
    values.emplace_back(format, APInt(widthOf(format), code));
  return values;
}

static SmallVector<uint64_t> codesOfNaNs(const Format &format) {
  SmallVector<uint64_t> codes;
  for (auto [code, value] : llvm::enumerate(valuesIn(format)))
    if (value.isNaN())
      codes.push_back(code);
  return codes;
}

Scalar isomer::widen(Scalar bits, const Format &format) {
  // It holds them all, and the step to f32 leaves a NaN's bits unspecified.
  Type bf16 = Type::bf16();
  SmallVector<APFloat> values = valuesIn(format);
  std::string bytes(values.size() * bf16.storageBytes(), 0);
  for (auto [code, value] : llvm::enumerate(values))
    bf16.store(bf16.encode(value.isNaN() ? NAN : value.convertToDouble()),
               &bytes[code * bf16.storageBytes()]);
  Graph &graph = *bits.graph;
  Term table = graph.table(bf16, {std::ssize(values)}, bytes);
  Term position = convert(bits, Type::size(), /*isSigned=*/false).value;
  return convert({graph, graph.element(table, {position}), bits.poison},
                 Type::f32());
}

Scalar isomer::isScale(Scalar wide) {
  Scalar fraction = bitcast(wide, Type::integer(64)) << 12;
  return (wide >= std::ldexp(1.0, -127)) & (wide <= std::ldexp(1.0, 127)) &&
         fraction == 0;
}

/// Nothing says how f8E8M0FNU rounds, or what it makes of a sign or a zero.
static Scalar narrowToScale(Scalar x) {
  Scalar wide = convert(x, Type::f64());
  Scalar exponent = bitcast(wide, Type::integer(64)) >> 52;
  Scalar code = convert(exponent - (1023 - 127), Type::integer(8));
  return select(isNaN(x), code.like(0xFF),
                select(isScale(wide), code, nondet(code, Anything)));
}

/// Whether a magnitude rounds up, given the last bit that it keeps and the
/// `rest` that it drops.
static Scalar roundsUp(Rounding rounding, Scalar isNegative, Scalar isOdd,
                       Scalar rest, Scalar half) {
  switch (rounding) {
    // clang-format off
  case NearestEven: return (rest > half) | ((rest == half) & isOdd);
  case NearestAway: return rest >= half;
  case Up: return (rest != 0) & !isNegative;
  case Down: return (rest != 0) & isNegative;
  case TowardZero: return isOdd.like(0);
    // clang-format on
  }
  llvm_unreachable("every mode is listed");
}

/// The code of the magnitude of an f32 or f64, as if the exponent had no end.
static Scalar roundMagnitude(Scalar x, const Format &format,
                             Rounding rounding) {
  int64_t own = x.type().fractionBits();
  int64_t wanted = APFloat::semanticsPrecision(format) - 1;
  int64_t least = APFloat::semanticsMaxExponent(x.type().format()) +
                  APFloat::semanticsMinExponent(format);
  Scalar bits = bitcast(x, Type::integer(x.width())), one = bits.like(1);
  Scalar exponent = (bits & signedMax(bits)) >> own;
  Scalar digits = (bits & ((one << own) - 1)) | (min(exponent, 1) << own);
  // A subnormal keeps fewer digits, and a tiny number none.
  Scalar dropped = min(max(-exponent + least, 0) + (own - wanted), own + 2);
  Scalar kept = digits >> dropped;
  Scalar isUp = roundsUp(rounding, bits < 0, (kept & 1) != 0,
                         digits - (kept << dropped), one << (dropped - 1));
  // The leading digit, and a carry out of the fraction, add to the exponent.
  return (max(exponent - least, 0) << wanted) + select(isUp, kept + 1, kept);
}

/// A quiet NaN with any sign and payload, if the f32 or f64 `x` is a NaN.
static Scalar anyNaN(Scalar x, const Format &format) {
  Scalar noise = convert(bitcast(convert(x, Type::f16()), Type::integer(16)),
                         Type::integer(widthOf(format)));
  if (!APFloat::semanticsHasNaN(format))
    return nondet(noise, Anything);
  uint64_t quiet = codeOf(APFloat::getQNaN(format)), free = 0;
  for (uint64_t code : codesOfNaNs(format))
    free |= code & ~quiet;
  return (noise & free) | quiet;
}

Scalar isomer::narrow(Scalar x, const Format &format, Rounding rounding) {
  if (!APFloat::semanticsHasZero(format))
    return narrowToScale(x);
  x = x.width() < 32 ? convert(x, Type::f32()) : x;
  Type type = Type::integer(widthOf(format));
  Scalar isNegative = bitcast(x, Type::integer(x.width())) < 0;
  Scalar magnitude = roundMagnitude(x, format, rounding);
  uint64_t largest = codeOf(APFloat::getLargest(format));
  Scalar isTooLarge = magnitude > largest;
  Scalar code = convert(min(magnitude, largest), type);

  if (APFloat::semanticsHasInf(format)) {
    // The modes that would round an odd tie up overflow to the infinity.
    Scalar goesOutward = roundsUp(rounding, isNegative, isNegative.like(1),
                                  magnitude.like(1), magnitude.like(1));
    code = select(isTooLarge & (goesOutward | isInfinite(x)), code + 1, code);
  }
  Scalar hasSign = APFloat::getZero(format, /*Negative=*/true).isNegative()
                       ? isNegative
                       : isNegative & (code != 0);
  code = select(hasSign, code | signedMin(code), code);
  // With a NaN but no infinity, some conversions saturate and others give NaN.
  if (APFloat::semanticsHasNaN(format) && !APFloat::semanticsHasInf(format))
    code = select(isTooLarge, nondet(code, Anything), code);
  return select(isNaN(x), anyNaN(x, format), code);
}

Scalar isomer::negate(Scalar bits, const Format &format) {
  if (!APFloat::semanticsHasSignedRepr(format))
    return nondet(bits, Anything);
  Scalar flipped = bits ^ signedMin(bits);
  if (APFloat::getZero(format, /*Negative=*/true).isNegative())
    return flipped;
  return select((bits & signedMax(bits)) == 0, bits, flipped);
}

Array isomer::withOneNaN(Builder &b, Array bits, const Format &format) {
  SmallVector<uint64_t> codes = codesOfNaNs(format);
  if (codes.size() < 2)
    return bits;
  // The NaNs are the largest magnitudes.
  return b.tabulate(bits.extents(), [&](Index i) {
    Scalar x = bits(i);
    return select((x & signedMax(x)) >= codes.front(),
                  x.like(codeOf(APFloat::getQNaN(format))), x);
  });
}
