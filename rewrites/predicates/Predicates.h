// The C++ behind Predicates.td and Predicates.pdll, whose comments say what
// each function means. Any attribute may be null, and a result is null if there
// is none.

#ifndef ISOMER_REWRITES_PREDICATES_PREDICATES_H
#define ISOMER_REWRITES_PREDICATES_PREDICATES_H

#include "mlir/AsmParser/AsmParser.h"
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

/// An attribute, or that of the constant which a value is.
struct Constant : mlir::Attribute {
  Constant(mlir::Attribute attr) : Attribute(attr) {}
  Constant(mlir::Value value);
};

bool isPresent(Constant attr);
bool isNone(mlir::Type type);
bool isDenseFloats(mlir::Attribute attr);
bool isDenseIntegers(mlir::Attribute attr);
bool isSplat(mlir::Attribute attr);
bool isFloatSplatOf(mlir::Attribute attr, double value);
bool isFloatSplatNear(mlir::Attribute attr, double value, double tolerance);
bool isIntegerSplatOf(mlir::Attribute attr, int64_t value);
bool isZeroInteger(mlir::Attribute attr);

mlir::DenseElementsAttr getSplatScalar(mlir::Attribute attr);
mlir::DenseElementsAttr getSplatAtRankOf(mlir::Attribute attr, mlir::Type type);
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

  mlir::DenseIntElementsAttr toElements(mlir::Builder &builder) const;
};

bool isIntList(const IntList &list, unsigned bits);
mlir::DenseI32ArrayAttr toI32Array(mlir::Builder &builder, const IntList &list);
mlir::ArrayAttr toI64Array(mlir::Builder &builder, const IntList &list);
bool isAllOnes(Constant list);
bool isNonNegative(Constant list);
/// One entry for each axis, and none past a static extent.
bool isWithinExtents(const IntList &ends, mlir::Type type);
IntList getOffset(const IntList &begin, const IntList &end);
bool hasOffsetAtLeast(const IntList &begin, const IntList &end, int64_t least);

bool isPermutationOf(mlir::Type type, const IntList &perm);
bool isIdentity(const IntList &perm);
bool keepsOrder(mlir::Type type, const IntList &perm);
bool isLastTwoSwap(const IntList &perm);
/// The permutation that swaps the last two of `rank` axes.
IntList getLastTwoSwap(int64_t rank);
IntList compose(const IntList &first, const IntList &second);
bool areInverses(const IntList &first, const IntList &second);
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
bool haveSameElement(mlir::Type a, mlir::Type b);
bool hasRank(mlir::Type type, int64_t rank);
bool hasRankAtLeast(mlir::Type type, int64_t rank);
bool hasRankAtMost(mlir::Type type, int64_t rank);
bool hasNoGreaterRank(mlir::Type a, mlir::Type b);
bool hasStaticShape(mlir::Type type);
bool hasSomeExtent(mlir::Type type, int64_t extent);
bool hasExtentAt(mlir::Type type, mlir::Attribute axis, int64_t extent);
bool haveSameStaticShape(mlir::Type a, mlir::Type b);
bool haveCompatibleShapes(mlir::Type a, mlir::Type b);
bool broadcastsInto(mlir::Value from, mlir::Value into);
bool broadcastsIntoProduct(mlir::Type from, mlir::Type a, mlir::Type b);
bool hasStaticRepeats(mlir::Type type, mlir::Type other);
bool hasSameStaticOperands(mlir::Value result);
bool broadcastsTo(mlir::Value a, mlir::Value b, mlir::Type out);
bool broadcastsToOtherThan(mlir::Type a, mlir::Type b, mlir::Type out);
IntList getShape(mlir::Type type, unsigned leadingOnes);
IntList getExtents(mlir::Type type);
bool canMoveAxes(mlir::Type type);
mlir::RankedTensorType getExpandedType(mlir::Type type, unsigned leadingOnes);
bool hasInferableShape(mlir::Type type);

//===----------------------------------------------------------------------===//
// Values.cpp
//===----------------------------------------------------------------------===//

bool isSameValue(mlir::Value a, mlir::Value b);
bool isUsedOnce(mlir::Value value);
bool haveSameType(mlir::Type a, mlir::Type b);
mlir::Type getTypeOf(mlir::Type type);
bool isVector(mlir::Type type);
bool isTensor(mlir::Type type);

bool hasElementType(mlir::Type type, mlir::Attribute element);
bool hasIntegers(mlir::Type type);
bool hasUnsignedIntegers(mlir::Type type);
bool hasSignedness(mlir::Type type);
bool hasFloats(mlir::Type type);
bool hasComplexNumbers(mlir::Type type);
bool hasWidthAtLeast(mlir::Type type, int64_t bits);
bool hasWidthAtMost(mlir::Type type, int64_t bits);
bool isNoWiderThan(mlir::Type a, mlir::Type b);
bool holdsAllValuesOf(mlir::Type wide, mlir::Type narrow);

bool hasFlag(mlir::Value result, llvm::StringRef flag);
bool hasAttribute(mlir::Value result, llvm::StringRef name);
mlir::Attribute getCommonFlags(mlir::Attribute a, mlir::Attribute b);

//===----------------------------------------------------------------------===//
// Numbers.cpp
//===----------------------------------------------------------------------===//

/// An IntegerAttr or a FloatAttr: `attr` itself, or the element of a splat.
mlir::TypedAttr scalarOf(mlir::Attribute attr);

bool isZero(Constant a);
bool isNonZero(Constant a);
bool isPositiveZero(Constant a);
bool isNegativeZero(Constant a);
bool isOne(Constant a);
bool isMinusOne(Constant a);
bool isPositive(Constant a);
bool isNegative(Constant a);
bool isFinite(Constant a);
bool isNotNaN(Constant a);
bool isLowest(Constant a);
bool isHighest(Constant a);
bool isPowerOfTwo(Constant a);
bool hasExactReciprocal(Constant a);
bool isBelowWidth(Constant a);
bool areEqual(Constant a, Constant b);
bool isAtMost(Constant a, Constant b);
bool isAtMostUnsigned(Constant a, Constant b);
bool sumFits(Constant a, Constant b);
bool sumFitsUnsigned(Constant a, Constant b);
bool differenceFits(Constant a, Constant b);
bool productFits(Constant a, Constant b);
bool productFitsUnsigned(Constant a, Constant b);

mlir::Attribute getNumberLike(mlir::Type type, int64_t value);
mlir::Attribute getNegation(Constant a);
mlir::Attribute getLog2(Constant a);
mlir::Attribute getReciprocal(Constant a);
mlir::Attribute getSum(Constant a, Constant b);
mlir::Attribute getDifference(Constant a, Constant b);
mlir::Attribute getProduct(Constant a, Constant b);
mlir::Attribute getBitAnd(Constant a, Constant b);
mlir::Attribute getBitOr(Constant a, Constant b);
mlir::Attribute getBitXor(Constant a, Constant b);
mlir::Attribute getMinimum(Constant a, Constant b);
mlir::Attribute getMaximum(Constant a, Constant b);

} // namespace isomer::predicates

#endif // ISOMER_REWRITES_PREDICATES_PREDICATES_H
