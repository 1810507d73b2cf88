// Reads the generic form that other releases of MLIR print. It is parsed with
// no dialect loaded, and each op that has changed is rewritten by a table.

#ifndef ISOMER_DRIVER_INPUT_RELEASES_H
#define ISOMER_DRIVER_INPUT_RELEASES_H

#include "mlir/IR/MLIRContext.h"
#include "llvm/Support/Error.h"

namespace isomer {

/// The text as isomer's own release writes it, with locations in `file`. It is
/// empty if nothing has to change, or if `text` is not in generic form. The
/// error names an op that `own` lacks and the table does not cover.
llvm::Expected<std::string> upgrade(llvm::StringRef text, llvm::StringRef file,
                                    mlir::MLIRContext &own);

} // namespace isomer

#endif // ISOMER_DRIVER_INPUT_RELEASES_H
