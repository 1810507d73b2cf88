// Constants, splats and scalars.

#include "rewrites/predicates/Predicates.h"

#include "mlir/IR/OpDefinition.h"

#include <cmath>

using namespace isomer;
using namespace mlir;

bool predicates::isConstantLike(Value value) {
  Operation *op = value.getDefiningOp();
  return op && op->hasTrait<OpTrait::ConstantLike>();
}

Attribute predicates::constantOf(Value value) {
  // m_Constant would trust the op to fold.
  SmallVector<OpFoldResult, 1> folded;
  if (!isConstantLike(value) || failed(value.getDefiningOp()->fold(folded)) ||
      folded.size() != 1)
    return {};
  return dyn_cast<Attribute>(folded[0]);
}

APSInt predicates::numberOf(const APInt &bits, Type type) {
  return APSInt(bits, type.isUnsignedInteger() || type.isSignlessInteger(1));
}

bool predicates::isPresent(Constant attr) { return bool(attr); }

bool predicates::isNone(Type type) { return isa<NoneType>(type); }

bool predicates::isDenseFloats(Attribute attr) {
  return isa_and_present<DenseFPElementsAttr>(attr);
}

bool predicates::isDenseIntegers(Attribute attr) {
  return isa_and_present<DenseIntElementsAttr>(attr);
}

bool predicates::isSplat(Attribute attr) {
  auto dense = dyn_cast_if_present<DenseElementsAttr>(attr);
  return dense && dense.isSplat() && !dense.empty();
}

/// In a format that holds every value of every other.
static APFloat widen(APFloat value) {
  bool losesInfo;
  value.convert(APFloat::IEEEquad(), APFloat::rmNearestTiesToEven, &losesInfo);
  return value;
}

static std::optional<APFloat> floatSplatOf(Attribute attr) {
  if (!predicates::isSplat(attr) || !isa<DenseFPElementsAttr>(attr))
    return std::nullopt;
  return cast<DenseFPElementsAttr>(attr).getSplatValue<APFloat>();
}

/// The exponent has no bound, so nothing becomes zero or infinite.
static double roundFraction(double value, int precision) {
  if (value == std::trunc(value))
    return value;
  int exponent = 0;
  double scaled = std::ldexp(std::frexp(value, &exponent), precision);
  return std::ldexp(std::nearbyint(scaled), exponent - precision);
}

bool predicates::isFloatSplatOf(Attribute attr, double value) {
  std::optional<APFloat> splat = floatSplatOf(attr);
  if (!splat)
    return false;
  if (std::isnan(value))
    return splat->isNaN();
  int precision = APFloat::semanticsPrecision(splat->getSemantics());
  return widen(*splat).bitwiseIsEqual(
      widen(APFloat(roundFraction(value, precision))));
}

bool predicates::isFloatSplatNear(Attribute attr, double value,
                                  double tolerance) {
  std::optional<APFloat> splat = floatSplatOf(attr);
  return splat && (isFloatSplatOf(attr, value) ||
                   abs(widen(*splat) - widen(APFloat(value))) <=
                       widen(APFloat(tolerance)));
}

bool predicates::isIntegerSplatOf(Attribute attr, int64_t value) {
  if (!isSplat(attr))
    return false;
  auto splat = cast<DenseElementsAttr>(attr);
  Type element = splat.getElementType();
  return element.isInteger() &&
         numberOf(splat.getSplatValue<APInt>(), element) == value;
}

bool predicates::isZeroInteger(Attribute attr) {
  auto integer = dyn_cast_if_present<IntegerAttr>(attr);
  return integer && integer.getValue().isZero();
}

static DenseElementsAttr getUnitSplat(Attribute attr, int64_t rank) {
  if (!predicates::isSplat(attr) || rank < 0)
    return {};
  auto splat = cast<DenseElementsAttr>(attr);
  auto type = RankedTensorType::get(SmallVector<int64_t>(rank, 1),
                                    splat.getElementType());
  return DenseElementsAttr::get(type, splat.getSplatValue<Attribute>());
}

DenseElementsAttr predicates::getSplatScalar(Attribute attr) {
  return getUnitSplat(attr, 0);
}

DenseElementsAttr predicates::getSplatAtRankOf(Attribute attr, Type type) {
  return getUnitSplat(attr, rankOf(type));
}

static Attribute exactFloat(FloatType type, int64_t value) {
  const llvm::fltSemantics &format = type.getFloatSemantics();
  if (value < 0 && !APFloat::semanticsHasSignedRepr(format))
    return {};
  auto in = [&](const llvm::fltSemantics &semantics) {
    APFloat number(semantics);
    number.convertFromAPInt(APSInt::get(value), /*IsSigned=*/true,
                            APFloat::rmNearestTiesToEven);
    return number;
  };
  if (widen(in(format)) != in(APFloat::IEEEquad()))
    return {};
  return FloatAttr::get(type, in(format));
}

static Attribute exactNumber(Type type, int64_t value) {
  if (auto real = dyn_cast<FloatType>(type))
    return exactFloat(real, value);
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Attribute real = exactNumber(complex.getElementType(), value);
    Attribute imaginary = exactNumber(complex.getElementType(), 0);
    return real && imaginary
               ? ArrayAttr::get(type.getContext(), {real, imaginary})
               : nullptr;
  }
  if (!type.isIntOrIndex())
    return {};
  APInt bits = APSInt::get(value).sextOrTrunc(
      type.isIndex() ? IndexType::kInternalStorageBitWidth
                     : type.getIntOrFloatBitWidth());
  if (predicates::numberOf(bits, type) != value)
    return {};
  return IntegerAttr::get(type, bits);
}

DenseElementsAttr predicates::getScalar(Type type, int64_t value) {
  Type element = getElementTypeOrSelf(type);
  Attribute number = exactNumber(element, value);
  if (!number)
    return {};
  return DenseElementsAttr::get(RankedTensorType::get({}, element), number);
}
