// Proves a function from the proofs of its callees. Inlining them would take
// exponential time where calls fan out and meet again.

#ifndef ISOMER_DRIVER_CHECK_CALLEEPROOFS_H
#define ISOMER_DRIVER_CHECK_CALLEEPROOFS_H

#include "driver/check/FunctionCheck.h"

#include "mlir/IR/SymbolTable.h"

namespace isomer {

class CalleeProofs {
public:
  CalleeProofs(const Source &source, mlir::ModuleOp after,
               const Options &options);

  /// It does not try where inlining costs little.
  bool proves(const Function &function);

private:
  struct Facts {
    /// How many calls it makes, with those of its callees.
    uint64_t numCalls = 0;
    std::optional<bool> isChanged;
    bool isTried = false;
    /// Set if it is proved.
    std::optional<Purity> purity;
  };

  Facts &factsOf(mlir::func::FuncOp function);
  llvm::SmallVector<mlir::func::FuncOp>
  calleesOf(mlir::func::FuncOp function) const;
  mlir::func::FuncOp counterpartOf(mlir::func::FuncOp function) const;
  bool isChanged(mlir::func::FuncOp function);
  std::optional<Purity> prove(mlir::func::FuncOp function);

  const Source &source;
  mlir::SymbolTable before, after;
  Options options;
  std::map<mlir::Operation *, Facts> known;
};

} // namespace isomer

#endif // ISOMER_DRIVER_CHECK_CALLEEPROOFS_H
