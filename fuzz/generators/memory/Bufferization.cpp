#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"
#include "fuzz/generators/control/Bodies.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::bufferization;

using Tensor = TypedValue<RankedTensorType>;

static Tensor anyStaticTensor(Draft &d) {
  Extents shape = d.anyStaticShape(d.random.between(0, 2));
  return cast<Tensor>(d.chain(
      [](Type type) { return isa<RankedTensorType>(type) && canCarry(type); },
      RankedTensorType::get(shape, d.anyElement())));
}

static MemRefType bufferTypeOf(Tensor tensor) {
  return MemRefType::get(tensor.getType().getShape(),
                         tensor.getType().getElementType());
}

static Value readElement(Draft &d, Value tensor) {
  return tensor::ExtractOp::create(d, tensor,
                                   anyIndices(d, assuredShape(tensor)));
}

static Value copyOf(Draft &d, Tensor tensor) {
  return AllocTensorOp::create(d, tensor.getType(), ValueRange(), tensor);
}

/// A read of the old tensor keeps the write from happening in place.
static void overwrite(Draft &d) {
  Tensor old = anyStaticTensor(d);
  updated(d, old, {});
  if (d.random.oneIn(2))
    readElement(d, old);
}

static void allocTensor(Draft &d) {
  updated(d, copyOf(d, anyStaticTensor(d)), {});
}

static void deallocTensor(Draft &d) {
  Tensor source = anyStaticTensor(d);
  // The region hides the tensor from the ops that come after its end.
  auto scope =
      scf::ExecuteRegionOp::create(d, source.getType().getElementType());
  fillBody<scf::YieldOp>(d, &scope.getRegion().emplaceBlock(), [&] {
    Value copy = copyOf(d, source), element = readElement(d, copy);
    DeallocTensorOp::create(d, copy);
    return Values{element};
  });
}

static void materialize(Draft &d) {
  Tensor source = anyStaticTensor(d);
  if (d.random.oneIn(3)) {
    MaterializeInDestinationOp::create(d, Type(), source,
                                       newBuffer(d, bufferTypeOf(source)),
                                       d.random.oneIn(2), /*writable=*/true);
    return;
  }
  Value target = d.random.oneIn(2)
                     ? d.argument(source.getType())
                     : AllocTensorOp::create(d, source.getType(), ValueRange());
  MaterializeInDestinationOp::create(d, source, target);
}

static void toTensor(Draft &d) {
  Extents shape = d.anyStaticShape(d.random.between(0, 2));
  Type element = d.anyElement();
  Value tensor = ToTensorOp::create(d, RankedTensorType::get(shape, element),
                                    d.argument(MemRefType::get(shape, element)),
                                    /*restrict=*/true, d.random.oneIn(3));
  if (d.random.oneIn(2))
    updated(d, tensor, {});
}

static void toBuffer(Draft &d) {
  Tensor tensor = anyStaticTensor(d);
  Value buffer =
      ToBufferOp::create(d, bufferTypeOf(tensor), tensor, /*read_only=*/true);
  loadFrom(d, cast<Buffer>(buffer));
}

static void cloneBuffer(Draft &d) {
  Extents shape = d.anyStaticShape(d.random.between(0, 2));
  Buffer original =
      allocate(d, MemRefType::get(shape, d.anyElement()), Style::Plain);
  Value copy = CloneOp::create(d, original);
  loadFrom(d, cast<Buffer>(copy));
  if (original.getDefiningOp<memref::AllocOp>() && d.random.oneIn(2))
    memref::DeallocOp::create(d, original);
  if (d.random.oneIn(2))
    memref::DeallocOp::create(d, copy);
}

static void dealloc(Draft &d) {
  auto type = MemRefType::get({d.anyExtent()}, d.anyElement());
  Values owned, conditions, retained;
  for (int64_t n = d.random.between(1, 3); n > 0; --n) {
    owned.push_back(!owned.empty() && d.random.oneIn(4)
                        ? owned.back()
                        : memref::AllocOp::create(d, type));
    conditions.push_back(d.of(d.getI1Type()));
  }
  for (int64_t n = d.random.between(1, 2); n > 0; --n) {
    Value one = d.random.anyOf(owned);
    retained.push_back(d.random.oneIn(4) ? d.argument(type) : one);
  }
  DeallocOp::create(d, owned, conditions, retained);
  Buffer survivor = cast<Buffer>(retained[0]);
  fillBuffer(d, survivor, {}, Style::Plain);
  loadFrom(d, survivor);
}

void isomer::addBufferizationProductions(Productions &table) {
  using enum Family;
  table.add<tensor::InsertOp, tensor::ExtractOp>(Bufferization, overwrite);
  table.add<AllocTensorOp>(Bufferization, allocTensor);
  table.add<DeallocTensorOp>(Bufferization, deallocTensor);
  table.add<MaterializeInDestinationOp>(Bufferization, materialize);
  table.add<ToTensorOp>(Bufferization, toTensor);
  table.add<ToBufferOp>(Bufferization, toBuffer);
  table.add<CloneOp>(Bufferization, cloneBuffer);
  table.add<DeallocOp>(Bufferization, dealloc);
}
