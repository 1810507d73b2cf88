// Lists of integers, and permutations.
//
// A list is a dense array, an array of integers or dense elements; or else a
// constant that holds one, such as a tosa.const_shape. Its entries have any
// width. uiN and i1 are read as unsigned, and the others as signed. Builders
// give dense elements of i64.

#ifndef ISOMER_REWRITES_PREDICATES_LISTS_TD
#define ISOMER_REWRITES_PREDICATES_LISTS_TD

include "rewrites/predicates/Base.td"

//===----------------------------------------------------------------------===//
// Lists
//===----------------------------------------------------------------------===//

// (list) Its entries are known and fit `width` signed bits. Elements have at
// most rank 1.
class IsIntList<int width> : Isomer_Constraint<
    "isIntList($0, " # width # ")", "is a list of i" # width>;

// (list) As `array<i32: ...>`, for tosa.transpose. Needs IsIntList<32>.
def GetDenseI32ArrayAttr : Isomer_Builder<"toI32Array($_builder, $0)">;

// (list) As an array of i64, for ONNX's attributes. Needs IsIntList<64>.
def GetI64ArrayAttr : Isomer_Builder<"toI64Array($_builder, $0)">;

// (list) No entry is other than 1. Elements may have any rank.
def IsAllOnesConstant : Isomer_Constraint<"isAllOnes($0)", "holds only ones">;

// (list) No entry is below 0. Elements may have any rank.
def HasNonNegativeValues
    : Isomer_Constraint<"isNonNegative($0)", "holds nothing negative">;

// (begin, end) The list of each end - begin. Needs HasOffset.
def GetOffSet : Isomer_Builder<"getOffset($0, $1).toElements($_builder)">;

// (begin, end) Two lists of one length, whose differences do not overflow.
def HasOffset : Isomer_Constraint<"getOffset($0, $1)", "can be subtracted">;

// (begin, end) The same, and no difference is below n. This says nothing of
// the extents of a tensor.
class HasOffsetAtLeast<int n> : Isomer_Constraint<
    "hasOffsetAtLeast($0, $1, " # n # ")", "are at least " # n # " apart">;

// (begin, end) No difference is negative. One may be 0.
def HasNonNegativeOffset : HasOffsetAtLeast<0>;

//===----------------------------------------------------------------------===//
// Permutations. Axis i of a transpose is axis perm[i] of its operand, and a
// negative entry counts from the end.
//===----------------------------------------------------------------------===//

// (x, perm) x is ranked, and the list holds each of its axes once.
def IsPermutationOf : Isomer_Constraint<
    "isPermutationOf($0.getType(), $1)", "permutes the axes">;

// (perm) The identity. An absent attribute is not.
def IsTransposeNoop : Isomer_Constraint<"isIdentity($0)", "is the identity">;

// (x, perm) A permutation of x that moves only axes whose extent is statically
// 1, and so keeps the row-major order.
def IsTransposeTrivial : Isomer_Constraint<
    "keepsOrder($0.getType(), $1)", "moves only unit axes">;

// (perm) It swaps the last two axes, and nothing else.
def AreLastTwoDimsTransposed
    : Isomer_Constraint<"isLastTwoSwap($0)", "swaps the last two axes">;

// (first, second) The permutation that does one and then the other. Needs
// CanRemapPermutation.
def RemapPermutation : Isomer_Builder<"compose($0, $1).toElements($_builder)">;

// (first, second) Two permutations of one length.
def CanRemapPermutation : Isomer_Constraint<"compose($0, $1)", "compose">;

// (v) The type of v transposed by `perm`, which is "{1, 0}", say, or "$1" for a
// second argument. A quantized axis moves. Needs IsPermutationOf, CanMoveAxes.
class GetTransposedType<string perm>
    : Isomer_Builder<"getTransposedType($0.getType(), " # perm # ")">;

// (values) The type of the first with its last two axes swapped, static or not.
// Needs HasRankAtLeast<2> and CanMoveAxes.
def TransposeFCLastTwoDims : Isomer_Builder<"getSwappedType($0)">;

// (in, out) Reshaping in to out only moves axes of extent 1. The other extents
// are equal, and the shape is inferable, so a `?` is the same on both sides.
def IsReshapeEquivalentToTranspose : Isomer_Constraint<
    "movesOnlyUnitAxes($0.getType(), $1.getType())", "moves only unit axes">;

// (in, out) The permutation that puts the 1s of in where out has its own, and
// keeps the order among them and among the rest. Needs HaveSameUnitCount.
def GetPermutationFromTrivialReshape : Isomer_Builder<
    "matchUnitAxes($0.getType(), $1.getType()).toElements($_builder)">;

// (in, out) Equal ranks, and as many extents of 1. It follows from
// IsReshapeEquivalentToTranspose.
def HaveSameUnitCount : Isomer_Constraint<
    "matchUnitAxes($0.getType(), $1.getType())", "have as many unit axes">;

#endif // ISOMER_REWRITES_PREDICATES_LISTS_TD
