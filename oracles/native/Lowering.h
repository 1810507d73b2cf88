// What the platforms share of the way down to the llvm dialect.

#ifndef ISOMER_ORACLES_NATIVE_LOWERING_H
#define ISOMER_ORACLES_NATIVE_LOWERING_H

#include "oracles/native/Platform.h"
#include "support/Worker.h"

namespace isomer {

/// The first ones, which leave loops on buffers.
std::vector<llvm::StringRef> passesToLoops(mlir::ModuleOp module);
/// The last ones, once vectors are lowered.
llvm::ArrayRef<llvm::StringRef> passesToLLVM();

/// Makes the one pass among them that MLIR lacks known by name.
void registerLoweringPass();

/// Runs in a worker, since passes and code generators crash and hang.
class Lowering {
public:
  using Task = llvm::function_ref<llvm::Expected<std::string>(Lowering &)>;
  /// The bytes that `task` makes of `module`, which stays as it was.
  static llvm::Expected<std::string> run(mlir::ModuleOp module,
                                         Deadline deadline, Task task);

  llvm::Error apply(llvm::ArrayRef<llvm::StringRef> passes);
  /// The error names an op that LLVM cannot take. What follows is blamed on the
  /// code generator.
  llvm::Error finish();

  /// The first error that MLIR has reported.
  std::string diagnostic;

private:
  Lowering(mlir::ModuleOp module, const Channel &channel)
      : module(module), channel(channel) {}

  mlir::ModuleOp module;
  const Channel &channel;
};

} // namespace isomer

#endif // ISOMER_ORACLES_NATIVE_LOWERING_H
