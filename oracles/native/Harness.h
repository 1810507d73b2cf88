// Wraps a function in an entry point that takes one pointer, to a frame of
// memref descriptors: one for each input, and then one for each output.

#ifndef ISOMER_ORACLES_NATIVE_HARNESS_H
#define ISOMER_ORACLES_NATIVE_HARNESS_H

#include "semantics/translate/FunctionPair.h"

#include "mlir/IR/BuiltinOps.h"

namespace isomer {

inline constexpr llvm::StringLiteral entryName = "isomer_entry";

struct Harness {
  /// The entry point leaves it in a new, dense buffer.
  struct Output {
    Type element;
    unsigned rank;
  };

  /// `function` is AFTER, and `sides` has BEFORE. With `exposesStages`, the
  /// tensors that the function's ops compute follow its results.
  static llvm::Expected<Harness> create(mlir::func::FuncOp function,
                                        const FunctionPair &pair,
                                        const ResultPlaces &places,
                                        bool exposesStages);

  /// The entry point, and all that it refers to.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::vector<Output> outputs;
};

} // namespace isomer

#endif // ISOMER_ORACLES_NATIVE_HARNESS_H
