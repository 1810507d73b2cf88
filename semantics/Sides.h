// Translates the two functions of a check, across their boundaries.

#ifndef ISOMER_SEMANTICS_SIDES_H
#define ISOMER_SEMANTICS_SIDES_H

#include "semantics/Inputs.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace isomer {

/// For each result of BEFORE, the memref argument in which AFTER leaves it, or
/// nothing if AFTER returns it.
using ResultPlaces = SmallVector<std::optional<unsigned>>;

class Sides : public Instance {
public:
  Sides(Setting setting, FloatPolicy policy, InputOptions options)
      : Instance(std::move(setting), policy), inputs(*this, options) {}

  /// Sets the programs, or `failure`. The arguments must have been declared.
  void translate(mlir::func::FuncOp first, mlir::func::FuncOp second,
                 const ResultPlaces &places);
  /// One function on its own. Its traces are the memory that it writes to.
  /// Results that are the pieces of a `wanted` type are joined.
  std::optional<Program> translate(mlir::func::FuncOp function,
                                   const ResultPlaces &places = {},
                                   bool isReversed = false,
                                   mlir::TypeRange wanted = {});

  Inputs inputs;
  /// The number of inputs that BEFORE alone has.
  size_t numInputsOfBefore = 0;
  /// It would need InputOptions::hasAddresses.
  bool needsAddresses = false;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_SIDES_H
