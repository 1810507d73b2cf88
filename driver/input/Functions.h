// The functions of a module.

#ifndef ISOMER_DRIVER_INPUT_FUNCTIONS_H
#define ISOMER_DRIVER_INPUT_FUNCTIONS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

namespace isomer {

struct Function {
  mlir::FunctionOpInterface op;
  /// Tells it from the others, and finds it in a transformed module: its name
  /// after those of the modules around it.
  std::string key;
};

/// Those with a body, and only those called `name` unless that is empty.
std::vector<Function> functionsOf(mlir::ModuleOp module,
                                  llvm::StringRef name = "");
/// Those of the declarations too.
llvm::StringSet<> keysIn(mlir::ModuleOp module);
/// Null if there is none. It may be a declaration.
mlir::FunctionOpInterface findFunction(mlir::ModuleOp module,
                                       llvm::StringRef key);

/// The outermost module around it.
mlir::ModuleOp rootOf(mlir::FunctionOpInterface function);

/// Whether it, or a module around it, is private.
bool isHidden(mlir::FunctionOpInterface function);
bool isReturn(mlir::Operation &op);
/// Whether anything in the module refers to it.
bool hasCallers(mlir::FunctionOpInterface function);

/// The functions that are not private and lead to this one. Nothing if it may
/// be used in other ways than by their calls.
std::optional<std::vector<Function>>
entriesTo(mlir::FunctionOpInterface function);

/// The function, then the symbols that it needs, and the module's public state.
llvm::SetVector<mlir::Operation *>
closureOf(mlir::FunctionOpInterface function);

/// Whether that holds a constant whose data a printer has left out.
bool hasElidedConstant(mlir::FunctionOpInterface function);

/// Whether the two are the same, with their closures.
bool isUnchanged(mlir::FunctionOpInterface before,
                 mlir::FunctionOpInterface after);

/// Erases the other functions, but for those that `function` needs.
void isolate(mlir::ModuleOp module, mlir::FunctionOpInterface function);

/// A copy with the function of that key isolated, if it has one.
mlir::OwningOpRef<mlir::ModuleOp> cloneAlone(mlir::ModuleOp module,
                                             llvm::StringRef key);
/// Text to store, with its resources.
std::string printWhole(mlir::ModuleOp module);
std::string printAlone(mlir::ModuleOp module, llvm::StringRef key);

/// Makes a function return `values` too.
void appendResults(mlir::FunctionOpInterface function,
                   llvm::ArrayRef<mlir::Value> values);
/// The values that the function's own ops compute and that could be compared.
llvm::SmallVector<mlir::Value> valuesOf(mlir::FunctionOpInterface function);
/// Readies BEFORE for the passes. Each function that returns nothing comes to
/// return its unused values, which would otherwise have no bearing on the
/// verdict, and each elided constant gets a name of its own. Returns whether
/// anything has changed.
bool prepareForPasses(mlir::ModuleOp module);

} // namespace isomer

#endif // ISOMER_DRIVER_INPUT_FUNCTIONS_H
