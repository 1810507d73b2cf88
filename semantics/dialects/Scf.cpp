// The scf dialect.

#include "semantics/Rules.h"
#include "semantics/common/Control.h"
#include "semantics/common/Slice.h"
#include "semantics/machine/Layout.h"
#include "semantics/translate/Attributes.h"
#include "semantics/translate/BitEncodedTypes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/ScopeExit.h"

using namespace isomer;
using namespace mlir::scf;

static Arrays ifOp(Translator &b, IfOp op) {
  return branch(b, b.scalar(op.getCondition()), op.getThenRegion(),
                op.getElseRegion());
}

static Arrays indexSwitch(Translator &b, IndexSwitchOp op) {
  auto from = [&](auto &self, size_t i) -> Arrays {
    if (i == op.getNumCases())
      return b.run(op.getDefaultRegion(), {});
    return branch(
        b, b.scalar(op.getArg()) == op.getCases()[i],
        [&] { return b.run(op.getCaseRegions()[i], {}); },
        [&] { return self(self, i + 1); });
  };
  b.definite(b.scalar(op.getArg()), "the argument");
  return from(from, 0);
}

/// The induction variable takes each value in the range, and never wraps.
static Arrays forOp(Translator &b, ForOp op) {
  Scalar start = b.scalar(op.getLowerBound()),
         end = b.scalar(op.getUpperBound());
  Scalar step = b.scalar(op.getStep()), shift = start.like(0);
  Type type = start.type();
  if (type.width > 64) {
    b.unsupported("its induction variable has more than 64 bits");
    return {};
  }
  auto isNatural = [&](Scalar x) { return b.sizeOf(x).value->range.low >= 0; };
  // Flipping the top bit puts unsigned numbers in signed order.
  if (op.getUnsignedCmp() && !(isNatural(start) && isNatural(end)))
    shift = signedMin(start);
  if (op.getUnsignedCmp() && type.width == 64)
    step = minUnsigned(step, signedMax(step));
  LoopRange range = LoopRange::of(
      b, b.sizeOf(start ^ shift), b.sizeOf(end ^ shift),
      b.sizeOf(convert(step, Type::integer(64), !op.getUnsignedCmp())));
  if (step.value != b.scalar(op.getStep()).value)
    b.assume(b.scalar(op.getStep()) >= 0, "a step does not fit 63 bits");

  // The body may use the step as a tile's size, and then knows it is positive.
  Array given = b[op.getStep()];
  if (!range.step.value->isConstant() && !op.getUnsignedCmp())
    b.bind(op.getStep(), convert(range.step, type));
  llvm::scope_exit restore([&] { b.bind(op.getStep(), given); });
  return iterate(b, range, b[op.getInitArgs()], Loop::Sequential,
                 [&](Index i, ArrayRef<Array> state) {
                   Arrays arguments{convert(i[0], type) ^ shift};
                   llvm::append_range(arguments, state);
                   return b.run(op.getRegion(), arguments);
                 });
}

static SmallVector<LoopRange> rangesOf(Translator &b, Index starts, Index ends,
                                       Index steps) {
  SmallVector<LoopRange> ranges;
  for (auto [start, end, step] : llvm::zip_equal(starts, ends, steps))
    ranges.push_back(LoopRange::of(b, start, end, step));
  return ranges;
}

/// Whether it is one op that is associative and commutative but for rounding.
static bool isOrderless(mlir::Region &reduction) {
  using namespace mlir::arith;
  mlir::Block &block = reduction.front();
  mlir::Operation &op = block.front();
  if (auto flagged = dyn_cast<ArithIntegerOverflowFlagsInterface>(op);
      flagged && (flagged.hasNoSignedWrap() || flagged.hasNoUnsignedWrap()))
    return false;
  return isa<AddIOp, MulIOp, AndIOp, OrIOp, XOrIOp, MinSIOp, MaxSIOp, MinUIOp,
             MaxUIOp, AddFOp, MulFOp, MinimumFOp, MaximumFOp, MinNumFOp,
             MaxNumFOp>(op) &&
         !isBitEncoded(op.getResult(0).getType()) &&
         block.back().getOperand(0) == op.getResult(0) &&
         std::ranges::is_permutation(
             llvm::to_vector(op.getOperands()),
             SmallVector<mlir::Value>(block.getArguments()));
}

static Arrays parallel(Translator &b, ParallelOp op) {
  auto reduce = cast<ReduceOp>(op.getBody()->getTerminator());
  auto body = [&](Index i, ArrayRef<Array> state) {
    Arrays next;
    for (auto [sum, term, region] : llvm::zip(
             state, b.runAt(op.getRegion(), i, {}), reduce.getReductions()))
      for (Array combined : b.run(region, {sum, term}))
        next.push_back(
            isOrderless(region)
                ? combined
                : b.dependOnSchedule(combined, llvm::Twine(next.size())));
    return next;
  };
  return iterate(b,
                 rangesOf(b, b.sizesOf(op.getLowerBound()),
                          b.sizesOf(op.getUpperBound()),
                          b.sizesOf(op.getStep())),
                 b[op.getInitVals()], Loop::Parallel, body);
}

/// Once bufferized, a slice of a shared output is what other threads have made
/// of it, unless it is one of this thread's `own`.
static void noteSharedReads(Translator &b, ForallOp op, ArrayRef<View> shared,
                            ArrayRef<View> own) {
  for (auto [output, whole] : llvm::zip_equal(op.getRegionOutArgs(), shared))
    for (mlir::Operation *user : output.getUsers()) {
      auto slice = dyn_cast<mlir::tensor::ExtractSliceOp>(user);
      if (!slice || slice->getParentOp() != op || b.failure)
        continue;
      View part = Slice(b, slice, whole.sizes).of(whole);
      if (llvm::none_of(own, [&](const View &written) {
            return written.targets[0].buffer == part.targets[0].buffer &&
                   written.layout.offset.value == part.layout.offset.value;
          }))
        b.program.unmodelled.insert(
            {"reads a slice of a shared output that may be another thread's",
             ""});
    }
}

/// Each thread sees the shared outputs as they were. Its slices go to buffers,
/// where two that overlap are a race.
static Arrays forall(Translator &b, ForallOp op) {
  Arrays outputs = b[op.getOutputs()];
  std::vector<View> shared;
  for (Array output : outputs)
    shared.push_back(b.allocate(output, Buffer::Heap));
  auto body = [&](Index i, ArrayRef<Array>) {
    b.runAt(op.getRegion(), i, outputs);
    std::vector<View> parts;
    for (mlir::Operation &action : op.getTerminator().getYieldingOps()) {
      auto insert = dyn_cast<mlir::tensor::ParallelInsertSliceOp>(action);
      if (!insert)
        b.unsupported(toText(action.getName()) + " has no semantics yet");
      accountForAttributes(b, &action);
      if (b.failure)
        break;
      const View &whole =
          shared[cast<mlir::BlockArgument>(insert.getDest()).getArgNumber() -
                 op.getRank()];
      View part = Slice(b, insert, whole.sizes).of(whole);
      Array source = b[insert.getSource()];
      b.require(isSamePosition(b, source.extents(), part.sizes),
                "the source does not have the slice's shape");
      for (const View &earlier : parts)
        b.requireApart(part, earlier, "two slices of one thread overlap");
      b.store(part, source);
      parts.push_back(part);
    }
    noteSharedReads(b, op, shared, parts);
    return Arrays();
  };
  iterate(b,
          rangesOf(b, b.sizesOf(op.getMixedLowerBound()),
                   b.sizesOf(op.getMixedUpperBound()),
                   b.sizesOf(op.getMixedStep())),
          {}, Loop::Parallel, body);
  Arrays results;
  for (const View &view : shared)
    results.push_back(b.load(view));
  return results;
}

static Arrays whileOp(Translator &b, WhileOp op) {
  auto test = [&](ArrayRef<Array> state) {
    return b.run(op.getBefore(), state);
  };
  auto body = [&](ArrayRef<Array> state) {
    return b.run(op.getAfter(), state);
  };
  auto isFixed = [&](mlir::Value value) {
    return op.isDefinedOutsideOfLoop(value);
  };
  auto passed = [&](ArrayRef<Array> state) {
    Arrays tested = test(state);
    return Arrays(ArrayRef(tested).drop_front(b.failure ? 0 : 1));
  };

  Arrays inits = b[op.getInits()];
  ConditionOp condition = op.getConditionOp();
  for (auto [value, current] :
       llvm::zip_equal(condition.getArgs(), op.getAfterArguments())) {
    auto counter = dyn_cast<mlir::BlockArgument>(value);
    if (!counter || counter.getOwner() != op.getBeforeBody())
      continue;
    unsigned slot = counter.getArgNumber();
    if (std::optional<LoopRange> range = countedRange(
            b, condition.getCondition(), counter, current,
            op.getYieldOp().getOperand(slot), inits[slot], isFixed))
      return passed(iterateCounted(b, *range, slot, inits, [&](auto state) {
        return body(passed(state));
      }));
  }
  return loopWhile(b, inits, test, body);
}

void isomer::addScfRules(Rules &rules) {
  rules.add<IfOp>(ifOp);
  rules.add<IndexSwitchOp>(indexSwitch);
  rules.add<ExecuteRegionOp>([](Translator &b, ExecuteRegionOp op) {
    return b.run(op.getRegion(), {});
  });
  rules.add<ForOp>(forOp);
  rules.add<ParallelOp>(parallel);
  rules.add<ForallOp>(forall);
  rules.add<WhileOp>(whileOp);
  rules.yield<YieldOp>();
  rules.yield<ConditionOp>();
  rules.yield<ReduceOp>();
  rules.yield<ReduceReturnOp>();
  rules.yield<InParallelOp>();

  rules.reads<IndexSwitchOp>("cases");
  rules.reads<ForOp>("unsignedCmp");
  rules.reads<ForallOp>("staticLowerBound", "staticUpperBound", "staticStep");
  rules.supports("scf", BitEncodedTypes::AsBits);
}
