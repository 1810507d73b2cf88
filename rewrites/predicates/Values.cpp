// Uses, kinds of types, widths and flags.

#include "rewrites/predicates/Predicates.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace isomer;
using namespace mlir;

bool predicates::isSameValue(Value a, Value b) { return a == b; }

bool predicates::isUsedOnce(Value value) { return value.hasOneUse(); }

bool predicates::haveSameType(Type a, Type b) { return a == b; }

Type predicates::getTypeOf(Type type) { return type; }

bool predicates::isVector(Type type) { return isa<VectorType>(type); }

bool predicates::isTensor(Type type) { return isa<TensorType>(type); }

bool predicates::hasElementType(Type type, Attribute element) {
  return element == TypeAttr::get(getElementTypeOrSelf(type));
}

bool predicates::hasIntegers(Type type) {
  return getElementTypeOrSelf(type).isIntOrIndex();
}

bool predicates::hasUnsignedIntegers(Type type) {
  return getElementTypeOrSelf(type).isUnsignedInteger();
}

bool predicates::hasSignedness(Type type) {
  return hasUnsignedIntegers(type) ||
         getElementTypeOrSelf(type).isSignedInteger();
}

bool predicates::hasComplexNumbers(Type type) {
  return isa<ComplexType>(getElementTypeOrSelf(type));
}

bool predicates::hasFloats(Type type) {
  return getElementTypeOrSelf(type).isFloat();
}

static std::optional<int64_t> widthOf(Type type) {
  Type element = getElementTypeOrSelf(type);
  if (element.isIndex())
    return IndexType::kInternalStorageBitWidth;
  if (element.isIntOrFloat())
    return element.getIntOrFloatBitWidth();
  return std::nullopt;
}

bool predicates::hasWidthAtLeast(Type type, int64_t bits) {
  return widthOf(type) && *widthOf(type) >= bits;
}

bool predicates::hasWidthAtMost(Type type, int64_t bits) {
  return widthOf(type) && *widthOf(type) <= bits;
}

bool predicates::isNoWiderThan(Type a, Type b) {
  return widthOf(b) && hasWidthAtMost(a, *widthOf(b));
}

bool predicates::holdsAllValuesOf(Type wide, Type narrow) {
  wide = getElementTypeOrSelf(wide);
  narrow = getElementTypeOrSelf(narrow);
  if (wide == narrow || !widthOf(wide) || !widthOf(narrow))
    return wide == narrow;
  auto isUnsigned = [](Type type) {
    return type.isUnsignedInteger() || type.isInteger(1);
  };
  int64_t digits = *widthOf(narrow) - !isUnsigned(narrow);
  auto real = dyn_cast<FloatType>(wide);
  if (!real)
    return !narrow.isFloat() && (!isUnsigned(wide) || isUnsigned(narrow)) &&
           digits <= *widthOf(wide) - !isUnsigned(wide);
  const llvm::fltSemantics &format = real.getFloatSemantics();
  // Smaller formats lack an infinity, a zero or a sign.
  if (real.getWidth() < 16)
    return false;
  if (auto other = dyn_cast<FloatType>(narrow))
    return APFloat::isRepresentableBy(other.getFloatSemantics(), format);
  return digits <= APFloat::semanticsPrecision(format);
}

/// As MLIR spells them, with commas.
static std::string flagsOf(NamedAttribute named) {
  Attribute attr = named.getValue();
  if (auto flags = dyn_cast<arith::IntegerOverflowFlagsAttr>(attr))
    return stringifyEnum(flags.getValue());
  if (auto flags = dyn_cast<arith::FastMathFlagsAttr>(attr))
    return stringifyEnum(flags.getValue());
  if (auto flags = dyn_cast<LLVM::FastmathFlagsAttr>(attr))
    return stringifyEnum(flags.getValue());
  return isa<UnitAttr>(attr) ? named.getName().str() : "";
}

bool predicates::hasFlag(Value result, StringRef flag) {
  Operation *op = result.getDefiningOp();
  if (!op)
    return false;
  std::string all;
  for (NamedAttribute attr : op->getAttrDictionary())
    all += flagsOf(attr) + ",";
  if (auto wraps = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op))
    all += stringifyEnum(wraps.getOverflowFlags());
  return llvm::any_of(llvm::split(all, ','), [&](StringRef own) {
    own = own.trim();
    if (own == "fast" && arith::symbolizeFastMathFlags(flag))
      return true;
    return !flag.empty() && flag == (own == "isExact"  ? "exact"
                                     : own == "nonNeg" ? "nneg"
                                                       : own);
  });
}

bool predicates::hasAttribute(Value result, StringRef name) {
  return result.getDefiningOp() && result.getDefiningOp()->hasAttr(name);
}

template <typename FlagsAttr>
static Attribute intersect(Attribute a, Attribute b) {
  auto x = dyn_cast_if_present<FlagsAttr>(a),
       y = dyn_cast_if_present<FlagsAttr>(b);
  return x && y ? FlagsAttr::get(a.getContext(), x.getValue() & y.getValue())
                : nullptr;
}

Attribute predicates::getCommonFlags(Attribute a, Attribute b) {
  Attribute overflow = intersect<arith::IntegerOverflowFlagsAttr>(a, b);
  return overflow ? overflow : intersect<arith::FastMathFlagsAttr>(a, b);
}
