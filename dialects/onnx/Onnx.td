// The ONNX ops that the rewrites need, spelled as onnx-mlir spells them.

#ifndef ISOMER_DIALECTS_ONNX_ONNX_TD
#define ISOMER_DIALECTS_ONNX_ONNX_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Onnx_Dialect : Dialect {
  let name = "onnx";
  let summary = "A small part of ONNX, which lets the rest through unverified";
  let cppNamespace = "::isomer::onnx";
  let dependentDialects = ["::mlir::func::FuncDialect"];
  let hasConstantMaterializer = 1;
  let extraClassDeclaration = [{
    ::mlir::Attribute parseAttribute(::mlir::DialectAsmParser &parser,
                                     ::mlir::Type type) const override;
    std::optional<ParseOpHook>
    getParseOperationHook(::llvm::StringRef name) const override;
  }];
}

//===----------------------------------------------------------------------===//
// Types and attributes
//===----------------------------------------------------------------------===//

defvar Onnx_Floats = [F16, BF16, F32, F64];
defvar Onnx_Signed = [I8, I16, I32, I64];
defvar Onnx_Numbers = Onnx_Floats # Onnx_Signed # [UI8, UI16, UI32, UI64];

// Strings are a type of the dialect, which is kept as text.
def Onnx_OtherType : Type<CPred<"::llvm::isa<::mlir::OpaqueType>($_self)">, "string or sequence">;
def Onnx_Tensor : TensorOf<Onnx_Numbers # [I1, I<4>, UI<4>, F8E4M3FN, F8E4M3FNUZ,
                                           F8E5M2, F8E5M2FNUZ, AnyComplex, Onnx_OtherType]>;
def Onnx_NumberTensor : TensorOf<Onnx_Numbers>;
def Onnx_SignedTensor : TensorOf<Onnx_Floats # Onnx_Signed>;
def Onnx_MatrixTensor : TensorOf<Onnx_Floats # [I32, I64, UI32, UI64]>;

class Onnx_ListOf<list<Type> elements>
    : AnyTypeOf<[1DTensorOf<elements>, UnrankedTensorOf<elements>]>;
def Onnx_I64List : Onnx_ListOf<[I64]>;
def Onnx_IndexList : Onnx_ListOf<[I32, I64]>;

// An operand that is left out is a value of type `none`.
class Onnx_Optional<Type type> : AnyTypeOf<[type, NoneType]>;

// Built as si64. Older files have i64.
def Onnx_IntAttr
    : Attr<Or<[SI64Attr.predicate, I64Attr.predicate]>, SI64Attr.summary> {
  let storageType = "::mlir::IntegerAttr";
  let returnType = "int64_t";
  let convertFromStorage = "$_self.getValue().getSExtValue()";
  let constBuilderCall = SI64Attr.constBuilderCall;
}

def Onnx_FlagAttr : DefaultValuedAttr<Onnx_IntAttr, "0">;

def Onnx_PadModeAttr : DefaultValuedStrAttr<StringBasedAttr<
    And<[StrAttr.predicate, CPred<[{::llvm::is_contained<::llvm::StringRef>(
      {"constant", "edge", "reflect", "wrap"},
      ::llvm::cast<::mlir::StringAttr>($_self).getValue())}]>]>,
    "one of constant, edge, reflect and wrap">, "constant">;

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

// A result type may say less than the operands imply, or more. The verifiers
// reject only a contradiction, and never look at where an operand comes from.
class Onnx_Op<string mnemonic, list<Trait> traits = []>
    : Op<Onnx_Dialect, mnemonic, traits # [Pure]> {
  let hasVerifier = 1;
}

class Onnx_BinaryOp<string mnemonic, string noun> : Onnx_Op<mnemonic> {
  let summary = "Elementwise " # noun # "; both operands broadcast";
  let arguments = (ins Onnx_NumberTensor:$A, Onnx_NumberTensor:$B);
  let results = (outs Onnx_NumberTensor:$C);
}

def Onnx_AddOp : Onnx_BinaryOp<"Add", "sum">;
def Onnx_SubOp : Onnx_BinaryOp<"Sub", "difference">;
def Onnx_MulOp : Onnx_BinaryOp<"Mul", "product">;
def Onnx_DivOp : Onnx_BinaryOp<"Div", "quotient">;

def Onnx_ReluOp : Onnx_Op<"Relu"> {
  let summary = "The greater of each element and zero";
  let arguments = (ins Onnx_SignedTensor:$X);
  let results = (outs Onnx_SignedTensor:$Y);
}

def Onnx_MatMulOp : Onnx_Op<"MatMul"> {
  let summary = "Matrix product of the last two axes; the others broadcast";
  let arguments = (ins Onnx_MatrixTensor:$A, Onnx_MatrixTensor:$B);
  let results = (outs Onnx_MatrixTensor:$Y);
}

def Onnx_GemmOp : Onnx_Op<"Gemm"> {
  let summary = "alpha * A * B + beta * C, where only C broadcasts";
  let arguments = (ins Onnx_MatrixTensor:$A, Onnx_MatrixTensor:$B,
                       Onnx_Optional<Onnx_MatrixTensor>:$C,
                       DefaultValuedAttr<F32Attr, "1.0">:$alpha,
                       DefaultValuedAttr<F32Attr, "1.0">:$beta,
                       Onnx_FlagAttr:$transA, Onnx_FlagAttr:$transB);
  let results = (outs Onnx_MatrixTensor:$Y);
}

def Onnx_IdentityOp : Onnx_Op<"Identity"> {
  let summary = "Its operand";
  let arguments = (ins Onnx_Tensor:$input);
  let results = (outs Onnx_Tensor:$output);
}

def Onnx_ConstantOp : Onnx_Op<"Constant", [ConstantLike]> {
  let summary = "The value of its one attribute";
  // Older files have an array of integers in `value`.
  let arguments = (ins
      OptionalAttr<AnyAttrOf<[ElementsAttr, I64ArrayAttr]>>:$value,
      OptionalAttr<ElementsAttr>:$sparse_value,
      OptionalAttr<F32Attr>:$value_float,
      OptionalAttr<F32ArrayAttr>:$value_floats,
      OptionalAttr<Onnx_IntAttr>:$value_int,
      OptionalAttr<I64ArrayAttr>:$value_ints);
  let results = (outs Onnx_Tensor:$output);
  let builders = [OpBuilder<(ins "::mlir::ElementsAttr":$elements)>];
  let extraClassDeclaration = [{
    /// The value, in whichever attribute it stands. Its type is static, and so
    /// may differ from the result's.
    ::mlir::ElementsAttr getElements();
  }];
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
}

def Onnx_NoValueOp : Onnx_Op<"NoValue"> {
  let summary = "Stands for an operand that is left out";
  let arguments = (ins UnitAttr:$value);
  let results = (outs NoneType:$none);
  let hasVerifier = 0;
}

def Onnx_TransposeOp : Onnx_Op<"Transpose"> {
  let summary = "Permutes the axes, or reverses them if there is no `perm`";
  let arguments = (ins Onnx_Tensor:$data, OptionalAttr<I64ArrayAttr>:$perm);
  let results = (outs Onnx_Tensor:$transposed);
  let extraClassDeclaration = [{
    /// For each axis of the result, that of the data, which has this rank.
    ::llvm::SmallVector<int64_t> getPermutation(int64_t rank);
  }];
}

def Onnx_ReshapeOp : Onnx_Op<"Reshape"> {
  let summary = "The same elements in row-major order, in another shape";
  let arguments = (ins Onnx_Tensor:$data, Onnx_I64List:$shape,
                       Onnx_FlagAttr:$allowzero);
  let results = (outs Onnx_Tensor:$reshaped);
}

def Onnx_SliceOp : Onnx_Op<"Slice"> {
  let summary = "A strided range of each listed axis, clamped to the data";
  let arguments = (ins Onnx_Tensor:$data,
                       Onnx_IndexList:$starts, Onnx_IndexList:$ends,
                       Onnx_Optional<Onnx_IndexList>:$axes,
                       Onnx_Optional<Onnx_IndexList>:$steps);
  let results = (outs Onnx_Tensor:$output);
}

def Onnx_PadOp : Onnx_Op<"Pad"> {
  let summary = "Pads or crops; `pads` has every begin, and then every end";
  let arguments = (ins Onnx_Tensor:$data, Onnx_I64List:$pads,
                       Onnx_Optional<Onnx_Tensor>:$constant_value,
                       Onnx_Optional<Onnx_IndexList>:$axes,
                       Onnx_PadModeAttr:$mode);
  let results = (outs Onnx_Tensor:$output);
}

def Onnx_PadConstantValueOp : Onnx_Op<"PadConstantValue"> {
  let summary = "onnx-mlir's former Pad with the fill as an attribute";
  let arguments = (ins AnyTensor:$data, Onnx_I64List:$pads,
                       DefaultValuedAttr<F32Attr, "0.0">:$constant_value,
                       Onnx_PadModeAttr:$mode);
  let results = (outs AnyTensor:$output);
}

def Onnx_PadConstantValuePadOp : Onnx_Op<"PadConstantValuePad"> {
  let summary = "PadConstantValue with fixed amounts, which cannot crop";
  let arguments = (ins AnyTensor:$data, I64ArrayAttr:$pads,
                       DefaultValuedAttr<F32Attr, "0.0">:$constant_value,
                       Onnx_PadModeAttr:$mode);
  let results = (outs AnyTensor:$output);
}

def Onnx_ReturnOp : Onnx_Op<"Return", [
    HasParent<"::mlir::func::FuncOp">, ReturnLike, Terminator]> {
  let summary = "func.return, for types that are only compatible";
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
}

def Onnx_EntryPointOp : Op<Onnx_Dialect, "EntryPoint",
    [HasParent<"::mlir::ModuleOp">]> {
  let summary = "Names the function that is the model";
  let arguments = (ins SymbolRefAttr:$func);
}

#endif // ISOMER_DIALECTS_ONNX_ONNX_TD
