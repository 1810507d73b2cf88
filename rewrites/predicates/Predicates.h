// The C++ behind Predicates.td, whose comments say what each function means.
// Any attribute may be null, and a result is null if there is none.

#ifndef ISOMER_REWRITES_PREDICATES_PREDICATES_H
#define ISOMER_REWRITES_PREDICATES_PREDICATES_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/APSInt.h"

namespace isomer::predicates {

//===----------------------------------------------------------------------===//
// Constants.td
//===----------------------------------------------------------------------===//

bool isConstantLike(mlir::Value value);
mlir::Attribute constantOf(mlir::Value value);
/// The number that `bits` stand for in `type`.
llvm::APSInt numberOf(const llvm::APInt &bits, mlir::Type type);

bool isSplat(mlir::Attribute attr);
bool isFloatSplatOf(mlir::Attribute attr, double value);
bool isFloatSplatNear(mlir::Attribute attr, double value, double tolerance);
bool isIntegerSplatOf(mlir::Attribute attr, int64_t value);
bool isZeroInteger(mlir::Attribute attr);

mlir::DenseElementsAttr getUnitSplat(mlir::Attribute attr, int64_t rank);
mlir::DenseElementsAttr getScalar(mlir::Type type, int64_t value);

//===----------------------------------------------------------------------===//
// Lists.td
//===----------------------------------------------------------------------===//

/// A list of integers if it is known, from any of the forms that lists take.
struct IntList : std::optional<llvm::SmallVector<int64_t>> {
  IntList() = default;
  IntList(llvm::SmallVector<int64_t> entries) : optional(std::move(entries)) {}
  IntList(std::initializer_list<int64_t> entries) : optional(entries) {}
  IntList(mlir::Attribute attr);
  IntList(mlir::Value value);

  bool fits(unsigned bits) const;
  mlir::DenseIntElementsAttr toElements(mlir::Builder &builder) const;
  mlir::DenseI32ArrayAttr toI32Array(mlir::Builder &builder) const;
  mlir::ArrayAttr toI64Array(mlir::Builder &builder) const;
};

bool isAllOnes(mlir::Attribute attr);
bool isAllOnes(mlir::Value value);
bool isNonNegative(mlir::Attribute attr);
bool isNonNegative(mlir::Value value);
IntList getOffset(const IntList &begin, const IntList &end);
bool hasOffsetAtLeast(const IntList &begin, const IntList &end, int64_t least);

bool isPermutationOf(mlir::Type type, const IntList &perm);
bool isIdentity(const IntList &perm);
bool keepsOrder(mlir::Type type, const IntList &perm);
bool isLastTwoSwap(const IntList &perm);
/// The permutation that swaps the last two of `rank` axes.
IntList getLastTwoSwap(int64_t rank);
IntList compose(const IntList &first, const IntList &second);
mlir::RankedTensorType getTransposedType(mlir::Type type, const IntList &perm);
mlir::RankedTensorType getSwappedType(mlir::ValueRange values);
bool movesOnlyUnitAxes(mlir::Type in, mlir::Type out);
IntList matchUnitAxes(mlir::Type in, mlir::Type out);

//===----------------------------------------------------------------------===//
// Shapes.td
//===----------------------------------------------------------------------===//

/// The extents of a ranked type. A scalable vector has none that are known.
std::optional<llvm::ArrayRef<int64_t>> shapeOf(mlir::Type type);
/// -1 if there is no shape.
int64_t rankOf(mlir::Type type);
/// A tensor of `shape` with the element of `type`, whose axis i is now at
/// `move(i)`.
mlir::RankedTensorType moveAxes(mlir::Type type, llvm::ArrayRef<int64_t> shape,
                                llvm::function_ref<int64_t(int64_t)> move);

bool isQuantized(mlir::Type type);
bool haveSameStaticShape(llvm::ArrayRef<mlir::Type> types);
bool hasSameStaticOperands(mlir::Value result);
bool broadcastsTo(mlir::Value a, mlir::Value b, mlir::Type out);
bool broadcastsToOtherThan(mlir::Type a, mlir::Type b, mlir::Type out);
IntList getShape(mlir::Type type, unsigned leadingOnes);
mlir::RankedTensorType getExpandedType(mlir::Type type, unsigned leadingOnes);
bool hasInferableShape(mlir::Type type);

} // namespace isomer::predicates

#endif // ISOMER_REWRITES_PREDICATES_PREDICATES_H
