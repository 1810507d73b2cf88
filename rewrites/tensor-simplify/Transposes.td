// Transposes and reshapes.

include "rewrites/tensor-simplify/Base.td"

// The two directions between a transpose and a reshape would undo each other.
// So this splits the work: what follows a transpose becomes one, to be composed
// with it, and the rest becomes a reshape.
def FollowsTranspose : Holds<"isTranspose($0)">;

// (x, inner, outer)
def FitsComposed : Fits<!strconcat("mayHaveShape($2, ", GetTransposedType<
    "compose(permOf($_builder, $1), permOf($_builder, $2))">.expression, ")")>;

// `transpose` is the dialect's op, and `toPerm` turns a list into its perm.
// `reshape` matches $r, a reshape of $x, and `toReshape` builds one for $t.
multiclass Transposes<Op transpose, NativeCodeCall toPerm, dag reshape,
                      dag toReshape> {
  def TransposeCompose : Rule<"transpose-compose",
      (transpose:$outer (transpose:$inner $x, $_), $_),
      (transpose $x,
                 (toPerm (RemapPermutation (PermOf $inner), (PermOf $outer)))),
      [(OnPerm<OnPerm<CanRemapPermutation>, "$1"> $inner, $outer),
       (AnyOf<[CanMoveAxes, Not<HasRankAtLeast<0>>]> $x),
       (FitsComposed $x, $inner, $outer)]>;

  def TransposeNoop : Rule<"transpose-noop",
      (transpose:$t $x, $_), (replaceWithValue $x),
      [(Guarded<"identityPerm", OnPerm<IsTransposeNoop>> $t),
       (SameType $t, $x)],
      /*benefit=*/1>;

  def TransposeToReshape : Rule<"transpose-to-reshape",
      (transpose:$t $x, $_), toReshape,
      [(Not<FollowsTranspose> $x),
       (HasRankAtLeast<1> $t),
       (Guarded<"orderKept", OnPerm<IsTransposeTrivial, "$1">> $x, $t),
       (Guarded<"oneDynamicDim", HasInferableShape> $t),
       // To onnx.Reshape, a 0 means "as it was".
       (NoZeroExtent $t)]>;

  def ReshapeToTranspose : Rule<"reshape-to-transpose",
      reshape,
      (transpose $x, (toPerm (GetPermutationFromTrivialReshape $x, $r))),
      [(AnyOf<[FollowsTranspose, Not<Runs<"transpose-to-reshape">>]> $x),
       (HasRankAtLeast<1> $x),
       (HaveSameUnitCount $x, $r),
       (Guarded<"unitDimsOnly", IsReshapeEquivalentToTranspose> $x, $r)]>;
}

defm Tosa : Transposes<Tosa_TransposeOp, GetDenseI32ArrayAttr,
    (Tosa_ReshapeOp:$r $x, $_),
    (Tosa_ReshapeOp $x, (CreateTosaShape (GetShapeAttr $t)))>;

defm Onnx : Transposes<Onnx_TransposeOp, GetI64ArrayAttr,
    (Onnx_ReshapeOp:$r $x, $_, $_),
    (Onnx_ReshapeOp $x, (CreateOnnxConstant (GetShapeAttr $t)), Unset)>;
