// Calls that leave the program, and ops that may do as much.

#ifndef ISOMER_SEMANTICS_COMMON_CALLS_H
#define ISOMER_SEMANTICS_COMMON_CALLS_H

#include "semantics/translate/Translator.h"

namespace isomer {

/// Records `op` as an event with these operands. It sees and may overwrite the
/// memory that it can reach, and its results are inputs.
Arrays callOut(Translator &b, StringRef name, mlir::Operation *op,
               ArrayRef<Array> operands);

/// The results of a function with a body.
Arrays inlineCall(Translator &b, mlir::FunctionOpInterface callee,
                  Arrays arguments);

/// Notes the alignment that the outside may count on in a memref.
void guaranteeAlignment(Translator &b, const View &view,
                        const llvm::Twine &what);

/// Other threads count on an atomic in the memory that they may share.
void guaranteeAtomic(Translator &b, const View &view, Scalar address,
                     bool reads, bool hasMemorySpace = false);

} // namespace isomer

#endif // ISOMER_SEMANTICS_COMMON_CALLS_H
