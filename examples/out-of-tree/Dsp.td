include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Dsp_Dialect : Dialect {
  let name = "dsp";
  let cppNamespace = "::dsp";
}

class Dsp_Op<string name> : Op<Dsp_Dialect, name, [Pure, SameOperandsAndResultType]> {
  let assemblyFormat = "operands attr-dict `:` type($result)";
}

def AverageOp : Dsp_Op<"average"> {
  let summary = "The mean of two signed samples, rounded down. It never overflows.";
  let arguments = (ins AnyTypeOf<[I8, I16, I32]>:$lhs, AnyTypeOf<[I8, I16, I32]>:$rhs);
  let results = (outs AnyTypeOf<[I8, I16, I32]>:$result);
}

def ReverseOp : Dsp_Op<"reverse"> {
  let summary = "A signal, backwards.";
  let arguments = (ins 1DTensorOf<[AnyType]>:$signal);
  let results = (outs 1DTensorOf<[AnyType]>:$result);
}
