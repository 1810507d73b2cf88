#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"
#include "fuzz/generators/control/Bodies.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::cf;

static void addArgumentsLike(Draft &d, Block *block, ValueRange values) {
  for (Type type : values.getTypes())
    block->addArgument(type, d.getLoc());
}

static Block *blockBefore(Draft &d, Block *exit, ValueRange values) {
  OpBuilder::InsertionGuard guard(d);
  Block *block = d.createBlock(exit);
  addArgumentsLike(d, block, values);
  return block;
}

/// `Connect` ends the current block, and brings values like `values` to `exit`.
template <void (*Connect)(Draft &, ValueRange values, Block *exit)>
static void withBlocks(Draft &d) {
  Values values = anyCarried(d);
  Block *head = d.getInsertionBlock(), *exit = nullptr;
  if (head->getParentOp() == d.function && !d.random.oneIn(4)) {
    exit = head->splitBlock(d.getInsertionPoint());
    addArgumentsLike(d, exit, values);
    d.setInsertionPointToStart(exit);
  } else {
    Region &region =
        scf::ExecuteRegionOp::create(d, TypeRange(values)).getRegion();
    head = &region.emplaceBlock();
    exit = addBlock(d, region, TypeRange(values));
    d.inside(exit, [&] { scf::YieldOp::create(d, exit->getArguments()); });
  }
  d.inside(head, [&] { Connect(d, values, exit); });
}

/// Where a branch may go with `values`: to `exit`, by way of some blocks.
static Block *anyArm(Draft &d, ValueRange values, Block *exit);

static Values anyLike(Draft &d, ValueRange values) {
  return llvm::map_to_vector(values, [&](Value value) {
    return d.random.oneIn(2) ? value : d.of(value.getType());
  });
}

static void conditional(Draft &d, ValueRange values, Block *exit) {
  Value condition = anyCondition(d);
  Values one = anyLike(d, values), other = anyLike(d, values);
  Block *taken = anyArm(d, values, exit);
  Block *otherwise = d.random.oneIn(6) ? taken : anyArm(d, values, exit);
  CondBranchOp::create(d, condition, taken, one, otherwise, other);
}

static void multiway(Draft &d, ValueRange values, Block *exit) {
  IntegerType type = d.anyInteger();
  if (type.getWidth() < 4 || type.getWidth() > 64)
    type = d.getI32Type();
  Value flag = d.random.oneIn(4) ? d.of(type) : d.chain(type);
  Extents numbers = d.random.permutation(5);
  numbers.resize(d.random.between(0, 3));
  SmallVector<APInt> cases;
  SmallVector<Block *> arms{anyArm(d, values, exit)};
  SmallVector<Values> operands;
  for (int64_t number : numbers) {
    cases.emplace_back(type.getWidth(), number);
    arms.push_back(d.random.oneIn(3) ? d.random.anyOf(arms)
                                     : anyArm(d, values, exit));
    operands.push_back(anyLike(d, values));
  }
  // MLIR cannot parse `%0#1` among the operands of the default.
  Values defaults = llvm::map_to_vector(values, [&](Value value) {
    Operation *op = value.getDefiningOp();
    return op && op->getNumResults() > 1 ? d.fresh(value.getType()) : value;
  });
  SwitchOp::create(d, flag, arms[0], defaults, cases,
                   ArrayRef(arms).drop_front(),
                   llvm::to_vector_of<ValueRange>(operands));
}

static Block *anyArm(Draft &d, ValueRange values, Block *exit) {
  constexpr size_t maxBlocks = 6;
  if (d.random.oneIn(4))
    return exit;
  Block *arm = blockBefore(d, exit, values);
  d.inside(arm, [&] {
    Values next(arm->getArguments());
    if (!d.random.oneIn(4))
      next = work(d, next);
    if (exit->getParent()->getBlocks().size() < maxBlocks && d.random.oneIn(4))
      d.random.anyOf({conditional, multiway})(d, next, exit);
    else
      BranchOp::create(d, exit, next);
  });
  return arm;
}

/// It tests at its top, or at its bottom.
static void loop(Draft &d, ValueRange values, Block *exit) {
  LoopBounds bounds = boundsFor(d, anyTrips(d), d.getIndexType());
  auto counted = [](Value counter, ValueRange rest) {
    Values all{counter};
    llvm::append_range(all, rest);
    return all;
  };
  Block *body = blockBefore(d, exit, counted(bounds.lower, values));
  auto test = [&](Value counter, ValueRange rest) {
    Value goesOn = arith::CmpIOp::create(d, arith::CmpIPredicate::slt, counter,
                                         bounds.upper);
    CondBranchOp::create(d, goesOn, body, counted(counter, rest), exit, rest);
  };
  Block *header = nullptr;
  if (d.random.oneIn(2)) {
    header = blockBefore(d, body, body->getArguments());
    d.inside(header, [&] {
      test(header->getArgument(0), header->getArguments().drop_front());
    });
  }
  BranchOp::create(d, header ? header : body, counted(bounds.lower, values));
  d.inside(body, [&] {
    Value counter = body->getArgument(0);
    Values next = work(d, body->getArguments().drop_front(), counter);
    counter = arith::AddIOp::create(d, counter, bounds.step);
    if (header)
      BranchOp::create(d, header, counted(counter, next));
    else
      test(counter, next);
  });
}

static void assertion(Draft &d) {
  AssertOp::create(d, anyCondition(d), "failed");
  work(d, anyCarried(d));
}

static void aroundTemporary(Draft &d) {
  withTemporary(d, Style::Plain,
                d.random.anyOf({withBlocks<conditional>, withBlocks<multiway>,
                                withBlocks<loop>}));
}

void isomer::addBranchProductions(Productions &table) {
  using enum Family;
  table.add<CondBranchOp>(Branch, withBlocks<conditional>);
  table.add<SwitchOp>(Branch, withBlocks<multiway>);
  table.add<BranchOp>(Branch, withBlocks<loop>);
  table.add<AssertOp>(Branch, assertion);
  table.add(Branch, aroundTemporary);
}
