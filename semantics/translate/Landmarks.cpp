#include "semantics/translate/Landmarks.h"
#include "semantics/translate/Attributes.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

using namespace mlir;

/// No test can go further.
static constexpr unsigned maxBits = 33;

void isomer::addLandmarks(Operation *op, std::set<int64_t> &landmarks) {
  auto add = [&](int64_t number) {
    if (llvm::isIntN(maxBits + 1, number))
      landmarks.insert(std::abs(number));
  };
  auto addAll = [&](ArrayRef<AffineExpr> expressions) {
    for (AffineExpr expression : expressions)
      expression.walk([&](AffineExpr part) {
        if (auto constant = dyn_cast<AffineConstantExpr>(part))
          add(constant.getValue());
      });
  };
  auto addFrom = [&](Attribute attribute) {
    if (auto integer = dyn_cast<IntegerAttr>(attribute))
      add(integer.getValue().trySExtValue().value_or(0));
    else if (auto array = dyn_cast<DenseI64ArrayAttr>(attribute))
      llvm::for_each(array.asArrayRef(), add);
    else if (auto splat = dyn_cast<DenseIntElementsAttr>(attribute);
             splat && splat.isSplat())
      add(splat.getSplatValue<APInt>().trySExtValue().value_or(0));
    else if (auto map = dyn_cast<AffineMapAttr>(attribute))
      addAll(map.getValue().getResults());
    else if (auto set = dyn_cast<IntegerSetAttr>(attribute))
      addAll(set.getValue().getConstraints());
  };
  for (NamedAttribute attribute : attributesOf(op))
    attribute.getValue().walk(addFrom);

  SmallVector<mlir::Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  for (mlir::Type type : types) {
    mlir::Type element = getElementTypeOrSelf(type);
    if (auto vector = dyn_cast<VectorType>(type))
      llvm::for_each(vector.getShape(), add);
    // A count is exact in a float up to its digits.
    unsigned bits = isa<IntegerType>(element) ? element.getIntOrFloatBitWidth()
                    : isa<FloatType>(element)
                        ? cast<FloatType>(element).getFPMantissaWidth()
                        : 0;
    if (bits > 1 && bits < maxBits)
      for (double limit : {std::exp2(bits - 1), std::exp2(bits)}) {
        add(static_cast<int64_t>(limit));
        // Where a product of two counts overflows.
        if (isa<IntegerType>(element))
          add(static_cast<int64_t>(std::sqrt(limit)));
      }
  }
}
