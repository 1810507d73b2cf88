// The values and types that a PDL pattern's variables stand for.

#ifndef ISOMER_FUZZ_GENERATORS_DIRECTED_SLOTS_H
#define ISOMER_FUZZ_GENERATORS_DIRECTED_SLOTS_H

#include "mlir/Dialect/PDL/IR/PDLOps.h"

namespace isomer {

/// A variable, and which of its elements if it is a range.
using Slot = std::pair<mlir::Value, size_t>;

bool isRange(mlir::Value variable);
/// Spreads `count` values over the variables. The last range takes the rest.
llvm::SmallVector<Slot> slotsOf(mlir::ValueRange variables, size_t count);
/// The op of the pattern that makes an operand, and which of its results.
std::pair<mlir::pdl::OperationOp, size_t> producerOf(Slot operand);
/// The variable for the type of a plain operand, or null.
mlir::Value typeVariableOf(mlir::Value variable);
/// The type that the pattern spells out, or null.
mlir::Type literalTypeOf(Slot type);

} // namespace isomer

#endif // ISOMER_FUZZ_GENERATORS_DIRECTED_SLOTS_H
