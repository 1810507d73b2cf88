// The rules of onnx-combine. OnnxCombine.cpp has their guards and helpers.

include "dialects/onnx/Onnx.td"
include "rewrites/Guards.td"

class Holds<string condition, string summary>
    : Constraint<CPred<condition>, summary>;

//===----------------------------------------------------------------------===//
// Add(MatMul(a, b), c) -> Gemm(a, b, c)
//===----------------------------------------------------------------------===//

def HasOneUse : Holds<"$0.hasOneUse()", "has one use">;
def IsMatrix : Holds<"hasRankIn($0, 2, 2)", "has rank 2">;
def IsAtMostMatrix : Holds<"hasRankIn($0, 0, 2)", "has rank 2 or less">;
def KeepsShapeOf
    : Holds<"keepsShape($0, $1)", "cannot stretch the product">;
def FitsSumOf
    : Holds<"fitsSum($0, $1, $2)", "has a type that the factors allow">;

defvar One = ConstantAttr<F32Attr, "1.0">;
defvar Unset = ConstantAttr<Onnx_IntAttr, "0">;

class ToGemm<dag sum> : Pat<
    sum, (Onnx_GemmOp $a, $b, $c, One, One, Unset, Unset),
    [// No guard: a product with another use would only be computed twice.
     (HasOneUse $product),
     (Guarded<"gemmRankTwo", IsMatrix> $a),
     (Guarded<"gemmRankTwo", IsMatrix> $b),
     (Guarded<"gemmBiasRank", IsAtMostMatrix> $c),
     (Guarded<"gemmBiasUnidirectional", KeepsShapeOf> $c, $product),
     (Guarded<"gemmResultType", FitsSumOf> $sum, $product, $c)]>;

def ProductPlusBias
    : ToGemm<(Onnx_AddOp:$sum (Onnx_MatMulOp:$product $a, $b), $c)>;
def BiasPlusProduct
    : ToGemm<(Onnx_AddOp:$sum $c, (Onnx_MatMulOp:$product $a, $b))>;

//===----------------------------------------------------------------------===//
// Identity(x) -> x
//===----------------------------------------------------------------------===//

def HaveOneType : Holds<"$0.getType() == $1.getType()", "have the same type">;
def AreDistinct : Holds<"$0 != $1", "are two values">;

def DropIdentity : Pat<
    (Onnx_IdentityOp:$copy $x), (replaceWithValue $x),
    [// In a graph region, an op may be its own operand.
     (AreDistinct $copy, $x),
     (Guarded<"identitySameType", HaveOneType> $copy, $x)]>;

//===----------------------------------------------------------------------===//
// PadConstantValue(x, Constant(pads)) -> PadConstantValuePad(x, pads)
//===----------------------------------------------------------------------===//

def IsPresent : Holds<"$0", "is present">;
def IsReadable : Holds<"!$0 || asArray($0)", "has integers that can be read">;
def NeverCrops : Holds<"neverCrops(asArray($0))", "has no negative entry">;
def FitsPadOf
    : Holds<"fitsPad($0, $1, asArray($2))", "has a type that the pads allow">;

def AsArray : NativeCodeCall<
    "guardsOf($_builder).has(padValueIsArray) ? asArray($0) : $0">;

def ConstantPads : Pat<
    (Onnx_PadConstantValueOp:$padded
        $x, (Onnx_ConstantOp $pads, $_, $_, $_, $_, $_), $fill, $mode),
    (Onnx_PadConstantValuePadOp $x, (AsArray $pads), $fill, $mode),
    [(Guarded<"padValuePresent", IsPresent> $pads),
     (Guarded<"padValueIsArray", IsReadable> $pads),
     (Guarded<"padNonNegative", NeverCrops> $pads),
     (Guarded<"padResultType", FitsPadOf> $padded, $x, $pads)]>;
