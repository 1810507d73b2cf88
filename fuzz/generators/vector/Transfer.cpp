// `transfer_read` and `transfer_write`, on memrefs and on tensors.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/memory/Buffers.h"
#include "fuzz/generators/vector/Vectors.h"

#include "mlir/IR/TypeUtilities.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::vector;

namespace {
struct Transfer {
  VectorType type;
  Value base;
  Values indices;
  AffineMap map;
  SmallVector<bool> inBounds;
  Value mask;
};
} // namespace

static int64_t rankOf(Value shaped) {
  return cast<ShapedType>(shaped.getType()).getRank();
}

/// The SME passes take a tile only from a memref of its rank.
static bool isTiled(VectorType type) { return type.getNumScalableDims() == 2; }

/// It may be null.
static Value pickBase(Draft &d, VectorType type) {
  auto fits = [&](Type other) {
    auto shaped = dyn_cast<ShapedType>(other);
    return shaped && shaped.hasRank() && shaped.getRank() >= type.getRank() &&
           shaped.getElementType() == type.getElementType() &&
           !llvm::is_contained(shaped.getShape(), 0);
  };
  if (d.random.oneIn(4))
    return {};
  if (Value tensor = d.pick([&](Type other) {
        return isa<TensorType>(other) && fits(other) && !isTiled(type);
      }))
    return tensor;
  return pickBuffer(d, [&](Buffer buffer) { return fits(buffer.getType()); });
}

/// About as large as the vector, whose dimensions lie along `dims`.
static Value newBase(Draft &d, VectorType type, int64_t rank,
                     ArrayRef<int64_t> dims) {
  Extents shape = d.anyStaticShape(rank);
  for (auto [dim, lanes] : llvm::zip(dims, axesOf(type)))
    shape[dim] =
        lanes.isScalable
            ? ShapedType::kDynamic
            : std::max<int64_t>(
                  lanes.count + d.random.anyOf({0, 0, 0, 1, 2, -1}), 1);
  if (isTiled(type) || d.random.oneIn(2))
    return newBuffer(d, type.getElementType(), shape);
  for (int64_t &extent : shape)
    if (extent <= assumedExtent && d.uses(Feature::DynamicExtents))
      extent = ShapedType::kDynamic;
  return d.fresh(RankedTensorType::get(shape, type.getElementType()));
}

static Transfer anyTransfer(Draft &d, VectorType type, bool mayBroadcast) {
  Value base = pickBase(d, type);
  int64_t rank = base ? rankOf(base)
                      : type.getRank() + (type.getRank() < 3 &&
                                          !isTiled(type) && d.random.oneIn(3));
  bool isPermuted = d.uses(Feature::Strides);
  Extents dims = isPermuted ? d.random.permutation(rank)
                            : llvm::to_vector(llvm::seq(rank));
  dims.erase(dims.begin(), dims.end() - type.getRank());
  if (!base)
    base = newBase(d, type, rank, dims);

  Extents room = assuredShape(base);
  SmallVector<AffineExpr> results;
  SmallVector<bool> inBounds;
  for (auto [dim, lanes] : llvm::zip(dims, axesOf(type))) {
    if (mayBroadcast && isPermuted && d.random.oneIn(4)) {
      results.push_back(d.getAffineConstantExpr(0));
      inBounds.push_back(true);
      continue;
    }
    // Only an argument of any size is sure to hold a scalable vector at times.
    bool fits = lanes.isScalable
                    ? isa<BlockArgument>(base) &&
                          cast<ShapedType>(base.getType()).isDynamicDim(dim)
                    : lanes.count <= room[dim];
    bool staysInside = fits && !d.random.oneIn(4);
    if (staysInside)
      room[dim] = std::max<int64_t>(room[dim] - lanes.count + 1, 1);
    results.push_back(d.getAffineDimExpr(dim));
    inBounds.push_back(staysInside && !d.random.oneIn(4));
  }
  return {type,
          base,
          anyIndices(d, room),
          AffineMap::get(rank, 0, results, d.getContext()),
          inBounds,
          Value()};
}

/// The last transfer in this block, to be made again on what it has left.
static std::optional<Transfer> lastTransfer(Draft &d) {
  for (Operation &op : llvm::reverse(llvm::make_range(
           d.getInsertionBlock()->begin(), d.getInsertionPoint()))) {
    auto masked = dyn_cast<MaskOp>(op);
    auto last = dyn_cast_if_present<VectorTransferOpInterface>(
        masked ? masked.getMaskableOp() : &op);
    if (!last || last.hasBroadcastDim() ||
        getElementTypeOrSelf(last.getBase()) !=
            last.getVectorType().getElementType())
      continue;
    bool makesTensor =
        llvm::any_of(op.getResultTypes(), llvm::IsaPred<TensorType>);
    return Transfer{last.getVectorType(),
                    makesTensor ? op.getResult(0) : last.getBase(),
                    last.getIndices(),
                    last.getPermutationMap(),
                    last.getInBoundsValues(),
                    d.random.oneIn(2) ? last.getMask() : Value()};
  }
  return {};
}

/// Adds a mask as an operand, as a region, or both, or neither.
static void addMasks(Draft &d, Transfer transfer,
                     function_ref<Operation *(const Transfer &)> create) {
  bool canMask =
      llvm::any_of(transfer.map.getResults(), llvm::IsaPred<AffineDimExpr>);
  if (canMask && !transfer.mask && d.uses(Feature::Masks) && d.random.oneIn(2))
    transfer.mask =
        anyMask(d, inferTransferOpMaskType(transfer.type, transfer.map));
  Operation *op = create(transfer);
  if (canMask && (!transfer.mask || d.random.oneIn(3)))
    maybeMasked(d, op);
}

static void readWith(Draft &d, const Transfer &transfer) {
  Value padding = d.of(transfer.type.getElementType());
  addMasks(d, transfer, [&](const Transfer &t) {
    return TransferReadOp::create(d, t.type, t.base, t.indices, t.map, padding,
                                  t.mask, d.getBoolArrayAttr(t.inBounds));
  });
}

static void writeWith(Draft &d, Value vector, const Transfer &transfer) {
  addMasks(d, transfer, [&](const Transfer &t) {
    return TransferWriteOp::create(d, vector, t.base, t.indices,
                                   AffineMapAttr::get(t.map), t.mask,
                                   d.getBoolArrayAttr(t.inBounds));
  });
}

void isomer::transferReadOf(Draft &d, VectorType type) {
  readWith(d, anyTransfer(d, type, /*mayBroadcast=*/!isTiled(type)));
}

void isomer::transferWriteOf(Draft &d, Vector vector) {
  writeWith(d, vector,
            anyTransfer(d, vector.getType(), /*mayBroadcast=*/false));
}

static void transferRead(Draft &d) {
  std::optional<Transfer> last = lastTransfer(d);
  if (last && d.random.percent(weights::revisitsPlace)) {
    readWith(d, *last);
  } else if (last && d.random.oneIn(2)) {
    transferReadOf(d, last->type);
  } else {
    VectorType type = anyVectorType(d);
    if (Value shaped = d.pick([](Type other) {
          return isa<RankedTensorType, MemRefType>(other) &&
                 canBeConstant(getElementTypeOrSelf(other)) &&
                 !isa<VectorType>(getElementTypeOrSelf(other));
        }))
      type = type.clone(getElementTypeOrSelf(shaped));
    transferReadOf(d, type);
  }
}

static void transferWrite(Draft &d) {
  std::optional<Transfer> last = lastTransfer(d);
  if (last && d.random.percent(weights::revisitsPlace))
    writeWith(d, d.random.oneIn(2) ? d.chain(last->type) : d.of(last->type),
              *last);
  else
    transferWriteOf(d, anyVector(d));
}

void isomer::addVectorTransferProductions(Productions &table) {
  constexpr Family family = Family::VectorMemory;
  table.add<TransferReadOp>(family, transferRead);
  table.add<TransferWriteOp>(family, transferWrite);
  table.add(family, inTurn<transferWrite, transferRead>);
  table.add(family, inTurn<transferRead, transferWrite>);
  table.add(family, inTurn<transferWrite, transferWrite>);
  table.add(family, inTurn<transferWrite, transferWrite, transferRead>);
}
