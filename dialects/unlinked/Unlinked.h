// Stand-ins for dialects whose rules go by name. They let MLIR read any op,
// type or attribute of those in generic form, without
// --allow-unregistered-dialect.

#ifndef ISOMER_DIALECTS_UNLINKED_UNLINKED_H
#define ISOMER_DIALECTS_UNLINKED_UNLINKED_H

#include "mlir/IR/DialectImplementation.h"

namespace isomer {

/// Those that `registry` does not have yet.
void registerUnlinkedDialects(mlir::DialectRegistry &registry);

/// The attribute that a dialect is asked to parse, kept as text.
mlir::Attribute parseAsText(const mlir::Dialect &dialect,
                            mlir::DialectAsmParser &parser, mlir::Type type);

} // namespace isomer

#endif // ISOMER_DIALECTS_UNLINKED_UNLINKED_H
