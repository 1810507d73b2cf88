#include "oracles/native/Boundary.h"
#include "semantics/translate/Types.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ArmSME/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

/// LLVM packs the bits of a vector, so its elements cross as whole bytes.
static Type storedElementOf(VectorType type) {
  Type element = type.getElementType();
  if (!element.isInteger())
    return element;
  unsigned bits =
      isomer::Type::integer(element.getIntOrFloatBitWidth()).storageBytes() * 8;
  return element.isInteger(bits) ? element
                                 : IntegerType::get(type.getContext(), bits);
}

static bool canTransfer(VectorType type) {
  Type element = type.getElementType();
  bool hasSign = element.isSignedInteger() || element.isUnsignedInteger();
  // Only tiles of SME have a scalable number of rows.
  if (type.getRank() > 1 &&
      llvm::is_contained(type.getScalableDims().drop_back(), true))
    return !hasSign && (arm_sme::isValidSMETileVectorType(type) ||
                        arm_sme::isMultipleOfSMETileVectorType(type));
  return !hasSign || storedElementOf(type) == element;
}

Type isomer::importType(mlir::Type type, MLIRContext *context) {
  return type.getContext() == context ? type : parseType(toText(type), context);
}

bool isomer::canCross(mlir::Type type) {
  // LLVM pads a wider integer to a multiple of 16 bytes, not to a power of two.
  constexpr unsigned widest = 256;
  std::optional<ArrayType> known = ArrayType::of(type);
  mlir::Type element = getElementTypeOrSelf(type);
  if (auto vector = dyn_cast<VectorType>(type); vector && !canTransfer(vector))
    return false;
  if (auto memref = dyn_cast<BaseMemRefType>(type);
      memref && memref.getMemorySpace() &&
      !isa<IntegerAttr>(memref.getMemorySpace()))
    return false;
  return known && element.isIntOrIndexOrFloat() && !smallFormatOf(type) &&
         known->element.width <= widest;
}

MemRefType isomer::bufferTypeOf(mlir::Type type) {
  if (auto memref = dyn_cast<MemRefType>(type))
    return memref;
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return MemRefType::get(tensor.getShape(), tensor.getElementType());
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return MemRefType::get({}, type);
  SmallVector<int64_t> shape(vector.getShape());
  for (auto [extent, scales] : llvm::zip_equal(shape, vector.getScalableDims()))
    extent = scales ? ShapedType::kDynamic : extent;
  return MemRefType::get(shape, storedElementOf(vector));
}

FunctionType isomer::bufferized(FunctionType type) {
  auto convert = [](TypeRange types) {
    return llvm::map_to_vector(types, [](mlir::Type own) {
      return isa<RankedTensorType>(own) ? bufferTypeOf(own) : own;
    });
  };
  return type.clone(convert(type.getInputs()), convert(type.getResults()));
}

static SmallVector<Value> originOf(ImplicitLocOpBuilder &b, VectorType type) {
  return SmallVector<Value>(type.getRank(),
                            arith::ConstantIndexOp::create(b, 0));
}

Value isomer::readBuffer(ImplicitLocOpBuilder &b, Value buffer,
                         mlir::Type type) {
  if (isa<MemRefType>(type))
    return buffer;
  if (isa<TensorType>(type))
    return bufferization::ToTensorOp::create(b, type, buffer,
                                             /*restrict=*/true);
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return memref::LoadOp::create(b, buffer);
  SmallVector<bool> inBounds(vector.getRank(), true);
  Value wide = vector::TransferReadOp::create(
      b, vector.clone(storedElementOf(vector)), buffer, originOf(b, vector),
      /*padding=*/std::nullopt, inBounds);
  return wide.getType() == type ? wide : arith::TruncIOp::create(b, type, wide);
}

Value isomer::viewTensor(ImplicitLocOpBuilder &b, Value tensor) {
  return bufferization::ToBufferOp::create(b, bufferTypeOf(tensor.getType()),
                                           tensor, /*read_only=*/true);
}

static Value copyVector(ImplicitLocOpBuilder &b, Value value, VectorType type) {
  SmallVector<Value> extents;
  for (auto [extent, scales] :
       llvm::zip_equal(type.getShape(), type.getScalableDims()))
    if (scales)
      extents.push_back(
          arith::MulIOp::create(b, vector::VectorScaleOp::create(b),
                                arith::ConstantIndexOp::create(b, extent)));
  Value buffer =
      memref::AllocOp::create(b, isomer::bufferTypeOf(type), extents);
  if (VectorType wide = type.clone(storedElementOf(type)); wide != type)
    value = arith::ExtUIOp::create(b, wide, value);
  SmallVector<bool> inBounds(type.getRank(), true);
  vector::TransferWriteOp::create(b, value, buffer, originOf(b, type),
                                  inBounds);
  return buffer;
}

Value isomer::copyToBuffer(ImplicitLocOpBuilder &b, Value value) {
  if (auto vector = dyn_cast<VectorType>(value.getType()))
    return copyVector(b, value, vector);
  if (!isa<ShapedType>(value.getType())) {
    Value buffer = memref::AllocOp::create(b, bufferTypeOf(value.getType()));
    memref::StoreOp::create(b, value, buffer);
    return buffer;
  }
  if (isa<TensorType>(value.getType()))
    value = viewTensor(b, value);
  Value buffer =
      memref::AllocOp::create(b, memref::getMixedSizes(b, b.getLoc(), value),
                              getElementTypeOrSelf(value));
  linalg::CopyOp::create(b, value, buffer);
  return buffer;
}

Value isomer::castTo(ImplicitLocOpBuilder &b, Value value, mlir::Type type) {
  if (value.getType() == type)
    return value;
  if (isa<TensorType>(type))
    return tensor::CastOp::create(b, type, value);
  return memref::CastOp::create(b, type, value);
}
