// Runs AFTER as machine code, and judges it by the interpreter's BEFORE.

#ifndef ISOMER_ORACLES_NATIVE_EXECUTION_H
#define ISOMER_ORACLES_NATIVE_EXECUTION_H

#include "oracles/native/Platform.h"
#include "oracles/strategy/Strategy.h"
#include "semantics/translate/FunctionPair.h"

namespace isomer {

struct Execution {
  /// `different` or `tested`, or why it is neither.
  llvm::Expected<Decision> run() const;
  /// BEFORE, and for AFTER a stand-in for each of its outputs.
  std::shared_ptr<FunctionPair> instantiate(TranslationConfig config) const;

  const Platform &platform;
  mlir::func::FuncOp before, after;
  ResultPlaces places;
  /// Gives FunctionPair with their arguments declared, and every memref
  /// addressed.
  llvm::function_ref<std::shared_ptr<FunctionPair>(const TranslationConfig &)>
      declare;
  StrategyOptions options;
};

} // namespace isomer

#endif // ISOMER_ORACLES_NATIVE_EXECUTION_H
