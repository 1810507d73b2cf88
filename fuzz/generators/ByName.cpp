#include "fuzz/generators/ByName.h"

#include "mlir/AsmParser/AsmParser.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace isomer::model {

static constexpr int64_t maxElements = 96;

Operation *makeOp(Draft &d, const Twine &name, ValueRange operands,
                  TypeRange results, const Twine &attributes,
                  unsigned numRegions) {
  OperationState state(
      d.getLoc(), name.str(), operands, results,
      cast<DictionaryAttr>(
          parseAttribute(("{" + attributes + "}").str(), d.getContext()))
          .getValue());
  for (unsigned i = 0; i < numRegions; ++i)
    state.addRegion();
  return d.OpBuilder::create(state);
}

std::string listText(ArrayRef<int64_t> entries) {
  return llvm::formatv("[{0}]", llvm::iterator_range(entries));
}

std::string arrayText(ArrayRef<int64_t> entries) {
  return llvm::formatv("array<i64{0}{1}>", entries.empty() ? "" : ": ",
                       llvm::iterator_range(entries));
}

static bool isCommon(Type element) {
  return element.isF16() || element.isBF16() || element.isF32() ||
         element.isF64() || element.isSignlessInteger(1) ||
         (element.isInteger() && !element.isSignedInteger() &&
          llvm::is_contained({8U, 16U, 32U, 64U},
                             element.getIntOrFloatBitWidth()));
}

Value anyStatic(Draft &d, const Dialect &dialect, Input input) {
  auto fits = [&](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && tensor.hasStaticShape() &&
           tensor.getNumElements() <= maxElements &&
           tensor.getRank() >= input.minRank &&
           tensor.getRank() <= input.maxRank &&
           isCommon(tensor.getElementType()) &&
           input.hasElement(tensor.getElementType());
  };
  if (Value earlier = d.pick(fits))
    return earlier;
  for (;;) {
    Extents shape(d.random.between(input.minRank, input.maxRank));
    for (int64_t &extent : shape)
      extent = d.uses(Feature::ZeroExtents) && d.random.oneIn(4)
                   ? 0
                   : d.random.between(1, 4);
    if (auto type =
            RankedTensorType::get(shape, anyElement(d, input.hasElement));
        fits(type))
      return dialect.fresh(d, type);
  }
}

Extents someAxes(Draft &d, int64_t rank) {
  Extents axes;
  for (int64_t axis : llvm::seq(rank))
    if (d.random.oneIn(2))
      axes.push_back(axis);
  return axes;
}

} // namespace isomer::model
