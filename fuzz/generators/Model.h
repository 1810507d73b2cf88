// What the generators of TOSA and ONNX share: small tensors, and chains of ops
// on them.

#ifndef ISOMER_FUZZ_GENERATORS_MODEL_H
#define ISOMER_FUZZ_GENERATORS_MODEL_H

#include "fuzz/generators/Draft.h"

namespace isomer::model {

inline constexpr int64_t dynamic = mlir::ShapedType::kDynamic;

/// Adds an op on a ranked tensor, and gives its result. What it chooses suits
/// any extent that a `?` may have.
using Step = mlir::Value (*)(Draft &, mlir::Value);
/// The same, for two tensors that broadcast.
using Combine = mlir::Value (*)(Draft &, mlir::Value, mlir::Value);

/// The tensors that a chain of steps can begin with.
struct Input {
  bool (*hasElement)(mlir::Type);
  int64_t minRank = 0, maxRank = 3;
};

/// How a dialect makes its operands.
struct Dialect {
  mlir::Value (*constant)(Draft &, mlir::ElementsAttr);
  bool hasEmptyTensors, broadcastsRanks;

  /// `number` in every element.
  mlir::Value splat(Draft &d, mlir::ShapedType type, double number) const;
  /// As those of Draft, but with the dialect's constants.
  mlir::Value fresh(Draft &d, mlir::ShapedType type) const;
  mlir::Value of(Draft &d, mlir::ShapedType type) const;
  /// An argument, or hostile integers that `repair` has made fit for their op.
  mlir::Value
  repaired(Draft &d, mlir::ShapedType type,
           llvm::function_ref<llvm::APInt(const llvm::APInt &)> repair) const;
  /// A type that broadcasts with that of `x`.
  mlir::RankedTensorType partnerType(Draft &d, mlir::Value x,
                                     bool isStatic = false) const;
  /// An operand to divide `x` by.
  mlir::Value divisor(Draft &d, mlir::Value x) const;

  /// An earlier value, or a fresh one.
  mlir::Value begin(Draft &d, Input input) const;
  /// Each step works on the result of the one before.
  Production chain(Input input, std::vector<Step> steps) const;
};

extern const Dialect tosaDialect, onnxDialect;

// Elements.

inline bool isAny(mlir::Type) { return true; }
inline bool isBoolean(mlir::Type type) { return type.isInteger(1); }
inline bool isNumber(mlir::Type type) { return !isBoolean(type); }
inline bool isFloat(mlir::Type type) { return type.isFloat(); }
inline bool isInteger(mlir::Type type) {
  return type.isInteger() && isNumber(type);
}
mlir::Type anyElement(Draft &d, bool (*fits)(mlir::Type));

// Shapes.

inline mlir::TensorType typeOf(mlir::Value x) {
  return llvm::cast<mlir::TensorType>(x.getType());
}
inline mlir::Type elementOf(mlir::Value x) {
  return typeOf(x).getElementType();
}
inline Extents shapeOf(mlir::Value x) { return Extents(typeOf(x).getShape()); }
inline int64_t rankOf(mlir::Value x) { return typeOf(x).getRank(); }

/// From 1 to 3, for an axis that multiplies the work of an op.
inline int64_t anyFactor(Draft &d) { return d.random.anyOf({1, 2, 2, 3}); }
/// Often the identity, or a swap of the last two axes.
Extents anyPermutation(Draft &d, int64_t rank);
/// Another shape with as many elements. At most one extent is dynamic.
Extents anyReshaping(Draft &d, Extents shape);
/// With -1 for the dynamic extent, or at times for another.
Extents toShapeOperand(Draft &d, Extents shape);
/// The type that the operands broadcast to.
mlir::TensorType broadcastType(mlir::ValueRange operands);

// Steps.

/// Makes the type of a result that has no use yet say less.
mlir::Value blur(Draft &d, mlir::Value result);

template <typename OpT>
mlir::Value unary(Draft &d, mlir::Value x) {
  return OpT::create(d, x.getType(), x);
}

template <typename OpT>
mlir::Value binary(Draft &d, mlir::Value x, mlir::Value y) {
  return OpT::create(d, broadcastType({x, y}), x, y);
}

template <const Dialect &Of, Combine Op>
mlir::Value withPartner(Draft &d, mlir::Value x) {
  mlir::Value y = Of.of(d, Of.partnerType(d, x));
  return d.random.oneIn(4) ? Op(d, y, x) : Op(d, x, y);
}

template <Step... Steps>
mlir::Value oneOf(Draft &d, mlir::Value x) {
  return d.random.anyOf({Steps...})(d, x);
}

template <Step Optional>
mlir::Value maybe(Draft &d, mlir::Value x) {
  return d.random.oneIn(2) ? Optional(d, x) : x;
}

} // namespace isomer::model

#endif // ISOMER_FUZZ_GENERATORS_MODEL_H
