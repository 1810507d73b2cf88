// Loads and stores, and the loop nests that fill a buffer.

#ifndef ISOMER_FUZZ_GENERATORS_MEMORY_ACCESSES_H
#define ISOMER_FUZZ_GENERATORS_MEMORY_ACCESSES_H

#include "fuzz/generators/memory/Buffers.h"

namespace isomer {

mlir::Value loadAt(Draft &d, Buffer buffer, const Subscripts &at, Style style);
void storeAt(Draft &d, mlir::Value value, Buffer buffer, const Subscripts &at,
             Style style);

// These often go where the last access to `buffer` went.
mlir::Value loadFrom(Draft &d, Buffer buffer, Style style = Style::Plain);
/// It stores something that depends on `inputs`, which are scalars.
void storeTo(Draft &d, Buffer buffer, mlir::ValueRange inputs,
             Style style = Style::Plain);
/// A load, a store, or both.
void loadOrStore(Draft &d, Buffer buffer, Style style = Style::Plain);

/// Writes all of `target`, whose shape is static. `source` has the same type,
/// or is null.
void fillBuffer(Draft &d, Buffer target, Buffer source, Style style);
/// Runs `use` while the newest buffer is an allocation, which is then read.
void withTemporary(Draft &d, Style style, const Production &use);

} // namespace isomer

#endif // ISOMER_FUZZ_GENERATORS_MEMORY_ACCESSES_H
