// Constants, splats and scalars.

#ifndef ISOMER_REWRITES_PREDICATES_CONSTANTS_TD
#define ISOMER_REWRITES_PREDICATES_CONSTANTS_TD

include "rewrites/predicates/Base.td"

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

// (v) An op with the ConstantLike trait defines v. Its value need not be dense.
def ConstantLikePred : Isomer_Pred<"isConstantLike($0)">;

// (v) That predicate as a constraint.
def IsConstantLike : Constraint<ConstantLikePred, "is a constant">;

// (v) Its negation, which folding may still turn false.
def NotConstantLike : Constraint<Neg<ConstantLikePred>, "is no constant">;

// (v) v is a constant whose attribute meets `attr`.
class IsConstantWith<AttrConstraint attr> : Constraint<
    And<[Isomer_Pred<"isPresent($0)">,
         SubstLeaves<"$_self", "::isomer::predicates::constantOf($0)",
                     attr.predicate>]>,
    "is a constant: " # attr.summary>;

// (v) The attribute of a constant. Needs IsConstantLike.
def GetConstantAttr : Isomer_Builder<"constantOf($0)">;

// (v) The operand is left out: its type is `none`.
def IsNoneType : Isomer_Constraint<"isNone($0.getType())", "is none">;

// (v) A new op of the C++ class `op`, of type `none`, at v's location. Its
// builder gets `arguments` after the type.
class CreateNoneValue<string op, list<string> arguments = []>
    : NativeCodeCall<op # "::create(" # !interleave(
        ["$_builder", "$0.getLoc()", "$_builder.getNoneType()"] # arguments,
        ", ") # ")->getResult(0)">;

//===----------------------------------------------------------------------===//
// Predicates on an attribute. `v` and `t` are C++ expressions.
//===----------------------------------------------------------------------===//

// Dense floats: neither complex, sparse nor a resource.
def DenseFPElementsAttrPred : Isomer_Pred<"isDenseFloats($_self)">;

// Dense integers, index and i1 included.
def DenseIntElementsAttrPred : Isomer_Pred<"isDenseIntegers($_self)">;

// Dense, with at least one element, and the same bits in all.
def DenseElementsAttrIsSplatPred : Isomer_Pred<"isSplat($_self)">;

// A float splat of v. The zeros differ and all NaNs are equal. A fraction is
// first rounded to the element's precision; a whole number never is.
class DenseFPElementsAttrSplatValueEqualToPred<string v>
    : Isomer_Pred<"isFloatSplatOf($_self, " # v # ")">;

// The same, or a float splat at most t away from v.
class DenseFPElementsAttrSplatValueEqualToPredWithTolerance<string v, string t>
    : Isomer_Pred<"isFloatSplatNear($_self, " # v # ", " # t # ")">;

// An integer (not index) splat of v, at any width. uiN and i1 are read as
// unsigned, and the others as signed.
class DenseIntElementsAttrSplatValueEqualToPred<string v>
    : Isomer_Pred<"isIntegerSplatOf($_self, " # v # ")">;

//===----------------------------------------------------------------------===//
// Attribute constraints
//===----------------------------------------------------------------------===//

// Any dense splat.
def SplatElementsAttr : ElementsAttrBase<DenseElementsAttrIsSplatPred, "splat">;

// A dense splat of any float type.
def SplatFPElementsAttr : ElementsAttrBase<
    And<[DenseFPElementsAttrPred, SplatElementsAttr.predicate]>, "float splat">;

// A dense splat of integers, index and i1 included.
def SplatIntElementsAttr : ElementsAttrBase<
    And<[DenseIntElementsAttrPred, SplatElementsAttr.predicate]>,
    "integer splat">;

// A float splat of v. <"0.0"> and <"-0.0"> each take one zero.
class FPSplatConstAttr<string v> : AttrConstraint<
    DenseFPElementsAttrSplatValueEqualToPred<v>, "float splat of " # v>;

// A float splat within t of v. A rule that uses it is only nearly right.
class FPSplatConstAttrWithTolerance<string v, string t> : AttrConstraint<
    DenseFPElementsAttrSplatValueEqualToPredWithTolerance<v, t>,
    "float splat within " # t # " of " # v>;

// An integer splat of v. <"1"> takes `true`, and <"-1"> nothing unsigned.
class IntSplatConstAttr<string v> : AttrConstraint<
    DenseIntElementsAttrSplatValueEqualToPred<v>, "integer splat of " # v>;

// An integer attribute of 0, of any width and signedness.
def ZeroIntAttr : AttrConstraint<Isomer_Pred<"isZeroInteger($_self)">, "zero">;

//===----------------------------------------------------------------------===//
// Scalars
//===----------------------------------------------------------------------===//

// (attr) The splat's value at rank 0. Needs SplatElementsAttr.
def GetScalarElementsAttrFromSplat : Isomer_Builder<"getSplatScalar($0)">;

// (v) n at rank 0, in v's element type: a float, an integer, index or a
// complex. It never wraps or rounds. Needs CanHoldScalar<n>.
class GetScalarOfType<int n>
    : Isomer_Builder<"getScalar($0.getType(), " # n # ")">;

// (v) v's element type holds n exactly, and is not quantized.
class CanHoldScalar<int n>
    : Isomer_Constraint<"getScalar($0.getType(), " # n # ")", "can hold " # n>;

// (attr, v) The splat's value with an extent of 1 for each axis of v, as TOSA's
// binary ops want it. Needs SplatElementsAttr and HasRankAtLeast<0>.
def GetSplatAtRankOf : Isomer_Builder<"getSplatAtRankOf($0, $1.getType())">;

#endif // ISOMER_REWRITES_PREDICATES_CONSTANTS_TD
