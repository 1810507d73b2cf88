// ONNX's MatMul and Gemm.

include "rewrites/tensor-simplify/Base.td"

defvar One = ConstantAttr<F32Attr, "1.0">;
defvar Set = ConstantAttr<Onnx_IntAttr, "1">;

def SwapsLastTwo : Guarded<"swapsLastTwo", OnPerm<AreLastTwoDimsTransposed>>;
def IsMatrix : Guarded<"rankTwo", AllOf<[HasRankAtLeast<2>, HasRankAtMost<2>]>>;

// No guard: a product with another use would only be computed twice.
def HasOneUse : Holds<"$0.hasOneUse()">;

//===----------------------------------------------------------------------===//
// Gemm(T(a), b, c) -> Gemm(a, b, c) {transA = 1}, and likewise for b
//===----------------------------------------------------------------------===//

class IntoGemm<int operand, dag source, dag result>
    : Rule<"transpose-into-gemm", source, result,
           [(SwapsLastTwo $t),
            (IsMatrix $x),
            (Guarded<"flagWasZero", With<"$_self", "$0", ZeroIntAttr>> $flag),
            (Fits<"fitsWithFactor($0, " # operand # ", $1)"> $gemm, $x)]>;

def TransposeIntoGemmA : IntoGemm<0,
    (Onnx_GemmOp:$gemm (Onnx_TransposeOp:$t $x, $_), $b, $c, $alpha, $beta,
                       $flag, $transB),
    (Onnx_GemmOp $x, $b, $c, $alpha, $beta, Set, $transB)>;

def TransposeIntoGemmB : IntoGemm<1,
    (Onnx_GemmOp:$gemm $a, (Onnx_TransposeOp:$t $x, $_), $c, $alpha, $beta,
                       $transA, $flag),
    (Onnx_GemmOp $a, $x, $c, $alpha, $beta, $transA, Set)>;

//===----------------------------------------------------------------------===//
// MatMul(a, T(b)) -> Gemm(a, b, none) {transB = 1}
//===----------------------------------------------------------------------===//

defvar CreateNoValue = CreateNoneValue<"onnx::NoValueOp", ["true"]>;

def MatMulTransposedToGemm : Rule<"matmul-transposed-to-gemm",
    (Onnx_MatMulOp:$product $a, (Onnx_TransposeOp:$t $b, $_)),
    (Onnx_GemmOp $a, $b, (CreateNoValue $product), One, One, Unset, Set),
    [(SwapsLastTwo $t),
     (IsMatrix $a),
     (IsMatrix $b),
     (Fits<"fitsGemm($0, {$1, false}, {$2, true})"> $product, $a, $b)]>;

//===----------------------------------------------------------------------===//
// Add(Gemm(a, b, none), c) -> Gemm(a, b, c) {beta = 1}
//===----------------------------------------------------------------------===//

// (c, gemm) It passes a wrong rank, which is for another guard to reject.
def CannotStretch : AnyOf<[With<"$2", "$1", OperandsBroadcastToOutputType>,
                           Not<IsRankLessThanEqualTo>]>;

class AddBias<dag source> : Rule<"gemm-add-bias", source,
    (Onnx_GemmOp $a, $b, $c, $alpha, (IfGuarded<"resetBeta"> One, $beta),
                 $transA, $transB),
    [(HasOneUse $gemm),
     (Guarded<"noBiasYet", IsNoneType> $bias),
     (Guarded<"gemmBiasRank", IsRankLessThanEqualTo> $c, $gemm),
     (Guarded<"gemmBiasUnidirectional", CannotStretch> $c, $gemm),
     (Fits<"fitsWithBias($0, $1, $2)"> $sum, $gemm, $c)]>;

defvar Gemm =
    (Onnx_GemmOp:$gemm $a, $b, $bias, $alpha, $beta, $transA, $transB);
def GemmPlusBias : AddBias<(Onnx_AddOp:$sum Gemm, $c)>;
def BiasPlusGemm : AddBias<(Onnx_AddOp:$sum $c, Gemm)>;

//===----------------------------------------------------------------------===//
// T(MatMul(a, b)) -> MatMul(T(b), T(a))
//===----------------------------------------------------------------------===//

def LastTwoSwap : NativeCodeCall<
    "toI64Array($_builder, getLastTwoSwap(rankOf($0.getType())))">;

def TransposeOfMatMul : Rule<"transpose-of-matmul",
    (Onnx_TransposeOp:$t (Onnx_MatMulOp:$product $a, $b), $_),
    (Onnx_MatMulOp
        (Onnx_TransposeOp $b, (LastTwoSwap $b),
                          (returnType (TransposeFCLastTwoDims $b))),
        (Onnx_TransposeOp $a, (LastTwoSwap $a),
                          (returnType (TransposeFCLastTwoDims $a)))),
    [(HasOneUse $product),
     (SwapsLastTwo $t),
     (Guarded<"rankAtLeastTwo", HasRankAtLeast<2>> $a),
     (Guarded<"rankAtLeastTwo", HasRankAtLeast<2>> $b),
     (Fits<"fitsSwappedProduct($0, $1, $2)"> $t, $a, $b)]>;
