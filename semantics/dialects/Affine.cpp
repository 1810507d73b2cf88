#include "semantics/dialects/Affine.h"
#include "semantics/Rules.h"
#include "semantics/common/Arithmetic.h"
#include "semantics/common/Control.h"
#include "semantics/common/Slice.h"
#include "semantics/machine/Layout.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace isomer;
using namespace mlir::affine;
using mlir::AffineExprKind;

static Scalar applyBinary(Builder &b, AffineExprKind kind, Scalar x, Scalar y) {
  if (kind == AffineExprKind::Add)
    return x + y;
  if (kind == AffineExprKind::Mul)
    return x * y;
  b.require(y > 0, "an affine divisor is not positive");
  if (kind == AffineExprKind::Mod)
    return mod(x, y);
  return kind == AffineExprKind::FloorDiv ? floorDiv(x, y) : ceilDiv(x, y);
}

static Scalar applyExpr(Builder &b, mlir::AffineExpr expr, Index dims,
                        Index symbols) {
  if (auto constant = dyn_cast<mlir::AffineConstantExpr>(expr))
    return b.size(constant.getValue());
  if (auto dim = dyn_cast<mlir::AffineDimExpr>(expr))
    return dims[dim.getPosition()];
  if (auto symbol = dyn_cast<mlir::AffineSymbolExpr>(expr))
    return symbols[symbol.getPosition()];
  auto binary = cast<mlir::AffineBinaryOpExpr>(expr);
  Scalar x = applyExpr(b, binary.getLHS(), dims, symbols);
  Scalar y = applyExpr(b, binary.getRHS(), dims, symbols);
  Scalar result = applyBinary(b, expr.getKind(), x, y);
  if (expr.getKind() == AffineExprKind::Add ||
      expr.getKind() == AffineExprKind::Mul)
    b.assume(apply(Op::Wrap, result) == result,
             "an affine expression overflows");
  return result;
}

Scalars isomer::applyMap(Builder &b, mlir::AffineMap map, Index operands) {
  Scalars results;
  for (mlir::AffineExpr expr : map.getResults())
    results.push_back(applyExpr(b, expr, operands.take_front(map.getNumDims()),
                                operands.drop_front(map.getNumDims())));
  return results;
}

static Scalar extremum(Op combiner, ArrayRef<Scalar> sizes) {
  Scalar best = sizes[0];
  for (Scalar size : sizes.drop_front())
    best = apply(combiner, {best, size});
  return best;
}

static Scalar toIndex(Scalar size) {
  return convert(apply(Op::Wrap, size), Type::integer(64));
}

static Scalars applyMap(Translator &b, mlir::AffineMap map,
                        mlir::ValueRange operands) {
  return applyMap(b, map, b.sizesOf(operands));
}

/// The least or the greatest result of the op's map.
template <Op Combiner, typename OpT>
static Scalar extremumOp(Translator &b, OpT op) {
  return toIndex(
      extremum(Combiner, applyMap(b, op.getMap(), op->getOperands())));
}

static Arrays delinearizeIndex(Translator &b, AffineDelinearizeIndexOp op) {
  Scalars basis = b.sizesOf(op.getMixedBasis());
  for (Scalar size : basis)
    b.require(size > 0, "a basis element is not positive");
  b.require(apply(Op::Wrap, product(b, basis)) == product(b, basis),
            "the product of the basis overflows");
  Scalar isPastBound = b.boolean(false);
  if (op.hasOuterBound())
    isPastBound =
        !b.inBounds(b.sizesOf(op.getLinearIndex()), product(b, basis));
  else
    basis.insert(basis.begin(), b.size(1));
  Arrays results;
  for (Scalar i : delinearize(b.sizesOf(op.getLinearIndex())[0], basis))
    results.push_back(toIndex(i).poisonIf(isPastBound));
  return results;
}

static Scalar linearizeIndex(Translator &b, AffineLinearizeIndexOp op) {
  Scalars position = b.sizesOf(op.getMultiIndex());
  Scalars basis = b.sizesOf(op.getMixedBasis());
  if (position.empty())
    return toIndex(b.size(0));
  Scalar isPastBound = b.boolean(false);
  if (op.hasOuterBound())
    isPastBound = position[0] >= basis[0];
  else
    basis.insert(basis.begin(), b.size(1));
  Scalar offset = linearize(b, position, basis);
  b.assume(apply(Op::Wrap, offset) == offset, "the linear index overflows");
  if (op.getDisjoint())
    isPastBound = isPastBound | !b.inBounds(Index(position).drop_front(),
                                            Index(basis).drop_front());
  return toIndex(offset).poisonIf(isPastBound);
}

static LoopRange rangeOf(Translator &b, mlir::AffineMap lower,
                         mlir::ValueRange lowerOperands, mlir::AffineMap upper,
                         mlir::ValueRange upperOperands, int64_t step) {
  return LoopRange::of(b, extremum(Op::Max, applyMap(b, lower, lowerOperands)),
                       extremum(Op::Min, applyMap(b, upper, upperOperands)),
                       b.size(step));
}

static Arrays forOp(Translator &b, AffineForOp op) {
  LoopRange range = rangeOf(b, op.getLowerBoundMap(),
                            op.getLowerBoundOperands(), op.getUpperBoundMap(),
                            op.getUpperBoundOperands(), op.getStepAsInt());
  return iterate(b, range, b[op.getInits()], Loop::Sequential,
                 [&](Index i, ArrayRef<Array> state) {
                   return b.runAt(op.getRegion(), i, state);
                 });
}

static Arrays parallel(Translator &b, AffineParallelOp op) {
  SmallVector<LoopRange> ranges;
  for (auto [dim, step] : llvm::enumerate(op.getSteps()))
    ranges.push_back(
        rangeOf(b, op.getLowerBoundMap(dim), op.getLowerBoundsOperands(),
                op.getUpperBoundMap(dim), op.getUpperBoundsOperands(), step));
  auto kinds = llvm::map_to_vector(
      op.getReductions().getAsRange<mlir::arith::AtomicRMWKindAttr>(),
      [](auto kind) { return kind.getValue(); });
  Arrays inits;
  for (auto [kind, type] : llvm::zip_equal(kinds, op.getResultTypes()))
    inits.push_back(
        b.splat(b.extentsOf(type), identityOf(b, kind, b.typeOf(type))));
  return iterate(
      b, ranges, inits, Loop::Parallel, [&](Index i, ArrayRef<Array> state) {
        Arrays next;
        for (auto [kind, sum, term] :
             llvm::zip(kinds, state, b.runAt(op.getRegion(), i, {}))) {
          next.push_back(b.tabulate(sum.extents(), [&](Index at) {
            return combine(b, kind, sum(at), term(at));
          }));
          if (kind == mlir::arith::AtomicRMWKind::assign)
            next.back() = b.dependOnSchedule(next.back());
        }
        return next;
      });
}

static Arrays ifOp(Translator &b, AffineIfOp op) {
  mlir::IntegerSet set = op.getIntegerSet();
  auto map = mlir::AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                                  set.getConstraints(), op.getContext());
  Scalar isInside = b.boolean(true);
  for (auto [i, value] : llvm::enumerate(applyMap(b, map, op.getOperands())))
    isInside = isInside & (set.isEq(i) ? value == 0 : value >= 0);
  return branch(b, isInside, op.getThenRegion(), op.getElseRegion());
}

static Scalars positionOf(Translator &b, auto op) {
  return applyMap(b, op.getAffineMap(), op.getMapOperands());
}

/// The elements from `corner` on, along the last dimensions.
static View blockAt(Translator &b, const View &view, Index corner,
                    mlir::VectorType type) {
  Scalars sizes = b.extentsOf(type);
  if (corner.size() != view.rank() || sizes.size() > view.rank()) {
    b.unsupported("its vector does not fit the dimensions of its memref");
    return view;
  }
  SmallVector<Strided> map;
  Scalars last(corner);
  for (auto [dim, start] : llvm::enumerate(corner)) {
    map.push_back({start, Scalars(sizes.size(), b.size(0))});
    if (size_t along = dim + sizes.size() - view.rank(); along < sizes.size()) {
      map.back().strides[along] = b.size(1);
      last[dim] = start + sizes[along] - 1;
    }
  }
  b.require(b.inBounds(corner, view.sizes) & b.inBounds(last, view.sizes),
            "an access is out of bounds");
  return view.remapped(sizes, map);
}

static View blockOf(Translator &b, auto op) {
  return blockAt(b, b.view(op.getMemRef()), positionOf(b, op),
                 op.getVectorType());
}

void isomer::addAffineRules(Rules &rules) {
  rules.add<AffineApplyOp>(extremumOp<Op::Min, AffineApplyOp>);
  rules.add<AffineMinOp>(extremumOp<Op::Min, AffineMinOp>);
  rules.add<AffineMaxOp>(extremumOp<Op::Max, AffineMaxOp>);
  rules.add<AffineDelinearizeIndexOp>(delinearizeIndex);
  rules.add<AffineLinearizeIndexOp>(linearizeIndex);
  rules.add<AffineForOp>(forOp);
  rules.add<AffineParallelOp>(parallel);
  rules.add<AffineIfOp>(ifOp);
  rules.yield<AffineYieldOp>();
  rules.add<AffineLoadOp>([](Translator &b, AffineLoadOp op) {
    return loadElement(b, b.view(op.getMemRef()), positionOf(b, op));
  });
  rules.add<AffineStoreOp>([](Translator &b, AffineStoreOp op) {
    storeElement(b, b.view(op.getMemRef()), positionOf(b, op),
                 b[op.getValue()]);
  });
  rules.add<AffineVectorLoadOp>([](Translator &b, AffineVectorLoadOp op) {
    return b.load(blockOf(b, op));
  });
  rules.add<AffineVectorStoreOp>([](Translator &b, AffineVectorStoreOp op) {
    if (View block = blockOf(b, op); !b.failure)
      b.store(block, b[op.getValue()]);
  });
  rules.add<AffinePrefetchOp>([](Translator &, AffinePrefetchOp) {});

  rules.readsInAll("affine", "map");
  rules.reads<AffineDelinearizeIndexOp>("static_basis");
  rules.reads<AffineLinearizeIndexOp>("static_basis", "disjoint");
  rules.reads<AffineForOp>("lowerBoundMap", "upperBoundMap", "step");
  rules.reads<AffineParallelOp>("lowerBoundsMap", "lowerBoundsGroups",
                                "upperBoundsMap", "upperBoundsGroups", "steps",
                                "reductions");
  rules.reads<AffineIfOp>("condition");
  rules.supports<AffineForOp, AffineIfOp, AffineLoadOp, AffineStoreOp>(
      BitEncodedTypes::AsBits);
}
