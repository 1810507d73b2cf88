// Vector ops that read or write a memref or a tensor.

#include "semantics/dialects/vector/Transfer.h"
#include "semantics/dialects/vector/Vector.h"
#include "semantics/machine/Layout.h"

using namespace isomer;
using namespace isomer::vector;

static Transfer transferOf(Translator &b, auto op) {
  return Transfer(b, op.getBase(), op.getIndices(), op.getVectorType())
      .along(op.getPermutationMap(), op.getInBoundsValues())
      .masked(op.getMask())
      .masked(maskAround(op));
}

static Array transferRead(Translator &b, TransferReadOp op) {
  Transfer transfer = transferOf(b, op);
  Array padding = b[op.getPadding()];
  return transfer.read([&](Index lane) {
    Scalar own = padding(lane.take_back(padding.rank()));
    mlir::Value passthru = passthruAround(op);
    return passthru ? select(transfer.isEnabled(maskAround(op), lane), own,
                             b[passthru](lane))
                    : own;
  });
}

/// The target decides what an access out of bounds does, so it is undefined.
static Transfer accessOf(Translator &b, auto op) {
  checkAlignment(b, op.getAlignment(), op.getBase());
  return Transfer(b, op.getBase(), op.getIndices(), op.getVectorType());
}

namespace {
/// Elements at some distance from a start, along the last dimension.
struct Row {
  Row(Translator &b, auto op, mlir::ValueRange indices)
      : start(b.sizesOf(indices)) {
    checkAlignment(b, op.getAlignment(), op.getBase());
    if (start.empty() || start.size() != b.extentsOf(op.getBase()).size())
      b.unsupported("its base has no row of scalars");
  }
  Scalars operator[](Scalar distance) const {
    return replaced(start, start.size() - 1, start.back() + distance);
  }

  Scalars start;
};
} // namespace

/// The element where `isOn` holds, and else `otherwise`.
static Scalar readIf(Translator &b, Scalar isOn, mlir::Value base, Index at,
                     Scalar otherwise) {
  Scalar value;
  isOn = b.definite(isOn, "the mask");
  b.when(isOn, [&] { value = readElement(b, base, at); });
  return select(isOn, value, otherwise);
}

static void storeIf(Translator &b, Scalar isOn, mlir::Value base, Index at,
                    Scalar value) {
  b.when(b.definite(isOn, "the mask"),
         [&] { b.store(b.view(base), at, value); });
}

/// The index vector of a gather or a scatter, as sizes.
static auto distancesOf(Translator &b, auto op) {
  Array indices = b[op.getIndices()];
  if (indices.type().width > 64)
    b.unsupported("its indices are wider than an index");
  bool isSigned = !op.getIndexVectorType().getElementType().isUnsignedInteger();
  return [=, &b](Index lane) {
    return b.sizeOf(convert(indices(lane), Type::integer(64), isSigned));
  };
}

static Array gather(Translator &b, GatherOp op) {
  Row row(b, op, op.getOffsets());
  auto distance = distancesOf(b, op);
  if (passthruAround(op))
    b.unsupported("it has two pass-through vectors");
  if (b.failure)
    return {};
  return b.tabulate(b.extentsOf(op.getType()), [&](Index i) {
    return readIf(b, isEnabled(b, maskAround(op), i) && b[op.getMask()](i),
                  op.getBase(), row[distance(i)], b[op.getPassThru()](i));
  });
}

static Arrays scatter(Translator &b, ScatterOp op) {
  Row row(b, op, op.getOffsets());
  auto distance = distancesOf(b, op);
  if (b.failure)
    return {};
  Array mask = b[op.getMask()], values = b[op.getValueToStore()];
  Scalars lanes = values.extents();
  b.forEach(lanes, [&](Index i) {
    b.forEach(lanes, [&](Index j) {
      b.require(isSamePosition(b, i, j) || !mask(i) || !mask(j) ||
                    distance(i) != distance(j),
                "an index repeats");
    });
  });
  if (isMemRef(op.getBase().getType())) {
    b.nest(lanes, [&](Index i) {
      storeIf(b, mask(i), op.getBase(), row[distance(i)], values(i));
    });
    return {};
  }

  Array dest = b[op.getBase()];
  b.forEach(lanes, [&](Index i) {
    readIf(b, mask(i), op.getBase(), row[distance(i)], values(i));
  });
  return {b.tabulate(dest.extents(), [&](Index at) {
    return b.reduce(lanes, dest(at), [&](Index i, Scalar element) {
      return select(mask(i) && isSamePosition(b, row[distance(i)], at),
                    values(i), element);
    });
  })};
}

/// For each lane, how many enabled ones come before it.
static Scalars countEnabled(Translator &b, Array mask) {
  if (mask.rank() > 1)
    b.unsupported("it has no documented meaning above rank 1");
  Scalars counts{b.size(0)};
  for (int64_t i = 1; i < lengthOf(mask.extent(0)) && !b.failure; ++i)
    counts.push_back(counts.back() +
                     select(mask(b.size(i - 1)), b.size(1), b.size(0)));
  return counts;
}

static Array expandLoad(Translator &b, ExpandLoadOp op) {
  Row row(b, op, op.getIndices());
  Array mask = b[op.getMask()];
  Scalars counts = countEnabled(b, mask);
  if (b.failure)
    return {};
  return b.tabulate(mask.extents(), [&](Index i) {
    return readIf(b, mask(i), op.getBase(), row[pick(counts, i[0])],
                  b[op.getPassThru()](i));
  });
}

static void compressStore(Translator &b, CompressStoreOp op) {
  Row row(b, op, op.getIndices());
  Array mask = b[op.getMask()];
  Scalars counts = countEnabled(b, mask);
  for (int64_t i = 0; i < std::ssize(counts) && !b.failure; ++i)
    storeIf(b, mask(b.size(i)), op.getBase(), row[counts[i]],
            b[op.getValueToStore()](b.size(i)));
}

void vector::addMemoryRules(Rules &rules) {
  rules.add<TransferReadOp>(transferRead);
  rules.add<TransferWriteOp>([](Translator &b, TransferWriteOp op) {
    return transferOf(b, op).write(b[op.getValueToStore()]);
  });
  rules.add<LoadOp>(
      [](Translator &b, LoadOp op) { return accessOf(b, op).read(); });
  rules.add<StoreOp>([](Translator &b, StoreOp op) {
    accessOf(b, op).write(b[op.getValueToStore()]);
  });
  rules.add<MaskedLoadOp>([](Translator &b, MaskedLoadOp op) {
    return accessOf(b, op).masked(op.getMask()).read(b[op.getPassThru()]);
  });
  rules.add<MaskedStoreOp>([](Translator &b, MaskedStoreOp op) {
    accessOf(b, op).masked(op.getMask()).write(b[op.getValueToStore()]);
  });
  rules.add<GatherOp>(gather);
  rules.add<ScatterOp>(scatter);
  rules.add<ExpandLoadOp>(expandLoad);
  rules.add<CompressStoreOp>(compressStore);
  // The dimensions of an element are already those of the view.
  rules.add<TypeCastOp>([](Translator &b, TypeCastOp op) {
    return b.conform(b.view(op.getMemref()), op.getType());
  });
  rules.supports<LoadOp, MaskedLoadOp, MaskedStoreOp, StoreOp, TransferReadOp,
                 TransferWriteOp>(BitEncodedTypes::AsBits);
}
