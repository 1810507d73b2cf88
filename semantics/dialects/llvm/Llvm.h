// What the rules of the llvm dialect have in common.

#ifndef ISOMER_SEMANTICS_DIALECTS_LLVM_LLVM_H
#define ISOMER_SEMANTICS_DIALECTS_LLVM_LLVM_H

#include "semantics/Rules.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace isomer::lowered {

/// It marks the function through which a check calls an `llvm.func`.
inline constexpr llvm::StringLiteral adapterKey = "isomer.adapter";

// In DataLayout.cpp. All is aligned to its size, and a pointer has 64 bits, as
// on x86-64 and AArch64.

struct Layout {
  /// Nothing for a type without a fixed size, or one that has no semantics.
  static std::optional<Layout> of(mlir::Type type);
  /// With its padding.
  int64_t size = 0, alignment = 1;
};
/// Those of a struct or an array, each with its offset.
SmallVector<std::pair<mlir::Type, int64_t>> membersOf(mlir::Type aggregate);
bool holdsPointer(mlir::Type type);
/// The vector of higher rank that an array of vectors is, or null.
mlir::Type asVector(mlir::Type type);
/// The type of the numbers that are loaded or stored through a pointer, as far
/// as its uses show. It is i8 if they differ in size.
mlir::Type guessElements(mlir::Value pointer);

// In Pointers.cpp.

Array handleOf(Translator &b, Pointer pointer);
/// To the first element of a view.
Pointer pointerTo(Translator &b, const View &view);
/// What `use` gives for each pointer that a handle may be, under its condition.
/// The offset is poison where the handle is.
Arrays withPointer(Translator &b, Array handle,
                   function_ref<Arrays(const Pointer &)> use);
/// The value of a type that has `element` everywhere.
Array filled(Translator &b, mlir::Type type,
             function_ref<Scalar(Type)> element);
/// A new block for `count` values of a type.
Pointer allocate(Translator &b, mlir::Type type, Scalar count,
                 Buffer::Kind kind);

Array comparePointers(Translator &b, mlir::LLVM::ICmpOp op);

/// How the result of a `malloc` is rounded up to a multiple of `bytes`. It is
/// the one use of an address that has a meaning.
struct Realignment {
  static std::optional<Realignment> of(mlir::LLVM::CallOp call);
  static std::optional<Realignment> of(mlir::LLVM::PtrToIntOp address);
  mlir::LLVM::IntToPtrOp result;
  int64_t bytes;
};

// In Accesses.cpp. `bits` counts from the pointer.

Scalar loadScalar(Translator &b, const Pointer &pointer, Scalar bits, Type type,
                  unsigned width);
void storeScalar(Translator &b, const Pointer &pointer, Scalar bits,
                 Scalar value, unsigned width);
Array load(Translator &b, const Pointer &pointer, mlir::Type type);
void store(Translator &b, const Pointer &pointer, mlir::Type type, Array value);
/// The two may overlap.
void copy(Translator &b, const Pointer &to, const Pointer &from, Scalar bytes);
/// It is undefined if the pointer is poison.
void requireDefined(Translator &b, const Pointer &pointer);
/// Notes it if the pointer is not known to be a multiple of `bytes`.
void assumeAligned(Translator &b, const Pointer &pointer, uint64_t bytes);
/// Without the wrapping at its top.
Scalar unwrapped(Scalar size);

// In Promises.cpp.

/// Runs `call` under the attributes of the callee's pointer arguments.
void withPromises(Translator &b, mlir::LLVM::CallOp op,
                  mlir::LLVM::LLVMFuncOp callee, Arrays &arguments,
                  function_ref<void()> call);

// In Descriptors.cpp.

/// The memref that a descriptor stands for.
View viewOfDescriptor(Translator &b, Array descriptor);

void addAggregateRules(Rules &rules);
void addCallRules(Rules &rules);
void addIntrinsicRules(Rules &rules);
void addMemoryRules(Rules &rules);
void addPointerRules(Rules &rules);

/// An `unrealized_conversion_cast` between a memref and its descriptor or its
/// bare pointer. Nothing if it is no such cast.
std::optional<Array> castMemRef(Translator &b, Array value, mlir::Type from,
                                mlir::Type to);
/// Whether it has no attribute that promises something.
bool isPlain(mlir::LLVM::LLVMFuncOp function);

} // namespace isomer::lowered

#endif // ISOMER_SEMANTICS_DIALECTS_LLVM_LLVM_H
