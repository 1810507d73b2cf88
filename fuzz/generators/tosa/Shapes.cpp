// The ops on shapes. A shape cannot be returned, so a tile takes it.

#include "fuzz/generators/tosa/Tosa.h"

#include "mlir/Dialect/Tosa/Utils/ConversionUtils.h"

using namespace mlir;

namespace isomer::model::tosa {

/// Entries from `least` to two more.
static Value anyEntries(Draft &d, int64_t count, int64_t least) {
  Extents entries(count);
  std::ranges::generate(entries,
                        [&] { return least + d.random.between(0, 2); });
  return getTosaConstShape(d, entries);
}

static Value tiledBy(Draft &d, Value x, Value multiples) {
  return TileOp::create(d, typeOf(x).clone(Extents(rankOf(x), dynamic)), x,
                        multiples);
}

/// The `Least` entries of the operands keep the result positive.
template <typename OpT, int... Least>
static Value onEntries(Draft &d, Value x) {
  Values operands{anyEntries(d, rankOf(x), Least)...};
  return tiledBy(d, x,
                 OpT::create(d, TypeRange(operands[0].getType()), operands));
}

static Value fromExtents(Draft &d, Value x) {
  auto shapeOfRank = [&](int64_t rank) {
    return shapeType::get(d.getContext(), rank);
  };
  Value extent = DimOp::create(d, shapeOfRank(1), x, d.random.below(rankOf(x)));
  Values parts{extent, anyEntries(d, rankOf(x), 1)};
  Value all = ConcatShapeOp::create(d, shapeOfRank(rankOf(x) + 1), parts);
  Value start =
      tosaDialect.splat(d, scalarOf(d.getI32Type()), d.random.between(0, 1));
  Value size = tosaDialect.splat(d, scalarOf(d.getI32Type()), rankOf(x));
  return tiledBy(
      d, x, SliceShapeOp::create(d, shapeOfRank(rankOf(x)), all, start, size));
}

void addShapes(Productions &table) {
  table.add<AddShapeOp, SubShapeOp, MulShapeOp, MaxShapeOp, MinShapeOp,
            DivFloorShapeOp, DivCeilShapeOp, ModShapeOp, Exp2ShapeOp,
            Log2FloorShapeOp, Log2CeilShapeOp, DimOp, ConcatShapeOp,
            SliceShapeOp>(
      Family::TosaDataMovement,
      tosaDialect.chain(
          {isAny, 1, 2},
          {oneOf<onEntries<AddShapeOp, 0, 1>, onEntries<SubShapeOp, 3, 0>,
                 onEntries<MulShapeOp, 1, 1>, onEntries<MaxShapeOp, 0, 1>,
                 onEntries<MinShapeOp, 1, 1>, onEntries<DivFloorShapeOp, 3, 1>,
                 onEntries<DivCeilShapeOp, 1, 1>, onEntries<ModShapeOp, 1, 4>,
                 onEntries<Exp2ShapeOp, 0>, onEntries<Log2FloorShapeOp, 2>,
                 onEntries<Log2CeilShapeOp, 2>, fromExtents>}));
}

} // namespace isomer::model::tosa
