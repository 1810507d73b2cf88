// TOSA's constants, and the ops that only move elements.

#include "semantics/dialects/tosa/Tosa.h"
#include "semantics/machine/Layout.h"

namespace isomer::tosa {

/// The entries of a shape operand, `perDim` for each dimension of `input`.
static Scalars shapeFor(Translator &b, mlir::Value shape, Array input,
                        unsigned perDim = 1) {
  Scalars entries = entriesOf(b, b[shape]);
  size_t expected = size_t(perDim) * input.rank();
  if (entries.size() != expected)
    b.unsupported("a shape operand does not match the rank");
  entries.resize(expected, b.size(1));
  return entries;
}

/// In `pad` and `tile`, -1 stands for an amount that nobody knows.
static void rejectUnknownAmounts(Builder &b, Index amounts) {
  if (llvm::any_of(amounts, [](Scalar n) { return (n == -1).value->isTrue(); }))
    b.unsupported("an amount of -1 has no executable meaning");
}

static Array reshapeOp(Translator &b, ReshapeOp op) {
  Array input = b[op.getInput1()];
  Scalars extents = entriesOf(b, b[op.getShape()]);
  // With the one -1 in it, this is minus the product of the other extents.
  Scalar known = max(-product(b, extents), 1);
  Scalar inferred = floorDiv(product(b, input.extents()), known);
  for (Scalar &extent : extents)
    extent = select(extent == -1, inferred, extent);
  return reshape(b, input, extents);
}

static Array slice(Translator &b, SliceOp op) {
  Array input = b[op.getInput1()];
  Scalars starts = shapeFor(b, op.getStart(), input);
  Scalars sizes = shapeFor(b, op.getSize(), input);
  for (auto [start, size, extent] : llvm::zip(starts, sizes, input.extents())) {
    size = select(size == -1, extent - start, size);
    b.require((start >= 0) & (size > 0) & (start + size <= extent),
              "the slice is out of bounds");
  }
  return b.tabulate(sizes, [&](Index i) {
    Scalars at;
    for (auto [start, offset] : llvm::zip(starts, i))
      at.push_back(start + offset);
    return input(at);
  });
}

static Array padOp(Translator &b, PadOp op) {
  Array input = b[op.getInput1()];
  Scalars amounts = shapeFor(b, op.getPadding(), input, 2), low, high;
  rejectUnknownAmounts(b, amounts);
  for (auto [i, amount] : llvm::enumerate(amounts))
    (i % 2 == 0 ? low : high).push_back(amount);
  Scalar padding = onlyElement(b, b[op.getPadConst()]);
  if (padding.type() != input.type()) {
    b.unsupported("its padding does not have the element type");
    return {};
  }
  return pad(b, input, low, high, [&](Index) { return padding; });
}

static Array tile(Translator &b, TileOp op) {
  Array input = b[op.getInput1()];
  Scalars extents = shapeFor(b, op.getMultiples(), input);
  rejectUnknownAmounts(b, extents);
  for (auto [multiple, extent] : llvm::zip(extents, input.extents()))
    multiple = multiple * extent;
  return b.tabulate(extents, [&](Index i) {
    Scalars at;
    for (auto [position, extent] : llvm::zip(i, input.extents()))
      at.push_back(mod(position, extent));
    return input(at);
  });
}

static Array transpose(Translator &b, TransposeOp op) {
  Array input = b[op.getInput1()];
  if (!hasRank(b, input, op.getPerms().size()))
    return {};
  Scalars extents;
  for (int32_t dim : op.getPerms())
    extents.push_back(input.extent(dim));
  return b.tabulate(extents, [&](Index i) {
    Scalars at(i.size());
    for (auto [dim, position] : llvm::zip(op.getPerms(), i))
      at[dim] = position;
    return input(at);
  });
}

static Array reverse(Translator &b, ReverseOp op) {
  Array input = b[op.getInput1()];
  unsigned axis = op.getAxis();
  if (!hasAxis(b, input, axis))
    return {};
  return b.tabulate(input.extents(), [&](Index i) {
    return input(replaced(i, axis, input.extent(axis) - 1 - i[axis]));
  });
}

static Array concatOp(Translator &b, ConcatOp op) {
  Arrays parts = b[op.getInput1()];
  for (Array part : parts)
    if (!hasRank(b, part, parts[0].rank()) || !hasAxis(b, part, op.getAxis()))
      return {};
  return concat(b, parts, op.getAxis());
}

static Array gather(Translator &b, GatherOp op) {
  Array values = b[op.getValues()], indices = b[op.getIndices()];
  if (!hasRank(b, values, 3) || !hasRank(b, indices, 2))
    return {};
  b.require(values.extent(0) == indices.extent(0), "the batches differ");
  auto row = [&](Index i) {
    return convert(indices(i[0], i[1]), Type::size());
  };
  b.forEach(indices.extents(), [&](Index i) {
    b.require(b.inBounds(row(i), values.extent(1)),
              "an index is out of bounds");
  });
  return b.tabulate({values.extent(0), indices.extent(1), values.extent(2)},
                    [&](Index i) { return values(i[0], row(i), i[2]); });
}

static Array scatter(Translator &b, ScatterOp op) {
  Array values = b[op.getValuesIn()], indices = b[op.getIndices()],
        input = b[op.getInput()];
  if (!hasRank(b, values, 3) || !hasRank(b, indices, 2) ||
      !hasRank(b, input, 3))
    return {};
  b.require(
      isSamePosition(b, input.extents(),
                     {values.extent(0), indices.extent(1), values.extent(2)}) &
          (values.extent(0) == indices.extent(0)),
      "the shapes of the operands differ");
  auto row = [&](Scalar n, Scalar w) {
    return convert(indices(n, w), Type::size());
  };
  b.forEach(indices.extents(), [&](Index i) {
    b.require(b.inBounds(row(i[0], i[1]), values.extent(1)),
              "an index is out of bounds");
    b.forEach(indices.extent(1), [&](Index w) {
      b.require(w[0] == i[1] || row(i[0], w[0]) != row(i[0], i[1]),
                "an index repeats");
    });
  });
  return b.tabulate(values.extents(), [&](Index i) {
    return b.reduce(indices.extent(1), values(i), [&](Index w, Scalar element) {
      return select(row(i[0], w[0]) == i[1], input(i[0], w[0], i[2]), element);
    });
  });
}

void addDataMovementRules(TosaRules &rules) {
  rules.add<ConstOp>(
      [](Translator &b, ConstOp op) { return constantOf(b, op.getValues()); });
  rules.add<ConstShapeOp>([](Translator &b, ConstShapeOp op) {
    // The shape of a scalar is written with one entry that means nothing.
    return cast<shapeType>(op.getType()).getRank() == 0
               ? b.splat(b.size(0), b.constant(Type::integer(64), 0))
               : constantOf(b, op.getValues());
  });
  rules.add<ConcatOp>(concatOp);
  rules.add<GatherOp>(gather);
  rules.add<PadOp>(padOp);
  rules.add<ReshapeOp>(reshapeOp);
  rules.add<ReverseOp>(reverse);
  rules.add<ScatterOp>(scatter);
  rules.add<SliceOp>(slice);
  rules.add<TileOp>(tile);
  rules.add<TransposeOp>(transpose);
}

} // namespace isomer::tosa
