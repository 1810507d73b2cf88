// The memref ops that make, read and write buffers.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"
#include "fuzz/generators/control/Bodies.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::memref;

static void accesses(Draft &d) {
  for (int64_t n = d.random.between(1, 3); n > 0; --n)
    loadOrStore(d, anyBuffer(d));
}

static void temporary(Draft &d) { withTemporary(d, Style::Plain, accesses); }

static void allocateDynamic(Draft &d) {
  Value size = d.random.oneIn(2) ? d.index(d.anyExtent())
                                 : anyBetween(d, d.getIndexType(), {1, 4});
  auto type = MemRefType::get({ShapedType::kDynamic}, d.anyElement());
  // All that later ops assume of a dynamic extent is its first element.
  Buffer buffer = AllocOp::create(d, type, size).getMemref();
  storeTo(d, buffer, {});
  loadFrom(d, buffer);
  DimOp::create(d, buffer, 0);
}

static void reallocate(Draft &d) {
  Type element = d.anyElement();
  int64_t before = d.anyExtent(), after = d.random.between(1, before + 2);
  auto type = MemRefType::get({before}, element);
  Buffer old = AllocOp::create(d, type).getMemref();
  fillBuffer(d, old, cast<Buffer>(d.argument(type)), Style::Plain);
  Value resized = ReallocOp::create(d, MemRefType::get({after}, element), old);
  for (int64_t at = before; at < after; ++at) {
    Value value = d.of(element);
    StoreOp::create(d, value, resized, d.index(at));
  }
  loadFrom(d, cast<Buffer>(resized));
}

/// One of the same shape, which is no view of `buffer`.
static Buffer anotherLike(Draft &d, Buffer buffer) {
  MemRefType type = buffer.getType();
  Buffer other = pickBuffer(d, [&](Buffer other) {
    return other.getType() == type && type.hasStaticShape() &&
           rootOf(other) != rootOf(buffer);
  });
  return other ? other
               : newBuffer(d, MemRefType::get(type.getShape(),
                                              type.getElementType()));
}

static void copy(Draft &d) {
  Buffer from = anyBuffer(d);
  if (d.random.oneIn(2))
    from = anyView(d, from);
  Buffer to = d.random.oneIn(10) ? from : anotherLike(d, from);
  if (d.random.oneIn(2))
    std::swap(from, to);
  CopyOp::create(d, from, to);
  if (d.random.oneIn(2))
    loadOrStore(d, d.random.anyOf({from, to}));
}

/// It gives a memref that may alias two others.
static void selectBuffer(Draft &d) {
  Buffer one = anyBuffer(d), other = anotherLike(d, one);
  if (one.getType() != other.getType())
    return;
  Value either = arith::SelectOp::create(d, anyCondition(d), one, other);
  storeTo(d, cast<Buffer>(either), {});
  loadFrom(d, one);
}

static void dim(Draft &d) {
  Buffer buffer = anyView(d, anyBuffer(d));
  if (int64_t rank = buffer.getType().getRank())
    DimOp::create(d, buffer, d.indexBelow(rank));
  else
    loadFrom(d, buffer);
}

static void global(Draft &d) {
  Extents shape = d.anyStaticShape(d.random.between(0, 2));
  Type element = d.anyElement();
  auto type = MemRefType::get(shape, element);
  Attribute contents = d.anyAttribute(RankedTensorType::get(shape, element));
  bool isConstant = d.random.oneIn(2);
  StringAttr name =
      addSymbol(d, GlobalOp::create(d, "table", d.getStringAttr("private"),
                                    type, contents, isConstant, IntegerAttr()));
  Buffer buffer = GetGlobalOp::create(d, type, name).getResult();
  if (!isConstant)
    loadOrStore(d, buffer);
  loadFrom(d, buffer);
}

static void atomic(Draft &d) {
  using enum arith::AtomicRMWKind;
  Buffer buffer = anyBuffer(d);
  Type element = buffer.getType().getElementType();
  if (element.isIndex())
    return;
  Values at = anyIndices(d, assuredShape(buffer));
  Value operand = d.of(element);
  if (d.random.oneIn(4)) {
    auto op = GenericAtomicRMWOp::create(d, buffer, at);
    d.inside(&op.getRegion().front(), [&] {
      AtomicYieldOp::create(d, combine(d, op.getCurrentValue(), operand));
    });
    return;
  }
  arith::AtomicRMWKind kind =
      element.isFloat() ? d.random.anyOf({assign, addf, mulf, maximumf,
                                          minimumf, maxnumf, minnumf})
                        : d.random.anyOf({assign, addi, muli, andi, ori, xori,
                                          maxs, maxu, mins, minu});
  AtomicRMWOp::create(d, kind, operand, buffer, at);
}

static void prefetch(Draft &d) {
  Buffer buffer = anyBuffer(d);
  PrefetchOp::create(d, buffer, anyIndices(d, assuredShape(buffer)), false, 3,
                     true);
  loadOrStore(d, buffer);
}

static void distinctObjects(Draft &d) {
  auto type = MemRefType::get({d.anyExtent()}, d.anyElement());
  Values both{newBuffer(d, type), newBuffer(d, type)};
  for (Value buffer :
       DistinctObjectsOp::create(d, TypeRange(both), both).getResults())
    loadOrStore(d, cast<Buffer>(buffer));
}

static void allocaScope(Draft &d) {
  Values values = anyCarried(d);
  auto scope = AllocaScopeOp::create(d, TypeRange(values));
  fillBody<AllocaScopeReturnOp>(d, &scope.getRegion().emplaceBlock(), [&] {
    temporary(d);
    return work(d, values);
  });
}

void isomer::addMemRefProductions(Productions &table) {
  using enum Family;
  for (Family family : {MemRef, MemRef}) {
    table.add<LoadOp, StoreOp>(family, accesses);
    table.add<AllocOp, AllocaOp, DeallocOp>(family, temporary);
    table.add<CopyOp>(family, copy);
  }
  table.add<AllocOp>(MemRef, allocateDynamic);
  table.add<ReallocOp>(MemRef, reallocate);
  table.add<arith::SelectOp>(MemRef, selectBuffer);
  table.add<DimOp>(MemRef, dim);
  table.add<GlobalOp, GetGlobalOp>(MemRef, global);
  table.add<AtomicRMWOp, GenericAtomicRMWOp, AtomicYieldOp>(MemRef, atomic);
  table.add<PrefetchOp>(MemRef, prefetch);
  table.add<DistinctObjectsOp>(MemRef, distinctObjects);
  table.add<AllocaScopeOp, AllocaScopeReturnOp>(MemRef, allocaScope);
}
