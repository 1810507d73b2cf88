// A memref as MLIR lowers it: the pointer to free, the pointer to use, an
// offset, the sizes and the strides.

#include "semantics/dialects/llvm/Llvm.h"

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"

using namespace mlir::LLVM;

namespace isomer::lowered {

static constexpr Type i64 = Type::integer(64);

/// Whether a pointer has the same number in it as the memref has, there.
static bool hasPlainElements(mlir::MemRefType type) {
  mlir::Type element = type.getElementType();
  auto vector = dyn_cast<mlir::VectorType>(element);
  std::optional<ArrayType> known = ArrayType::of(type);
  if (!known || type.getMemorySpace() || known->isScalable)
    return false;
  return vector ? vector.getRank() > 0 &&
                      llvm::isPowerOf2_64(vector.getShape().back()) &&
                      known->element.width == 8 * known->element.storageBytes()
                : element.isIntOrIndexOrFloat() && known->element.width <= 64;
}

/// How many numbers each element has.
static int64_t lanesOf(mlir::MemRefType type) {
  auto vector = dyn_cast<mlir::VectorType>(type.getElementType());
  return vector ? vector.getNumElements() : 1;
}

static Pointer firstOf(Translator &b, const View &view, mlir::MemRefType type) {
  Pointer pointer = pointerTo(b, view);
  if (auto vector = dyn_cast<mlir::VectorType>(type.getElementType()))
    pointer.alignment =
        std::max<uint64_t>(pointer.alignment, vector.getShape().back() *
                                                  view.element.storageBytes());
  return pointer;
}

static Array descriptorOf(Translator &b, const View &view,
                          mlir::MemRefType type) {
  auto integerOf = [&](Scalar size) {
    return Array(convert(apply(Op::Wrap, size), i64));
  };
  Scalar lanes = b.size(lanesOf(type));
  Pointer base = firstOf(b, view, type);
  base.offset = b.size(0);
  Arrays members, sizes, strides;
  for (Pointer::Role role : {Pointer::Allocated, Pointer::Aligned}) {
    base.role = role;
    members.push_back(handleOf(b, base));
  }
  members.push_back(integerOf(floorDiv(view.layout.offset, lanes)));
  for (int64_t dim = 0; dim < type.getRank(); ++dim) {
    sizes.push_back(integerOf(view.sizes[dim]));
    strides.push_back(integerOf(floorDiv(view.layout.strides[dim], lanes)));
  }
  if (type.getRank() > 0)
    members.append({b.tupleOf(sizes), b.tupleOf(strides)});
  return b.tupleOf(members);
}

/// The view at that offset from a pointer.
static Array viewAt(Translator &b, Array handle, Index sizes, Strided layout) {
  Arrays views = withPointer(b, handle, [&](const Pointer &pointer) -> Arrays {
    if (!pointer.block || pointer.role == Pointer::Allocated ||
        !pointer.promises.empty() ||
        pointer.cellBits != 8 * pointer.block->element.storageBytes() ||
        !mod(pointer.offset * 8, b.size(pointer.cellBits)).value->isZero()) {
      b.unsupported("a memref at such a pointer has no semantics yet");
      return {};
    }
    Strided own = layout;
    own.offset =
        own.offset + floorDiv(b.definite(pointer.offset, "a pointer") * 8,
                              b.size(pointer.cellBits));
    View block = *pointer.block;
    View view = block.reinterpreted(sizes, own);
    return {b.handleOf(
        view.isPlainly(block) ? block : b.reinterpret(block, sizes, own))};
  });
  return b.failure ? Array() : views[0];
}

static Scalars sizesIn(Translator &b, ArrayRef<Array> integers) {
  return llvm::map_to_vector<4>(integers, [&](Array integer) {
    return unwrapped(
        b.liftedSize(b.definite(b.sizeOf(integer()), "a descriptor")));
  });
}

View viewOfDescriptor(Translator &b, Array descriptor) {
  Arrays members = b.membersOf(descriptor);
  if (b.failure)
    return {};
  Scalars sizes;
  Strided layout{sizesIn(b, members[2])[0], {}};
  if (members.size() > 3) {
    sizes = sizesIn(b, b.membersOf(members[3]));
    layout.strides = sizesIn(b, b.membersOf(members[4]));
  }
  for (Scalar size : sizes)
    b.require(size >= 0, "an extent is negative");
  Array handle = viewAt(b, members[1], sizes, layout);
  return b.failure ? View() : b.viewOf(handle);
}

/// The caller may free what the descriptor's first pointer names.
static void requireFreeable(Translator &b, Array allocated, const View &view) {
  withPointer(b, allocated, [&](const Pointer &pointer) {
    Scalar isOnHeap = b.boolean(false);
    for (const Target &target : view.targets)
      if (b.buffer(target.buffer).kind == Buffer::Heap)
        isOnHeap = isOnHeap | target.applies;
    Scalar isRight = b.boolean(false);
    if (!pointer.promises.empty())
      b.unsupported("a memref at such a pointer has no semantics yet");
    if (pointer.block && pointer.role != Pointer::Aligned)
      isRight = shareBuffer(b, *pointer.block, view) & (pointer.offset == 0);
    b.require(!isOnHeap || isRight, "a descriptor lacks the pointer to free");
    return Arrays();
  });
}

static View memRefOf(Translator &b, Array value, mlir::Type from,
                     mlir::MemRefType type) {
  View view;
  if (isa<LLVMPointerType>(from)) {
    if (!type.hasStaticShape() || !type.getLayout().isIdentity())
      b.unsupported("a bare pointer stands only for a plain memref");
    Scalars sizes = b.failure ? Scalars() : b.extentsOf(type);
    Array handle = viewAt(b, value, sizes, Strided::rowMajor(b, sizes));
    view = b.failure ? view : b.viewOf(handle);
  } else if (isa<mlir::VectorType>(type.getElementType())) {
    b.unsupported("a descriptor of vectors has no semantics here yet");
  } else if (view = viewOfDescriptor(b, value); !b.failure) {
    requireFreeable(b, b.membersOf(value)[0], view);
  }
  if (!b.failure && view.element != b.typeOf(type))
    b.unsupported("its memory has been used with another type");
  return b.failure ? view : b.conform(view, type);
}

std::optional<Array> castMemRef(Translator &b, Array value, mlir::Type from,
                                mlir::Type to) {
  auto memref = dyn_cast<mlir::MemRefType>(isMemRef(from) ? from : to);
  mlir::Type other = isMemRef(from) ? to : from;
  if (!memref || !isLlvmObject(other) || !hasPlainElements(memref))
    return std::nullopt;
  bool isBare = other == LLVMPointerType::get(from.getContext());
  if (!isBare &&
      other != mlir::LLVMTypeConverter(from.getContext()).convertType(memref))
    return std::nullopt;
  if (!isMemRef(from)) {
    View view = memRefOf(b, value, from, memref);
    return b.failure ? Array() : b.handleOf(view);
  }
  View view = b.viewOf(value);
  return isBare ? handleOf(b, firstOf(b, view, memref))
                : descriptorOf(b, view, memref);
}

} // namespace isomer::lowered
