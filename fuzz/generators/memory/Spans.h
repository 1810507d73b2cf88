// Small numbers, and what is known of them on every input.

#ifndef ISOMER_FUZZ_GENERATORS_MEMORY_SPANS_H
#define ISOMER_FUZZ_GENERATORS_MEMORY_SPANS_H

#include "fuzz/generators/Draft.h"

namespace isomer {

/// Both ends are included.
struct Span {
  int64_t size() const { return high - low + 1; }

  int64_t low, high;
};

/// Known for small constants, for `anyBetween`, and for the induction variables
/// of loops between those.
std::optional<Span> spanOf(mlir::Value value);
/// That of the map's first result.
std::optional<Span> spanOf(mlir::AffineMap map, mlir::ValueRange operands);
/// The indices of the enclosing loops whose span is known, outermost first.
Values inductionVariables(Draft &d);

/// Runs `make` where the function starts. What it makes there is invariant in
/// every loop, and is a valid affine symbol.
mlir::Value atEntry(Draft &d, llvm::function_ref<mlir::Value()> make);
/// A constant of the entry block, which is shared with its earlier uses.
mlir::Value constantAtEntry(Draft &d, mlir::Type type, int64_t number);
/// A number that depends on a new argument, and is made at the entry.
mlir::Value anyBetween(Draft &d, mlir::Type type, Span span);
int64_t anyFactorOf(Draft &d, int64_t number);

} // namespace isomer

#endif // ISOMER_FUZZ_GENERATORS_MEMORY_SPANS_H
