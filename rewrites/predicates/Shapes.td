// Element types, ranks and shapes.

#ifndef ISOMER_REWRITES_PREDICATES_SHAPES_TD
#define ISOMER_REWRITES_PREDICATES_SHAPES_TD

include "rewrites/predicates/Base.td"

//===----------------------------------------------------------------------===//
// Element types. A scalar is its own element.
//===----------------------------------------------------------------------===//

// (v) The element is quantized in any way: per tensor, per axis or per block.
def IsQuantized
    : Isomer_Constraint<"isQuantized($0.getType())", "is quantized">;

// (v) Its negation.
def IsNotQuantized : Constraint<Neg<IsQuantized.predicate>, "is not quantized">;

// (a, b) Equal element types, whatever the shapes. i32, si32 and ui32 differ.
def SameElementType : Isomer_Constraint<
    "haveSameElement($0.getType(), $1.getType())", "have one element type">;

//===----------------------------------------------------------------------===//
// Ranks. Scalars, `none`, unranked tensors and scalable vectors have none.
//===----------------------------------------------------------------------===//

// (v) Ranked, with at least n axes. So 0 asks only for a rank.
class HasRankAtLeast<int n> : Isomer_Constraint<
    "hasRankAtLeast($0.getType(), " # n # ")", "has at least rank " # n>;

// (v) Ranked, with at most n axes.
class HasRankAtMost<int n> : Isomer_Constraint<
    "hasRankAtMost($0.getType(), " # n # ")", "has at most rank " # n>;

// (a, b) Both are ranked, and a has no more axes than b.
def IsRankLessThanEqualTo : Isomer_Constraint<
    "hasNoGreaterRank($0.getType(), $1.getType())", "has no greater rank">;

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

// (a, b) Both are static, with the same extents. Element types do not count.
def HasSameStaticShapes : Isomer_Constraint<
    "haveSameStaticShape($0.getType(), $1.getType())",
    "have one static shape">;

// (v) An op defines v, has data operands, and all have one static shape. `none`
// and TOSA's shapes, shifts and zero points are no data.
def OpHasSameStaticShapesPred : Isomer_Pred<"hasSameStaticOperands($0)">;

// (v) That predicate as a constraint.
def OpHasSameStaticShapes
    : Constraint<OpHasSameStaticShapesPred, "has operands of one static shape">;

// (v) Its negation: the op may broadcast, or may not.
def OpHasNotSameStaticShapes : Constraint<Neg<OpHasSameStaticShapesPred>,
                                          "may have operands of two shapes">;

// (a, b, out) The shapes of a and b broadcast to exactly that of out. A `?` may
// not meet another value's, so for (a, b, a) a keeps its run-time shape.
def OperandsBroadcastToOutputType : Isomer_Constraint<
    "broadcastsTo($0, $1, $2.getType())", "broadcast to the output's shape">;

// (a, b, out) They broadcast, and to a shape that out cannot have. This is not
// the negation: both are false where the types leave it open.
def OperandsDontBroadcastToOutputType : Isomer_Constraint<
    "broadcastsToOtherThan($0.getType(), $1.getType(), $2.getType())",
    "broadcast to another shape than the output's">;

// (v) The shape as a list, with -1 for each `?`. Needs HasRankAtLeast<0>, and a
// reshape needs HasInferableShape.
def GetShapeAttr
    : Isomer_Builder<"getExtents($0.getType()).toElements($_builder)">;

// (v) The same after n leading 1s.
class GetExpandedShapeAttr<int n>
    : Isomer_Builder<"getShape($0.getType(), " # n # ").toElements($_builder)">;

// (v) The tensor type of that shape, without an encoding. A `?` stays one, and
// a quantized axis moves along. Needs CanMoveAxes.
class GetExpandedShapeType<int n>
    : Isomer_Builder<"getExpandedType($0.getType(), " # n # ")">;

// (v) Ranked, and the element count fixes the shape: it is static, or has one
// `?` and no 0.
def HasInferableShape : Isomer_Constraint<
    "hasInferableShape($0.getType())", "has an inferable shape">;

// (v) Ranked, and not quantized per block.
def CanMoveAxes : Isomer_Constraint<
    "canMoveAxes($0.getType())", "has axes that can move">;

#endif // ISOMER_REWRITES_PREDICATES_SHAPES_TD
