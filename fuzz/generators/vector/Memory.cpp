// The vector ops that load and store, apart from transfers.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/memory/Accesses.h"
#include "fuzz/generators/vector/Vectors.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::vector;

VectorPlace::VectorPlace(Draft &d, VectorType type) {
  Type element = type.getElementType();
  if (type.isScalable()) {
    auto open =
        MemRefType::get(Extents(type.getRank(), ShapedType::kDynamic), element);
    base = pickBuffer(d, [&](Buffer buffer) {
      return buffer.getType() == open && isa<BlockArgument>(buffer);
    });
    if (!base || d.random.oneIn(3))
      base = d.argument(open);
  } else {
    base = bufferHolding(d, element, type.getShape());
  }
  indices = anyIndices(d, roomFor(base, type.getShape()));
}

/// Often that of an earlier vector, so that a load meets a store.
static VectorType anyLoadedType(Draft &d, VectorNeeds needs) {
  Value earlier = d.pick([&](Type type) {
    auto vector = dyn_cast<VectorType>(type);
    return vector && canBeConstant(type) && !vector.isScalable() &&
           vector.getRank() >= needs.minRank &&
           vector.getRank() <= needs.maxRank;
  });
  return earlier ? cast<VectorType>(earlier.getType())
                 : anyVectorType(d, needs);
}

static void load(Draft &d) {
  VectorType type = anyLoadedType(d, {});
  VectorPlace place(d, type);
  LoadOp::create(d, type, place.base, place.indices);
}

static void store(Draft &d) {
  Vector vector = anyVector(d);
  VectorPlace place(d, vector.getType());
  StoreOp::create(d, vector, place.base, place.indices);
}

template <typename OpT, VectorNeeds Needs>
static void loadMasked(Draft &d) {
  VectorType type = anyLoadedType(d, Needs);
  VectorPlace place(d, type);
  Value mask = anyMask(d, type);
  OpT::create(d, type, place.base, place.indices, mask, vectorOperand(d, type));
}

template <typename OpT, VectorNeeds Needs>
static void storeMasked(Draft &d) {
  Vector vector = anyVector(d, Needs);
  VectorPlace place(d, vector.getType());
  OpT::create(d, place.base, place.indices, anyMask(d, vector.getType()),
              vector, /*alignment=*/IntegerAttr());
}

/// Distinct offsets below the number of elements, and often in order.
static Value anyOffsets(Draft &d, VectorType type) {
  type = type.clone(d.random.anyOf<Type>({d.getIndexType(), d.getI32Type()}));
  if (type.getRank() == 1 && type.getElementType().isIndex() &&
      d.random.oneIn(3))
    return StepOp::create(d, type);
  Extents offsets = d.random.permutation(type.getNumElements());
  if (d.random.oneIn(3))
    llvm::sort(offsets);
  auto elements = llvm::map_to_vector(offsets, [&](int64_t at) -> Attribute {
    return d.getIntegerAttr(type.getElementType(), at);
  });
  return d.constant(DenseElementsAttr::get(type, elements));
}

static constexpr VectorNeeds scattered{1, 2, /*isFixed=*/true};

static VectorPlace rowFor(Draft &d, VectorType type) {
  return {d, VectorType::get({type.getNumElements()}, type.getElementType())};
}

static void gather(Draft &d) {
  VectorType type = anyLoadedType(d, scattered);
  VectorPlace place = rowFor(d, type);
  Value offsets = anyOffsets(d, type), mask = anyMask(d, type);
  GatherOp::create(d, type, place.base, place.indices, offsets, mask,
                   vectorOperand(d, type));
}

static void scatter(Draft &d) {
  Vector vector = anyVector(d, scattered);
  VectorPlace place = rowFor(d, vector.getType());
  Value offsets = anyOffsets(d, vector.getType());
  ScatterOp::create(d, Type(), place.base, place.indices, offsets,
                    anyMask(d, vector.getType()), vector);
}

static void typeCast(Draft &d) {
  VectorType type = anyVectorType(d, {.minRank = 1, .isFixed = true});
  // Other vectors are padded in memory.
  if (!llvm::isPowerOf2_64(type.getShape().back()) ||
      type.getElementTypeBitWidth() % 8 != 0)
    return;
  Value whole = TypeCastOp::create(
      d, newBuffer(d, MemRefType::get(type.getShape(), type.getElementType())));
  if (d.random.oneIn(2))
    memref::StoreOp::create(d, d.chain(type), whole, ValueRange());
  else
    memref::LoadOp::create(d, whole, ValueRange());
}

static void printVector(Draft &d) { PrintOp::create(d, anyVector(d)); }

/// So that the accesses that follow go through a view, or meet a scalar one.
static void viewBuffer(Draft &d) {
  Buffer view = anyView(d, anyBuffer(d));
  if (d.random.oneIn(2))
    loadOrStore(d, view);
  VectorType type = anyVectorType(d, {.maxRank = view.getType().getRank()})
                        .clone(view.getType().getElementType());
  if (d.random.oneIn(2))
    transferReadOf(d, type);
  else
    transferWriteOf(d, cast<Vector>(d.chain(type)));
}

void isomer::addVectorMemoryProductions(Productions &table) {
  constexpr Family family = Family::VectorMemory;
  constexpr VectorNeeds masked{1, 2}, packed{1, 1, /*isFixed=*/true};
  table.add<LoadOp>(family, load);
  table.add<StoreOp>(family, store);
  table.add<MaskedLoadOp>(family, loadMasked<MaskedLoadOp, masked>);
  table.add<MaskedStoreOp>(family, storeMasked<MaskedStoreOp, masked>);
  table.add<ExpandLoadOp>(family, loadMasked<ExpandLoadOp, packed>);
  table.add<CompressStoreOp>(family, storeMasked<CompressStoreOp, packed>);
  table.add<GatherOp>(family, gather);
  table.add<ScatterOp>(family, scatter);
  table.add<TypeCastOp>(family, typeCast);
  table.add<PrintOp>(family, printVector);
  table.add(family, viewBuffer);
}
