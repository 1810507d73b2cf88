// The steps that make TOSA ops, as far as several files use them.

#ifndef ISOMER_FUZZ_GENERATORS_TOSA_TOSA_H
#define ISOMER_FUZZ_GENERATORS_TOSA_TOSA_H

#include "fuzz/generators/Model.h"
#include "fuzz/generators/Productions.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace isomer::model::tosa {

using namespace mlir::tosa;

/// Gives the result of `op` the shape that MLIR infers for it.
mlir::Value inferShape(mlir::Operation *op);

template <typename OpT>
mlir::Value inferred(Draft &d, mlir::Type element, const auto &...operands) {
  return inferShape(
      OpT::create(d, mlir::UnrankedTensorType::get(element), operands...));
}

/// The type of a zero point, a shift or a padding.
inline mlir::RankedTensorType scalarOf(mlir::Type element) {
  return mlir::RankedTensorType::get(1, element);
}
mlir::Value anyZeroPoint(Draft &d, mlir::Type element);
NanPropagationMode anyNanMode(Draft &d);
/// The elements that sums of products take.
bool isFactor(mlir::Type element);
/// The widest type that TOSA sums such products in.
mlir::Type accumulatorOf(Draft &d, mlir::Type element);

// Elementwise.cpp

template <typename OpT>
mlir::Value extremum(Draft &d, mlir::Value x, mlir::Value y) {
  return OpT::create(d, broadcastType({x, y}), x, y, anyNanMode(d));
}

template <typename OpT>
mlir::Value compare(Draft &d, mlir::Value x, mlir::Value y) {
  return OpT::create(d, broadcastType({x, y}).clone(d.getI1Type()), x, y);
}

template <Combine Op>
inline constexpr Step with = withPartner<tosaDialect, Op>;

mlir::Value mul(Draft &d, mlir::Value x, mlir::Value y);
bool isDivisible(mlir::Type element);
mlir::Value intDiv(Draft &d, mlir::Value x);
mlir::Value power(Draft &d, mlir::Value x);
mlir::Value negate(Draft &d, mlir::Value x);
mlir::Value choose(Draft &d, mlir::Value x);
/// Hostile, but no NaN.
mlir::TypedAttr anyBound(Draft &d, mlir::Type element);
/// The bounds may come in either order.
mlir::Value clampTo(Draft &d, mlir::Value x, mlir::TypedAttr low,
                    mlir::TypedAttr high, NanPropagationMode mode);
mlir::Value clamp(Draft &d, mlir::Value x);

// DataMovement.cpp

mlir::Value transpose(Draft &d, mlir::Value x);
mlir::Value reshape(Draft &d, mlir::Value x);
/// Pads the axes between the batch and the channel.
mlir::Value padImage(Draft &d, mlir::Value x);

// Reduction.cpp

mlir::Value matMul(Draft &d, mlir::Value x);

void addControl(Productions &table);
void addDataMovement(Productions &table);
void addElementwise(Productions &table);
void addImages(Productions &table);
void addReductions(Productions &table);
void addScaling(Productions &table);
void addShapes(Productions &table);
void addWindows(Productions &table);

} // namespace isomer::model::tosa

#endif // ISOMER_FUZZ_GENERATORS_TOSA_TOSA_H
