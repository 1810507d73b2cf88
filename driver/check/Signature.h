// How the arguments and results of AFTER stand for those of BEFORE.

#ifndef ISOMER_DRIVER_CHECK_SIGNATURE_H
#define ISOMER_DRIVER_CHECK_SIGNATURE_H

#include "semantics/translate/FunctionPair.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace isomer {

/// Whether AFTER takes or gives some of BEFORE's values in pieces.
bool splitsSignature(mlir::FunctionOpInterface before,
                     mlir::FunctionOpInterface after);

/// Each way in which AFTER may give BEFORE's results. Bufferization drops a
/// result that is one of the arguments, or makes it a new argument, and leaves
/// no note of which. Empty if the signatures do not match.
std::vector<ResultPlaces> placesOfResults(mlir::FunctionOpInterface before,
                                          mlir::FunctionOpInterface after);

/// The inputs for the arguments of two functions whose signatures match.
std::vector<Inputs::Argument>
argumentsOf(mlir::FunctionOpInterface before, mlir::FunctionOpInterface after,
            llvm::function_ref<std::string(mlir::BlockArgument)> nameOf);

/// Those for the globals that the function names and may also be passed.
std::vector<Inputs::Argument>
globalArgumentsOf(mlir::FunctionOpInterface function);

/// One, or for a tuple one for each of its leaves.
std::vector<Inputs::Argument> argumentsFor(const std::string &name,
                                           mlir::Type type);

} // namespace isomer

#endif // ISOMER_DRIVER_CHECK_SIGNATURE_H
