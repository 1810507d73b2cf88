// The arm_sme dialect, and the op of arm_sve that its passes emit. A tile is a
// value, and the streaming vector length is the one that `vscale` gives.

#include "semantics/common/Arithmetic.h"
#include "semantics/dialects/vector/Transfer.h"
#include "semantics/dialects/vector/Vector.h"

#include "mlir/Dialect/ArmSME/IR/ArmSME.h"
#include "mlir/Dialect/ArmSME/Utils/Utils.h"
#include "mlir/Dialect/ArmSVE/IR/ArmSVEDialect.h"

using namespace isomer;
using namespace mlir::arm_sme;
using isomer::vector::isEnabled;
using isomer::vector::Transfer;

static bool isVertical(auto op) {
  return op.getLayout() == TileSliceLayout::Vertical;
}

/// An access to memory whose slices have this type.
static Transfer accessOf(Translator &b, auto op, mlir::VectorType type) {
  View view = b.view(op.getBase());
  if (view.rank() > 0)
    b.require((b.extentsOf(type).back() == 1) |
                  (view.layout.strides.back() == 1),
              "a slice is not contiguous in memory");
  return Transfer(b, op.getBase(), op.getIndices(), type).masked(op.getMask());
}

static Transfer tileAccessOf(Translator &b, auto op) {
  unsigned first = isVertical(op) ? 1 : 0;
  return accessOf(b, op, op.getVectorType())
      .along(mlir::AffineMap::getPermutationMap(
                 ArrayRef<unsigned>{first, 1 - first}, op.getContext()),
             {true, true});
}

static Transfer sliceAccessOf(Translator &b, auto op) {
  return accessOf(b, op,
                  mlir::VectorType::Builder(op.getVectorType()).dropDim(0));
}

static Array tileLoad(Translator &b, TileLoadOp op) {
  Transfer transfer = tileAccessOf(b, op);
  if (!op.getPadding())
    return transfer.read();
  return transfer.read([&](Index) { return b.scalar(op.getPadding()); });
}

/// As in `vector.extract`, a slice that does not exist is poison.
static Array extractSlice(Translator &b, auto op) {
  Array tile = b[op.getTile()];
  Scalar k = b.sizeOf(b.scalar(op.getTileSliceIndex()));
  return b.tabulate(tile.extent(0), [&](Index i) {
    return (isVertical(op) ? tile(i[0], k) : tile(k, i[0]))
        .poisonIf(!b.inBounds(k, tile.extent(0)));
  });
}

static Array insertSlice(Translator &b, auto op, Array slice) {
  Array tile = b[op.getTile()];
  Scalar k = b.sizeOf(b.scalar(op.getTileSliceIndex()));
  unsigned across = isVertical(op) ? 1 : 0;
  return b.tabulate(tile.extents(), [&](Index i) {
    return select(i[across] == k, slice(i[1 - across]), tile(i))
        .poisonIf(!b.inBounds(k, tile.extent(0)));
  });
}

static Array loadSlice(Translator &b, LoadTileSliceOp op) {
  Array slice = sliceAccessOf(b, op).read(
      [&](Index) { return b.constant(b.typeOf(op.getType()), 0); });
  return b.failure ? Array() : insertSlice(b, op, slice);
}

namespace {
/// A pair of lanes that an outer product multiplies.
struct Factors {
  Factors(Translator &b, auto op, Scalar row, Scalar column)
      : x(b[op.getLhs()](row)), y(b[op.getRhs()](column)),
        hasX(isEnabled(b, op.getLhsMask(), row)),
        hasY(isEnabled(b, op.getRhsMask(), column)) {}

  Scalar isActive() const { return hasX & hasY; }

  Scalar x, y, hasX, hasY;
};

enum Sign : bool { Plus, Minus };
enum Extension : bool { Unsigned, Signed };
} // namespace

/// `update` gives each element from the accumulator's, and from the adjacent
/// lanes that belong to its row and its column.
static Array
accumulate(Translator &b, auto op,
           function_ref<Scalar(Scalar, ArrayRef<Factors>)> update) {
  Type type = b.typeOf(op.getType());
  unsigned ways = type.width / b.typeOf(op.getLhs()).width;
  return b.tabulate(b.extentsOf(op.getType()), [&](Index i) {
    SmallVector<Factors, 4> terms;
    for (unsigned k = 0; k < ways; ++k)
      terms.emplace_back(b, op, i[0] * ways + k, i[1] * ways + k);
    return update(op.getAcc() ? b[op.getAcc()](i) : b.constant(type, 0), terms);
  });
}

static Scalar addProduct(Builder &b, Scalar acc, Sign sign, Scalar x,
                         Scalar y) {
  if (sign == Minus && !acc.type().isFloat())
    return acc - x * y;
  return vector::multiplyAdd(b, sign == Minus ? -x : x, y, acc);
}

static Array outerProduct(Translator &b, OuterProductOp op) {
  Sign sign = op.getKind() == CombiningKind::Sub ? Minus : Plus;
  return accumulate(b, op, [&](Scalar acc, ArrayRef<Factors> terms) {
    return select(terms[0].isActive(),
                  addProduct(b, acc, sign, terms[0].x, terms[0].y), acc);
  });
}

template <typename OpT>
static void addIntegerProducts(Rules &rules, Sign sign, Extension lhs,
                               Extension rhs) {
  rules.add<OpT>([=](Translator &b, OpT op) {
    return accumulate(b, op, [&](Scalar acc, ArrayRef<Factors> terms) {
      for (const Factors &term : terms)
        acc = select(term.isActive(),
                     addProduct(b, acc, sign,
                                convert(term.x, acc.type(), lhs == Signed),
                                convert(term.y, acc.type(), rhs == Signed)),
                     acc);
      return acc;
    });
  });
}

/// `x` in f64, or a zero of its sign if it is subnormal in f32.
static Scalar flushed(Scalar x) {
  x = convert(x, Type::f64());
  return select(abs(x) < Type::f32().smallestNormal(), x * 0, x);
}

/// Rounds an f64 as bf16 arithmetic does: to the odd neighbour in f32.
static Scalar roundToOdd(Scalar x) {
  x = flushed(x);
  Scalar down = convertFloat(x, Type::f32(), Down);
  // Unlike `bitcast`, this adds no freedom. A NaN gives NaN either way.
  Scalar isOdd = (apply({Op::Bitcast, Type::integer(32)}, down) & 1) == 1;
  return select(abs(x) >= 0x1p128, convert(x, Type::f32()),
                select(isOdd, down, convertFloat(x, Type::f32(), Up)));
}

static Scalar addToOdd(Scalar x, Scalar y) {
  // Below a quarter of an ulp of the other term, only the sign matters. Raising
  // a term to that makes the sum exact in f64.
  auto raised = [](Scalar term, Scalar other) {
    Scalar least = abs(other) * 0x1p-26;
    return select((term != 0) & (abs(term) < least) & isFinite(other),
                  select(term < 0, -least, least), term);
  };
  x = flushed(x);
  y = flushed(y);
  return roundToOdd(raised(x, y) + raised(y, x));
}

/// An inactive lane is a zero, which is still multiplied.
template <typename OpT, Sign ProductSign>
static Array floatProducts(Translator &b, OpT op) {
  bool isHalf = b.typeOf(op.getLhs()) == Type::f16();
  auto product = [&](const Factors &term) {
    Scalar x = convert(term.x, Type::f32()), y = convert(term.y, Type::f32());
    x = select(term.hasX, ProductSign == Minus ? -x : x, x.like(0));
    y = select(term.hasY, y, y.like(0));
    // A product of two f16 is exact in f32.
    return isHalf ? nondet(x * y, relaxation(b))
                  : roundToOdd(flushed(x) * flushed(y));
  };
  auto add = [&](Scalar x, Scalar y) {
    return isHalf ? nondet(x + y, relaxation(b)) : addToOdd(x, y);
  };
  return accumulate(b, op, [&](Scalar acc, ArrayRef<Factors> terms) {
    return select(terms[0].isActive() | terms[1].isActive(),
                  add(acc, add(product(terms[0]), product(terms[1]))), acc);
  });
}

static Scalar streamingLength(Translator &b, StreamingVLOp op) {
  int64_t bytes = 16 * b.inputs.vscale();
  return convert(b.size(bytes / getSizeInBytes(op.getTypeSize())),
                 Type::integer(64));
}

static Array selectPredicate(Translator &b, mlir::arm_sve::PselOp op) {
  Array kept = b[op.getP1()], tested = b[op.getP2()];
  Scalar isSet =
      tested(mod(b.sizeOf(b.scalar(op.getIndex())), tested.extent(0)));
  return b.tabulate(kept.extents(), [&](Index i) { return isSet && kept(i); });
}

void isomer::addArmSMERules(Rules &rules) {
  rules.add<GetTileOp>([](Translator &b, GetTileOp op) {
    return b.splat(b.extentsOf(op.getType()), b.unset(b.typeOf(op.getType())));
  });
  rules.add<ZeroOp>([](Translator &b, ZeroOp op) {
    return b.splat(b.extentsOf(op.getType()),
                   b.constant(b.typeOf(op.getType()), 0));
  });
  rules.add<CopyTileOp>(
      [](Translator &b, CopyTileOp op) { return b[op.getTile()]; });
  rules.add<StreamingVLOp>(streamingLength);
  rules.add<mlir::arm_sve::PselOp>(selectPredicate);

  rules.add<TileLoadOp>(tileLoad);
  rules.add<TileStoreOp>([](Translator &b, TileStoreOp op) {
    tileAccessOf(b, op).write(b[op.getValueToStore()]);
  });
  rules.add<LoadTileSliceOp>(loadSlice);
  rules.add<StoreTileSliceOp>([](Translator &b, StoreTileSliceOp op) {
    sliceAccessOf(b, op).write(extractSlice(b, op));
  });
  rules.add<InsertTileSliceOp>([](Translator &b, InsertTileSliceOp op) {
    return insertSlice(b, op, b[op.getVector()]);
  });
  rules.add<ExtractTileSliceOp>(extractSlice<ExtractTileSliceOp>);

  rules.add<OuterProductOp>(outerProduct);
  rules.add<FMopa2WayOp>(floatProducts<FMopa2WayOp, Plus>);
  rules.add<FMops2WayOp>(floatProducts<FMops2WayOp, Minus>);
  addIntegerProducts<SMopa2WayOp>(rules, Plus, Signed, Signed);
  addIntegerProducts<SMops2WayOp>(rules, Minus, Signed, Signed);
  addIntegerProducts<UMopa2WayOp>(rules, Plus, Unsigned, Unsigned);
  addIntegerProducts<UMops2WayOp>(rules, Minus, Unsigned, Unsigned);
  addIntegerProducts<SMopa4WayOp>(rules, Plus, Signed, Signed);
  addIntegerProducts<SMops4WayOp>(rules, Minus, Signed, Signed);
  addIntegerProducts<UMopa4WayOp>(rules, Plus, Unsigned, Unsigned);
  addIntegerProducts<UMops4WayOp>(rules, Minus, Unsigned, Unsigned);
  addIntegerProducts<SuMopa4WayOp>(rules, Plus, Signed, Unsigned);
  addIntegerProducts<SuMops4WayOp>(rules, Minus, Signed, Unsigned);
  addIntegerProducts<UsMopa4WayOp>(rules, Plus, Unsigned, Signed);
  addIntegerProducts<UsMops4WayOp>(rules, Minus, Unsigned, Signed);

  rules.readsInAll("arm_sme", "layout");
  rules.reads<StreamingVLOp>("type_size");
  rules.reads<OuterProductOp>("kind");
}
