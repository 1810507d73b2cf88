// Vector ops that combine elements.

#include "semantics/common/Arithmetic.h"
#include "semantics/dialects/Affine.h"
#include "semantics/dialects/vector/Vector.h"
#include "semantics/machine/Layout.h"

using namespace isomer;
using namespace isomer::vector;
using mlir::arith::AtomicRMWKind;

Scalar vector::multiplyAdd(Builder &b, Scalar x, Scalar y, Scalar z) {
  return x.type().isFloat() ? nondet(apply(Op::Fma, {x, y, z}), relaxation(b))
                            : z + x * y;
}

static AtomicRMWKind kindOf(Builder &b, CombiningKind kind, Type type) {
  using enum AtomicRMWKind;
  auto only = [&](bool fits, AtomicRMWKind result) {
    if (!fits)
      b.unsupported("its kind has no meaning for its elements");
    return fits ? result : assign;
  };
  bool isFloat = type.isFloat();
  switch (kind) {
    // clang-format off
  case CombiningKind::ADD: return isFloat ? addf : addi;
  case CombiningKind::MUL: return isFloat ? mulf : muli;
  case CombiningKind::MINUI: return only(!isFloat, minu);
  case CombiningKind::MINSI: return only(!isFloat, mins);
  case CombiningKind::MAXUI: return only(!isFloat, maxu);
  case CombiningKind::MAXSI: return only(!isFloat, maxs);
  case CombiningKind::AND: return only(!isFloat, andi);
  case CombiningKind::OR: return only(!isFloat, ori);
  case CombiningKind::XOR: return only(!isFloat, xori);
  case CombiningKind::MINNUMF: return only(isFloat, minnumf);
  case CombiningKind::MAXNUMF: return only(isFloat, maxnumf);
  case CombiningKind::MINIMUMF: return only(isFloat, minimumf);
  case CombiningKind::MAXIMUMF: return only(isFloat, maximumf);
    // clang-format on
  }
  llvm_unreachable("every kind is listed");
}

namespace {
/// Combines the enabled lanes of a box.
struct Reducer {
  Reducer(Builder &b, CombiningKind combining, Type type)
      : b(b), kind(kindOf(b, combining, type)),
        neutral(kind == AtomicRMWKind::addf ? b.constant(type, -0.0)
                                            : identityOf(b, kind, type)) {}

  struct Lane {
    Scalar isEnabled, value;
  };

  Scalar operator()(Index extents, std::optional<Scalar> start,
                    function_ref<Lane(Index)> laneAt) const {
    if (product(b, extents).value->isOne()) {
      Lane lane = laneAt(Scalars(extents.size(), b.size(0)));
      if (start)
        return select(lane.isEnabled, step(*start, lane.value), *start);
      // A sum of nothing may be either zero.
      return select(
          lane.isEnabled, lane.value,
          nondet(neutral, kind == AtomicRMWKind::addf ? ZeroSign : 0));
    }
    // Skipping a lane instead would hide that the order is free.
    return b.reduce(extents, start.value_or(neutral), [&](Index k, Scalar acc) {
      Lane lane = laneAt(k);
      return step(acc, select(lane.isEnabled, lane.value, neutral));
    });
  }

  Scalar step(Scalar acc, Scalar x) const {
    return nondet(combine(b, kind, acc, x), freedom);
  }

  Builder &b;
  AtomicRMWKind kind;
  Scalar neutral;
  /// What each step has besides that of the policy.
  unsigned freedom = 0;
};

/// The dimensions of a box, some of which are reduced.
struct Split {
  Split(Index all, function_ref<bool(unsigned)> isReduced) {
    for (auto [dim, extent] : llvm::enumerate(all)) {
      (isReduced(dim) ? reducedDims : keptDims).push_back(dim);
      if (isReduced(dim))
        reduced.push_back(extent);
    }
  }

  Scalars join(Index kept, Index k) const {
    Scalars all(kept.size() + k.size());
    for (auto [dim, at] : llvm::zip_equal(keptDims, kept))
      all[dim] = at;
    for (auto [dim, at] : llvm::zip_equal(reducedDims, k))
      all[dim] = at;
    return all;
  }

  SmallVector<unsigned> keptDims, reducedDims;
  Scalars reduced;
};
} // namespace

static Scalar reduction(Translator &b, ReductionOp op) {
  Array source = b[op.getVector()];
  auto flagged = [&](Scalar x) {
    return withFastMath(b, op, x, [](ArrayRef<Scalar> v) { return v[0]; });
  };
  std::optional<Scalar> start;
  if (op.getAcc())
    start = flagged(b.scalar(op.getAcc()));
  Reducer reduce(b, op.getKind(), source.type());
  return flagged(reduce(source.extents(), start, [&](Index k) {
    return Reducer::Lane{isEnabled(b, maskAround(op), k), flagged(source(k))};
  }));
}

static Array multiReduction(Translator &b, MultiDimReductionOp op) {
  Array source = b[op.getSource()], acc = b[op.getAcc()];
  Split dims(source.extents(), [&](unsigned d) { return op.isReducedDim(d); });
  Reducer reduce(b, op.getKind(), source.type());
  return b.tabulate(acc.extents(), [&](Index i) {
    return reduce(dims.reduced, acc(i), [&](Index k) {
      Scalars at = dims.join(i, k);
      return Reducer::Lane{isEnabled(b, maskAround(op), at), source(at)};
    });
  });
}

/// Only an exclusive scan starts from the initial value.
static Arrays scan(Translator &b, ScanOp op) {
  Array source = b[op.getSource()], initial = b[op.getInitialValue()];
  unsigned axis = op.getReductionDim();
  Split dims(source.extents(), [&](unsigned dim) { return dim == axis; });
  Reducer reduce(b, op.getKind(), source.type());
  Array all = b.tabulate(source.extents(), [&](Index i) {
    Scalars others(i);
    others.erase(others.begin() + axis);
    std::optional<Scalar> start;
    if (!op.getInclusive())
      start = initial(others);
    return reduce(dims.reduced, start, [&](Index k) {
      return Reducer::Lane{start ? k[0] < i[axis] : k[0] <= i[axis],
                           source(dims.join(others, k))};
    });
  });
  return {all, b.tabulate(initial.extents(), [&](Index i) {
            return all(dims.join(i, source.extent(axis) - 1));
          })};
}

static Scalar multiply(Builder &b, Scalar x, Scalar y, unsigned freedom = 0) {
  return nondet(x * y, x.type().isFloat() ? freedom | relaxation(b) : 0);
}

static bool promotesTo(Type from, Type to) {
  return from == to ||
         (from.isFloat() == to.isFloat() && from.width < to.width);
}

static Array contract(Translator &b, ContractionOp op) {
  Array lhs = b[op.getLhs()], rhs = b[op.getRhs()], acc = b[op.getAcc()];
  Type type = acc.type();
  if (!promotesTo(lhs.type(), type) || !promotesTo(rhs.type(), type)) {
    b.unsupported("its operands cannot be promoted to its result");
    return {};
  }
  SmallVector<mlir::AffineMap> maps = op.getIndexingMapsArray();
  Scalars ranges(maps[0].getNumDims());
  for (auto [map, operand] : llvm::zip(maps, Arrays{lhs, rhs, acc}))
    for (auto [dim, extent] : llvm::enumerate(operand.extents())) {
      Scalar &range = ranges[map.getDimPosition(dim)];
      range = range.value ? range : extent;
      b.require(extent == range, "the operands disagree on an extent");
    }
  if (!llvm::all_of(ranges, [](Scalar range) { return range.value; })) {
    b.unsupported("no operand gives the range of an iterator");
    return {};
  }
  Split dims(ranges, [&](unsigned d) { return !maps[2].isFunctionOfDim(d); });
  for (auto [result, dim] : llvm::enumerate(dims.keptDims))
    dim = maps[2].getDimPosition(result);

  Reducer reduce(b, op.getKind(), type);
  if (reduce.kind == AtomicRMWKind::addf && b.policy == FloatPolicy::Spec)
    reduce.freedom = Contract;
  return b.tabulate(acc.extents(), [&](Index i) {
    return reduce(dims.reduced, acc(i), [&](Index k) {
      Scalars at = dims.join(i, k);
      return Reducer::Lane{
          isEnabled(b, maskAround(op), at),
          multiply(b, convert(lhs(applyMap(b, maps[0], at)), type),
                   convert(rhs(applyMap(b, maps[1], at)), type),
                   reduce.freedom)};
    });
  });
}

static Array outerProduct(Translator &b, OuterProductOp op) {
  Array lhs = b[op.getLhs()], rhs = b[op.getRhs()];
  AtomicRMWKind kind = kindOf(b, op.getKind(), lhs.type());
  return b.tabulate(b.extentsOf(op.getType()), [&](Index i) {
    Scalar x = lhs(i[0]), y = rhs(i.drop_front());
    Scalar isOn = isEnabled(b, maskAround(op), i);
    if (!op.getAcc())
      return multiply(b, x, y).poisonIf(!isOn);
    Scalar acc = b[op.getAcc()](i);
    return select(isOn,
                  op.getKind() == CombiningKind::ADD
                      ? multiplyAdd(b, x, y, acc)
                      : combine(b, kind, acc, multiply(b, x, y)),
                  acc);
  });
}

void vector::addReductionRules(Rules &rules) {
  rules.elementwise<FMAOp>([](Translator &b, FMAOp, Scalar x, Scalar y,
                              Scalar z) { return multiplyAdd(b, x, y, z); });
  rules.add<ReductionOp>(reduction);
  rules.add<MultiDimReductionOp>(multiReduction);
  rules.add<ScanOp>(scan);
  rules.add<ContractionOp>(contract);
  rules.add<OuterProductOp>(outerProduct);
}
