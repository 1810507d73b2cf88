#include "driver/check/Adapter.h"
#include "oracles/native/Boundary.h"
#include "semantics/dialects/llvm/Llvm.h"
#include "semantics/translate/FunctionPair.h"

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"

using namespace mlir;
using isomer::isMemRef;

static constexpr StringRef cInterface = "_mlir_ciface_";

namespace {
enum class Convention : uint8_t { Expanded, BarePointers, CInterface };

struct Call {
  Call(LLVM::LLVMFuncOp callee, Convention convention)
      : callee(callee), convention(convention), converter(callee.getContext()),
        pointer(LLVM::LLVMPointerType::get(callee.getContext())) {}

  /// The adapter's type. Bufferization may have dropped a result, or made it
  /// an argument.
  FunctionType match(FunctionType original);
  void build(func::FuncOp adapter);

  LLVM::LLVMFuncOp callee;
  Convention convention;
  LLVMTypeConverter converter;
  Type pointer;

private:
  Type lowered(Type type) const {
    return isMemRef(type) && convention == Convention::BarePointers
               ? pointer
               : converter.convertType(type);
  }
  SmallVector<Type> parametersFor(Type type) const;
  /// What the callee returns, or leaves behind its first argument.
  Type packed(ArrayRef<Type> results) const;
  Value onStack(ImplicitLocOpBuilder &b, Type type) const;
};
} // namespace

/// The dense layout stands for any of an argument. A result may have any.
static Type bufferized(Type type, bool hasAnyLayout) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor)
    return type;
  SmallVector<int64_t> strides(tensor.getRank(), ShapedType::kDynamic);
  return MemRefType::get(
      tensor.getShape(), tensor.getElementType(),
      hasAnyLayout ? StridedLayoutAttr::get(type.getContext(),
                                            ShapedType::kDynamic, strides)
                   : MemRefLayoutAttrInterface());
}

/// The positions of the pointers and numbers in a descriptor.
static SmallVector<SmallVector<int64_t>> fieldsOf(MemRefType type) {
  SmallVector<SmallVector<int64_t>> fields{{0}, {1}, {2}};
  for (int64_t list : {3, 4})
    for (int64_t dim = 0; dim < type.getRank(); ++dim)
      fields.push_back({list, dim});
  return fields;
}

SmallVector<Type> Call::parametersFor(Type type) const {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || convention != Convention::Expanded)
    return {memref ? pointer : lowered(type)};
  SmallVector<Type> types(2, pointer);
  types.resize(fieldsOf(memref).size(),
               IntegerType::get(type.getContext(), 64));
  return types;
}

Type Call::packed(ArrayRef<Type> results) const {
  auto types =
      llvm::map_to_vector(results, [&](Type type) { return lowered(type); });
  if (llvm::is_contained(types, Type()))
    return {};
  if (types.size() > 1)
    return LLVM::LLVMStructType::getLiteral(pointer.getContext(), types);
  return types.empty() ? LLVM::LLVMVoidType::get(pointer.getContext())
                       : types[0];
}

FunctionType Call::match(FunctionType original) {
  ArrayRef<Type> left = callee.getArgumentTypes();
  SmallVector<Type> inputs, results;
  auto takes = [&](Type type) {
    SmallVector<Type> wanted = parametersFor(type);
    if (left.take_front(wanted.size()) != ArrayRef(wanted))
      return false;
    left = left.drop_front(wanted.size());
    inputs.push_back(type);
    return true;
  };
  Type returned = callee.getFunctionType().getReturnType();
  if (convention == Convention::CInterface) {
    auto inner = SymbolTable::lookupNearestSymbolFrom<LLVM::LLVMFuncOp>(
        callee,
        StringAttr::get(callee.getContext(),
                        callee.getName().drop_front(cInterface.size())));
    returned = inner.getFunctionType().getReturnType();
    if (isa<LLVM::LLVMStructType>(returned) && !left.empty())
      left = left.drop_front();
  }
  for (Type type : original.getInputs())
    if (!takes(bufferized(type, /*hasAnyLayout=*/false)))
      return {};
  for (Type type : original.getResults()) {
    Type own = bufferized(type, convention != Convention::BarePointers);
    auto several = dyn_cast<LLVM::LLVMStructType>(returned);
    bool isReturned =
        lowered(own) == returned
            ? results.empty()
            : several && results.size() < several.getBody().size() &&
                  several.getBody()[results.size()] == lowered(own);
    if (isReturned)
      results.push_back(own);
    else if (isMemRef(own))
      takes(bufferized(type, /*hasAnyLayout=*/false));
  }
  return left.empty() && packed(results) == returned
             ? FunctionType::get(callee.getContext(), inputs, results)
             : nullptr;
}

static Value convert(ImplicitLocOpBuilder &b, Value value, Type type) {
  return value.getType() == type
             ? value
             : UnrealizedConversionCastOp::create(b, type, value).getResult(0);
}

Value Call::onStack(ImplicitLocOpBuilder &b, Type type) const {
  return LLVM::AllocaOp::create(b, pointer, type,
                                LLVM::ConstantOp::create(b, b.getI64Type(), 1));
}

void Call::build(func::FuncOp adapter) {
  auto b = ImplicitLocOpBuilder::atBlockEnd(callee.getLoc(),
                                            adapter.addEntryBlock());
  Type returned = packed(adapter.getResultTypes());
  SmallVector<Value> operands, results;
  if (convention == Convention::CInterface &&
      isa<LLVM::LLVMStructType>(returned))
    operands.push_back(onStack(b, returned));
  size_t numHidden = operands.size();
  for (BlockArgument argument : adapter.getArguments()) {
    // It gives the argument its name.
    argument.setLoc(callee.getArgument(operands.size()).getLoc());
    size_t first = operands.size();
    Value value = convert(b, argument, lowered(argument.getType()));
    auto memref = dyn_cast<MemRefType>(argument.getType());
    if (!memref || convention == Convention::BarePointers) {
      operands.push_back(value);
    } else if (convention == Convention::CInterface) {
      operands.push_back(onStack(b, value.getType()));
      LLVM::StoreOp::create(b, value, operands.back());
    } else {
      for (ArrayRef<int64_t> field : fieldsOf(memref))
        operands.push_back(LLVM::ExtractValueOp::create(b, value, field));
    }
    // Of a descriptor's two pointers, the second is used.
    if (memref && convention != Convention::CInterface &&
        callee.getArgAttr(std::min(first + 1, operands.size() - 1),
                          "llvm.noalias"))
      adapter.setArgAttr(argument.getArgNumber(), "llvm.noalias",
                         b.getUnitAttr());
  }
  Value all = LLVM::CallOp::create(b, callee, operands).getResult();
  if (numHidden > 0)
    all = LLVM::LoadOp::create(b, returned, operands[0]);
  for (auto [number, type] : llvm::enumerate(adapter.getResultTypes()))
    results.push_back(convert(
        b,
        adapter.getNumResults() > 1
            ? LLVM::ExtractValueOp::create(b, all, static_cast<int64_t>(number))
            : all,
        type));
  func::ReturnOp::create(b, results);
}

/// A pointer may point anywhere into its block.
static FunctionType withMemRefs(LLVM::LLVMFuncOp function) {
  MLIRContext *context = function.getContext();
  SmallVector<Type> inputs, results(function.getResultTypes());
  for (Value argument : function.getArguments())
    inputs.push_back(
        argument.getType() == LLVM::LLVMPointerType::get(context)
            ? MemRefType::get(
                  ShapedType::kDynamic,
                  isomer::lowered::guessElements(argument),
                  StridedLayoutAttr::get(context, ShapedType::kDynamic, 1))
            : argument.getType());
  if (auto several = dyn_cast<LLVM::LLVMStructType>(
          function.getFunctionType().getReturnType());
      several && several.getBody().size() > 1)
    results.assign(several.getBody().begin(), several.getBody().end());
  return FunctionType::get(context, inputs, results);
}

isomer::Adapter::Adapter(FunctionOpInterface function, FunctionType original)
    : function(function) {
  auto own = dyn_cast_if_present<LLVM::LLVMFuncOp>(function.getOperation());
  if (!own || own.isExternal() || !lowered::isPlain(own) ||
      (!original && hasSemantics(function)))
    return;
  MLIRContext *context = own.getContext();
  context->loadDialect<func::FuncDialect>();
  if (original)
    original = cast_if_present<FunctionType>(importType(original, context));
  SmallVector<std::pair<LLVM::LLVMFuncOp, Convention>> ways{
      {own, Convention::Expanded}, {own, Convention::BarePointers}};
  // The wrapper calls the function, so it covers both.
  if (auto wrapper = SymbolTable::lookupNearestSymbolFrom<LLVM::LLVMFuncOp>(
          own, StringAttr::get(context, cInterface + own.getName()));
      wrapper && !wrapper.isExternal() && original)
    ways.insert(ways.begin(), {wrapper, Convention::CInterface});
  for (auto [callee, convention] : ways) {
    Call call(callee, convention);
    FunctionType type = call.match(original ? original : withMemRefs(own));
    if (!type || llvm::any_of(type.getResults(), isLlvmObject))
      continue;
    OpBuilder builder(own);
    adapter = func::FuncOp::create(builder, own.getLoc(),
                                   own.getName().str() + " ", type);
    if (own.getLinkage() != LLVM::Linkage::External || function.isPrivate())
      adapter->setPrivate();
    if (convention == Convention::CInterface)
      adapter.get()->setAttr("llvm.emit_c_interface", builder.getUnitAttr());
    adapter.get()->setAttr(lowered::adapterKey, builder.getUnitAttr());
    call.build(*adapter);
    return;
  }
}
