// From ONNX to TOSA, where TOSA allows no more than ONNX does.

include "rewrites/tensor-simplify/Base.td"

//===----------------------------------------------------------------------===//
// onnx.Add -> tosa.add
//===----------------------------------------------------------------------===//

def IsFloat : Holds<"isa<FloatType>(getElementTypeOrSelf($0))">;

// TOSA may flush a float or change the sign of a zero, so floats have a rule of
// their own, for targets that do not.
def RunsAddToTosa : AnyOf<[AllOf<[IsFloat, Runs<"float-add-to-tosa">]>,
                           AllOf<[Not<IsFloat>, Runs<"add-to-tosa">]>]>;

// TOSA has no empty tensors, and a `?` may be 0.
def IsNeverEmpty : AllOf<[
    Guarded<"rankedOperands", HasRankAtLeast<0>>,
    Guarded<"staticShapes", Holds<"!hasExtent($0, ShapedType::kDynamic)">>,
    NoZeroExtent]>;

// ONNX's sum wraps and TOSA's must not overflow, so TOSA's is made wider.
def CanWiden : Guarded<"noOverflow", Holds<"sumTypeFor($0)">>;

def CreateSum : NativeCodeCall<
    "createSum($_builder, $_loc, $0, $1, $2, "
    "guardsOf($_builder).has(noOverflow))">;

// Any simpler form of the sum comes first.
class AddToTosa<dag result, list<dag> constraints> : Pat<
    (Onnx_AddOp:$sum $a, $b), result,
    [(RunsAddToTosa $sum), (IsNeverEmpty $a), (IsNeverEmpty $b),
     (CanWiden $sum)] # constraints,
    [], (addBenefit -1)>;

// (a, b) b has n more axes.
class LacksAxes<int n> : AllOf<[
    IsRankLessThanEqualTo,
    Holds<"rankOf($0.getType()) + " # n # " == rankOf($1.getType())">]>;

def AddToTosaSameShapes
    : AddToTosa<(CreateSum $a, $b, $sum), [(OpHasSameStaticShapes $sum)]>;

def AddToTosaSameRanks : AddToTosa<(CreateSum $a, $b, $sum),
    [(OpHasNotSameStaticShapes $sum),
     (Holds<"mayHaveOneRank($0, $1)"> $a, $b)]>;

// Six is the greatest rank that TOSA's levels promise.
foreach n = 1...6 in {
  defvar PlaceOnes = NativeCodeCall<
      "guardsOf($_builder).has(leadingOnes) ? Value($0) : "
      "rotateShape($_builder, $0, " # n # ")">;

  def AddToTosaExpandLeft#n : AddToTosa<
      (CreateSum (PlaceOnes (Tosa_ReshapeOp $a,
                     (CreateTosaShape (GetExpandedShapeAttr<n> $a)),
                     (returnType (GetExpandedShapeType<n> $a)))), $b, $sum),
      [(LacksAxes<n> $a, $b)]>;

  def AddToTosaExpandRight#n : AddToTosa<
      (CreateSum $a, (PlaceOnes (Tosa_ReshapeOp $b,
                         (CreateTosaShape (GetExpandedShapeAttr<n> $b)),
                         (returnType (GetExpandedShapeType<n> $b)))), $sum),
      [(LacksAxes<n> $b, $a)]>;
}

//===----------------------------------------------------------------------===//
// onnx.Slice -> tosa.slice, which does not clamp, wrap or step
//===----------------------------------------------------------------------===//

// (axes, starts, x)
def ListsAllAxes : AllOf<[
    AnyOf<[IsNoneType, IsTransposeNoop]>,
    Holds<"std::ssize(*IntList($1)) == rankOf($2.getType())">]>;

def SliceToTosa : Rule<"slice-to-tosa",
    (Onnx_SliceOp:$slice $x, $starts, $ends, $axes, $steps),
    (Tosa_SliceOp $x, (CreateTosaShape $starts),
                  (CreateTosaShape (GetOffSet $starts, $ends))),
    [(HasRankAtLeast<1> $x),
     (Guarded<"realElements",
              Holds<"getElementTypeOrSelf($0).isIntOrFloat()">> $x),
     (HasNonNegativeOffset $starts, $ends),
     (Guarded<"unitSteps", AnyOf<[IsNoneType, IsAllOnesConstant]>> $steps),
     (Guarded<"allAxesInOrder", ListsAllAxes> $axes, $starts, $x),
     (Guarded<"startsNonNegative", HasNonNegativeValues> $starts),
     (Guarded<"sizePositive", HasOffsetAtLeast<1>> $starts, $ends),
     (Guarded<"endsInBounds", Holds<"isWithin(*IntList($0), $1)">> $ends, $x),
     (Fits<"mayHaveShape($0, *getOffset($1, $2))"> $slice, $starts, $ends)]>;
