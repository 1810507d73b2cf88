#include "fuzz/generators/memory/Accesses.h"
#include "fuzz/generators/Scalars.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace isomer;
using namespace mlir;

Value isomer::loadAt(Draft &d, Buffer buffer, const Subscripts &at,
                     Style style) {
  if (style == Style::Affine)
    return affine::AffineLoadOp::create(d, buffer, at.map, at.operands);
  return memref::LoadOp::create(d, buffer, at.expand(d));
}

void isomer::storeAt(Draft &d, Value value, Buffer buffer, const Subscripts &at,
                     Style style) {
  if (style == Style::Affine)
    affine::AffineStoreOp::create(d, value, buffer, at.map, at.operands);
  else
    memref::StoreOp::create(d, value, buffer, at.expand(d));
}

static Subscripts directly(Draft &d, ValueRange indices) {
  return {d.getMultiDimIdentityMap(indices.size()), indices};
}

/// Where `op` loads or stores, if it does so in `style`.
static std::optional<Subscripts> placeOf(Draft &d, Operation *op, Style style) {
  if (auto load = dyn_cast<affine::AffineLoadOp>(op))
    return Subscripts{load.getMap(), load.getIndices()};
  if (auto store = dyn_cast<affine::AffineStoreOp>(op))
    return Subscripts{store.getMap(), store.getIndices()};
  if (style == Style::Affine)
    return {};
  if (auto load = dyn_cast<memref::LoadOp>(op))
    return directly(d, load.getIndices());
  if (auto store = dyn_cast<memref::StoreOp>(op))
    return directly(d, store.getIndices());
  return {};
}

static Subscripts anyPlace(Draft &d, Buffer buffer, Style style) {
  if (d.random.percent(weights::revisitsPlace))
    for (Operation &op : llvm::reverse(llvm::make_range(
             d.getInsertionBlock()->begin(), d.getInsertionPoint())))
      if (llvm::is_contained(op.getOperands(), buffer))
        if (std::optional<Subscripts> place = placeOf(d, &op, style))
          return *place;
  return anySubscripts(d, assuredShape(buffer), style);
}

Value isomer::loadFrom(Draft &d, Buffer buffer, Style style) {
  return loadAt(d, buffer, anyPlace(d, buffer, style), style);
}

void isomer::storeTo(Draft &d, Buffer buffer, ValueRange inputs, Style style) {
  Value value = compute(d, buffer.getType().getElementType(), inputs);
  storeAt(d, value, buffer, anyPlace(d, buffer, style), style);
}

void isomer::loadOrStore(Draft &d, Buffer buffer, Style style) {
  Values loaded;
  if (d.random.oneIn(2))
    loaded.push_back(loadFrom(d, buffer, style));
  if (loaded.empty() || d.random.oneIn(3))
    storeTo(d, buffer, loaded, style);
}

void isomer::fillBuffer(Draft &d, Buffer target, Buffer source, Style style) {
  if (source && d.random.oneIn(style == Style::Affine ? 8 : 2)) {
    memref::CopyOp::create(d, source, target);
    return;
  }
  Values counters;
  OpBuilder::InsertionGuard guard(d);
  auto invariant = [&](int64_t n) {
    return constantAtEntry(d, d.getIndexType(), n);
  };
  for (int64_t extent : target.getType().getShape()) {
    if (extent == 1 && d.random.oneIn(2)) {
      counters.push_back(invariant(0));
      continue;
    }
    Block *body = nullptr;
    if (style == Style::Affine) {
      body = affine::AffineForOp::create(d, 0, extent).getBody();
    } else {
      Values bounds{invariant(0), invariant(extent), invariant(1)};
      body = scf::ForOp::create(d, bounds[0], bounds[1], bounds[2]).getBody();
    }
    counters.push_back(body->getArgument(0));
    d.setInsertionPointToStart(body);
  }
  Subscripts at = directly(d, counters);
  Values inputs;
  if (source)
    inputs.push_back(loadAt(d, source, at, style));
  storeAt(d, compute(d, target.getType().getElementType(), inputs), target, at,
          style);
}

void isomer::withTemporary(Draft &d, Style style, const Production &use) {
  Extents shape = d.anyStaticShape(d.random.between(0, 2));
  auto type = MemRefType::get(shape, d.anyElement());
  Buffer temporary = allocate(d, type, style);
  if (d.random.oneIn(4))
    anyView(d, temporary);
  use(d);
  if (d.random.oneIn(2))
    loadFrom(d, temporary, style);
  else
    fillBuffer(d, newBuffer(d, type), temporary, style);
  if (temporary.getDefiningOp<memref::AllocOp>() && d.random.oneIn(2))
    memref::DeallocOp::create(d, temporary);
}
