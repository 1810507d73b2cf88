// Memrefs that may be read and written at the insertion point.

#ifndef ISOMER_FUZZ_GENERATORS_MEMORY_BUFFERS_H
#define ISOMER_FUZZ_GENERATORS_MEMORY_BUFFERS_H

#include "fuzz/generators/memory/Subscripts.h"

namespace isomer {

using Buffer = mlir::TypedValue<mlir::MemRefType>;

/// The argument or the allocation that a memref is a view of.
mlir::Value rootOf(mlir::Value memref);

/// One that is alive, and on which no other thread races. It may be null.
Buffer pickBuffer(Draft &d, llvm::function_ref<bool(Buffer)> fits);
/// An argument, or in a parallel loop an allocation.
Buffer newBuffer(Draft &d, mlir::MemRefType type);
/// Of at least `shape`. Its last stride is 1.
Buffer newBuffer(Draft &d, mlir::Type element, llvm::ArrayRef<int64_t> shape);
/// Of a shape that suits the enclosing loops.
Buffer bufferForLoops(Draft &d, mlir::Type element);
Buffer anyBuffer(Draft &d);
/// Its last dimensions are at least `trailing`, and its last stride is 1.
Buffer bufferHolding(Draft &d, mlir::Type element,
                     llvm::ArrayRef<int64_t> trailing);

/// On the heap or on the stack, and initialised. `type` is static.
Buffer allocate(Draft &d, mlir::MemRefType type, Style style);
/// Any view of `source`, or `source` itself.
Buffer anyView(Draft &d, Buffer source);

} // namespace isomer

#endif // ISOMER_FUZZ_GENERATORS_MEMORY_BUFFERS_H
