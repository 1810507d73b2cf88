// One DRR pattern for each definition of the library. It answers the probe.ask
// that names it.

include "rewrites/predicates/Predicates.td"

def Probe_Dialect : Dialect {
  let name = "probe";
  let cppNamespace = "::probe";
}

def Probe_AskOp : Op<Probe_Dialect, "ask"> {
  let arguments = (ins StrAttr:$question, AnyType:$a, AnyType:$b, AnyType:$c,
                       OptionalAttr<AnyAttr>:$x, OptionalAttr<AnyAttr>:$y);
  let results = (outs I1:$result);
}

def Probe_AnswerOp : Op<Probe_Dialect, "answer"> {
  let arguments = (ins StrAttr:$text);
  let results = (outs I1:$result);
}

def Print : NativeCodeCall<"print($_builder, $0)">;
def Yes : ConstantStrAttr<StrAttr, "true">;

class Ask<string question, dag result, list<dag> constraints = []>
    : Pat<(Probe_AskOp ConstantStrAttr<StrAttr, question>, $a, $b, $c, $x, $y),
          result, constraints>;

class Holds<string question, dag constraint>
    : Ask<question, (Probe_AnswerOp Yes), [constraint]>;

class Builds<string question, dag builder>
    : Ask<question, (Probe_AnswerOp (Print builder))>;

class Matches<string question, AttrConstraint attr>
    : Pat<(Probe_AskOp ConstantStrAttr<StrAttr, question>, $_, $_, $_, attr:$_,
                       $_),
          (Probe_AnswerOp Yes)>;

// Unlike a constraint in the source pattern, this sees an absent attribute.
class Accepts<string question, Pred pred>
    : Holds<question, (Constraint<SubstLeaves<"$_self", "$0", pred>> $x)>;

//===----------------------------------------------------------------------===//
// Constants.td
//===----------------------------------------------------------------------===//

def : Holds<"ConstantLikePred", (Constraint<ConstantLikePred> $a)>;
def : Holds<"IsConstantLike", (IsConstantLike $a)>;
def : Holds<"NotConstantLike", (NotConstantLike $a)>;
def : Holds<"IsConstantWith", (IsConstantWith<I32ElementsAttr> $a)>;
def : Builds<"GetConstantAttr", (GetConstantAttr $a)>;
def : Holds<"IsNoneType", (IsNoneType $a)>;
def : Builds<"CreateNoneValue",
             (CreateNoneValue<"::mlir::ub::PoisonOp", ["nullptr"]> $a)>;

def : Accepts<"DenseFPElementsAttrPred", DenseFPElementsAttrPred>;
def : Accepts<"DenseIntElementsAttrPred", DenseIntElementsAttrPred>;
def : Accepts<"DenseElementsAttrIsSplatPred", DenseElementsAttrIsSplatPred>;
foreach v = ["1.0", "0.1", "257.0", "1e-60", "NAN"] in
  def : Accepts<"DenseFPElementsAttrSplatValueEqualToPred<" # v # ">",
                DenseFPElementsAttrSplatValueEqualToPred<v>>;
foreach v = ["1.0", "INFINITY"] in
  def : Accepts<
      "DenseFPElementsAttrSplatValueEqualToPredWithTolerance<" # v # ", 0.25>",
      DenseFPElementsAttrSplatValueEqualToPredWithTolerance<v, "0.25">>;
foreach v = ["1", "255"] in
  def : Accepts<"DenseIntElementsAttrSplatValueEqualToPred<" # v # ">",
                DenseIntElementsAttrSplatValueEqualToPred<v>>;

def : Matches<"SplatElementsAttr", SplatElementsAttr>;
def : Matches<"SplatFPElementsAttr", SplatFPElementsAttr>;
def : Matches<"SplatIntElementsAttr", SplatIntElementsAttr>;
foreach v = ["0.0", "-0.0"] in
  def : Matches<"FPSplatConstAttr<" # v # ">", FPSplatConstAttr<v>>;
def : Matches<"FPSplatConstAttrWithTolerance<1.0, 1e-6>",
              FPSplatConstAttrWithTolerance<"1.0", "1e-6">>;
foreach v = ["1", "-1"] in
  def : Matches<"IntSplatConstAttr<" # v # ">", IntSplatConstAttr<v>>;
def : Accepts<"ZeroIntAttr", ZeroIntAttr.predicate>;

def : Builds<"GetScalarElementsAttrFromSplat",
             (GetScalarElementsAttrFromSplat $x)>;
def : Builds<"GetSplatAtRankOf", (GetSplatAtRankOf $x, $a)>;
foreach n = [-1, 0, 2, 257] in
  def : Builds<"GetScalarOfType<" # n # ">", (GetScalarOfType<n> $a)>;
def : Holds<"CanHoldScalar<2>", (CanHoldScalar<2> $a)>;

//===----------------------------------------------------------------------===//
// Shapes.td
//===----------------------------------------------------------------------===//

def : Holds<"IsQuantized", (IsQuantized $a)>;
def : Holds<"IsNotQuantized", (IsNotQuantized $a)>;
def : Holds<"SameElementType", (SameElementType $a, $b)>;
foreach n = [0, 2] in
  def : Holds<"HasRankAtLeast<" # n # ">", (HasRankAtLeast<n> $a)>;
def : Holds<"HasRankAtMost<1>", (HasRankAtMost<1> $a)>;
def : Holds<"IsRankLessThanEqualTo", (IsRankLessThanEqualTo $a, $b)>;
def : Holds<"HasSameStaticShapes", (HasSameStaticShapes $a, $b)>;
def : Holds<"OpHasSameStaticShapesPred",
            (Constraint<OpHasSameStaticShapesPred> $a)>;
def : Holds<"OpHasSameStaticShapes", (OpHasSameStaticShapes $a)>;
def : Holds<"OpHasNotSameStaticShapes", (OpHasNotSameStaticShapes $a)>;
def : Holds<"OperandsBroadcastToOutputType",
            (OperandsBroadcastToOutputType $a, $b, $c)>;
def : Holds<"OperandsDontBroadcastToOutputType",
            (OperandsDontBroadcastToOutputType $a, $b, $c)>;
def : Builds<"GetShapeAttr", (GetShapeAttr $a)>;
def : Builds<"GetExpandedShapeAttr<2>", (GetExpandedShapeAttr<2> $a)>;
def : Builds<"GetExpandedShapeType<2>", (GetExpandedShapeType<2> $a)>;
def : Holds<"HasInferableShape", (HasInferableShape $a)>;
def : Holds<"CanMoveAxes", (CanMoveAxes $a)>;

//===----------------------------------------------------------------------===//
// Lists.td
//===----------------------------------------------------------------------===//

// The lists are attributes, or in the second form, operands.
multiclass OnLists<string question, Constraint constraint> {
  def : Holds<question, (constraint $x, $y)>;
  def : Holds<question # " of operands", (constraint $a, $b)>;
}

multiclass FromLists<string question, NativeCodeCall builder> {
  def : Builds<question, (builder $x, $y)>;
  def : Builds<question # " of operands", (builder $a, $b)>;
}

defm : OnLists<"IsIntList<32>", IsIntList<32>>;
defm : FromLists<"GetDenseI32ArrayAttr", GetDenseI32ArrayAttr>;
defm : FromLists<"GetI64ArrayAttr", GetI64ArrayAttr>;
defm : OnLists<"IsAllOnesConstant", IsAllOnesConstant>;
defm : OnLists<"HasNonNegativeValues", HasNonNegativeValues>;
defm : FromLists<"GetOffSet", GetOffSet>;
defm : OnLists<"HasOffset", HasOffset>;
defm : OnLists<"HasOffsetAtLeast<1>", HasOffsetAtLeast<1>>;
defm : OnLists<"HasNonNegativeOffset", HasNonNegativeOffset>;
defm : OnLists<"IsTransposeNoop", IsTransposeNoop>;
defm : OnLists<"AreLastTwoDimsTransposed", AreLastTwoDimsTransposed>;
defm : FromLists<"RemapPermutation", RemapPermutation>;
defm : OnLists<"CanRemapPermutation", CanRemapPermutation>;

def : Holds<"IsPermutationOf", (IsPermutationOf $a, $x)>;
def : Holds<"IsTransposeTrivial", (IsTransposeTrivial $a, $x)>;
def : Holds<"IsTransposeTrivial of operands", (IsTransposeTrivial $a, $b)>;
def : Builds<"GetTransposedType<{1, 0}>", (GetTransposedType<"{1, 0}"> $a)>;
def : Builds<"GetTransposedType", (GetTransposedType<"$1"> $a, $x)>;
def : Builds<"TransposeFCLastTwoDims", (TransposeFCLastTwoDims $a)>;
def : Holds<"IsReshapeEquivalentToTranspose",
            (IsReshapeEquivalentToTranspose $a, $b)>;
def : Builds<"GetPermutationFromTrivialReshape",
             (GetPermutationFromTrivialReshape $a, $b)>;
def : Holds<"HaveSameUnitCount", (HaveSameUnitCount $a, $b)>;
