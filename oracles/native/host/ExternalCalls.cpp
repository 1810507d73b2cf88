#include "oracles/native/host/ExternalCalls.h"
#include "oracles/native/Boundary.h"
#include "semantics/translate/Types.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include <dlfcn.h>

using namespace isomer;
using llvm::createStringError;
using mlir::ImplicitLocOpBuilder;
using mlir::RankedTensorType;
using mlir::Value;
using mlir::func::FuncOp;
namespace arith = mlir::arith;
namespace LLVM = mlir::LLVM;

/// Not zero, so that a plugin that forgets to add it is found out.
static constexpr int64_t bindingOffset = 3;

static bool isTensor(mlir::Type type) { return isa<RankedTensorType>(type); }

/// Frees the function's name for the kernel, and gives it an empty body.
static ImplicitLocOpBuilder becomeAdapter(FuncOp function) {
  mlir::SymbolTable table(function->getParentOp());
  (void)table.renameToUnique(function, {});
  function.eraseBody();
  return ImplicitLocOpBuilder::atBlockEnd(function.getLoc(),
                                          function.addEntryBlock());
}

/// MLIR's C interface, in which a tensor is a dense memref.
static void adaptToCInterface(FuncOp function) {
  StringRef name = function.getName();
  ImplicitLocOpBuilder b = becomeAdapter(function);
  ImplicitLocOpBuilder outer(function.getLoc(), function);
  auto kernel =
      FuncOp::create(outer, name, bufferized(function.getFunctionType()));
  kernel.setPrivate();
  kernel->setAttr(LLVM::LLVMDialect::getEmitCWrapperAttrName(),
                  b.getUnitAttr());

  SmallVector<Value> operands, results;
  for (Value argument : function.getArguments())
    operands.push_back(isTensor(argument.getType()) ? viewTensor(b, argument)
                                                    : argument);
  auto call = mlir::func::CallOp::create(b, kernel, operands);
  for (auto [result, type] :
       llvm::zip_equal(call.getResults(), function.getResultTypes()))
    results.push_back(isTensor(type) ? readBuffer(b, result, type) : result);
  mlir::func::ReturnOp::create(b, results);
}

static void addBinding(ImplicitLocOpBuilder &b, Value buffer,
                       SmallVector<Value> &fields) {
  auto word = [&](int64_t value) -> Value {
    return arith::ConstantIntOp::create(b, value, 64);
  };
  Value address = arith::IndexCastOp::create(
      b, b.getI64Type(),
      mlir::memref::ExtractAlignedPointerAsIndexOp::create(b, buffer));
  int64_t bytes = ArrayType::of(buffer.getType())->element.storageBytes();
  fields.push_back(
      arith::SubIOp::create(b, address, word(bindingOffset * bytes)));
  fields.push_back(word(bindingOffset));
}

static void callPlugin(ImplicitLocOpBuilder &b, LLVM::LLVMFuncOp plugin,
                       mlir::ValueRange fields) {
  auto type = LLVM::LLVMStructType::getLiteral(
      b.getContext(), llvm::to_vector(fields.getTypes()));
  Value block = LLVM::PoisonOp::create(b, type);
  for (auto [number, field] : llvm::enumerate(fields))
    block = LLVM::InsertValueOp::create(b, block, field,
                                        static_cast<int64_t>(number));
  mlir::Type pointer = plugin.getArgumentTypes()[0];
  Value address = LLVM::AllocaOp::create(
      b, pointer, type, arith::ConstantIntOp::create(b, 1, 64));
  LLVM::StoreOp::create(b, block, address);
  Value null = LLVM::ZeroOp::create(b, pointer);
  LLVM::CallOp::create(b, plugin, mlir::ValueRange{address, null, null});
}

/// Whether it is that of two batches of matrices, M, N and K to a batch.
static bool isMlpSignature(mlir::FunctionType type) {
  auto isBatch = [](mlir::Type own) {
    auto tensor = dyn_cast<mlir::RankedTensorType>(own);
    return tensor && tensor.getRank() == 3;
  };
  return type.getNumInputs() == 5 && type.getNumResults() == 1 &&
         isBatch(type.getResult(0)) &&
         llvm::all_of(type.getInputs().take_front(2), isBatch) &&
         llvm::all_of(type.getInputs().drop_front(2), [](mlir::Type size) {
           return size.isSignlessInteger(32);
         });
}

/// The caller allocates a plugin's results, so it has to know their extents.
static bool fitsPluginAbi(FuncOp function, bool isMlp) {
  return llvm::all_of(function.getArgumentTypes(),
                      [](mlir::Type type) {
                        return isTensor(type)
                                   ? canCross(type)
                                   : type.isSignlessIntOrIndexOrFloat();
                      }) &&
         llvm::all_of(function.getResultTypes(), [&](mlir::Type type) {
           return isTensor(type) && canCross(type) &&
                  (isMlp || cast<RankedTensorType>(type).hasStaticShape());
         });
}

/// One block of parameters: the operands in order, and then the results.
static void adaptToPlugin(FuncOp function) {
  StringRef name = function.getName();
  ImplicitLocOpBuilder b = becomeAdapter(function);
  ImplicitLocOpBuilder outer(function.getLoc(), function);
  mlir::Type pointer = b.getType<LLVM::LLVMPointerType>();
  auto plugin = LLVM::LLVMFuncOp::create(
      outer, name,
      LLVM::LLVMFunctionType::get(b.getType<LLVM::LLVMVoidType>(),
                                  {pointer, pointer, pointer}));

  SmallVector<Value> fields, buffers, results;
  for (Value argument : function.getArguments())
    if (isTensor(argument.getType()))
      addBinding(b, viewTensor(b, argument), fields);
    else if (argument.getType().isIndex())
      fields.push_back(arith::IndexCastOp::create(b, b.getI64Type(), argument));
    else
      fields.push_back(argument);
  for (mlir::Type type : function.getResultTypes()) {
    mlir::MemRefType buffer = bufferTypeOf(type);
    // Those of a product: the left operand's, but for the last.
    SmallVector<Value> extents;
    for (int64_t dim = 0; dim < buffer.getRank(); ++dim)
      if (buffer.isDynamicDim(dim))
        extents.push_back(mlir::tensor::DimOp::create(
            b, function.getArgument(dim == 2 ? 1 : 0), dim));
    buffers.push_back(mlir::memref::AllocOp::create(b, buffer, extents));
    addBinding(b, buffers.back(), fields);
  }
  callPlugin(b, plugin, fields);
  for (auto [buffer, type] :
       llvm::zip_equal(buffers, function.getResultTypes()))
    results.push_back(readBuffer(b, buffer, type));
  mlir::func::ReturnOp::create(b, results);
}

static llvm::Error bind(FuncOp function, const llvm::StringSet<> &exported) {
  std::string name = function.getName().str();
  if (exported.contains(cInterfacePrefix.str() + name)) {
    adaptToCInterface(function);
    return llvm::Error::success();
  }
  mlir::FunctionType type = function.getFunctionType();
  bool hasTensors = llvm::any_of(type.getInputs(), isTensor) ||
                    llvm::any_of(type.getResults(), isTensor);
  bool isMlp = name == mlpName && isMlpSignature(type);
  bool isPlugin = hasTensors &&
                  (exported.contains(name) || (isMlp && function.isExternal()));
  if (isPlugin && !fitsPluginAbi(function, isMlp))
    return createStringError(
        "@" + name + " cannot be called as a plugin, which " +
        "takes tensors and scalars, and gives tensors of " + "static shape");
  if (isPlugin) {
    adaptToPlugin(function);
  } else if (exported.contains(name)) {
    function.eraseBody();
    function.setPrivate();
  } else if (function.isExternal() &&
             (hasTensors || !dlsym(RTLD_DEFAULT, name.c_str()))) {
    return createStringError("@" + name + " is in no library; name one with " +
                             "--shared-libs");
  }
  return llvm::Error::success();
}

llvm::Error isomer::bindExternalCalls(mlir::ModuleOp module,
                                      const llvm::StringSet<> &exported) {
  for (FuncOp function : llvm::to_vector(module.getOps<FuncOp>()))
    if (llvm::Error error = bind(function, exported))
      return error;
  return llvm::Error::success();
}
