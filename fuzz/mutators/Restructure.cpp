#include "fuzz/mutators/Restructure.h"
#include "fuzz/generators/Scalars.h"
#include "fuzz/reducer/Edits.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace isomer;
using namespace mlir;

static void replace(Operation *op, ValueRange values) {
  op->replaceAllUsesWith(values);
  op->erase();
}

/// Each result gives way to an operand, or to any value of its type.
static void deleteOp(Draft &d, Operation *op) {
  Values others;
  for (Value result : op->getResults()) {
    auto fits = [&](Type type) { return type == result.getType(); };
    Values choices = llvm::filter_to_vector(
        op->getOperands(), [&](Value v) { return fits(v.getType()); });
    if (choices.empty() || d.random.oneIn(4))
      choices = d.visible(fits);
    if (choices.empty() && !result.use_empty())
      return;
    others.push_back(choices.empty() ? result : d.random.anyOf(choices));
  }
  replace(op, others);
}

/// Another op near it: in its block, around it, or in a region beside it.
static Operation *neighbourOf(Draft &d, Operation *op) {
  if (d.random.oneIn(4) && !isa<func::FuncOp>(op->getParentOp()))
    return op->getParentOp();
  auto siblings = llvm::to_vector(llvm::make_pointer_range(*op->getBlock()));
  Operation *other = d.random.anyOf(siblings);
  if (other != op && other->getNumRegions() > 0 &&
      !other->getRegion(0).empty() && d.random.oneIn(2))
    return &other->getRegion(0).front().front();
  return other;
}

static void moveOp(Draft &d, Operation *op) {
  if (Operation *other = neighbourOf(d, op); other != op)
    op->moveBefore(other);
}

/// A later copy takes over the last use.
static void duplicateOp(Draft &d, Operation *op) {
  OpOperand *use = op->use_empty() ? nullptr : &*op->use_begin();
  d.setInsertionPoint(use ? use->getOwner() : neighbourOf(d, op));
  Operation *copy = d.clone(*op);
  if (use)
    use->set(copy->getResult(cast<OpResult>(use->get()).getResultNumber()));
}

static void promiseOfArgument(Draft &d) {
  if (d.function.getNumArguments() == 0)
    return;
  unsigned number = d.random.below(d.function.getNumArguments());
  Type type = d.function.getArgumentTypes()[number];
  if (isa<MemRefType>(type))
    d.function.setArgAttr(number, "llvm.noalias", d.getUnitAttr());
  else if (isa<TensorType>(type))
    d.function.setArgAttr(number, "bufferization.writable",
                          d.getBoolAttr(d.random.oneIn(2)));
  else if (type.isSignlessInteger() && type.getIntOrFloatBitWidth() > 4)
    d.function.setArgAttr(number, "llvm.range",
                          d.getAttr<LLVM::ConstantRangeAttr>(
                              type.getIntOrFloatBitWidth(), 0, 10));
}

static void promiseOfMemRef(Draft &d, OpOperand &operand) {
  Value memref = operand.get();
  Values others = d.visible(llvm::IsaPred<MemRefType>);
  if (Value other = others.empty() ? memref : d.random.anyOf(others);
      other != memref && d.random.oneIn(2))
    operand.set(memref::DistinctObjectsOp::create(d, ValueRange{memref, other})
                    .getResult(0));
  else
    operand.set(memref::AssumeAlignmentOp::create(d, memref,
                                                  d.random.anyOf({4, 16, 64})));
}

/// Sets or removes one of the attributes that the op may have.
static void toggleAttribute(Draft &d, Operation *op, StringAttr name) {
  auto flip = [&](ArrayAttr array, Attribute first, Attribute second) {
    auto entries = llvm::to_vector(array);
    if (!entries.empty()) {
      Attribute &one = entries[d.random.below(entries.size())];
      one = one == first ? second : first;
    }
    op->setAttr(name, d.getArrayAttr(entries));
  };
  auto loopOf = [&](utils::IteratorType kind) {
    return d.getAttr<linalg::IteratorTypeAttr>(kind);
  };
  Attribute old = op->getAttr(name);
  if (name == "in_bounds")
    flip(cast<ArrayAttr>(old), d.getBoolAttr(true), d.getBoolAttr(false));
  else if (name == "iterator_types" && isa<linalg::GenericOp>(op))
    flip(cast<ArrayAttr>(old), loopOf(utils::IteratorType::parallel),
         loopOf(utils::IteratorType::reduction));
  else if (name == "fastmath")
    op->setAttr(name, d.getAttr<arith::FastMathFlagsAttr>(anyFastMath(d)));
  else if (name == "overflowFlags" &&
           isa<arith::ArithDialect>(op->getDialect()))
    op->setAttr(name, d.getAttr<arith::IntegerOverflowFlagsAttr>(
                          arith::IntegerOverflowFlags(d.random.below(4))));
  else if (name == "alignment")
    op->setAttr(name, d.getI64IntegerAttr(d.random.anyOf({1, 16, 64})));
  else if (isa_and_present<UnitAttr>(old))
    op->removeAttr(name);
  else if (!old)
    op->setAttr(name, d.getUnitAttr());
}

static void addPromise(Draft &d, Operation *op) {
  ArrayRef<StringAttr> names = op->getName().getAttributeNames();
  if (d.random.oneIn(6))
    return promiseOfArgument(d);
  for (OpOperand &operand : op->getOpOperands())
    if (isa<MemRefType>(operand.get().getType()) && d.random.oneIn(3))
      return promiseOfMemRef(d, operand);
  if (auto linearize = dyn_cast<affine::AffineLinearizeIndexOp>(op))
    return linearize.setDisjoint(!linearize.getDisjoint());
  if (auto split = dyn_cast<affine::AffineDelinearizeIndexOp>(op);
      split && !split.hasOuterBound()) {
    SmallVector<int64_t> basis{d.random.between(1, 8)};
    llvm::append_range(basis, split.getStaticBasis());
    return split.setStaticBasis(basis);
  }
  if (!names.empty())
    toggleAttribute(d, op, d.random.anyOf(names));
}

/// What an earlier access of the same element had, whatever came between.
static Value forwarded(memref::LoadOp load) {
  auto isSame = [&](auto other) {
    return other && other.getMemref() == load.getMemref() &&
           llvm::equal(other.getIndices(), load.getIndices());
  };
  for (Operation *at = load; at && !isa<func::FuncOp>(at);
       at = at->getPrevNode() ? at->getPrevNode() : at->getParentOp()) {
    if (auto store = dyn_cast<memref::StoreOp>(at); isSame(store))
      return store.getValue();
    if (auto other = dyn_cast<memref::LoadOp>(at);
        other != load && isSame(other))
      return other;
  }
  return nullptr;
}

/// `(x op y) op z` as `x op (y op z)`, with the flags of the outer op.
template <typename OpT>
static Value reassociated(Draft &d, OpT op) {
  auto inner = op.getLhs().template getDefiningOp<OpT>();
  if (!inner)
    return nullptr;
  Operation *right = d.clone(*op), *whole = d.clone(*op);
  right->setOperand(0, inner.getRhs());
  whole->setOperands({inner.getLhs(), right->getResult(0)});
  return whole->getResult(0);
}

static Value otherWay(Draft &d, Operation *op) {
  using namespace arith;
  auto choose = [&](Value isFirst) -> Value {
    return SelectOp::create(d, isFirst, op->getOperand(0), op->getOperand(1));
  };
  return TypeSwitch<Operation *, Value>(op)
      .Case([&](AddFOp sum) -> Value {
        if (auto product = sum.getLhs().getDefiningOp<MulFOp>())
          return math::FmaOp::create(d, product.getLhs(), product.getRhs(),
                                     sum.getRhs());
        return reassociated(d, sum);
      })
      .Case<AddIOp, MulIOp, MulFOp, SubIOp>(
          [&](auto own) { return reassociated(d, own); })
      .Case([&](SubFOp own) {
        return AddFOp::create(d, own.getLhs(), NegFOp::create(d, own.getRhs()));
      })
      .Case([&](NegFOp own) {
        return SubFOp::create(d, d.constant(own.getType(), 0),
                              own.getOperand());
      })
      .Case([&](DivFOp own) {
        return MulFOp::create(
            d, own.getLhs(),
            DivFOp::create(d, d.constant(own.getType(), 1), own.getRhs()));
      })
      .Case([&](OrIOp own) {
        return AddIOp::create(d, own.getLhs(), own.getRhs());
      })
      .Case([&](RemSIOp own) {
        Value quotient = DivSIOp::create(d, own.getLhs(), own.getRhs());
        return SubIOp::create(d, own.getLhs(),
                              MulIOp::create(d, quotient, own.getRhs()));
      })
      .Case([&](MaxSIOp own) {
        return choose(
            CmpIOp::create(d, CmpIPredicate::sgt, own.getLhs(), own.getRhs()));
      })
      .Case<MaximumFOp, MaxNumFOp>([&](auto own) {
        return choose(
            CmpFOp::create(d, CmpFPredicate::OGT, own.getLhs(), own.getRhs()));
      })
      .Case([&](memref::LoadOp load) { return forwarded(load); })
      .Case([&](memref::AtomicRMWOp atomic) {
        Value old =
            memref::LoadOp::create(d, atomic.getMemref(), atomic.getIndices());
        memref::StoreOp::create(d, atomic.getValue(), atomic.getMemref(),
                                atomic.getIndices());
        return old;
      })
      .Case([&](memref::AllocOp alloc) {
        return memref::AllocaOp::create(d, alloc.getType(),
                                        alloc.getDynamicSizes(),
                                        alloc.getSymbolOperands());
      })
      .Case([&](linalg::FillOp fill) { return fill.getOutputs()[0]; })
      .Default(Value());
}

static void recompute(Draft &d, Operation *op) {
  // The target of a copy becomes a clone of its source, or the source itself.
  if (auto copy = dyn_cast<memref::CopyOp>(op)) {
    Value source = copy.getSource(), target = copy.getTarget();
    if (source.getType() != target.getType())
      return;
    if (d.random.oneIn(2))
      source = bufferization::CloneOp::create(d, source);
    target.replaceUsesWithIf(source, [&](OpOperand &use) {
      Operation *user = op->getBlock()->findAncestorOpInBlock(*use.getOwner());
      return user && op->isBeforeInBlock(user);
    });
    return op->erase();
  }
  if (op->getNumResults() == 1)
    if (Value other = otherWay(d, op))
      replace(op, other);
}

/// Runs the block in the place of its op.
static void inlineBlock(Block &block) {
  Operation *op = block.getParentOp(), *yield = block.getTerminator();
  IRRewriter(op).inlineBlockBefore(&block, op);
  replace(op, yield->getOperands());
  yield->erase();
}

static void dropGuard(Draft &d, Operation *op) {
  if (isa<scf::IfOp, affine::AffineIfOp>(op))
    return inlineBlock(op->getRegion(0).front());
  if (isa<arith::SelectOp, arith::MinSIOp, arith::MaxSIOp, arith::MinUIOp,
          arith::RemUIOp>(op))
    return replace(
        op, op->getOperand(op->getNumOperands() - 1 - d.random.below(2)));
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    // It comes to run at least once.
    Value second =
        arith::AddIOp::create(d, loop.getLowerBound(), loop.getStep());
    return loop.setUpperBound(
        arith::MaxSIOp::create(d, loop.getUpperBound(), second));
  }
  if (isa<affine::AffineMinOp, affine::AffineMaxOp>(op))
    if (AffineMap map = op->getAttrOfType<AffineMapAttr>("map").getValue();
        map.getNumResults() > 1)
      return op->setAttr("map",
                         AffineMapAttr::get(map.dropResult(
                             d.random.between(0, map.getNumResults() - 1))));
  for (OpOperand &operand : op->getOpOperands())
    if (auto mask = dyn_cast<VectorType>(operand.get().getType());
        mask && mask.getElementType().isInteger(1))
      return operand.set(d.constant(DenseElementsAttr::get(mask, true)));
}

void isomer::restructure(Draft &d) {
  SmallVector<Operation *> ops = opsOf(d.function);
  auto *change =
      d.random.anyOf({deleteOp, moveOp, moveOp, duplicateOp, addPromise,
                      addPromise, recompute, recompute, dropGuard, dropGuard});
  // Little comes of changing an op without effects, if there are others.
  auto hasEffects = [](Operation *op) { return !isMemoryEffectFree(op); };
  if (d.random.oneIn(2) && llvm::any_of(ops, hasEffects))
    llvm::erase_if(ops, std::not_fn(hasEffects));
  llvm::erase_if(
      ops, [](Operation *op) { return op->hasTrait<OpTrait::ConstantLike>(); });
  if (ops.empty())
    return;
  Operation *op = d.random.anyOf(ops);
  OpBuilder::InsertionGuard guard(d);
  d.setInsertionPoint(op);
  change(d, op);
}
