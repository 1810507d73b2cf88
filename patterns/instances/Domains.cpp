#include "patterns/instances/Domains.h"
#include "rewrites/predicates/Predicates.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/StableHashing.h"

using namespace mlir;

namespace isomer::patterns {

using arith::FastMathFlags;

/// Larger constants are splats.
static constexpr int64_t maxDistinctElements = 16;

bool holdsNumbers(Type type) {
  Type element = getElementTypeOrSelf(type);
  return element.isIntOrIndexOrFloat() || isa<ComplexType>(element);
}

unsigned widthOf(Type element) {
  if (auto complex = dyn_cast<ComplexType>(element))
    return widthOf(complex.getElementType());
  return element.isIndex() ? IndexType::kInternalStorageBitWidth
                           : element.getIntOrFloatBitWidth();
}

bool isStandard(Type element) {
  return isa<IndexType, Float16Type, BFloat16Type, Float32Type, Float64Type>(
             element) ||
         element.isSignlessInteger(1) ||
         (element.isInteger() && !element.isSignedInteger() &&
          llvm::is_contained({8U, 16U, 32U, 64U}, widthOf(element)));
}

bool isExotic(Type type) {
  Type element = getElementTypeOrSelf(type);
  auto vector = dyn_cast<VectorType>(type);
  return isa<UnrankedTensorType>(type) || (vector && vector.isScalable()) ||
         (holdsNumbers(type) && !isStandard(element) &&
          !element.isSignlessInteger());
}

Domains::Domains(MLIRContext *context) {
  for (StringRef name :
       {"i8",   "f32",  "i1",   "i32",      "f16",   "i2",
        "i3",   "i4",   "i16",  "i64",      "index", "i65",
        "i128", "i48",  "bf16", "f64",      "ui8",   "ui16",
        "ui32", "ui64", "si8",  "f8E4M3FN", "f128",  "complex<f32>"})
    elements.insert(parseType(name, context));
  fastMath.insert(0);
}

void Domains::learnElement(Type element) {
  if (holdsNumbers(element))
    elements.insert(getElementTypeOrSelf(element));
}

void Domains::learn(Attribute literal) {
  if (auto type = dyn_cast<TypeAttr>(literal))
    learnElement(type.getValue());
  if (TypedAttr scalar = predicates::scalarOf(literal)) {
    numbers.insert(scalar);
    learnElement(scalar.getType());
  }
  if (auto flags = dyn_cast<arith::FastMathFlagsAttr>(literal))
    fastMath.insert(static_cast<uint32_t>(flags.getValue()));
  if (auto name = dyn_cast<StringAttr>(literal))
    if (std::optional<FastMathFlags> flag = arith::symbolizeFastMathFlags(name))
      for (uint32_t others : llvm::to_vector(fastMath))
        fastMath.insert(others | static_cast<uint32_t>(*flag));
}

static APFloat inFormat(APFloat value, Type element) {
  const llvm::fltSemantics &format =
      cast<FloatType>(element).getFloatSemantics();
  bool losesInfo;
  value.convert(format, APFloat::rmNearestTiesToEven, &losesInfo);
  return value;
}

static Attribute convertScalar(Attribute attr, Type element) {
  auto integer = dyn_cast<IntegerAttr>(attr);
  auto real = dyn_cast<FloatAttr>(attr);
  if ((!integer && !real) || !element.isIntOrIndexOrFloat())
    return {};
  APSInt whole(128, /*isUnsigned=*/false);
  if (bool isExact; real)
    real.getValue().convertToInteger(whole, APFloat::rmTowardZero, &isExact);
  else
    whole = predicates::numberOf(integer.getValue(), integer.getType());
  if (!element.isFloat())
    return IntegerAttr::get(element, whole.extOrTrunc(widthOf(element)));
  return FloatAttr::get(
      element, inFormat(real ? real.getValue()
                             : APFloat(whole.roundToDouble(whole.isSigned())),
                        element));
}

Attribute convertNumbers(Attribute attr, Type element) {
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attr);
  if (!dense)
    return convertScalar(attr, element);
  if (dense.getElementType() == element)
    return dense;
  SmallVector<Attribute> converted;
  for (Attribute one : dense.getValues<Attribute>()) {
    converted.push_back(convertScalar(one, element));
    if (dense.isSplat())
      break;
  }
  if (llvm::is_contained(converted, nullptr))
    return {};
  return DenseElementsAttr::get(dense.getType().clone(element), converted);
}

static SmallVector<APInt, 0> hostileBits(Type element) {
  unsigned width = widthOf(element);
  SmallVector<APInt, 0> all;
  if (auto real = dyn_cast<FloatType>(element)) {
    for (double value : {0., 1., -0., HUGE_VAL, -HUGE_VAL, -1., 2., .5, 3., -2.,
                         6., .1, double(NAN)})
      all.push_back(inFormat(APFloat(value), element).bitcastToAPInt());
    all.push_back(
        APFloat::getLargest(real.getFloatSemantics()).bitcastToAPInt());
    all.emplace_back(width, 1);
    return all;
  }
  for (int64_t value : {0, 1, -1, 2, 3, 4, -2, 6, int(width) - 1, int(width)})
    all.push_back(APSInt::get(value).sextOrTrunc(width));
  APInt least = APInt::getSignedMinValue(width);
  all.append({least, ~least, least + 1, least.lshr(1)});
  return all;
}

Attribute Domains::scalar(Choices &choices, Key key, Type element) const {
  SmallVector<APInt, 0> pool = hostileBits(element);
  constexpr unsigned numRandom = 256;
  unsigned index = choices.pick(key, pool.size() + numbers.size() + numRandom,
                                90, pool.size() + numbers.size());
  // These come up most in patterns.
  if (choices.pick(key + 1, 2, 35) == 0)
    index = choices.pick(key + 2, element.isFloat() ? 4 : 3);
  if (index - pool.size() < numbers.size())
    return convertScalar(numbers[index - pool.size()], element);
  auto random = static_cast<int64_t>(llvm::stable_hash_combine(index, 0));
  APInt bits =
      index < pool.size()
          ? pool[index]
          : APSInt::get(random >> index % 2 * 58).sextOrTrunc(widthOf(element));
  if (auto real = dyn_cast<FloatType>(element))
    return FloatAttr::get(element, APFloat(real.getFloatSemantics(), bits));
  return IntegerAttr::get(element, bits);
}

Attribute Domains::number(Choices &choices, Key key, Type type) const {
  if (auto given = choices.numbers.find(key);
      given != choices.numbers.end() &&
      cast<TypedAttr>(given->second).getType() == type)
    return given->second;
  Type element = getElementTypeOrSelf(type);
  auto shaped = dyn_cast<ShapedType>(type);
  if (!element.isIntOrIndexOrFloat() ||
      (shaped && (!shaped.hasStaticShape() || isa<MemRefType>(type))))
    return {};
  SmallVector<Attribute> all{scalar(choices, key, element)};
  if (!shaped)
    return all[0];
  int64_t count = shaped.getNumElements();
  if (count > 1 && count <= maxDistinctElements && !isExotic(type) &&
      choices.pick(key + 3, 2, 70) == 1)
    for (int64_t i = 1; i < count; ++i)
      all.push_back(scalar(choices, key + 4 * i, element));
  return DenseElementsAttr::get(shaped, ArrayRef(all).take_front(count));
}

bool isFlag(NamedAttribute attr) {
  return isa<arith::IntegerOverflowFlagsAttr, arith::FastMathFlagsAttr>(
             attr.getValue()) ||
         attr.getName() == "isExact" || attr.getName() == "nonNeg";
}

SmallVector<Attribute> Domains::valuesLike(NamedAttribute attr) const {
  MLIRContext *context = attr.getValue().getContext();
  SmallVector<Attribute> all;
  if (isa<UnitAttr>(attr.getValue()))
    all = {nullptr, attr.getValue()};
  if (isa<arith::IntegerOverflowFlagsAttr>(attr.getValue()))
    for (uint32_t bits : llvm::seq(4U))
      all.push_back(arith::IntegerOverflowFlagsAttr::get(
          context, static_cast<arith::IntegerOverflowFlags>(bits)));
  if (isa<arith::FastMathFlagsAttr>(attr.getValue())) {
    constexpr auto fast = static_cast<uint32_t>(FastMathFlags::fast);
    // A sweep takes only the first three.
    llvm::SetVector<uint32_t> sets(llvm::from_range,
                                   std::array{0U, fast, fastMath.back()});
    sets.insert_range(fastMath);
    for (uint32_t bit = 1; bit < fast; bit *= 2)
      sets.insert(fastMath.back() | bit);
    sets.insert(
        static_cast<uint32_t>(FastMathFlags::nnan | FastMathFlags::ninf));
    for (uint32_t bit = 1; bit < fast; bit *= 2)
      sets.insert(fast & ~bit);

    for (uint32_t bits : sets)
      all.push_back(arith::FastMathFlagsAttr::get(
          context, static_cast<FastMathFlags>(bits)));
  }
  // The verifier rejects the numbers that are no predicates.
  if (auto predicate = dyn_cast<IntegerAttr>(attr.getValue());
      predicate && attr.getName() == "predicate")
    for (int64_t number : llvm::seq(16))
      all.push_back(IntegerAttr::get(predicate.getType(), number));
  return all;
}

} // namespace isomer::patterns
