// Positions that stay in bounds, and follow the enclosing loops.

#ifndef ISOMER_FUZZ_GENERATORS_MEMORY_SUBSCRIPTS_H
#define ISOMER_FUZZ_GENERATORS_MEMORY_SUBSCRIPTS_H

#include "fuzz/generators/memory/Spans.h"

namespace isomer {

/// Which ops loop, load and store: those of `scf` and `memref`, or of `affine`.
enum class Style : uint8_t { Plain, Affine };

/// Collects the operands of an affine map while its results are made.
class MapOperands {
public:
  /// A symbol if `value` is a valid one, or else a dimension.
  mlir::AffineExpr add(mlir::Value value);
  mlir::AffineMap mapTo(llvm::ArrayRef<mlir::AffineExpr> results,
                        mlir::MLIRContext *context) const;
  Values all() const;

private:
  Values dims, symbols;
};

struct Subscripts {
  /// Computes them with `arith`.
  Values expand(Draft &d) const;

  mlir::AffineMap map;
  Values operands;
};

/// Each is from 0 to its `room` - 1.
Subscripts anySubscripts(Draft &d, llvm::ArrayRef<int64_t> room, Style style);
Values anyIndices(Draft &d, llvm::ArrayRef<int64_t> room);
/// The extents that a tensor or a memref has at least, on the inputs that a
/// program is meant for.
Extents assuredShape(mlir::Value shaped);
/// The room that is left for the first element of a block of `trailing`.
Extents roomFor(mlir::Value shaped, llvm::ArrayRef<int64_t> trailing);

/// What `assuredShape` takes a dynamic extent of an argument to be.
inline constexpr int64_t assumedExtent = 4;

} // namespace isomer

#endif // ISOMER_FUZZ_GENERATORS_MEMORY_SUBSCRIPTS_H
