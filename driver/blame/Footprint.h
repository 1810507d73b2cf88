// What tells apart the faults that no pattern and no op is blamed for. It holds
// nothing of a function's name.

#ifndef ISOMER_DRIVER_BLAME_FOOTPRINT_H
#define ISOMER_DRIVER_BLAME_FOOTPRINT_H

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace isomer {

/// The kinds of the ops of `before` that have regions or effects, or else of
/// all, each with a sign for how their number changes. `after` may be null.
std::string footprintOf(mlir::FunctionOpInterface before,
                        mlir::FunctionOpInterface after);

/// That, and a digest of both bodies. It is for a pair that no pass has made.
std::string exactFootprintOf(mlir::FunctionOpInterface before,
                             mlir::FunctionOpInterface after);

} // namespace isomer

#endif // ISOMER_DRIVER_BLAME_FOOTPRINT_H
