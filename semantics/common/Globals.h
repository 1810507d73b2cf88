// The module's state. A private global is judged with all its uses.

#ifndef ISOMER_SEMANTICS_COMMON_GLOBALS_H
#define ISOMER_SEMANTICS_COMMON_GLOBALS_H

#include "semantics/translate/Translator.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace isomer {

View globalOf(Translator &b, mlir::memref::GlobalOp global);

/// Null if there is no such global near `user`.
mlir::memref::GlobalOp findGlobal(mlir::Operation *user, StringRef name);

/// Whether a caller could pass it as an argument, to be written.
bool mayBeArgument(mlir::memref::GlobalOp global);

/// Whether anything may see what is written to it.
bool isEverRead(mlir::memref::GlobalOp global);

/// The names of those that a callee of `function` may read and write: itself,
/// or through another function of the module.
std::vector<std::string> exposedGlobals(mlir::FunctionOpInterface function);

/// The ops beside `function` that give the outside some state to see, whether
/// or not the function names them.
SmallVector<mlir::Operation *> publicState(mlir::FunctionOpInterface function);

/// Adds a trace for each initial value that may have changed. Any other change
/// of state is unmodelled behaviour, or unsupported.
void compareState(Translator &before, Translator &after,
                  mlir::FunctionOpInterface first,
                  mlir::FunctionOpInterface second);

} // namespace isomer

#endif // ISOMER_SEMANTICS_COMMON_GLOBALS_H
