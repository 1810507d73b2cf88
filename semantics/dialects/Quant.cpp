// The types of the quant dialect. Its ops have no semantics.

#include "semantics/Rules.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"

using namespace isomer;

static mlir::Type storedInteger(mlir::Type type) {
  auto quantized = dyn_cast<mlir::quant::QuantizedType>(type);
  if (!quantized || !quantized.getStorageType().isInteger())
    return {};
  return mlir::IntegerType::get(
      type.getContext(), quantized.getStorageTypeIntegralWidth(),
      quantized.isSigned() ? mlir::IntegerType::Signless
                           : mlir::IntegerType::Unsigned);
}

void isomer::addQuantRules(Rules &rules) {
  rules.types("quant", storedInteger);
}
