// The sizes and offsets of the llvm dialect's types.

#include "semantics/dialects/llvm/Llvm.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir::LLVM;

namespace isomer::lowered {

static constexpr int64_t maxSize = int64_t(1) << 56;
static constexpr uint64_t maxMembers = 4096;

static Layout ofBits(uint64_t bits) {
  auto size =
      static_cast<int64_t>(llvm::PowerOf2Ceil(llvm::divideCeil(bits, 8)));
  return {size, size};
}

std::optional<Layout> Layout::of(mlir::Type type) {
  if (auto pointer = dyn_cast<LLVMPointerType>(type))
    return pointer.getAddressSpace() == 0 ? std::optional(ofBits(64))
                                          : std::nullopt;
  if (type.isIntOrFloat() && ArrayType::of(type) &&
      type.getIntOrFloatBitWidth() <= 128)
    return ofBits(type.getIntOrFloatBitWidth());
  if (auto vector = dyn_cast<mlir::VectorType>(type);
      vector && !vector.isScalable() &&
      vector.getElementType().isIntOrFloat() &&
      vector.getNumElements() <= INT32_MAX && ArrayType::of(type))
    return ofBits(vector.getNumElements() * vector.getElementTypeBitWidth());
  if (auto array = dyn_cast<LLVMArrayType>(type)) {
    std::optional<Layout> element = of(array.getElementType());
    if (!element || llvm::SaturatingMultiply<uint64_t>(
                        element->size, array.getNumElements()) > maxSize)
      return std::nullopt;
    return Layout{element->size * int64_t(array.getNumElements()),
                  element->alignment};
  }
  auto fields = dyn_cast<LLVMStructType>(type);
  if (!fields || fields.isOpaque())
    return std::nullopt;
  Layout all;
  for (mlir::Type member : fields.getBody()) {
    std::optional<Layout> own = of(member);
    if (!own || all.size > maxSize)
      return std::nullopt;
    int64_t alignment = fields.isPacked() ? 1 : own->alignment;
    all = {int64_t(llvm::alignTo(all.size, alignment)) + own->size,
           std::max(all.alignment, alignment)};
  }
  all.size = int64_t(llvm::alignTo(all.size, all.alignment));
  return all;
}

SmallVector<std::pair<mlir::Type, int64_t>> membersOf(mlir::Type aggregate) {
  SmallVector<mlir::Type> types;
  auto fields = dyn_cast<LLVMStructType>(aggregate);
  if (auto array = dyn_cast<LLVMArrayType>(aggregate))
    types.assign(std::min(array.getNumElements(), maxMembers),
                 array.getElementType());
  else if (fields)
    types.assign(fields.getBody().begin(), fields.getBody().end());
  SmallVector<std::pair<mlir::Type, int64_t>> members;
  int64_t end = 0;
  for (mlir::Type type : types) {
    Layout own = Layout::of(type).value_or(Layout());
    if (!fields || !fields.isPacked())
      end = int64_t(llvm::alignTo(end, own.alignment));
    members.emplace_back(type, end);
    end += own.size;
  }
  return members;
}

bool holdsPointer(mlir::Type type) {
  if (auto array = dyn_cast<LLVMArrayType>(type))
    return holdsPointer(array.getElementType());
  auto fields = dyn_cast<LLVMStructType>(type);
  return fields ? llvm::any_of(fields.getBody(), holdsPointer)
                : isLlvmObject(type);
}

mlir::Type asVector(mlir::Type type) {
  SmallVector<int64_t> shape;
  while (auto array = dyn_cast<LLVMArrayType>(type)) {
    shape.push_back(int64_t(array.getNumElements()));
    type = array.getElementType();
  }
  auto row = dyn_cast<mlir::VectorType>(type);
  if (!row || shape.empty() || !row.getElementType().isIntOrFloat() ||
      llvm::any_of(shape, [](int64_t extent) { return extent <= 0; }))
    return {};
  SmallVector<bool> scales(shape.size(), false);
  shape.push_back(row.getDimSize(0));
  scales.push_back(row.isScalable());
  return mlir::VectorType::get(shape, row.getElementType(), scales);
}

static void addScalars(llvm::SetVector<mlir::Type> &scalars, mlir::Type type) {
  if (auto array = dyn_cast<LLVMArrayType>(type))
    return addScalars(scalars, array.getElementType());
  if (auto fields = dyn_cast<LLVMStructType>(type))
    for (mlir::Type member : fields.getBody())
      addScalars(scalars, member);
  else
    scalars.insert(isa<LLVMPointerType>(type)
                       ? mlir::IntegerType::get(type.getContext(), 64)
                       : mlir::getElementTypeOrSelf(type));
}

mlir::Type guessElements(mlir::Value pointer) {
  llvm::SetVector<mlir::Type> scalars;
  if (auto stack = pointer.getDefiningOp<AllocaOp>())
    addScalars(scalars, stack.getElemType());
  mlir::Type stepped;
  llvm::SetVector<mlir::Value> values;
  values.insert(pointer);
  for (size_t i = 0; i < values.size(); ++i)
    for (mlir::OpOperand &use : values[i].getUses())
      llvm::TypeSwitch<mlir::Operation *>(use.getOwner())
          .Case<LoadOp, MaskedLoadOp, masked_gather, AtomicRMWOp>(
              [&](auto op) { addScalars(scalars, op.getType()); })
          .Case<StoreOp, MaskedStoreOp, masked_scatter>([&](auto op) {
            if (use.getOperandNumber() == 1)
              addScalars(scalars, op.getValue().getType());
          })
          .Case([&](GEPOp op) {
            stepped = op.getElemType();
            values.insert(op);
          })
          .Case([&](ExtractValueOp op) {
            if (isLlvmObject(op.getType()))
              values.insert(op);
          })
          .Case<InsertValueOp, SelectOp>([&](auto op) { values.insert(op); })
          .Case([&](mlir::UnrealizedConversionCastOp op) {
            for (mlir::Type type : op.getResultTypes())
              if (isMemRef(type))
                scalars.insert(scalarTypeOf(type));
          })
          .Case([&](CallOp op) {
            if (auto callee = dyn_cast_if_present<LLVMFuncOp>(
                    cast<mlir::CallOpInterface>(*op).resolveCallable());
                callee && !callee.isExternal() && !callee.isVarArg())
              values.insert(callee.getArgument(use.getOperandNumber()));
          })
          .Case([&](mlir::BranchOpInterface op) {
            if (auto argument =
                    op.getSuccessorBlockArgument(use.getOperandNumber()))
              values.insert(*argument);
          });
  if (scalars.empty() && stepped)
    addScalars(scalars, stepped);
  auto hasOneSize = [&](mlir::Type type) {
    return type.isIntOrIndexOrFloat() && ArrayType::of(type) &&
           ArrayType::of(type)->element.width ==
               ArrayType::of(scalars[0]).value_or(ArrayType()).element.width;
  };
  return !scalars.empty() && llvm::all_of(scalars, hasOneSize)
             ? scalars[0]
             : mlir::IntegerType::get(pointer.getContext(), 8);
}

} // namespace isomer::lowered
