// The cf dialect, and llvm's branches. Blocks run in an order that follows the
// edges, each under the condition that control reaches it.

#include "semantics/Rules.h"
#include "semantics/common/Control.h"

#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace isomer;
namespace cf = mlir::cf;
namespace LLVM = mlir::LLVM;
using mlir::Block;
using mlir::CFGLoop;

namespace {
/// Control on its way to a block, or out of the region.
struct Edge {
  /// The conditions of the branches taken.
  Terms conditions;
  Arrays arguments;
  /// The values that outlive their block. One that is not defined is null.
  Arrays live;
};

class Walker {
public:
  Walker(Translator &b, mlir::Region &region);
  Arrays run(ArrayRef<Array> arguments);

private:
  Scalar conjunction(ArrayRef<Term> conditions) const;
  Edge join(SmallVector<Edge, 1> edges);
  std::optional<Edge> take(Block *block);
  void enter(Block *block, Edge &edge);
  void follow(const Edge &from, Scalar condition, Block *to,
              mlir::ValueRange operands);
  void leave(Block *block, Edge edge);
  void runBlocksOf(CFGLoop *loop);
  bool runCounted(CFGLoop *loop, const Edge &entry);
  void runLoop(CFGLoop *loop, Edge edge);

  Translator &b;
  mlir::DominanceInfo dominance;
  mlir::CFGLoopInfo loops;
  SmallVector<Block *> order;
  SmallVector<mlir::Value> liveValues;
  /// By target. Those that return have none.
  llvm::DenseMap<Block *, SmallVector<Edge, 1>> pending;
};
} // namespace

Walker::Walker(Translator &b, mlir::Region &region)
    : b(b), loops(dominance.getDomTree(&region)),
      order(llvm::to_vector(
          llvm::ReversePostOrderTraversal<Block *>(&region.front()))) {
  for (Block *block : order) {
    auto note = [&](mlir::Value value) {
      if (value.isUsedOutsideOfBlock(block))
        liveValues.push_back(value);
    };
    llvm::for_each(block->getArguments(), note);
    for (mlir::Operation &op : *block)
      llvm::for_each(op.getResults(), note);
  }
}

Scalar Walker::conjunction(ArrayRef<Term> conditions) const {
  Scalar all = b.boolean(true);
  for (Term condition : conditions)
    all = all & Scalar(b.graph, condition);
  return all;
}

/// The edges exclude one another. Those that parted last are joined first, so
/// that the two arms of a branch leave no condition behind.
Edge Walker::join(SmallVector<Edge, 1> edges) {
  auto sharedBy = [](const Edge &x, const Edge &y) -> size_t {
    return std::ranges::mismatch(x.conditions, y.conditions).in1 -
           x.conditions.begin();
  };
  while (edges.size() > 1) {
    Edge *x = &edges[0], *y = &edges[1];
    for (Edge *other = y; other != edges.end(); ++other)
      for (Edge *own = edges.begin(); own != other; ++own)
        if (sharedBy(*own, *other) >= sharedBy(*x, *y))
          std::tie(x, y) = std::pair(own, other);
    size_t shared = sharedBy(*x, *y);
    Scalar isFirst = conjunction(ArrayRef(x->conditions).drop_front(shared));
    Scalar either =
        isFirst | conjunction(ArrayRef(y->conditions).drop_front(shared));
    x->conditions.resize(shared);
    if (!either.value->isTrue())
      x->conditions.push_back(either.value);
    for (auto [own, other] :
         llvm::zip(llvm::concat<Array>(x->arguments, x->live),
                   llvm::concat<Array>(y->arguments, y->live)))
      own =
          own.values && other.values ? b.choose(isFirst, own, other) : Array();
    edges.erase(y);
  }
  return std::move(edges[0]);
}

std::optional<Edge> Walker::take(Block *block) {
  SmallVector<Edge, 1> edges = std::exchange(pending[block], {});
  if (edges.empty() || b.failure)
    return std::nullopt;
  return join(std::move(edges));
}

void Walker::enter(Block *block, Edge &edge) {
  for (auto [name, value] : llvm::zip_equal(liveValues, edge.live))
    if (value.values)
      b.bind(name, value);
  b.when(conjunction(edge.conditions),
         [&] { b.enter(*block, edge.arguments); });
  for (auto [name, value] : llvm::zip_equal(liveValues, edge.live))
    if (name.getParentBlock() == block)
      value = b[name];
}

void Walker::follow(const Edge &from, Scalar condition, Block *to,
                    mlir::ValueRange operands) {
  if (condition.value->isFalse() || b.failure)
    return;
  Edge &edge =
      pending[to].emplace_back(Edge{from.conditions, b[operands], from.live});
  if (!condition.value->isTrue())
    edge.conditions.push_back(condition.value);
}

void Walker::leave(Block *block, Edge edge) {
  mlir::Operation *last = &block->back();
  if (b.failure)
    return;
  auto flagOf = [&](mlir::Value value) {
    Scalar flag;
    b.when(conjunction(edge.conditions),
           [&] { flag = b.definite(b.scalar(value), "a branch's condition"); });
    return flag;
  };
  auto jump = [&](Scalar condition, unsigned successor) {
    follow(edge, condition, last->getSuccessor(successor),
           cast<mlir::BranchOpInterface>(last)
               .getSuccessorOperands(successor)
               .getForwardedOperands());
  };
  auto dispatch = [&](auto table) {
    Scalar flag = flagOf(last->getOperand(0));
    mlir::DenseIntElementsAttr cases = table.getCaseValuesAttr();
    if (cases && llvm::DenseSet<APInt>(cases.begin(), cases.end()).size() <
                     size_t(cases.size()))
      b.unsupported(toText(last->getName()) +
                    ": a case that repeats has no documented meaning");
    for (auto [i, to] : llvm::enumerate(table.getCaseDestinations())) {
      Scalar isCase = flag == cases.getValues<APInt>()[i];
      follow(edge, isCase, to, table.getCaseOperands(i));
      if (isCase.value->isTrue())
        return;
      if (!isCase.value->isFalse())
        edge.conditions.push_back((!isCase).value);
    }
    follow(edge, b.boolean(true), table.getDefaultDestination(),
           table.getDefaultOperands());
  };
  if (isa<cf::BranchOp, LLVM::BrOp>(last)) {
    jump(b.boolean(true), 0);
  } else if (isa<cf::CondBranchOp, LLVM::CondBrOp>(last)) {
    Scalar flag = flagOf(last->getOperand(0));
    jump(flag, 0);
    jump(!flag, 1);
  } else if (isa<cf::SwitchOp>(last)) {
    dispatch(cast<cf::SwitchOp>(last));
  } else if (isa<LLVM::SwitchOp>(last)) {
    dispatch(cast<LLVM::SwitchOp>(last));
  } else if (isa<mlir::ub::UnreachableOp, LLVM::UnreachableOp>(last)) {
    b.when(conjunction(edge.conditions), [&] {
      b.require(b.boolean(false), toText(last->getName()) + " is reached");
    });
  } else if (b.isYield(last)) {
    follow(edge, b.boolean(true), nullptr, last->getOperands());
  } else {
    b.unsupported(toText(last->getName()) + ": it has no semantics yet");
  }
}

/// Runs the blocks of a loop but for its header, or those of the region.
void Walker::runBlocksOf(CFGLoop *loop) {
  for (Block *block : order) {
    CFGLoop *own = loops.getLoopFor(block);
    bool isHeader = own && own->getHeader() == block;
    if ((isHeader ? own->getParentLoop() : own) != loop)
      continue;
    std::optional<Edge> edge = take(block);
    if (edge && isHeader) {
      runLoop(own, std::move(*edge));
    } else if (edge) {
      enter(block, *edge);
      leave(block, std::move(*edge));
    }
  }
}

/// The form that a `for` is lowered to can have a summary too.
bool Walker::runCounted(CFGLoop *loop, const Edge &entry) {
  Block *header = loop->getHeader(), *latch = loop->getLoopLatch();
  mlir::Operation *test = &header->back(),
                  *back = latch ? &latch->back() : nullptr;
  if (!isa<cf::CondBranchOp, LLVM::CondBrOp>(test) ||
      !isa_and_present<cf::BranchOp, LLVM::BrOp>(back) ||
      loop->getExitingBlock() != header ||
      !loop->contains(test->getSuccessor(0)))
    return false;
  auto jump = [&](const Edge &edge, unsigned successor) {
    follow(edge, b.boolean(true), test->getSuccessor(successor),
           cast<mlir::BranchOpInterface>(test)
               .getSuccessorOperands(successor)
               .getForwardedOperands());
  };
  for (auto [name, value] : llvm::zip_equal(liveValues, entry.live))
    if (value.values)
      b.bind(name, value);
  auto isFixed = [&](mlir::Value value) {
    return !loop->contains(value.getParentBlock());
  };
  auto trip = [&](ArrayRef<Array> state) {
    Edge edge{{}, Arrays(state), entry.live};
    enter(header, edge);
    jump(edge, 0);
    runBlocksOf(loop);
    std::optional<Edge> next = take(header);
    for (Block *block : loop->getBlocks())
      if (!std::exchange(pending[block], {}).empty())
        b.unsupported("a loop has several entries");
    return next ? next->arguments : Arrays(state);
  };

  for (auto [slot, counter] : llvm::enumerate(header->getArguments())) {
    std::optional<Edge> last;
    b.when(conjunction(entry.conditions), [&] {
      if (std::optional<LoopRange> range = countedRange(
              b, test->getOperand(0), counter, counter, back->getOperand(slot),
              entry.arguments[slot], isFixed))
        last = {entry.conditions,
                iterateCounted(b, *range, slot, entry.arguments, trip),
                entry.live};
    });
    if (!last)
      continue;
    if (!b.failure)
      enter(header, *last);
    jump(*last, 1);
    return true;
  }
  return false;
}

void Walker::runLoop(CFGLoop *loop, Edge edge) {
  mlir::Operation *branch = &loop->getHeader()->back();
  llvm::SaveAndRestore charged(b.origin,
                               {toText(branch->getName()), locationOf(branch)});
  if (runCounted(loop, edge))
    return;
  Block *header = loop->getHeader();
  Terms entered = edge.conditions;
  Block *exit = loop->getUniqueExitBlock();
  // Its trips are counted as if the loop were reached for sure.
  edge.conditions.clear();
  llvm::DenseMap<Block *, SmallVector<Edge, 1>> outside;
  std::swap(outside, pending);
  b.when(conjunction(entered), [&] {
    for (int64_t trips = 0;; ++trips) {
      enter(header, edge);
      leave(header, std::move(edge));
      runBlocksOf(loop);
      std::optional<Edge> next = take(header);
      Scalar runs = next ? conjunction(next->conditions) : b.boolean(false);
      if (!next || !b.goesOn(runs, trips))
        return;
      edge = std::move(*next);
    }
  });
  std::swap(outside, pending);

  SmallVector<Block *> targets = order;
  targets.push_back(nullptr);
  for (Block *target : targets) {
    if (outside[target].empty() || b.failure)
      continue;
    Edge left = join(std::move(outside[target]));
    // A loop is assumed to end, so it does leave by its only exit.
    if (exit)
      left.conditions.clear();
    left.conditions.insert(left.conditions.begin(), entered.begin(),
                           entered.end());
    pending[target].push_back(std::move(left));
  }
}

Arrays Walker::run(ArrayRef<Array> arguments) {
  pending[order.front()].push_back(
      {{}, Arrays(arguments), Arrays(liveValues.size())});
  runBlocksOf(nullptr);
  std::optional<Edge> result = take(nullptr);
  if (llvm::any_of(order,
                   [&](Block *block) { return !pending[block].empty(); }))
    b.unsupported("a loop has several entries");
  else if (!result)
    b.unsupported("it does not return within the trips that were unrolled");
  return result ? result->arguments : Arrays();
}

Arrays isomer::runBlocks(Translator &b, mlir::Region &region,
                         ArrayRef<Array> arguments) {
  return Walker(b, region).run(arguments);
}

void isomer::addBranchRules(Rules &rules) {
  rules.part<cf::BranchOp>();
  rules.part<cf::CondBranchOp>();
  rules.part<cf::SwitchOp>();
  rules.part<LLVM::BrOp>();
  rules.part<LLVM::CondBrOp>();
  rules.part<LLVM::SwitchOp>();
  rules.part<LLVM::UnreachableOp>();
  rules.part<mlir::ub::UnreachableOp>();
  rules.add<cf::AssertOp>([](Translator &b, cf::AssertOp op) {
    b.abortUnless(b.scalar(op.getArg()));
  });

  rules.reads<cf::SwitchOp, LLVM::SwitchOp>("case_values");
  rules.supports("cf", BitEncodedTypes::AsBits);
}
