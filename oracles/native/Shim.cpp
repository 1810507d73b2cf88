#include "oracles/native/Shim.h"
#include "oracles/native/Boundary.h"

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

static Value convert(ImplicitLocOpBuilder &b, Value value, Type type) {
  return value.getType() == type
             ? value
             : UnrealizedConversionCastOp::create(b, type, value).getResult(0);
}

/// The callee may have chosen any layout for it.
static Value toTensor(ImplicitLocOpBuilder &b, Value descriptor,
                      RankedTensorType type) {
  SmallVector<int64_t> strides(type.getRank(), ShapedType::kDynamic);
  auto strided = MemRefType::get(
      type.getShape(), type.getElementType(),
      b.getAttr<StridedLayoutAttr>(ShapedType::kDynamic, strides));
  return isomer::readBuffer(b, convert(b, descriptor, strided), type);
}

llvm::Expected<OwningOpRef<ModuleOp>>
isomer::createShim(FunctionOpInterface lowered, FunctionType type) {
  MLIRContext *context = lowered.getContext();
  context->loadDialect<bufferization::BufferizationDialect, func::FuncDialect,
                       linalg::LinalgDialect, memref::MemRefDialect>();
  type = cast_if_present<FunctionType>(importType(type, context));
  LLVMTypeConverter converter(context);
  TypeConverter::SignatureConversion unused(type ? type.getNumInputs() : 0);
  auto parent = dyn_cast<ModuleOp>(lowered->getParentOp());
  // Every layout has one descriptor, so the dense one stands for any.
  if (!parent || !type ||
      lowered.getFunctionType() != converter.convertFunctionSignature(
                                       bufferized(type),
                                       /*isVariadic=*/false,
                                       /*useBarePtrCallConv=*/false, unused))
    return llvm::createStringError(
        "llvm.func: its type is not what MLIR makes of BEFORE's by default");

  OwningOpRef<ModuleOp> module = parent.clone();
  SymbolTable table(*module);
  auto callee = table.lookup<LLVM::LLVMFuncOp>(lowered.getName());
  (void)table.renameToUnique(callee, {});
  auto b = ImplicitLocOpBuilder::atBlockEnd(callee.getLoc(), module->getBody());
  auto shim = func::FuncOp::create(b, lowered.getName(), type);
  b.setInsertionPointToStart(shim.addEntryBlock());

  SmallVector<Value> buffers, converted, results;
  for (Value argument : shim.getArguments()) {
    // A copy, since the callee may write to what was a tensor.
    buffers.push_back(isa<RankedTensorType>(argument.getType())
                          ? copyToBuffer(b, argument)
                          : argument);
    converted.push_back(convert(
        b, buffers.back(), converter.convertType(buffers.back().getType())));
  }
  auto call = LLVM::CallOp::create(
      b, callee, converter.promoteOperands(b.getLoc(), buffers, converted, b));
  for (auto [number, result] : llvm::enumerate(type.getResults())) {
    Value value = call.getResult();
    if (type.getNumResults() > 1)
      value =
          LLVM::ExtractValueOp::create(b, value, static_cast<int64_t>(number));
    auto tensor = dyn_cast<RankedTensorType>(result);
    results.push_back(tensor ? toTensor(b, value, tensor)
                             : convert(b, value, result));
  }
  func::ReturnOp::create(b, results);
  return module;
}
