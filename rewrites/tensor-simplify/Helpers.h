// The C++ that the rules call, beyond the predicate library. Each condition
// passes what is another's to reject, so that a guard can be dropped on its
// own.

#ifndef ISOMER_REWRITES_TENSOR_SIMPLIFY_HELPERS_H
#define ISOMER_REWRITES_TENSOR_SIMPLIFY_HELPERS_H

#include "rewrites/predicates/Predicates.h"

namespace isomer::simplify {

/// Whether `region` is a graph, or can use values from one.
bool mayHaveCycles(mlir::Region &region);

bool hasExtent(mlir::Value tensor, int64_t extent);
bool mayHaveOneRank(mlir::Value a, mlir::Value b);
bool mayHaveShape(mlir::Value tensor, llvm::ArrayRef<int64_t> shape);
/// True if `type` is null.
bool mayHaveShape(mlir::Value tensor, mlir::RankedTensorType type);
/// Whether no end may lie past its extent.
bool isWithin(llvm::ArrayRef<int64_t> ends, mlir::Value tensor);

bool isTranspose(mlir::Value value);
/// Where onnx.Transpose has no `perm`, this needs a rank, and gives the
/// reversal if `reversesByDefault`.
predicates::IntList permutationOf(mlir::Value transposed,
                                  bool reversesByDefault);

struct Factor {
  mlir::Value matrix;
  bool isTransposed;
};

/// Whether the types of such a Gemm would agree with each other.
bool fitsGemm(mlir::Value result, Factor a, Factor b, mlir::Value bias = {});
/// The same for `gemm` with the transpose of `matrix` as that operand.
bool fitsWithFactor(mlir::Value gemm, unsigned operand, mlir::Value matrix);
bool fitsWithBias(mlir::Value result, mlir::Value gemm, mlir::Value bias);
/// Whether `result` may be a times b, with the last two axes swapped.
bool fitsSwappedProduct(mlir::Value result, mlir::Value a, mlir::Value b);

/// How often a broadcast against `constant` repeats each axis of `tensor`. That
/// is known unless it depends on whether a `?` is 1.
predicates::IntList multiplesFor(mlir::Value tensor, mlir::Value constant);
bool knowsMultiples(mlir::Value tensor, mlir::Value constant);

/// An element type in which TOSA can add any two elements of `tensor`, or null.
mlir::Type sumTypeFor(mlir::Value tensor);

mlir::Value createShape(mlir::OpBuilder &builder, mlir::Location location,
                        const predicates::IntList &entries);
/// A tosa.add with the type of `sum`, by way of `sumTypeFor` if it `widens`.
mlir::Value createSum(mlir::OpBuilder &builder, mlir::Location location,
                      mlir::Value a, mlir::Value b, mlir::Value sum,
                      bool widens);
/// Reshapes `tensor` so that its first `count` extents come last.
mlir::Value rotateShape(mlir::OpBuilder &builder, mlir::Value tensor,
                        unsigned count);

} // namespace isomer::simplify

#endif // ISOMER_REWRITES_TENSOR_SIMPLIFY_HELPERS_H
