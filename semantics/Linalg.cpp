// Structured ops, on tensors and on buffers. Each carries its maps and its
// body, so one rule serves linalg.generic and every named op.

#include "semantics/Affine.h"
#include "semantics/RareTypes.h"
#include "semantics/Rules.h"
#include "semantics/core/Layout.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace isomer;
namespace linalg = mlir::linalg;
using mlir::AffineMap;
using mlir::OpOperand;

namespace {
class LoopNest {
public:
  LoopNest(Translator &b, linalg::LinalgOp op);

  /// The final value of an init operand.
  Array result(OpOperand &init);
  /// Runs the loops in order. Views may overlap, so each step loads and stores.
  void runOnBuffers();

private:
  AffineMap mapOf(OpOperand &operand) {
    return maps[operand.getOperandNumber()];
  }
  Scalar read(OpOperand &operand, Index loops) {
    Scalars at = applyMap(b, mapOf(operand), loops);
    return isMemRef(operand.get().getType()) ? b.load(b.view(operand.get()), at)
                                             : b[operand.get()](at);
  }
  Arrays runRegion(Index loops, ArrayRef<Array> arguments) {
    llvm::SaveAndRestore position(b.loopPosition,
                                  std::optional(Scalars(loops)));
    return b.run(*op.getBlock()->getParent(), arguments);
  }
  void requireInBounds(OpOperand &operand);
  SmallVector<OpOperand *> initsWrittenWith(OpOperand &init);
  Scalars runBody(Index loops, ArrayRef<OpOperand *> inits,
                  ArrayRef<Scalar> state);

  Translator &b;
  linalg::LinalgOp op;
  SmallVector<AffineMap> maps;
  Scalars ranges;
};
} // namespace

LoopNest::LoopNest(Translator &b, linalg::LinalgOp op)
    : b(b), op(op), maps(op.getIndexingMapsArray()), ranges(op.getNumLoops()) {
  for (OpOperand &operand : op->getOpOperands())
    for (auto [expr, extent] :
         llvm::zip(mapOf(operand).getResults(), b.extentsOf(operand.get())))
      if (auto loop = dyn_cast<mlir::AffineDimExpr>(expr)) {
        Scalar &range = ranges[loop.getPosition()];
        range = range.value ? range : extent;
        b.require(extent == range, "the operands disagree on a loop's range");
      }
  if (!llvm::all_of(ranges, [](Scalar range) { return range.value; })) {
    b.unsupported("no operand gives the range of a loop");
    return;
  }
  for (OpOperand &operand : op->getOpOperands())
    requireInBounds(operand);
}

void LoopNest::requireInBounds(OpOperand &operand) {
  AffineMap map = mapOf(operand);
  if (map.isProjectedPermutation())
    return;
  b.forEach(ranges, [&](Index loops) {
    for (auto [expr, at, extent] :
         llvm::zip(map.getResults(), applyMap(b, map, loops),
                   b.extentsOf(operand.get())))
      if (!isa<mlir::AffineDimExpr>(expr))
        b.require(b.inBounds(at, extent), "an operand is read out of bounds");
  });
}

/// `init`, then the other inits that move to a new element when it does.
SmallVector<OpOperand *> LoopNest::initsWrittenWith(OpOperand &init) {
  AffineMap own = mapOf(init);
  SmallVector<OpOperand *> group{&init};
  for (OpOperand &other : op.getDpsInitsMutable()) {
    AffineMap map = mapOf(other);
    bool usesSameLoops =
        own.isProjectedPermutation(/*allowZeroInResults=*/true) &&
        map.isProjectedPermutation(/*allowZeroInResults=*/true) &&
        mlir::getUnusedDimsBitVector(own) == mlir::getUnusedDimsBitVector(map);
    if (&other != &init && (map == own || usesSameLoops))
      group.push_back(&other);
  }
  return group;
}

/// The next values of `inits`, whose elements are now `state`.
Scalars LoopNest::runBody(Index loops, ArrayRef<OpOperand *> inits,
                          ArrayRef<Scalar> state) {
  Arrays arguments;
  for (OpOperand &operand : op->getOpOperands()) {
    const auto *carried = llvm::find(inits, &operand);
    if (carried != inits.end())
      arguments.push_back(state[carried - inits.begin()]);
    else if (op.isDpsInit(&operand) && !mapOf(operand).isPermutation())
      arguments.push_back(b.unknown(b.typeOf(operand.get())));
    else
      arguments.push_back(read(operand, loops));
  }
  Arrays yielded = runRegion(loops, arguments);
  if (b.failure)
    return Scalars(state);
  Scalars next;
  for (OpOperand *init : inits)
    next.push_back(yielded[op.getTiedOpResult(init).getResultNumber()]());
  return next;
}

Array LoopNest::result(OpOperand &init) {
  AffineMap map = mapOf(init);
  SmallVector<OpOperand *> inits = initsWrittenWith(init);
  return b.tabulate(b[init.get()].extents(), [&](Index i) {
    // The element's position fixes some loops. The rest are reduced over.
    Scalars fixed(ranges.size()), reduced;
    for (auto [expr, at] : llvm::zip(map.getResults(), i))
      if (auto loop = dyn_cast<mlir::AffineDimExpr>(expr))
        fixed[loop.getPosition()] = at;
    for (auto [at, range] : llvm::zip(fixed, ranges))
      if (!at.value)
        reduced.push_back(range);

    Scalars start;
    for (OpOperand *member : inits)
      start.push_back(mapOf(*member) == map ? b[member->get()](i)
                                            : read(*member, fixed));
    auto step = [&](Index k, ArrayRef<Scalar> state) {
      Scalars loops = fixed, next;
      for (Scalar &at : loops)
        at = at.value ? at : k.consume_front();
      Scalar isHit = isSamePosition(b, applyMap(b, map, loops), i);
      b.when(isHit, [&] { next = runBody(loops, inits, state); });
      for (auto [value, old] : llvm::zip(next, state))
        value = select(isHit, value, old);
      return next;
    };
    return (reduced.empty() ? step({}, start)
                            : b.reduce(reduced, start, step))[0];
  });
}

void LoopNest::runOnBuffers() {
  auto step = [&](Index loops) {
    Arrays arguments;
    for (OpOperand &operand : op->getOpOperands())
      arguments.push_back(read(operand, loops));
    for (auto [init, value] :
         llvm::zip(op.getDpsInitsMutable(), runRegion(loops, arguments)))
      b.store(b.view(init.get()), applyMap(b, mapOf(init), loops), value());
  };
  b.nest(ranges, step, Loop::Reduction);
}

static bool holdsVectors(mlir::Type type) {
  return isa<mlir::VectorType>(type) ||
         isa<mlir::VectorType>(mlir::getElementTypeOrSelf(type));
}

/// The core sees a sum of rare types as bits, and so not that its order is
/// free. The other side has that freedom if it has the very same results.
static void noteFreeOrder(Translator &b, mlir::Operation *op,
                          ArrayRef<Array> results) {
  b.program.dependsOnSchedule |= b.policy != FloatPolicy::Exact;
  std::string subject = results.empty() ? llvm::to_string(op) : "";
  for (Array result : results)
    subject += " " + std::to_string(result.values->id);
  if (b.policy == FloatPolicy::Spec)
    b.program.liberties.insert(
        {"may reduce complex numbers or small floats in any order", subject});
}

static Arrays structured(Translator &b, mlir::Operation *operation) {
  auto op = cast<linalg::LinalgOp>(operation);
  if (llvm::any_of(op->getOperandTypes(), holdsVectors))
    b.unsupported("a vector operand has no semantics yet");
  if (op->getNumResults() > 0 && op->getNumResults() != op.getNumDpsInits())
    b.unsupported("it writes to both tensors and buffers");
  if (b.failure)
    return {};
  LoopNest nest(b, op);
  if (op->getNumResults() == 0 && !b.failure)
    nest.runOnBuffers();
  Arrays results;
  for (mlir::OpResult result : op->getResults())
    if (!b.failure)
      results.push_back(
          nest.result(*op.getDpsInitOperand(result.getResultNumber())));
  if (!b.failure && op.getNumReductionLoops() > 0 &&
      llvm::any_of(mlir::ValueRange(op.getDpsInits()).getTypes(), isRare))
    noteFreeOrder(b, op, results);
  return results;
}

void isomer::addLinalgRules(Rules &rules) {
  rules.structured = structured;
  rules.add<linalg::IndexOp>([](Translator &b, linalg::IndexOp op) {
    return convert((*b.loopPosition)[op.getDim()], Type::integer(64));
  });
  rules.yield<linalg::YieldOp>();
}
