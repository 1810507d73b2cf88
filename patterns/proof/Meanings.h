// What the predicate library's conditions on numbers mean for numbers that are
// not known, as ops of arith. A test holds them to the library's own code.

#ifndef ISOMER_PATTERNS_PROOF_MEANINGS_H
#define ISOMER_PATTERNS_PROOF_MEANINGS_H

#include "patterns/instances/Choices.h"

#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace isomer::patterns {

/// A number that is computed at run time.
struct Symbol {
  /// A float, or a signless integer.
  Value bits;
  /// The element type that it stands for.
  Type element;
};

/// The type of the bits of such a symbol.
Type bitsTypeOf(Type element);
/// `scalar` is an IntegerAttr or a FloatAttr.
Symbol symbolOf(mlir::ImplicitLocOpBuilder &builder, mlir::TypedAttr scalar);

bool hasMeaning(llvm::StringRef condition);
/// An i1 for a test, and the bits of its result for a builder. Null if it is
/// false, or has no result, for all numbers of these types.
Value meaningOf(mlir::ImplicitLocOpBuilder &builder, llvm::StringRef condition,
                llvm::ArrayRef<Symbol> arguments);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_PROOF_MEANINGS_H
