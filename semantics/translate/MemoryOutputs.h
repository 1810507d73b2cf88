// What a caller can see of memory once a function has ended.

#ifndef ISOMER_SEMANTICS_TRANSLATE_MEMORYOUTPUTS_H
#define ISOMER_SEMANTICS_TRANSLATE_MEMORYOUTPUTS_H

#include "semantics/translate/Translator.h"

namespace isomer {

/// A caller can tell a view of its own memory from a copy, one result from two,
/// and memory that it may write from a constant. `views` ends with this result.
void observePlace(Translator &b, size_t result, ArrayRef<View> views);

/// Adds an output for each shared memory that has been written or freed.
void observeMemory(Translator &b);

/// Gives both sides the same memory outputs, or fails. Memory that one side
/// does not write to stays as it was.
void pairMemoryOutputs(Builder &b, const Inputs &inputs,
                       std::array<Program *, 2> sides,
                       std::array<mlir::FunctionOpInterface, 2> functions);

/// Other threads may use shared memory, so it is unmodelled behaviour for AFTER
/// to write plainly where BEFORE is atomic.
void compareAtomics(const Translator &before, Translator &after);

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATE_MEMORYOUTPUTS_H
