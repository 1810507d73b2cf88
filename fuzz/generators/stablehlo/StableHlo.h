// What the generators of StableHLO's ops share.

#ifndef ISOMER_FUZZ_GENERATORS_STABLEHLO_STABLEHLO_H
#define ISOMER_FUZZ_GENERATORS_STABLEHLO_STABLEHLO_H

#include "fuzz/generators/ByName.h"
#include "fuzz/generators/Productions.h"

#include "llvm/Support/FormatVariadic.h"

namespace isomer::model::stablehlo {

extern const Dialect dialect;

/// The op of that mnemonic, with a result of this shape and the elements of its
/// first operand.
mlir::Value op(Draft &d, llvm::StringRef mnemonic, mlir::ValueRange operands,
               llvm::ArrayRef<int64_t> shape,
               const llvm::Twine &attributes = "");
/// An operand with the elements of `x`.
mlir::Value like(Draft &d, mlir::Value x, llvm::ArrayRef<int64_t> shape);
/// Small indices, of which some are out of bounds.
mlir::Value anyIndices(Draft &d, llvm::ArrayRef<int64_t> shape,
                       mlir::Type element);
mlir::Value compare(Draft &d, mlir::Value x, mlir::Value y,
                    llvm::StringRef direction, bool isTotal = false);

/// `step` makes the ops of these mnemonics, which a space parts.
void add(Productions &table, Family family, llvm::StringRef mnemonics,
         Input input,
         const std::function<mlir::Value(Draft &, mlir::Value)> &step);

void addDataMovement(Productions &table);
void addElementwise(Productions &table);
void addRegions(Productions &table);

} // namespace isomer::model::stablehlo

#endif // ISOMER_FUZZ_GENERATORS_STABLEHLO_STABLEHLO_H
