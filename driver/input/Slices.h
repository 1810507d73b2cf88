// The part of a large module that a function's verdict depends on, so that its
// check costs no more than in a small one.

#ifndef ISOMER_DRIVER_INPUT_SLICES_H
#define ISOMER_DRIVER_INPUT_SLICES_H

#include "driver/input/Functions.h"

#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/StringMap.h"

namespace isomer {

class Slices {
public:
  Slices(mlir::ModuleOp before, mlir::ModuleOp after);

  struct Pair {
    mlir::OwningOpRef<mlir::ModuleOp> before, after;
  };
  /// Copies with all that either side links to the function, and with what is
  /// no function. Nothing if that would save little.
  std::optional<Pair> of(mlir::FunctionOpInterface function) const;

private:
  struct Side {
    mlir::ModuleOp module;
    /// Each op with its place in the module.
    using Placed = std::pair<size_t, mlir::Operation *>;
    llvm::StringMap<Placed> symbols;
    std::vector<Placed> everywhere;
  };
  void read(Side &side);
  static mlir::OwningOpRef<mlir::ModuleOp>
  copy(const Side &side, llvm::ArrayRef<llvm::StringRef> names);

  Side first, second;
  /// Symbols of which one names the other, but for mere declarations.
  llvm::EquivalenceClasses<llvm::StringRef> linked;
  llvm::StringMap<llvm::SmallVector<llvm::StringRef>> declarationsUsed;
  /// There is no symbol table inside, and only functions name other symbols.
  bool isFlat = true;
};

} // namespace isomer

#endif // ISOMER_DRIVER_INPUT_SLICES_H
