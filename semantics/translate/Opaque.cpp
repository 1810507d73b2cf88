// Ops without semantics. They can be part of a proof, never of a
// counterexample.

#include "semantics/Rules.h"
#include "semantics/common/Calls.h"
#include "semantics/translate/Attributes.h"
#include "semantics/translate/OpText.h"
#include "semantics/translate/Translator.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace isomer;

static bool isHandle(mlir::Type type) {
  return isMemRef(type) || isLlvmObject(type);
}

static bool touchesMemory(mlir::Operation *op) {
  return op
      ->walk([](mlir::Operation *nested) {
        return llvm::any_of(nested->getOperandTypes(), isHandle) ||
                       llvm::any_of(nested->getResultTypes(), isHandle)
                   ? mlir::WalkResult::interrupt()
                   : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

/// The op with its attributes, types and regions, but no names of values.
static std::string signatureOf(mlir::Operation *op) {
  mlir::OwningOpRef<mlir::Operation *> detached = op->clone();
  return fullTextOf(*detached);
}

/// Its operands and what its regions capture, in order of use.
static Terms valuesReadBy(Translator &b, mlir::Operation *op) {
  Terms read;
  op->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *nested) {
    for (mlir::Value operand : nested->getOperands()) {
      if (op->isAncestor(operand.getParentRegion()->getParentOp()))
        continue;
      for (Array leaf : b.leavesOf(b[operand], operand.getType())) {
        Array array = b.withUnsetAsPoison(leaf);
        if (array.rank() == 0)
          read.append({array().value, array().poison});
        else
          read.append({array.values, array.poison});
      }
    }
  });
  return read;
}

/// An op with effects on nothing but its operands' buffers and the world.
static bool canBeEvent(mlir::Operation *op) {
  return !Rules::all().isPure(op) && op->getNumRegions() == 0 &&
         !refersToSymbol(op) && op != &op->getBlock()->back() &&
         llvm::none_of(op->getOperandTypes(), isLlvmObject) &&
         llvm::all_of(op->getResultTypes(), [](mlir::Type type) {
           return ArrayType::of(type) && !isMemRef(type);
         });
}

/// Two ops that pick a value for the same operands have one term, and still
/// two values. So each is unmodelled behaviour, of another kind in a loop.
static void notePick(Translator &b) {
  std::string what = "picks more values than BEFORE with " + b.origin.op;
  std::string kind = b.isInLoop() ? "each trip " : "once ";
  for (int count = 0;
       !b.program.unmodelled.insert({what, kind + std::to_string(count)})
            .second;)
    ++count;
}

Arrays isomer::unknownEffect(Translator &b, mlir::Operation *op) {
  bool captures = false;
  mlir::visitUsedValuesDefinedAbove(
      op->getRegions(), [&](mlir::OpOperand *) { captures = true; });
  if (captures || refersToSymbol(op))
    b.unsupported("it has no semantics for what its regions or symbols use");
  return b.failure ? Arrays()
                   : callOut(b, signatureOf(op), op, b[op->getOperands()]);
}

std::optional<Arrays> isomer::opaqueResults(Translator &b,
                                            mlir::Operation *op) {
  if (canBeEvent(op))
    return unknownEffect(b, op);
  // In a linalg body, an op may read the position without naming it.
  bool mayReadPosition = b.loopPosition && op->getNumRegions() > 0;
  if (!Rules::all().isPure(op) || refersToSymbol(op) || mayReadPosition ||
      op->hasTrait<mlir::OpTrait::IsTerminator>() || touchesMemory(op))
    return std::nullopt;
  return unknownResults(b, op);
}

std::optional<Arrays> isomer::unknownResults(Translator &b,
                                             mlir::Operation *op) {
  std::string signature = signatureOf(op);
  Terms read = valuesReadBy(b, op);
  auto unknown = [&](Type type, const llvm::Twine &part, Index position = {}) {
    Terms operands = read;
    operands.append(valuesOf(position));
    return b.graph.opaque(type, (part + " " + signature).str(), operands);
  };
  // Even a speculatable op may have conditions on its operands' shapes.
  b.require(!Scalar(b.graph, unknown(Type::boolean(), "undefined")),
            "it may be undefined");

  // These pick a value anew each time that they run.
  if (isa<mlir::LLVM::FreezeOp, mlir::LLVM::UndefOp>(op))
    notePick(b);
  Arrays results;
  for (auto [number, resultType] : llvm::enumerate(op->getResultTypes())) {
    std::optional<ArrayType> type = b.inputs.typeOf(resultType);
    if (!type || !type->isRanked)
      return std::nullopt;
    std::string result = std::to_string(number);
    Scalars extents = b.sizes(type->shape);
    for (auto [dim, extent] : llvm::enumerate(type->shape))
      if (mlir::ShapedType::isDynamic(extent))
        extents[dim] = max(
            {b.graph, unknown(Type::size(), "extent " + result, b.size(dim))},
            0);
    results.push_back(b.tabulate(extents, [&](Index i) {
      return Scalar(b.graph, unknown(type->element, "value " + result, i),
                    unknown(Type::boolean(), "poison " + result, i));
    }));
  }
  return results;
}
