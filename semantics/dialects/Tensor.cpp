// The tensor dialect.

#include "semantics/Rules.h"
#include "semantics/common/Slice.h"
#include "semantics/machine/Layout.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace isomer;
using namespace mlir::tensor;

static Array empty(Translator &b, EmptyOp op) {
  return b.splat(b.extentsOf(op.getType(), op.getDynamicSizes()),
                 b.unset(b.typeOf(op.getType())));
}

static Array splat(Translator &b, SplatOp op) {
  return b.splat(b.extentsOf(op.getType(), op.getDynamicSizes()),
                 b.scalar(op.getInput()));
}

static Array generate(Translator &b, GenerateOp op) {
  return b.tabulate(b.extentsOf(op.getType(), op.getDynamicExtents()),
                    [&](Index i) { return b.runAt(op.getBody(), i); });
}

static Array fromElements(Translator &b, FromElementsOp op) {
  Scalars extents = b.extentsOf(op.getType()), elements;
  for (mlir::Value element : op.getElements())
    elements.push_back(b.scalar(element));
  if (elements.empty())
    elements.push_back(b.poison(b.typeOf(op.getType())));
  return b.tabulate(extents, [&](Index i) {
    return pick(elements, linearize(b, i, extents));
  });
}

static Array insert(Translator &b, InsertOp op) {
  Array dest = b[op.getDest()];
  Scalars at = b.sizesOf(op.getIndices());
  b.read(dest, at);
  return b.tabulate(dest.extents(), [&](Index i) {
    return select(isSamePosition(b, i, at), b.scalar(op.getScalar()), dest(i));
  });
}

static Array extractSlice(Translator &b, ExtractSliceOp op) {
  Array source = b[op.getSource()];
  Slice slice(b, op, source.extents());
  return b.tabulate(slice.withoutDropped(slice.sizes), [&](Index i) {
    Scalars at;
    for (const Strided &axis : slice.map())
      at.push_back(axis(i));
    return source(at);
  });
}

static Array insertSlice(Translator &b, InsertSliceOp op) {
  Array source = b[op.getSource()], dest = b[op.getDest()];
  Slice slice(b, op, dest.extents());
  b.require(
      isSamePosition(b, source.extents(), slice.withoutDropped(slice.sizes)),
      "the source does not have the slice's shape");
  for (auto [size, stride] : llvm::zip(slice.sizes, slice.strides))
    b.require(size <= 1 || stride != 0, "the slice overlaps itself");

  return b.tabulate(dest.extents(), [&](Index i) {
    Scalar isHit = b.boolean(true);
    Scalars inner;
    for (auto [at, offset, stride] :
         llvm::zip(i, slice.offsets, slice.strides)) {
      Scalar distance = select(stride < 0, offset - at, at - offset);
      Scalar step = max(abs(stride), 1);
      isHit = isHit & (mod(distance, step) == 0);
      inner.push_back(floorDiv(distance, step));
    }
    return select(isHit & b.inBounds(inner, slice.sizes),
                  source(slice.withoutDropped(inner)), dest(i));
  });
}

static Array padOp(Translator &b, PadOp op) {
  for (int64_t amount :
       llvm::concat<const int64_t>(op.getStaticLow(), op.getStaticHigh()))
    if (amount < 0 && mlir::ShapedType::isStatic(amount))
      b.unsupported("a negative padding has no documented meaning");
  return pad(b, b[op.getSource()], b.sizesOf(op.getMixedLowPad()),
             b.sizesOf(op.getMixedHighPad()),
             [&](Index i) { return b.runAt(op.getRegion(), i); });
}

static Index groupOf(Index all, const mlir::ReassociationIndices &group) {
  return all.slice(group.front(), group.size());
}

static Array collapseShape(Translator &b, CollapseShapeOp op) {
  Array source = b[op.getSrc()];
  auto groups = op.getReassociationIndices();
  if (groups.empty())
    return reshape(b, source, {});
  Scalars sourceExtents = source.extents(), extents;
  for (const auto &group : groups)
    extents.push_back(product(b, groupOf(sourceExtents, group)));
  return b.tabulate(extents, [&](Index i) {
    Scalars at;
    for (auto [offset, group] : llvm::zip(i, groups))
      at.append(delinearize(offset, groupOf(sourceExtents, group)));
    return source(at);
  });
}

static Array expandShape(Translator &b, ExpandShapeOp op) {
  Array source = b[op.getSrc()];
  auto groups = op.getReassociationIndices();
  Scalars extents = b.sizesOf(op.getMixedOutputShape());
  if (groups.empty())
    return reshape(b, source, extents);
  for (Scalar extent : extents)
    b.require(extent >= 0, "an extent is negative");
  for (auto [extent, group] : llvm::zip(source.extents(), groups))
    b.require(product(b, groupOf(extents, group)) == extent,
              "the number of elements changes");
  return b.tabulate(extents, [&](Index i) {
    Scalars at;
    for (const auto &group : groups)
      at.push_back(linearize(b, groupOf(i, group), groupOf(extents, group)));
    return source(at);
  });
}

namespace {
/// How gather and scatter pair the positions of the tensor that holds the
/// slices, `packed`, with those of the `whole` one.
struct Slices {
  Slices(Translator &b, Array whole, Array indices, ArrayRef<int64_t> dims,
         unsigned packedRank)
      : b(b), whole(whole), indices(indices), dims(dims),
        batch(Index(indices.extents()).drop_back()),
        keepsDims(packedRank == batch.size() + whole.rank()) {
    b.forEach(batch, [&](Index n) {
      for (auto [k, dim] : llvm::enumerate(dims))
        b.require(b.inBounds(coordinate(n, k), whole.extent(dim)),
                  "an index is out of bounds");
    });
  }

  Scalar coordinate(Index n, size_t k) const {
    Scalars at(n);
    at.push_back(b.size(k));
    return convert(indices(at), Type::size());
  }
  Scalars coordinates(Index n) const {
    Scalars all;
    for (size_t k = 0; k < dims.size(); ++k)
      all.push_back(coordinate(n, k));
    return all;
  }
  /// `n`, then `rest` with `unit` for each indexed dimension that is kept.
  Scalars packed(Index n, Index rest, Scalar unit) const {
    Scalars all(n);
    for (auto [dim, entry] : llvm::enumerate(rest))
      if (bool isIndexed = llvm::is_contained(dims, dim);
          !isIndexed || keepsDims)
        all.push_back(isIndexed ? unit : entry);
    return all;
  }
  Scalars packedExtents() const {
    return packed(batch, whole.extents(), b.size(1));
  }
  void requireUnique() const {
    b.forEach(batch, [&](Index n) {
      b.forEach(batch, [&](Index m) {
        b.require(isSamePosition(b, n, m) ||
                      !isSamePosition(b, coordinates(n), coordinates(m)),
                  "an index repeats");
      });
    });
  }

  Translator &b;
  Array whole, indices;
  ArrayRef<int64_t> dims;
  Scalars batch;
  bool keepsDims;
};
} // namespace

static Array gather(Translator &b, GatherOp op) {
  Slices slices(b, b[op.getSource()], b[op.getIndices()], op.getGatherDims(),
                op.getType().getRank());
  if (op.getUnique())
    slices.requireUnique();
  return b.tabulate(slices.packedExtents(), [&](Index i) {
    Scalars coordinates = slices.coordinates(i.take_front(slices.batch.size()));
    Index rest = i.drop_front(slices.batch.size()), indexed = coordinates;
    Scalars at;
    for (unsigned dim = 0; dim < slices.whole.rank(); ++dim) {
      bool isIndexed = llvm::is_contained(slices.dims, dim);
      at.push_back(isIndexed ? indexed.consume_front() : rest.front());
      rest = rest.drop_front(!isIndexed || slices.keepsDims ? 1 : 0);
    }
    return slices.whole(at);
  });
}

static Array scatter(Translator &b, ScatterOp op) {
  Array source = b[op.getSource()], dest = b[op.getDest()];
  Slices slices(b, dest, b[op.getIndices()], op.getScatterDims(),
                source.rank());
  slices.requireUnique();
  b.require(isSamePosition(b, source.extents(), slices.packedExtents()),
            "the source does not have the shape of the slices");
  return b.tabulate(dest.extents(), [&](Index i) {
    Scalars indexed;
    for (int64_t dim : slices.dims)
      indexed.push_back(i[dim]);
    return b.reduce(slices.batch, dest(i), [&](Index n, Scalar element) {
      return select(isSamePosition(b, slices.coordinates(n), indexed),
                    source(slices.packed(n, i, b.size(0))), element);
    });
  });
}

void isomer::addTensorRules(Rules &rules) {
  rules.add<EmptyOp>(empty);
  rules.add<SplatOp>(splat);
  rules.add<GenerateOp>(generate);
  rules.add<FromElementsOp>(fromElements);
  rules.add<DimOp>([](Translator &b, DimOp op) {
    return extentAt(b, b[op.getSource()].extents(), op.getIndex());
  });
  rules.add<RankOp>([](Translator &b, RankOp op) {
    return b.constant(Type::integer(64), b[op.getTensor()].rank());
  });
  rules.add<ExtractOp>([](Translator &b, ExtractOp op) {
    return b.read(b[op.getTensor()], b.sizesOf(op.getIndices()));
  });
  rules.add<InsertOp>(insert);
  rules.add<ExtractSliceOp>(extractSlice);
  rules.add<InsertSliceOp>(insertSlice);
  rules.add<PadOp>(padOp);
  rules.add<ConcatOp>([](Translator &b, ConcatOp op) {
    return concat(b, b[op.getInputs()], op.getDim());
  });
  rules.add<ReshapeOp>([](Translator &b, ReshapeOp op) {
    return reshape(b, b[op.getSource()], entriesOf(b, b[op.getShape()]));
  });
  rules.add<CollapseShapeOp>(collapseShape);
  rules.add<ExpandShapeOp>(expandShape);
  rules.add<GatherOp>(gather);
  rules.add<ScatterOp>(scatter);
  // Every result is checked against its declared type, which is all a cast
  // does.
  rules.add<CastOp>([](Translator &b, CastOp op) { return b[op.getSource()]; });
  rules.elementwise<BitcastOp>([](Translator &b, BitcastOp op, Scalar x) {
    return bitcast(x, b.typeOf(op.getType()));
  });
  rules.part<ParallelInsertSliceOp>();
  rules.yield<YieldOp>();

  rules.reads<ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp>(
      "static_offsets", "static_sizes", "static_strides");
  rules.reads<PadOp>("static_low", "static_high");
  rules.reads<GatherOp>("gather_dims", "unique");
  rules.reads<ScatterOp>("scatter_dims", "unique");
  rules.reads<ExpandShapeOp>("reassociation", "static_output_shape");
  rules.reads<CollapseShapeOp>("reassociation");
  rules.reads<ConcatOp>("dim");
  rules.supports("tensor", BitEncodedTypes::AsBits);
}
