// Structured ops, on tensors and on buffers. Each carries its maps and its
// body, so one rule serves linalg.generic and every named op.

#include "semantics/Rules.h"
#include "semantics/common/Number.h"
#include "semantics/dialects/Affine.h"
#include "semantics/machine/Layout.h"
#include "semantics/translate/BitEncodedTypes.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"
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
  /// Tiling reorders the steps, so an init may overlap another operand only
  /// within one step.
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
  void requireParallel(OpOperand &init);
  Scalar isOneStep(OpOperand &first, Index here, OpOperand &second,
                   Index there);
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
  for (OpOperand &init : op.getDpsInitsMutable())
    requireParallel(init);
}

/// Whether what the body yields for `init` may change along a loop, or builds
/// on what is there.
static bool changesAlong(linalg::LinalgOp op, OpOperand &init, unsigned loop) {
  llvm::SetVector<mlir::Value> needed;
  needed.insert(op.getMatchingYieldValue(&init)->get());
  for (size_t i = 0; i < needed.size(); ++i) {
    auto argument = dyn_cast<mlir::BlockArgument>(needed[i]);
    if (argument && argument.getOwner() == op.getBlock()) {
      OpOperand *operand = op.getMatchingOpOperand(argument);
      if (op.isDpsInit(operand) ||
          op.getMatchingIndexingMap(operand).isFunctionOfDim(loop))
        return true;
    }
    mlir::Operation *source = needed[i].getDefiningOp();
    if (!source || !op->isAncestor(source))
      continue;
    auto index = dyn_cast<linalg::IndexOp>(source);
    if (source->getNumRegions() > 0 || (index && index.getDim() == loop))
      return true;
    needed.insert_range(source->getOperands());
  }
  return false;
}

/// The steps along a parallel loop may run at once, so they must not write
/// different values to one element.
void LoopNest::requireParallel(OpOperand &init) {
  AffineMap map = mapOf(init);
  constexpr llvm::StringLiteral reason =
      "two steps of a parallel loop write to one element";
  if (llvm::none_of(llvm::seq(op.getNumLoops()), [&](unsigned loop) {
        return changesAlong(op, init, loop);
      }))
    return;
  for (auto [loop, kind] : llvm::enumerate(op.getIteratorTypesArray())) {
    if (!linalg::isParallelIterator(kind) ||
        llvm::is_contained(map.getResults(),
                           mlir::getAffineDimExpr(loop, op.getContext())))
      continue;
    if (map.isFunctionOfDim(loop))
      b.forEach(ranges, [&](Index one) {
        b.forEach(ranges, [&](Index other) {
          b.require((one[loop] == other[loop]) |
                        !isSamePosition(b, applyMap(b, map, one),
                                        applyMap(b, map, other)),
                    reason);
        });
      });
    else if (changesAlong(op, init, loop))
      b.forEach(ranges, [&](Index) { b.require(ranges[loop] <= 1, reason); });
  }
}

/// Whether one step, and no other, touches these elements of two operands.
Scalar LoopNest::isOneStep(OpOperand &first, Index here, OpOperand &second,
                           Index there) {
  Scalar isOne = b.boolean(true);
  for (auto [loop, range] : llvm::enumerate(ranges)) {
    mlir::AffineExpr dim = mlir::getAffineDimExpr(loop, op.getContext());
    std::optional<unsigned> x = mapOf(first).getResultPosition(dim),
                            y = mapOf(second).getResultPosition(dim);
    isOne = isOne &
            (x && y ? here[*x] == there[*y] : b.boolean(range.value->isOne()));
  }
  return isOne;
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
  Scalar hasSteps = b.boolean(true);
  for (Scalar range : ranges)
    hasSteps = hasSteps & (range > 0);
  for (OpOperand &init : op.getDpsInitsMutable())
    for (OpOperand &other :
         op->getOpOperands().take_front(init.getOperandNumber())) {
      if (!isMemRef(other.get().getType()) ||
          (op.isDpsInput(&other) && !op.payloadUsesValueFromOperand(&other)))
        continue;
      View own = b.view(init.get()), view = b.view(other.get());
      if (!own.isPlainly(view) || mapOf(init) != mapOf(other) ||
          !mapOf(init).isPermutation())
        b.when(hasSteps, [&] {
          b.requireApart(
              own, view, "one step writes what another uses",
              [&](Index i, Index j) { return isOneStep(init, i, other, j); });
        });
    }
  auto step = [&](Index loops) {
    Arrays arguments;
    for (OpOperand &operand : op->getOpOperands())
      arguments.push_back(read(operand, loops));
    for (auto [init, value] :
         llvm::zip(op.getDpsInitsMutable(), runRegion(loops, arguments)))
      b.store(b.view(init.get()), applyMap(b, mapOf(init), loops), value());
  };
  auto isPure = [](mlir::Operation &own) {
    return mlir::isMemoryEffectFree(&own);
  };
  auto isWindow = [&](mlir::Value init) {
    return overlapsItself(b.view(init));
  };
  if (llvm::all_of(op.getBlock()->without_terminator(), isPure) &&
      llvm::none_of(op.getDpsInits(), isWindow))
    return b.nest(ranges, step, Loop::Reduction);

  // The maps do not show all that may race.
  auto from = [&](auto &self, const Scalars &outer) -> void {
    if (outer.size() == ranges.size())
      return step(outer);
    bool isParallel =
        linalg::isParallelIterator(op.getIteratorTypesArray()[outer.size()]);
    b.nest(
        ranges[outer.size()],
        [&](Index i) {
          Scalars inner = outer;
          inner.push_back(i[0]);
          self(self, inner);
        },
        isParallel ? Loop::Parallel : Loop::Reduction);
  };
  from(from, {});
}

static bool holdsVectors(mlir::Type type) {
  return isa<mlir::VectorType>(type) ||
         isa<mlir::VectorType>(mlir::getElementTypeOrSelf(type));
}

static void reduceInAnyOrder(Translator &b, linalg::LinalgOp op,
                             Arrays &results) {
  noteFreeOrder(b, results,
                results.empty() ? llvm::to_string(op.getOperation()) : "");
  for (mlir::Value init : op.getDpsInits())
    if (isMemRef(init.getType()))
      b.store(b.view(init), b.inAnyOrder(b.load(b.view(init))));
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
      b.policy != FloatPolicy::Exact &&
      llvm::any_of(mlir::ValueRange(op.getDpsInits()).getTypes(), isBitEncoded))
    reduceInAnyOrder(b, op, results);
  return results;
}

void isomer::addLinalgRules(Rules &rules) {
  rules.structured = structured;
  rules.add<linalg::IndexOp>([](Translator &b, linalg::IndexOp op) {
    return convert((*b.loopPosition)[op.getDim()], Type::integer(64));
  });
  rules.yield<linalg::YieldOp>();

  // A structured op has these in its maps, its loops or its body.
  rules.readsInAll("linalg", "indexing_maps", "iterator_types", "strides",
                   "dilations", "permutation", "dimensions", "cast", "kind");
  rules.reads<linalg::IndexOp>("dim");
  rules.supports("linalg", BitEncodedTypes::AsBits);
}
