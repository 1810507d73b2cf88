// A function of the llvm dialect is checked through a `func.func` that takes
// memrefs, and passes them on as the function's calling convention wants.

#ifndef ISOMER_DRIVER_CHECK_ADAPTER_H
#define ISOMER_DRIVER_CHECK_ADAPTER_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace isomer {

class Adapter {
public:
  /// `original` is the type that `function` was lowered from. Without one, each
  /// pointer points into a memref of its own.
  Adapter(mlir::FunctionOpInterface function, mlir::FunctionType original);

  /// The adapter, or `function` if it needs none or fits no convention.
  mlir::FunctionOpInterface operator*() const {
    return adapter ? mlir::FunctionOpInterface(adapter.get()) : function;
  }

private:
  mlir::FunctionOpInterface function;
  /// It stands beside the function until it is destroyed.
  mlir::OwningOpRef<mlir::func::FuncOp> adapter;
};

} // namespace isomer

#endif // ISOMER_DRIVER_CHECK_ADAPTER_H
