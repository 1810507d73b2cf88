// The part of a Draft that makes constants.

#include "fuzz/generators/Draft.h"
#include "oracles/testing/Generator.h"
#include "semantics/translate/Types.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace isomer;
using mlir::DenseElementsAttr;
using mlir::ShapedType;
using mlir::TypedAttr;

/// The elements of a constant repeat after so many.
static constexpr int64_t maxDistinct = 64;

APInt Draft::anyBits(mlir::Type element) {
  std::optional<ArrayType> known = ArrayType::of(element);
  Type type = element.isIndex() ? Type::integer(64)
              : known ? known->element
                      : Type::integer(element.getIntOrFloatBitWidth());
  auto earlier = llvm::filter_to_vector(
      numbers, [&](const auto &number) { return number.first == element; });
  APInt bits;
  if (!earlier.empty() && random.percent(weights::isNearEarlier)) {
    bits = random.anyOf(earlier).second;
    APInt negated =
        type.isFloat() ? bits ^ APInt::getSignMask(type.width) : -bits;
    bits = random.anyOf({bits, negated, bits + 1, bits - 1});
  } else if (random.percent(weights::isPlain)) {
    bits = type.encode(random.anyOf({0.0, 0.0, 1.0, 1.0, -1.0, 2.0}));
  } else if (random.percent(weights::isHostile)) {
    bits = anyHostileValue(type, random.bits());
  } else if (random.oneIn(2)) {
    double number = static_cast<double>(random.between(-70, 130));
    bits = type.encode(type.isFloat() ? number / 4 : number);
  } else {
    bits = APInt(128, {random.bits(), random.bits()}).zextOrTrunc(type.width);
  }
  if (numbers.size() < maxDistinct)
    numbers.emplace_back(element, bits);
  return bits;
}

static TypedAttr attributeOf(mlir::Type element, const APInt &bits) {
  if (auto type = dyn_cast<mlir::FloatType>(element))
    return mlir::FloatAttr::get(type, APFloat(type.getFloatSemantics(), bits));
  return mlir::IntegerAttr::get(element, bits);
}

TypedAttr Draft::anyAttribute(mlir::Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return attributeOf(type, anyBits(type));
  auto vector = dyn_cast<mlir::VectorType>(type);
  int64_t count = shaped.getNumElements();
  if ((vector && vector.isScalable()) || count > maxDistinct * maxDistinct ||
      random.percent(weights::isSplat))
    count = std::min<int64_t>(count, 1);
  SmallVector<mlir::Attribute> elements;
  for (int64_t i = 0; i < count; ++i)
    elements.push_back(i < maxDistinct ? anyAttribute(shaped.getElementType())
                                       : elements[i - maxDistinct]);
  return DenseElementsAttr::get(shaped, elements);
}

mlir::Value Draft::constant(TypedAttr value) {
  return mlir::arith::ConstantOp::create(*this, value);
}

mlir::Value Draft::constant(mlir::Type type, int64_t number) {
  mlir::Type element = mlir::getElementTypeOrSelf(type);
  TypedAttr value;
  if (element.isFloat())
    value = getFloatAttr(element, static_cast<double>(number));
  else
    value = attributeOf(
        element,
        APInt(64, number)
            .sextOrTrunc(element.isIndex() ? 64
                                           : element.getIntOrFloatBitWidth()));
  if (auto shaped = dyn_cast<ShapedType>(type))
    value = DenseElementsAttr::get(shaped, value);
  return constant(value);
}

bool Draft::wantsConstant() {
  return random.percent(has(Feature::ManyConstants) ? weights::isConstantOfMany
                                                    : weights::isConstant);
}
