// Elementwise arithmetic with a constant. `constant-right` moves that to where
// the other rules look for it.

include "rewrites/tensor-simplify/Base.td"

class IsSplatOf<list<AttrConstraint> values>
    : AnyOf<!foreach(value, values, IsConstantWith<value>)>;

def IsOne : IsSplatOf<[FPSplatConstAttr<"1.0">, IntSplatConstAttr<"1">]>;
def IsNearOne : IsSplatOf<[FPSplatConstAttrWithTolerance<"1.0", "1e-6">]>;
def IsIntegerZero : IsSplatOf<[IntSplatConstAttr<"0">]>;
def IsPositiveZero : IsSplatOf<[FPSplatConstAttr<"0.0">]>;
def IsNegativeZero : IsSplatOf<[FPSplatConstAttr<"-0.0">]>;
def IsZero : AnyOf<[IsIntegerZero, IsPositiveZero, IsNegativeZero]>;

// (a, b) A stored 1 or 0 stands for another number. This is no guard only
// because isomer gives quantized types no meaning, so no witness shows it.
def NeitherQuantized
    : AllOf<[IsNotQuantized, With<"$0", "$1", IsNotQuantized>]>;

// (a, b) Broadcast against b, a keeps its run-time shape.
def KeepsShape : AnyOf<[HasSameStaticShapes,
                        With<"$0", "$1", HasRankAtMost<0>>,
                        With<"$2", "$0", OperandsBroadcastToOutputType>]>;
def NoBroadcast : Guarded<"noBroadcast", KeepsShape>;

def ShiftZero : Guarded<"shiftZero", IsIntegerZero>;

defvar OnnxMul = (Onnx_MulOp:$r $x, $k);
defvar TosaMul = (Tosa_MulOp:$r $x, $k, $shift);

//===----------------------------------------------------------------------===//
// x * 1 -> x, and x + -0 -> x
//===----------------------------------------------------------------------===//

class Neutral<string name, dag source, list<dag> constraints>
    : Rule<name, source, (replaceWithValue $x),
           constraints # [(NeitherQuantized $x, $k),
                          (NoBroadcast $x, $k),
                          (SameType $r, $x)]>;

multiclass MulByOne<string name, Constraint isOne> {
  def Onnx#NAME : Neutral<name, OnnxMul, [(isOne $k)]>;
  def Tosa#NAME : Neutral<name, TosaMul, [(isOne $k), (ShiftZero $shift)]>;
}

defm MulOne : MulByOne<"mul-one", IsOne>;
defm MulNearOne : MulByOne<"mul-near-one", IsNearOne>;

class AddZero<Op add> : Neutral<"add-zero", (add:$r $x, $k),
    [(IsZero $k), (Guarded<"negativeZero", Not<IsPositiveZero>> $k)]>;

def OnnxAddZero : AddZero<Onnx_AddOp>;
def TosaAddZero : AddZero<Tosa_AddOp>;

//===----------------------------------------------------------------------===//
// x * larger 1 -> tile(x)
//===----------------------------------------------------------------------===//

def Multiples : NativeCodeCall<"multiplesFor($0, $1)">;

def MulOneToTile : Rule<"mul-one-to-tile",
    TosaMul, (Tosa_TileOp $x, (CreateTosaShape (Multiples $x, $k))),
    [(IsOne $k),
     (NeitherQuantized $x, $k),
     (OperandsDontBroadcastToOutputType $x, $x, $r),
     (ShiftZero $shift),
     (Guarded<"sameElementType", SameElementType> $x, $r),
     (Guarded<"staticShapes", Holds<"knowsMultiples($0, $1)">> $x, $k)]>;

//===----------------------------------------------------------------------===//
// x * 0 -> 0, with any shift
//===----------------------------------------------------------------------===//

class MulZero<dag source> : Rule<"mul-zero", source, (replaceWithValue $k),
    [(IsZero $k),
     (NeitherQuantized $x, $k),
     (Guarded<"integerOnly", IsIntegerZero> $k),
     (NoBroadcast $k, $x),
     (SameType $r, $k)],
    /*benefit=*/1>;

def OnnxMulZero : MulZero<OnnxMul>;
def TosaMulZero : MulZero<TosaMul>;

//===----------------------------------------------------------------------===//
// op(x, splat) -> op(x, scalar)
//===----------------------------------------------------------------------===//

class SplatToScalar<Op op> : Rule<"splat-to-scalar",
    (op $x, $k),
    (op $x, (CreateOnnxConstant
                (GetScalarElementsAttrFromSplat (GetConstantAttr $k)))),
    [(IsSplatOf<[SplatFPElementsAttr, SplatIntElementsAttr]> $k),
     (Guarded<"notYetScalar", HasRankAtLeast<1>> $k),
     (Guarded<"shapeFromOtherOperand", KeepsShape> $x, $k)]>;

foreach op = ["Add", "Sub", "Mul", "Div"] in
  def SplatToScalar#op : SplatToScalar<!cast<Op>("Onnx_" # op # "Op")>;

//===----------------------------------------------------------------------===//
// x + x -> x * 2
//===----------------------------------------------------------------------===//

def OnnxAddSelf : Rule<"add-self",
    (Onnx_AddOp $x, $x),
    (Onnx_MulOp $x, (CreateOnnxConstant (GetScalarOfType<2> $x))),
    [(CanHoldScalar<2> $x)]>;

def NoShift : NativeCodeCall<
    "DenseElementsAttr::get(RankedTensorType::get(1, $_builder.getI8Type()), "
    "int8_t(0))">;

def TosaAddSelf : Rule<"add-self",
    (Tosa_AddOp $x, $x),
    (Tosa_MulOp $x,
        (Tosa_ConstOp (IfGuarded<"rankAligned">
            (GetSplatAtRankOf (GetScalarOfType<2> $x), $x),
            (GetScalarOfType<2> $x))),
        (Tosa_ConstOp (NoShift))),
    [(CanHoldScalar<2> $x), (HasRankAtLeast<0> $x)]>;

//===----------------------------------------------------------------------===//
// op(constant, x) -> op(x, constant)
//===----------------------------------------------------------------------===//

class ConstantRight<dag source, dag result, list<dag> constraints = []>
    : Rule<"constant-right", source, result,
           [(IsConstantLike $k),
            (Guarded<"otherNotConstant", NotConstantLike> $x)] # constraints>;

// tosa.maximum and tosa.minimum are left out: which zero wins depends on the
// order.
foreach op = ["Onnx_Add", "Onnx_Mul", "Tosa_Add", "Tosa_BitwiseAnd",
              "Tosa_BitwiseOr", "Tosa_BitwiseXor", "Tosa_Equal",
              "Tosa_LogicalAnd", "Tosa_LogicalOr", "Tosa_LogicalXor"] in {
  defvar binary = !cast<Op>(op # "Op");
  def !subst("_", "ConstantRight", op)
      : ConstantRight<(binary $k, $x), (binary $x, $k)>;
}

def TosaConstantRightMul
    : ConstantRight<(Tosa_MulOp $k, $x, $shift), (Tosa_MulOp $x, $k, $shift)>;

class SwapSub<Op sub> : ConstantRight<(sub $k, $x), (sub $x, $k),
    [(Guarded<"commutative", Holds<"false">>)]>;

def OnnxConstantRightSub : SwapSub<Onnx_SubOp>;
def TosaConstantRightSub : SwapSub<Tosa_SubOp>;
