// The arm_sme ops, and the other ops on tiles that are lowered to them.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"
#include "fuzz/generators/vector/Vectors.h"

#include "mlir/Dialect/ArmSME/IR/ArmSME.h"
#include "mlir/Dialect/ArmSME/Utils/Utils.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::arm_sme;

static VectorType tileOf(Type element) {
  VectorAxis side{128 / widthOf(element), true};
  return vectorOf({side, side}, element);
}

static VectorType sliceOf(VectorType tile, size_t dim = 1) {
  return vectorOf(axesOf(tile)[dim], tile.getElementType());
}

/// That of an earlier tile, or mostly one of few elements.
static VectorType anyTileType(Draft &d) {
  if (Value earlier = d.pick([](Type type) {
        auto vector = dyn_cast<VectorType>(type);
        return vector && isValidSMETileVectorType(vector) &&
               !vector.getElementType().isInteger(1);
      }))
    return cast<VectorType>(earlier.getType());
  if (d.random.oneIn(8))
    return tileOf(d.random.anyOf<Type>(
        {d.getF16Type(), d.getBF16Type(), d.getI16Type(), d.getI8Type()}));
  return tileOf(
      d.random.anyOf<Type>({d.getF32Type(), d.getF32Type(), d.getF64Type(),
                            d.getI32Type(), d.getI64Type()}));
}

static Vector anyTile(Draft &d) {
  return cast<Vector>(d.chain(anyTileType(d)));
}

static TileSliceLayout anyLayout(Draft &d) {
  return d.random.anyOf(
      {TileSliceLayout::Horizontal, TileSliceLayout::Vertical});
}

static Value anySliceIndex(Draft &d, VectorType tile) {
  return d.indexBelow(tile.getDimSize(0));
}

static Value maybeMask(Draft &d, VectorType type) {
  return d.uses(Feature::Masks) ? anyMask(d, type) : Value();
}

static void zero(Draft &d) { ZeroOp::create(d, anyTileType(d)); }

static void copyTile(Draft &d) { CopyTileOp::create(d, anyTile(d)); }

static void tileLoad(Draft &d) {
  VectorType type = anyTileType(d);
  VectorPlace place(d, type);
  Value mask = maybeMask(d, type);
  Value padding = mask ? d.of(type.getElementType()) : Value();
  TileLoadOp::create(d, type, place.base, place.indices, padding, mask,
                     anyLayout(d));
}

static void tileStore(Draft &d) {
  Vector tile = anyTile(d);
  VectorPlace place(d, tile.getType());
  Value mask = maybeMask(d, tile.getType());
  TileStoreOp::create(d, tile, place.base, place.indices, mask, anyLayout(d));
}

static void loadOrStoreSlice(Draft &d) {
  Vector tile = anyTile(d);
  VectorPlace place(d, tile.getType());
  Value mask = anyMask(d, sliceOf(tile.getType()));
  Value index = anySliceIndex(d, tile.getType());
  if (d.random.oneIn(2))
    LoadTileSliceOp::create(d, place.base, mask, tile, place.indices, index,
                            anyLayout(d));
  else
    StoreTileSliceOp::create(d, tile, index, mask, place.base, place.indices,
                             anyLayout(d));
}

static void insertSlice(Draft &d) {
  VectorType type = anyTileType(d);
  Value tile = d.random.oneIn(8) ? GetTileOp::create(d, type) : d.chain(type);
  Value slice = d.of(sliceOf(type)), index = anySliceIndex(d, type);
  InsertTileSliceOp::create(d, slice, tile, index, anyLayout(d));
}

static void extractSlice(Draft &d) {
  Vector tile = anyTile(d);
  Value index = anySliceIndex(d, tile.getType());
  ExtractTileSliceOp::create(d, tile, index, anyLayout(d));
}

/// The operands of an outer product: two vectors, two masks and the sum so far.
template <typename OpT>
static OpT createProduct(Draft &d, VectorType tile, Value lhs, Value rhs,
                         Value sum, bool isMasked) {
  auto type = cast<VectorType>(lhs.getType());
  Value lhsMask = isMasked ? anyMask(d, type) : Value();
  Value rhsMask = isMasked ? anyMask(d, type) : Value();
  return OpT::create(d, tile, lhs, rhs, lhsMask, rhsMask, sum);
}

static Value anySum(Draft &d, VectorType tile) {
  return d.random.oneIn(4) ? Value() : d.chain(tile);
}

static Value extend(Draft &d, Value narrow, VectorType type, bool isSigned) {
  if (narrow.getType() == type)
    return narrow;
  if (type.getElementType().isFloat())
    return arith::ExtFOp::create(d, type, narrow);
  return isSigned ? Value(arith::ExtSIOp::create(d, type, narrow))
                  : arith::ExtUIOp::create(d, type, narrow);
}

/// One product, or a sum of widened ones, which may be fused. Those mostly
/// agree in all that the fusion asks for.
static void outerProducts(Draft &d) {
  VectorType tile = anyTileType(d);
  Type narrow = tile.getElementType();
  unsigned width = widthOf(tile), count = 1;
  if (width >= 32 && !narrow.isF64() && !d.random.oneIn(3)) {
    count = narrow.isFloat() || (width == 32 && d.random.oneIn(2)) ? 2 : 4;
    narrow = narrow.isFloat() ? Type(d.getF16Type())
                              : d.getIntegerType(width / count);
  }
  auto mostly = [&](bool usual) { return usual != d.random.oneIn(12); };
  bool signs[] = {d.random.oneIn(2), d.random.oneIn(2)};
  bool isMasked = d.uses(Feature::Masks), subtracts = d.random.oneIn(3);
  VectorType slice = sliceOf(tile);
  for (Value sum = anySum(d, tile); count > 0; --count) {
    auto sides = llvm::map_to_vector(signs, [&](bool isSigned) {
      Value side = d.of(slice.clone(narrow));
      return extend(d, side, slice, mostly(isSigned));
    });
    auto product = createProduct<OuterProductOp>(d, tile, sides[0], sides[1],
                                                 sum, mostly(isMasked));
    product.setKind(mostly(subtracts) ? CombiningKind::Sub
                                      : CombiningKind::Add);
    sum = product;
  }
}

template <typename OpT, unsigned Ways, bool IsFloat>
static void wideProduct(Draft &d) {
  unsigned width = Ways == 4 && d.random.oneIn(2) ? 64 : 32;
  Type narrow = IsFloat
                    ? d.random.anyOf<Type>({d.getF16Type(), d.getBF16Type()})
                    : d.getIntegerType(width / Ways);
  VectorType tile =
      tileOf(IsFloat ? Type(d.getF32Type()) : d.getIntegerType(width));
  VectorType side = sliceOf(tileOf(narrow));
  Value lhs = d.of(side), rhs = d.of(side), sum = anySum(d, tile);
  createProduct<OpT>(d, tile, lhs, rhs, sum, d.uses(Feature::Masks));
}

template <unsigned Ways, bool IsFloat, typename... OpTs>
static void addWideProducts(Productions &table) {
  table.add<OpTs...>(Family::ArmSME, [](Draft &d) {
    d.random.anyOf({wideProduct<OpTs, Ways, IsFloat>...})(d);
  });
}

static void streamingLength(Draft &d) {
  StreamingVLOp::create(d, static_cast<TypeSize>(d.random.between(
                               0, getMaxEnumValForTypeSize())));
}

static void splat(Draft &d, VectorType type) {
  if (d.random.oneIn(2))
    d.constant(d.anyAttribute(type));
  else
    vector::BroadcastOp::create(
        d, type,
        d.of(d.random.oneIn(2) ? type.getElementType() : sliceOf(type)));
}

static void vectorLoad(Draft &d, VectorType type) {
  VectorPlace place(d, type);
  vector::LoadOp::create(d, type, place.base, place.indices);
}

static Value newest(Draft &d) {
  return std::prev(d.getInsertionPoint())->getResult(0);
}

static void vectorProduct(Draft &d, VectorType type) {
  Value lhs = d.of(sliceOf(type, 0)), rhs = d.of(sliceOf(type, 1)), sum;
  if (isValidSMETileVectorType(type)) {
    sum = anySum(d, type);
  } else if (d.random.oneIn(2)) {
    transferReadOf(d, type);
    sum = newest(d);
  }
  auto product = vector::OuterProductOp::create(d, type, lhs, rhs, sum);
  if (sum)
    maybeMasked(d, product);
}

template <void (*Make)(Draft &, VectorType)>
static void oneTile(Draft &d) {
  Make(d, anyTileType(d));
}

static void writeTile(Draft &d) {
  Vector tile = anyTile(d);
  if (d.random.oneIn(2)) {
    transferWriteOf(d, tile);
    return;
  }
  VectorPlace place(d, tile.getType());
  vector::StoreOp::create(d, tile, place.base, place.indices);
}

static Value transposed(Draft &d, Value tiles) {
  return vector::TransposeOp::create(d, tiles, ArrayRef<int64_t>{1, 0});
}

static void transpose(Draft &d) { transposed(d, anyTile(d)); }

/// Legalization splits a vector of several tiles, and would change a signature
/// that had one. So it ends in memory.
static void severalTiles(Draft &d) {
  VectorType tile = anyTileType(d);
  AxisList dims = axesOf(tile);
  for (VectorAxis &dim : dims)
    if (dim.count <= 4 && !d.random.oneIn(3))
      dim.count *= 2;
  VectorType type = vectorOf(dims, tile.getElementType());
  if (d.random.oneIn(6))
    d.constant(d.anyAttribute(type));
  else
    d.random.anyOf({transferReadOf, transferReadOf, vectorProduct})(d, type);
  Value tiles = d.random.oneIn(3) ? transposed(d, newest(d)) : newest(d);
  transferWriteOf(d, cast<Vector>(tiles));
}

static void extractOrInsert(Draft &d) {
  Vector tile = anyTile(d);
  VectorType type = tile.getType();
  SmallVector<OpFoldResult> position(d.random.between(1, 2));
  for (OpFoldResult &at : position)
    at = d.mixedBelow(type.getDimSize(0));
  Type part = position.size() == 1 ? sliceOf(type) : type.getElementType();
  if (d.random.oneIn(2))
    vector::ExtractOp::create(d, tile, position);
  else
    vector::InsertOp::create(d, d.of(part), tile, position);
}

void isomer::addArmSMEProductions(Productions &table) {
  constexpr Family family = Family::ArmSME;
  table.add<ZeroOp>(family, zero);
  table.add<CopyTileOp>(family, copyTile);
  table.add<TileLoadOp>(family, tileLoad);
  table.add<TileStoreOp>(family, tileStore);
  table.add<LoadTileSliceOp, StoreTileSliceOp>(family, loadOrStoreSlice);
  table.add<InsertTileSliceOp, GetTileOp>(family, insertSlice);
  table.add<ExtractTileSliceOp>(family, extractSlice);
  table.add<OuterProductOp>(family, outerProducts);
  addWideProducts<2, true, FMopa2WayOp, FMops2WayOp>(table);
  addWideProducts<2, false, SMopa2WayOp, SMops2WayOp, UMopa2WayOp, UMops2WayOp>(
      table);
  addWideProducts<4, false, SMopa4WayOp, SMops4WayOp, UMopa4WayOp, UMops4WayOp,
                  SuMopa4WayOp, SuMops4WayOp, UsMopa4WayOp, UsMops4WayOp>(
      table);
  table.add<StreamingVLOp>(family, streamingLength);

  table.add(family, oneTile<splat>);
  table.add(family, oneTile<vectorLoad>);
  table.add(family, oneTile<transferReadOf>);
  table.add(family, oneTile<vectorProduct>);
  table.add(family, writeTile);
  table.add(family, transpose);
  table.add(family, extractOrInsert);
  table.add(family, inTurn<oneTile<transferReadOf>, transpose, writeTile>);
  for (Family again : {family, family, family})
    table.add(again, severalTiles);
}
