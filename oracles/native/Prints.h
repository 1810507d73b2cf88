// Holds what machine code has printed to the events of BEFORE.

#ifndef ISOMER_ORACLES_NATIVE_PRINTS_H
#define ISOMER_ORACLES_NATIVE_PRINTS_H

#include "kernels/guest/Arena.h"
#include "oracles/interpreter/Interpreter.h"

#include "mlir/IR/MLIRContext.h"

namespace isomer {

bool isPrint(const Event &event);

/// Binds the stand-ins for the numbers in `after`. If other things were printed
/// than it has, that is returned instead, to complete "it …".
std::optional<std::string> bindPrinted(Interpreter &interpreter,
                                       const Program &after,
                                       ArrayRef<guest::Printed> printed,
                                       mlir::MLIRContext *context);

} // namespace isomer

#endif // ISOMER_ORACLES_NATIVE_PRINTS_H
