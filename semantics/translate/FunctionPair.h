// Translates the two functions of a check, across their boundaries.

#ifndef ISOMER_SEMANTICS_TRANSLATE_FUNCTIONPAIR_H
#define ISOMER_SEMANTICS_TRANSLATE_FUNCTIONPAIR_H

#include "semantics/translate/Inputs.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace isomer {

/// For each result of BEFORE, the memref argument in which AFTER leaves it, or
/// nothing if AFTER returns it.
using ResultPlaces = SmallVector<std::optional<unsigned>>;

/// Whether it is a `func.func`, or an `llvm.func` that is as plain.
bool hasSemantics(mlir::FunctionOpInterface function);

class Translator;

class FunctionPair : public Instance {
public:
  FunctionPair(TranslationConfig config, FloatPolicy policy,
               InputOptions options)
      : Instance(std::move(config), policy), inputs(*this, options) {}

  /// Sets the programs, or `failure`. The arguments must have been declared.
  void translate(mlir::FunctionOpInterface first,
                 mlir::FunctionOpInterface second, const ResultPlaces &places);
  /// One function on its own. Its traces are the memory that it writes to.
  std::optional<Program> translate(mlir::FunctionOpInterface function);

  Inputs inputs;
  /// The number of inputs that BEFORE alone has.
  size_t numInputsOfBefore = 0;
  /// It would need InputOptions::hasAddresses.
  bool needsAddresses = false;

private:
  /// How AFTER stands in for BEFORE.
  struct Role {
    ResultPlaces places;
    /// BEFORE's types of what AFTER returns, perhaps in pieces.
    SmallVector<mlir::Type> returned;
    /// Which results are memrefs whose place the caller can tell.
    SmallVector<bool> isPlaced;
  };
  /// Leaves the program in `b`, or sets `failure` and returns false.
  bool run(Translator &b, mlir::FunctionOpInterface function, const Role &role);
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATE_FUNCTIONPAIR_H
