// Checks one function against its counterpart.

#ifndef ISOMER_DRIVER_FUNCTIONCHECK_H
#define ISOMER_DRIVER_FUNCTIONCHECK_H

#include "driver/Functions.h"
#include "driver/Source.h"
#include "oracles/Ladder.h"
#include "oracles/native/Platform.h"
#include "semantics/Sides.h"

namespace isomer {

class FunctionCheck {
public:
  /// `isTransformed` says that passes made AFTER, which may change a calling
  /// convention.
  FunctionCheck(const Source &source, Function before, const Options &options,
                bool isTransformed);

  /// A result without a verdict yet.
  Result blankResult() const;
  Result run(mlir::ModuleOp after, Deadline deadline);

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
  std::optional<Result> compareSignatures(mlir::FunctionOpInterface after);
  std::shared_ptr<Sides> declare(mlir::FunctionOpInterface after,
                                 const Setting &setting) const;
  std::shared_ptr<Sides> translate(mlir::FunctionOpInterface after,
                                   const ResultPlaces &places,
                                   const Setting &setting);
  /// It is different only if it is so wherever its results may be.
  void
  decideWherever(Result &result, mlir::FunctionOpInterface after,
                 llvm::function_ref<Decision(const ResultPlaces &)> decide);
  void compare(Result &result, mlir::FunctionOpInterface after,
               Deadline deadline);
  /// `result` comes with the verdict on the IR.
  void execute(Result &result, mlir::FunctionOpInterface after,
               Deadline deadline);
  void judgeByCallers(Result &result, mlir::ModuleOp after, Deadline deadline);
  void addHint(Result &result, mlir::ModuleOp after, Deadline deadline);

  const Source &source;
  Options options;
  bool isTransformed;
  bool needsAddresses = false;
  std::optional<Counterexample> counterexample;
  /// What the counterexample is about.
  std::shared_ptr<Sides> refuted;
  ResultPlaces refutedPlaces;
};

/// Checks each function in a worker of its own. `investigate` may add to a
/// `different`; if it dies, the result stands as it was.
void checkFunctions(
    const Source &source, ArrayRef<Function> functions, mlir::ModuleOp after,
    const Options &options, Report report,
    llvm::function_ref<void(FunctionCheck &, Result &)> investigate = {});

} // namespace isomer

#endif // ISOMER_DRIVER_FUNCTIONCHECK_H
