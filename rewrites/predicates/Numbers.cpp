// Conditions on numbers, and their arithmetic. patterns/proof/Meanings.cpp says
// the same to the prover.

#include "rewrites/predicates/Predicates.h"

using namespace isomer;
using namespace mlir;
using predicates::Constant;
using predicates::scalarOf;

TypedAttr predicates::scalarOf(Attribute attr) {
  if (isSplat(attr))
    attr = cast<DenseElementsAttr>(attr).getSplatValue<Attribute>();
  return isa_and_present<IntegerAttr, FloatAttr>(attr) ? cast<TypedAttr>(attr)
                                                       : nullptr;
}

static std::optional<APSInt> integerOf(Attribute attr) {
  auto integer = dyn_cast_if_present<IntegerAttr>(scalarOf(attr));
  if (!integer || integer.getValue().getBitWidth() == 0)
    return std::nullopt;
  return APSInt(integer.getValue(), integer.getType().isUnsignedInteger());
}

static std::optional<APFloat> floatOf(Attribute attr) {
  auto real = dyn_cast_if_present<FloatAttr>(scalarOf(attr));
  return real ? std::optional(real.getValue()) : std::nullopt;
}

static bool haveOneElement(Attribute a, Attribute b) {
  return scalarOf(a) && scalarOf(b) &&
         scalarOf(a).getType() == scalarOf(b).getType();
}

bool predicates::isZero(Constant a) {
  return isPositiveZero(a) || isNegativeZero(a);
}

bool predicates::isNonZero(Constant a) { return scalarOf(a) && !isZero(a); }

bool predicates::isPositiveZero(Constant a) {
  return floatOf(a) ? floatOf(a)->isPosZero()
                    : integerOf(a) && integerOf(a)->isZero();
}

bool predicates::isNegativeZero(Constant a) {
  return floatOf(a) && floatOf(a)->isNegZero();
}

bool predicates::isOne(Constant a) {
  return floatOf(a) ? floatOf(a)->isExactlyValue(1)
                    : integerOf(a) && integerOf(a)->isOne();
}

bool predicates::isMinusOne(Constant a) {
  return floatOf(a)
             ? floatOf(a)->isNegative() && abs(*floatOf(a)).isExactlyValue(1)
             : integerOf(a) && integerOf(a)->isAllOnes();
}

bool predicates::isPositive(Constant a) {
  return isNonZero(a) && isNotNaN(a) && !isNegative(a);
}

bool predicates::isNegative(Constant a) {
  return isNonZero(a) && isNotNaN(a) &&
         (floatOf(a) ? floatOf(a)->isNegative() : integerOf(a)->isNegative());
}

bool predicates::isFinite(Constant a) {
  return integerOf(a) || (floatOf(a) && floatOf(a)->isFinite());
}

bool predicates::isNotNaN(Constant a) {
  return integerOf(a) || (floatOf(a) && !floatOf(a)->isNaN());
}

bool predicates::isLowest(Constant a) {
  std::optional<APSInt> x = integerOf(a);
  return x ? *x == APSInt::getMinValue(x->getBitWidth(), x->isUnsigned())
           : floatOf(a) && floatOf(a)->isNegInfinity();
}

bool predicates::isHighest(Constant a) {
  std::optional<APSInt> x = integerOf(a);
  return x ? *x == APSInt::getMaxValue(x->getBitWidth(), x->isUnsigned())
           : floatOf(a) && floatOf(a)->isPosInfinity();
}

bool predicates::isPowerOfTwo(Constant a) {
  return integerOf(a) && integerOf(a)->isPowerOf2();
}

bool predicates::hasExactReciprocal(Constant a) {
  std::optional<APFloat> x = floatOf(a);
  return x && x->isNormal() && x->getExactInverse(nullptr);
}

bool predicates::isBelowWidth(Constant a) {
  return integerOf(a) && integerOf(a)->ult(integerOf(a)->getBitWidth());
}

bool predicates::areEqual(Constant a, Constant b) {
  if (!haveOneElement(a, b))
    return a && a == b;
  return scalarOf(a) == scalarOf(b) ||
         (floatOf(a) && !isNotNaN(a) && !isNotNaN(b));
}

bool predicates::isAtMost(Constant a, Constant b) {
  if (!haveOneElement(a, b) || !isNotNaN(a) || !isNotNaN(b))
    return false;
  return floatOf(a)
             ? minimum(*floatOf(a), *floatOf(b)).bitwiseIsEqual(*floatOf(a))
             : *integerOf(a) <= *integerOf(b);
}

bool predicates::isAtMostUnsigned(Constant a, Constant b) {
  return haveOneElement(a, b) && integerOf(a) &&
         integerOf(a)->ule(*integerOf(b));
}

static bool fits(Attribute a, Attribute b,
                 APInt (APInt::*op)(const APInt &, bool &) const) {
  bool overflows = true;
  if (haveOneElement(a, b) && integerOf(a))
    std::ignore = std::invoke(op, *integerOf(a), *integerOf(b), overflows);
  return !overflows;
}

bool predicates::sumFits(Constant a, Constant b) {
  return fits(a, b, &APInt::sadd_ov);
}

bool predicates::sumFitsUnsigned(Constant a, Constant b) {
  return fits(a, b, &APInt::uadd_ov);
}

bool predicates::differenceFits(Constant a, Constant b) {
  return fits(a, b, &APInt::ssub_ov);
}

bool predicates::productFits(Constant a, Constant b) {
  return fits(a, b, &APInt::smul_ov);
}

bool predicates::productFitsUnsigned(Constant a, Constant b) {
  return fits(a, b, &APInt::umul_ov);
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

static Attribute spread(Type type, Attribute scalar) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? DenseElementsAttr::get(shaped, scalar) : scalar;
}

static Attribute like(Attribute other, const APInt &value) {
  return spread(cast<TypedAttr>(other).getType(),
                IntegerAttr::get(scalarOf(other).getType(), value));
}

static Attribute like(Attribute other, const APFloat &value) {
  return spread(cast<TypedAttr>(other).getType(),
                FloatAttr::get(scalarOf(other).getType(), value));
}

static Attribute onIntegers(Attribute a, Attribute b, auto op) {
  return haveOneElement(a, b) && integerOf(a)
             ? like(a, op(*integerOf(a), *integerOf(b)))
             : nullptr;
}

static Attribute onNumbers(Attribute a, Attribute b, auto op) {
  return haveOneElement(a, b) && floatOf(a)
             ? like(a, op(*floatOf(a), *floatOf(b)))
             : onIntegers(a, b, op);
}

Attribute predicates::getNumberLike(Type type, int64_t value) {
  auto shaped = dyn_cast<ShapedType>(type);
  Type element = getElementTypeOrSelf(type);
  if (!element.isIntOrIndexOrFloat() ||
      (shaped && (!shaped.hasStaticShape() || isa<MemRefType>(type))))
    return {};
  if (element.isFloat()) {
    DenseElementsAttr exact = getScalar(element, value);
    return exact ? spread(type, scalarOf(exact)) : nullptr;
  }
  unsigned width = element.isIndex() ? IndexType::kInternalStorageBitWidth
                                     : element.getIntOrFloatBitWidth();
  return spread(
      type, IntegerAttr::get(element, APSInt::get(value).sextOrTrunc(width)));
}

Attribute predicates::getNegation(Constant a) {
  return onNumbers(a, a, [](const auto &x, const auto &) { return -x; });
}

Attribute predicates::getLog2(Constant a) {
  return onIntegers(a, a, [](const APInt &x, const APInt &) {
    return APInt(x.getBitWidth(), x.countr_zero());
  });
}

Attribute predicates::getReciprocal(Constant a) {
  std::optional<APFloat> x = floatOf(a);
  return x ? like(a, APFloat::getOne(x->getSemantics()) / *x) : nullptr;
}

Attribute predicates::getSum(Constant a, Constant b) {
  return onNumbers(a, b, std::plus());
}

Attribute predicates::getDifference(Constant a, Constant b) {
  return onNumbers(a, b, std::minus());
}

Attribute predicates::getProduct(Constant a, Constant b) {
  return onNumbers(a, b, std::multiplies());
}

Attribute predicates::getBitAnd(Constant a, Constant b) {
  return onIntegers(a, b, std::bit_and());
}

Attribute predicates::getBitOr(Constant a, Constant b) {
  return onIntegers(a, b, std::bit_or());
}

Attribute predicates::getBitXor(Constant a, Constant b) {
  return onIntegers(a, b, std::bit_xor());
}

Attribute predicates::getMinimum(Constant a, Constant b) {
  if (haveOneElement(a, b) && floatOf(a))
    return like(a, minimum(*floatOf(a), *floatOf(b)));
  return onIntegers(
      a, b, [](const APSInt &x, const APSInt &y) { return x < y ? x : y; });
}

Attribute predicates::getMaximum(Constant a, Constant b) {
  if (haveOneElement(a, b) && floatOf(a))
    return like(a, maximum(*floatOf(a), *floatOf(b)));
  return onIntegers(
      a, b, [](const APSInt &x, const APSInt &y) { return x < y ? y : x; });
}
