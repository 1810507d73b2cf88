// Checks one function against its counterpart.

#ifndef ISOMER_DRIVER_CHECK_FUNCTIONCHECK_H
#define ISOMER_DRIVER_CHECK_FUNCTIONCHECK_H

#include "driver/input/Functions.h"
#include "driver/input/Source.h"
#include "oracles/native/Platform.h"
#include "oracles/strategy/Strategy.h"
#include "semantics/translate/FunctionPair.h"

namespace isomer {

enum class Purity : uint8_t {
  Nondeterministic,
  Deterministic,
  /// Its results follow from its arguments, and it does nothing else.
  Pure,
};

class FunctionCheck {
public:
  /// `isTransformed` says that passes made AFTER, which may change a calling
  /// convention.
  FunctionCheck(const Source &source, Function before, const Options &options,
                bool isTransformed);

  /// A result without a verdict yet.
  Result blankResult() const;
  Result run(mlir::ModuleOp after, Deadline deadline);
  /// Adds to the reason what the last run has assumed of the inputs.
  void addAssumptions(Result &result) const;
  /// The type that BEFORE had, if it has been lowered to the llvm dialect.
  mlir::FunctionType originalType;
  /// Nothing, unless it is proved with those `callees` as unknown functions.
  std::optional<Purity> proveWith(std::function<bool(StringRef)> callees,
                                  mlir::FunctionOpInterface after,
                                  Deadline deadline);

  /// After a `different`: what its counterexample shows of two other functions,
  /// or nothing if they cannot be run.
  std::optional<Trial> replay(mlir::FunctionOpInterface before,
                              mlir::FunctionOpInterface after);

  /// Null unless the verdict comes from running machine code.
  const Platform *platformOf(const Result &result) const {
    return options.platform && result.oracle == options.platform->name()
               ? options.platform
               : nullptr;
  }

  const Function before;

private:
  StrategyOptions strategyOptions(Deadline deadline) const;
  void inspectUnchanged(mlir::FunctionOpInterface after, Deadline deadline);
  std::optional<Result> compareSignatures(mlir::FunctionOpInterface after);
  std::shared_ptr<FunctionPair> declare(mlir::FunctionOpInterface after,
                                        const TranslationConfig &config);
  std::shared_ptr<FunctionPair> translate(mlir::FunctionOpInterface after,
                                          const ResultPlaces &places,
                                          const TranslationConfig &config);
  /// It is different only if it is so wherever its results may be.
  void
  decideWherever(Result &result, mlir::FunctionOpInterface after,
                 llvm::function_ref<Decision(const ResultPlaces &)> decide);
  Decision runFirstInput(mlir::FunctionOpInterface after,
                         const ResultPlaces &places);
  void compare(Result &result, mlir::FunctionOpInterface after,
               Deadline deadline);
  /// `result` comes with the verdict on the IR.
  void execute(Result &result, mlir::FunctionOpInterface after,
               Deadline deadline);
  void judgeByCallers(Result &result, mlir::ModuleOp after, Deadline deadline);
  // In Hints.cpp.
  void suggestOption(Result &result, mlir::ModuleOp after);
  void addHint(Result &result, mlir::ModuleOp after, Deadline deadline);

  const Source &source;
  Options options;
  bool isTransformed;
  /// BEFORE as it is translated: with an Adapter, if it needs one.
  mlir::FunctionOpInterface first = before.op;
  bool needsAddresses = false, guessesPositions = true;
  /// BEFORE could be run, and AFTER could not.
  bool isAfterAtFault = false;
  /// Those of the options' assumptions that are about this function.
  std::set<std::string> assumed;
  std::function<bool(StringRef)> isSummarized;
  Purity purity = Purity::Pure;
  std::optional<Counterexample> counterexample;
  /// What the counterexample is about.
  std::shared_ptr<FunctionPair> refuted;
  ResultPlaces refutedPlaces;
};

} // namespace isomer

#endif // ISOMER_DRIVER_CHECK_FUNCTIONCHECK_H
