#include "semantics/Types.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace isomer;

static std::optional<Type> scalarType(mlir::Type type) {
  if (type.isIndex())
    return Type::integer(64);
  if (type.isInteger() && type.getIntOrFloatBitWidth() > 0)
    return Type::integer(type.getIntOrFloatBitWidth());
  if (type.isF16())
    return Type::f16();
  if (type.isBF16())
    return Type::bf16();
  if (type.isF32())
    return Type::f32();
  if (type.isF64())
    return Type::f64();
  return std::nullopt;
}

static bool isPlainArray(mlir::Type type) {
  if (auto tensor = dyn_cast<mlir::RankedTensorType>(type))
    return !tensor.getEncoding();
  if (auto vector = dyn_cast<mlir::VectorType>(type))
    return !vector.isScalable();
  return isa<mlir::UnrankedTensorType>(type);
}

std::optional<ArrayType> ArrayType::of(mlir::Type type) {
  if (auto shape = dyn_cast<mlir::tosa::shapeType>(type))
    return ArrayType{Type::integer(64), true, {shape.getRank()}};
  std::optional<Type> element = scalarType(mlir::getElementTypeOrSelf(type));
  auto shaped = dyn_cast<mlir::ShapedType>(type);
  if (!element || (shaped && !isPlainArray(type)))
    return std::nullopt;
  ArrayType result{*element, !shaped || shaped.hasRank(), {}};
  if (shaped && shaped.hasRank())
    llvm::append_range(result.shape, shaped.getShape());
  return result;
}
