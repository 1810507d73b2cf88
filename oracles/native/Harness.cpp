#include "oracles/native/Harness.h"
#include "oracles/native/Boundary.h"

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"

using namespace isomer;
using llvm::createStringError;
using mlir::ImplicitLocOpBuilder;
using mlir::ModuleOp;
using mlir::Operation;
using mlir::Value;
using mlir::func::FuncOp;
namespace LLVM = mlir::LLVM;
namespace memref = mlir::memref;

/// A module with `root` first, and then only what it needs: the rest of the
/// file may not lower.
static mlir::OwningOpRef<ModuleOp> extract(Operation *root) {
  mlir::OwningOpRef<ModuleOp> module = ModuleOp::create(root->getLoc());
  // The translation folds sizes, before it knows of a target.
  (*module)->setAttr(
      LLVM::LLVMDialect::getDataLayoutAttrName(),
      mlir::StringAttr::get(root->getContext(), "e-i64:64-i128:128"));
  llvm::SetVector<Operation *> needed;
  needed.insert(root);
  for (size_t i = 0; i < needed.size(); ++i) {
    module->push_back(needed[i]->clone());
    if (auto uses = mlir::SymbolTable::getSymbolUses(needed[i]))
      for (const mlir::SymbolTable::SymbolUse &use : *uses)
        if (Operation *symbol = mlir::SymbolTable::lookupNearestSymbolFrom(
                root, use.getSymbolRef().getRootReference()))
          needed.insert(symbol);
  }
  return module;
}

/// On the heap they get margins, and a size that the stack has no room for is
/// not taken for a fault.
static void moveAllocasToHeap(ModuleOp module) {
  mlir::IRRewriter rewriter(module.getContext());
  module.walk([&](memref::AllocaOp op) {
    if (isa<mlir::VectorType>(op.getType().getElementType()))
      return;
    rewriter.setInsertionPoint(op);
    rewriter.replaceOpWithNewOp<memref::AllocOp>(
        op, op.getType(), op.getDynamicSizes(), op.getSymbolOperands(),
        op.getAlignmentAttr());
  });
}

static void returnStages(FuncOp function) {
  if (!function.getBody().hasOneBlock())
    return;
  Operation *last = function.front().getTerminator();
  for (Operation &op : function.front())
    for (Value value : op.getResults())
      if (isa<mlir::RankedTensorType>(value.getType()) &&
          canCross(value.getType()) && !matchPattern(value, mlir::m_Constant()))
        last->insertOperands(last->getNumOperands(), value);
  function.removeResAttrsAttr();
  function.setType(mlir::FunctionType::get(function.getContext(),
                                           function.getArgumentTypes(),
                                           last->getOperandTypes()));
}

namespace {
class EntryBuilder {
public:
  explicit EntryBuilder(ModuleOp module)
      : module(module), b(module.getLoc(), module.getContext()),
        converter(module.getContext()) {
    b.setInsertionPointToEnd(module.getBody());
    auto pointer = b.getType<LLVM::LLVMPointerType>();
    auto entry = FuncOp::create(b, entryName, b.getFunctionType({pointer}, {}));
    b.setInsertionPointToStart(entry.addEntryBlock());
    frame = entry.getArgument(0);
    b.setInsertionPoint(mlir::func::ReturnOp::create(b));
  }

  /// Calls `function` on the inputs. A global is an input and an output.
  mlir::func::CallOp call(FuncOp function, const Inputs &inputs);
  Harness::Output addOutput(Value value, unsigned rank);

private:
  /// The address of the next descriptor.
  Value advance(mlir::MemRefType type);
  mlir::Type typeOf(const Inputs::Entry &entry) const {
    return importType(entry.type, b.getContext());
  }
  Value nextInput(mlir::Type type);
  memref::GlobalOp globalFor(const Inputs::Entry &entry);

  ModuleOp module;
  ImplicitLocOpBuilder b;
  mlir::LLVMTypeConverter converter;
  Value frame;
  int32_t numWords = 0;
};
} // namespace

Value EntryBuilder::advance(mlir::MemRefType type) {
  LLVM::GEPArg word =
      std::exchange(numWords, numWords + 3 + 2 * type.getRank());
  return LLVM::GEPOp::create(b, frame.getType(), b.getI64Type(), frame, word);
}

Value EntryBuilder::nextInput(mlir::Type type) {
  mlir::MemRefType buffer = bufferTypeOf(type);
  Value descriptor =
      LLVM::LoadOp::create(b, converter.convertType(buffer), advance(buffer));
  return mlir::UnrealizedConversionCastOp::create(b, buffer, descriptor)
      .getResult(0);
}

Harness::Output EntryBuilder::addOutput(Value value, unsigned rank) {
  SmallVector<int64_t> anyShape(rank, mlir::ShapedType::kDynamic);
  if (auto shaped = dyn_cast<mlir::ShapedType>(value.getType());
      shaped && !shaped.hasRank()) {
    mlir::Type ranked = shaped.clone(anyShape);
    if (auto plain = dyn_cast<mlir::MemRefType>(ranked))
      ranked = mlir::MemRefType(mlir::MemRefType::Builder(plain).setLayout(
          b.getAttr<mlir::StridedLayoutAttr>(mlir::ShapedType::kDynamic,
                                             anyShape)));
    value = castTo(b, value, ranked);
  }
  Value buffer = copyToBuffer(b, value);
  auto type = cast<mlir::MemRefType>(buffer.getType());
  auto descriptor = mlir::UnrealizedConversionCastOp::create(
      b, converter.convertType(type), buffer);
  LLVM::StoreOp::create(b, descriptor.getResult(0), advance(type));
  return {ArrayType::of(value.getType())->element,
          static_cast<unsigned>(type.getRank())};
}

static bool isElided(mlir::Attribute value, const Inputs::Entry &entry) {
  auto resource = dyn_cast_if_present<mlir::DenseResourceElementsAttr>(value);
  return resource && toText(resource.getType()) == toText(entry.type) &&
         entry.name ==
             "dense_resource<" + resource.getRawHandle().getKey().str() + ">";
}

/// The global through which an input that is no argument gets in, or null if
/// AFTER has no use for it. An elided constant gets a new one.
memref::GlobalOp EntryBuilder::globalFor(const Inputs::Entry &entry) {
  if (entry.memory)
    return module.lookupSymbol<memref::GlobalOp>(entry.name.substr(1));
  if (!entry.name.starts_with("dense_resource"))
    return nullptr;
  ImplicitLocOpBuilder own(b.getLoc(), module.getBodyRegion());
  auto global = memref::GlobalOp::create(
      own, ("isomer_input_" + llvm::Twine(numWords)).str(), nullptr,
      bufferTypeOf(typeOf(entry)), nullptr, /*constant=*/false, nullptr);
  module.walk([&](Operation *op) {
    auto constant = dyn_cast<memref::GlobalOp>(op);
    mlir::Attribute value;
    if (constant && isElided(constant.getInitialValueAttr(), entry)) {
      (void)mlir::SymbolTable::replaceAllSymbolUses(
          constant, global.getSymNameAttr(), module);
      constant.erase();
    } else if (matchPattern(op, mlir::m_Constant(&value)) &&
               isElided(value, entry)) {
      own.setInsertionPoint(op);
      Value buffer =
          memref::GetGlobalOp::create(own, global.getType(), global.getName());
      op->getResult(0).replaceAllUsesWith(
          readBuffer(own, buffer, typeOf(entry)));
      op->erase();
    }
  });
  return global;
}

mlir::func::CallOp EntryBuilder::call(FuncOp function, const Inputs &inputs) {
  SmallVector<Value> arguments;
  for (auto [entry, type] :
       llvm::zip_equal(inputs.arguments(), function.getArgumentTypes()))
    arguments.push_back(castTo(
        b, readBuffer(b, nextInput(typeOf(entry)), typeOf(entry)), type));

  SmallVector<std::pair<Value, Value>> globals;
  for (const Inputs::Entry &entry :
       llvm::drop_begin(inputs.entries(), arguments.size())) {
    Value outside = nextInput(typeOf(entry));
    memref::GlobalOp global = globalFor(entry);
    if (!global)
      continue;
    global.setConstant(false);
    global.setInitialValueAttr(b.getUnitAttr());
    Value inside =
        memref::GetGlobalOp::create(b, global.getType(), global.getName());
    mlir::linalg::CopyOp::create(b, outside, inside);
    if (entry.memory)
      globals.emplace_back(inside, outside);
  }
  auto call = mlir::func::CallOp::create(b, function, arguments);
  for (auto [inside, outside] : globals)
    mlir::linalg::CopyOp::create(b, inside, outside);
  return call;
}

static llvm::Error checkBoundary(FuncOp function, const Inputs &inputs) {
  auto types = llvm::to_vector(function.getResultTypes());
  llvm::append_range(types, function.getArgumentTypes());
  for (const Inputs::Entry &entry : inputs.entries()) {
    types.push_back(entry.type);
    if (StringRef name = entry.name;
        name.consume_front("@") &&
        isa_and_present<LLVM::GlobalOp>(
            mlir::SymbolTable::lookupSymbolIn(function->getParentOp(), name)))
      return createStringError(entry.name + " is lowered, so it cannot be set");
    if (entry.memory && !entry.memory->hasAddresses)
      return createStringError("a negative stride, as in " + entry.name +
                               ", cannot be passed to machine code yet");
  }
  for (mlir::Type type : types)
    if (!canCross(type))
      return createStringError("a value of type " + toText(type) +
                               " cannot be passed to machine code yet");
  return llvm::Error::success();
}

llvm::Expected<Harness> Harness::create(FuncOp function,
                                        const FunctionPair &pair,
                                        const ResultPlaces &places,
                                        bool exposesStages) {
  if (llvm::Error error = checkBoundary(function, pair.inputs))
    return std::move(error);
  function.getContext()
      ->loadDialect<LLVM::LLVMDialect, memref::MemRefDialect,
                    mlir::bufferization::BufferizationDialect,
                    mlir::linalg::LinalgDialect, mlir::ub::UBDialect,
                    mlir::vector::VectorDialect>();
  Harness harness{extract(function), {}};
  auto copy = cast<FuncOp>(harness.module->getBody()->front());
  moveAllocasToHeap(*harness.module);
  if (exposesStages)
    returnStages(copy);

  EntryBuilder entry(*harness.module);
  mlir::func::CallOp call = entry.call(copy, pair.inputs);
  unsigned next = 0;
  for (auto [place, result] : llvm::zip_equal(places, pair.before.results))
    harness.outputs.push_back(entry.addOutput(place ? call.getOperand(*place)
                                                    : call.getResult(next++),
                                              result.rank()));
  for (Value stage : call.getResults().drop_front(next))
    harness.outputs.push_back(entry.addOutput(stage, 0));

  mlir::ScopedDiagnosticHandler silence(function.getContext(),
                                        [](mlir::Diagnostic &) {});
  if (failed(mlir::verify(*harness.module)))
    return createStringError("AFTER cannot be called on BEFORE's inputs");
  return harness;
}
