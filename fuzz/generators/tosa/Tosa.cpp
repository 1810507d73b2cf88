#include "fuzz/generators/tosa/Tosa.h"

using namespace mlir;

namespace isomer::model {

const Dialect tosaDialect{[](Draft &d, ElementsAttr values) -> Value {
                            return tosa::ConstOp::create(d, values.getType(),
                                                         values);
                          },
                          /*hasEmptyTensors=*/false, /*broadcastsRanks=*/false};

Value tosa::inferShape(Operation *op) {
  Value result = op->getResult(0);
  SmallVector<ShapedTypeComponents> shapes;
  if (failed(cast<InferShapedTypeOpInterface>(op).inferReturnTypeComponents(
          op->getContext(), op->getLoc(), op->getOperands(),
          op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
          op->getRegions(), shapes)) ||
      !shapes[0].hasRank())
    llvm::report_fatal_error("cannot infer the shape of a " +
                             op->getName().getStringRef());
  result.setType(typeOf(result).clone(shapes[0].getDims()));
  return result;
}

Value tosa::anyZeroPoint(Draft &d, Type element) {
  if (!element.isInteger(8) || d.random.oneIn(3))
    return tosaDialect.splat(d, scalarOf(element), 0);
  return tosaDialect.repaired(d, scalarOf(element),
                              [](const APInt &any) { return any; });
}

tosa::NanPropagationMode tosa::anyNanMode(Draft &d) {
  return d.random.percent(weights::ignoresNaN) ? NanPropagationMode::IGNORE
                                               : NanPropagationMode::PROPAGATE;
}

bool tosa::isFactor(Type element) {
  return element.isFloat() || element.isSignlessInteger(8) ||
         element.isSignlessInteger(16);
}

Type tosa::accumulatorOf(Draft &d, Type element) {
  if (element.isFloat())
    return element.isF16() && d.random.oneIn(2) ? element : d.getF32Type();
  return d.getIntegerType(element.isInteger(8) ? 32 : 48);
}

} // namespace isomer::model

void isomer::addTosaProductions(Productions &table) {
  using namespace model::tosa;
  addControl(table);
  addDataMovement(table);
  addElementwise(table);
  addImages(table);
  addReductions(table);
  addScaling(table);
  addShapes(table);
  addWindows(table);
}
