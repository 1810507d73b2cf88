#include "fuzz/mutators/Tweaks.h"
#include "fuzz/generators/Scalars.h"
#include "fuzz/reducer/Edits.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace isomer;
using namespace mlir;

Operation *isomer::anyOp(Draft &d) {
  SmallVector<Operation *> ops = opsOf(d.function);
  return ops.empty() ? nullptr : d.random.anyOf(ops);
}

template <typename T>
static SmallVector<T> swapped(Draft &d, ArrayRef<T> values) {
  SmallVector<T> copy(values);
  if (size_t size = copy.size(); size > 0) {
    size_t first = d.random.below(size);
    std::swap(copy[first], copy[d.random.below(size)]);
  }
  return copy;
}

static Attribute nearby(Draft &d, Attribute attribute);

static SmallVector<Attribute> nearby(Draft &d, ArrayRef<Attribute> all) {
  if (all.empty() || d.random.oneIn(3))
    return swapped(d, all);
  SmallVector<Attribute> copy(all);
  Attribute &one = copy[d.random.below(copy.size())];
  one = nearby(d, one);
  return copy;
}

/// Anything further off seldom verifies.
static Attribute nearby(Draft &d, Attribute attribute) {
  using namespace arith;
  int64_t step = d.random.anyOf({-1, 1});
  return TypeSwitch<Attribute, Attribute>(attribute)
      .Case([&](IntegerAttr number) {
        // Some verifiers do not survive a negative axis.
        APInt value = number.getValue();
        return d.getIntegerAttr(number.getType(), step > 0 || value.isZero()
                                                      ? value + 1
                                                      : value - 1);
      })
      .Case([&](FloatAttr number) { return d.anyAttribute(number.getType()); })
      .Case([&](DenseI64ArrayAttr array) {
        SmallVector<int64_t> copy(array.asArrayRef());
        if (copy.empty() || d.random.oneIn(3))
          return d.getDenseI64ArrayAttr(swapped<int64_t>(d, copy));
        int64_t &one = copy[d.random.below(copy.size())];
        // Some verifiers do not survive a dimension that is listed twice.
        if (ShapedType::isStatic(one) && !llvm::is_contained(copy, one + step))
          one += step;
        return d.getDenseI64ArrayAttr(copy);
      })
      .Case([&](ArrayAttr array) {
        return d.getArrayAttr(nearby(d, array.getValue()));
      })
      .Case([&](DenseIntElementsAttr elements) {
        if (elements.isSplat())
          return DenseElementsAttr::get(
              elements.getType(),
              nearby(d, elements.getSplatValue<Attribute>()));
        return DenseElementsAttr::get(
            elements.getType(),
            nearby(d, llvm::to_vector(elements.getValues<Attribute>())));
      })
      .Case([&](AffineMapAttr holder) {
        AffineMap map = holder.getValue();
        SmallVector<AffineExpr> results = swapped(d, map.getResults());
        // Some verifiers do not survive an offset where a permutation belongs.
        if (!map.isProjectedPermutation(/*allowZeroInResults=*/true) &&
            !results.empty())
          results[0] = results[0] + step;
        return AffineMapAttr::get(AffineMap::get(
            map.getNumDims(), map.getNumSymbols(), results, d.getContext()));
      })
      .Case([&](FastMathFlagsAttr) {
        return d.getAttr<FastMathFlagsAttr>(anyFastMath(d));
      })
      .Case([&](IntegerOverflowFlagsAttr flags) {
        return d.getAttr<IntegerOverflowFlagsAttr>(
            flags.getValue() ^
            (step > 0 ? IntegerOverflowFlags::nsw : IntegerOverflowFlags::nuw));
      })
      .Default(attribute);
}

/// An `index` is mostly an extent or a position, which must stay in bounds.
static bool holdsData(Attribute attribute) {
  return isa<IntegerAttr, FloatAttr, DenseIntOrFPElementsAttr>(attribute) &&
         getElementTypeOrSelf(attribute).isIntOrFloat();
}

static void changeAttribute(Draft &d, Operation *op) {
  // They follow from the other attributes, and are not printed.
  op->removeAttr(linalg::LinalgDialect::kMemoizedIndexingMapsAttrName);
  ArrayRef<NamedAttribute> all = op->getAttrDictionary().getValue();
  if (all.empty())
    return;
  NamedAttribute named = d.random.anyOf(all);
  Attribute old = named.getValue();
  if (op->hasTrait<OpTrait::ConstantLike>() && holdsData(old))
    op->setAttr(named.getName(),
                d.anyAttribute(cast<TypedAttr>(old).getType()));
  else
    op->setAttr(named.getName(), nearby(d, old));
  // An op drops a number that its enum lacks, and may not verify without one.
  if (!op->getAttr(named.getName()))
    op->setAttr(named.getName(), old);
}

static void changeOperand(Draft &d, Operation *op) {
  if (op->getNumOperands() == 0)
    return changeAttribute(d, op);
  OpOperand &operand = op->getOpOperand(d.random.below(op->getNumOperands()));
  Value old = operand.get();
  OpOperand &other = op->getOpOperand(d.random.below(op->getNumOperands()));
  if (other.get() != old && other.get().getType() == old.getType()) {
    operand.set(other.get());
    other.set(d.random.oneIn(3) ? other.get() : old);
    return;
  }
  Values fits = d.visible([&](Type type) { return type == old.getType(); });
  if (fits.size() > 1)
    operand.set(d.random.anyOf(fits));
  else if (canBeConstant(old.getType()))
    operand.set(d.constant(d.anyAttribute(old.getType())));
}

/// To another elementwise op of its dialect that takes the same operands.
static void changeKind(Draft &d, Operation *op) {
  auto isPlain = [](OperationName name) {
    return name.hasTrait<OpTrait::ZeroRegions>() &&
           (name.hasTrait<OpTrait::Elementwise>() ||
            name.hasTrait<OpTrait::ResultsBroadcastableShape>());
  };
  if (!isPlain(op->getName()))
    return changeAttribute(d, op);
  ArrayRef<RegisteredOperationName> names =
      d.getContext()->getRegisteredOperationsByDialect(
          op->getName().getDialectNamespace());
  for (int64_t i : d.random.permutation(std::ssize(names))) {
    if (!isPlain(names[i]) || names[i] == op->getName())
      continue;
    OperationState state(d.getLoc(), names[i], op->getOperands(),
                         op->getResultTypes());
    Operation *other = d.OpBuilder::create(state);
    if (succeeded(verify(other))) {
      op->replaceAllUsesWith(other);
      return op->erase();
    }
    other->erase();
  }
}

void isomer::tweak(Draft &d) {
  if (Operation *op = anyOp(d)) {
    OpBuilder::InsertionGuard guard(d);
    d.setInsertionPoint(op);
    d.random.anyOf({changeAttribute, changeOperand, changeKind})(d, op);
  }
}
