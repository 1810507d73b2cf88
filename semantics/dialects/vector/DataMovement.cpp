// Vector ops that only move elements or bits. They may be speculated, so a
// position out of bounds gives poison.

#include "semantics/dialects/vector/Vector.h"
#include "semantics/machine/Layout.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

#include <numeric>

using namespace isomer;
using namespace isomer::vector;

static Scalars joined(Index first, Index second) {
  return llvm::to_vector<4>(llvm::concat<const Scalar>(first, second));
}

static Array broadcast(Translator &b, BroadcastOp op) {
  Array source = b[op.getSource()];
  return b.tabulate(b.extentsOf(op.getType()), [&](Index i) {
    Scalars at(i.take_back(source.rank()));
    for (auto [own, extent] : llvm::zip(at, source.extents()))
      own = extent.value->isOne() ? b.size(0) : own;
    return source(at);
  });
}

static Scalar isOutside(Builder &b, Index position, Array array) {
  return !b.inBounds(position,
                     Index(array.extents()).take_front(position.size()));
}

static Array extract(Translator &b, ExtractOp op) {
  Array source = b[op.getSource()];
  Scalars at = b.sizesOf(op.getMixedPosition());
  return b.tabulate(b.extentsOf(op.getType()), [&](Index i) {
    return source(joined(at, i)).poisonIf(isOutside(b, at, source));
  });
}

static Array insert(Translator &b, InsertOp op) {
  Array part = b[op.getValueToStore()], dest = b[op.getDest()];
  Scalars at = b.sizesOf(op.getMixedPosition());
  return b.tabulate(dest.extents(), [&](Index i) {
    return select(isSamePosition(b, i.take_front(at.size()), at),
                  part(i.drop_front(at.size())), dest(i))
        .poisonIf(isOutside(b, at, dest));
  });
}

static Array fromElements(Translator &b, FromElementsOp op) {
  Scalars extents = b.extentsOf(op.getType()), elements;
  for (mlir::Value element : op.getElements())
    elements.push_back(b.scalar(element));
  // One choice for each dimension keeps a row apart from the others.
  return b.tabulate(extents, [&](Index i) {
    Scalars rest = elements;
    for (auto [at, extent] : llvm::reverse(llvm::zip_equal(i, extents))) {
      Scalars rows;
      size_t length = extent.value->value.getZExtValue();
      for (size_t start = 0; start < rest.size(); start += length)
        rows.push_back(pick(ArrayRef(rest).slice(start, length), at));
      rest = rows;
    }
    return rest[0];
  });
}

static Arrays toElements(Translator &b, ToElementsOp op) {
  Array source = b[op.getSource()];
  Arrays elements;
  for (unsigned n = 0; n < op.getNumResults(); ++n)
    elements.push_back(source(delinearize(b.size(n), source.extents())));
  return elements;
}

/// A vector of rank 0 counts as one of length 1.
static Array withRank(Builder &b, Array array) {
  return array.rank() == 0 ? b.splat(b.size(1), array()) : array;
}

static Array shuffle(Translator &b, ShuffleOp op) {
  Array both =
      concat(b, {withRank(b, b[op.getV1()]), withRank(b, b[op.getV2()])}, 0);
  return b.tabulate(b.extentsOf(op.getType()), [&](Index i) {
    Scalars choices;
    for (int64_t from : op.getMask())
      choices.push_back(from == ShuffleOp::kPoisonIndex
                            ? b.poison(both.type())
                            : both(replaced(i, 0, b.size(from))));
    return pick(choices, i[0]);
  });
}

static Array interleave(Translator &b, InterleaveOp op) {
  Array even = withRank(b, b[op.getLhs()]), odd = withRank(b, b[op.getRhs()]);
  return b.tabulate(b.extentsOf(op.getType()), [&](Index i) {
    Scalars at = replaced(i, i.size() - 1, floorDiv(i.back(), b.size(2)));
    return select(mod(i.back(), b.size(2)) == 0, even(at), odd(at));
  });
}

static Arrays deinterleave(Translator &b, DeinterleaveOp op) {
  auto lanes = [&](int first) {
    return b.tabulate(b.extentsOf(op.getResultVectorType()), [&](Index i) {
      return b[op.getSource()](replaced(i, i.size() - 1, i.back() * 2 + first));
    });
  };
  return {lanes(0), lanes(1)};
}

static Scalars sizesIn(Builder &b, mlir::ArrayAttr integers) {
  return b.sizes(mlir::getI64SubArray(integers));
}

/// The box of `extents` that starts at `offsets`, which may leave out zeros.
static Array extractBox(Builder &b, Array source, Index offsets,
                        Index extents) {
  return b.tabulate(extents, [&](Index i) {
    Scalars at(i);
    for (auto [own, offset] : llvm::zip(at, offsets))
      own = own + offset;
    return source(at);
  });
}

/// `dest`, with `part` along its last dimensions from `offsets` on.
static Array insertBox(Builder &b, Array part, Array dest, Index offsets) {
  Scalars extents =
      joined(Scalars(dest.rank() - part.rank(), b.size(1)), part.extents());
  return b.tabulate(dest.extents(), [&](Index i) {
    Scalars inner;
    for (auto [at, offset] : llvm::zip_equal(i, offsets))
      inner.push_back(at - offset);
    return select(b.inBounds(inner, extents),
                  part(Index(inner).take_back(part.rank())), dest(i));
  });
}

static Array extractStridedSlice(Translator &b, ExtractStridedSliceOp op) {
  return extractBox(b, b[op.getSource()], sizesIn(b, op.getOffsets()),
                    b.extentsOf(op.getType()));
}

static Array insertStridedSlice(Translator &b, InsertStridedSliceOp op) {
  return insertBox(b, b[op.getValueToStore()], b[op.getDest()],
                   sizesIn(b, op.getOffsets()));
}

/// Where a subvector of `type` starts in `whole`. Nothing if it does not fit.
static std::optional<Scalar> startOf(Translator &b, int64_t position,
                                     mlir::VectorType type, Array whole) {
  Scalar start = b.size(position) * (type.isScalable() ? b.inputs.vscale() : 1);
  Scalar fits =
      (start >= 0) & (start + b.extentsOf(type)[0] <= whole.extent(0));
  return fits.value->isTrue() ? std::optional(start) : std::nullopt;
}

static Array scalableExtract(Translator &b, ScalableExtractOp op) {
  Array source = b[op.getSource()];
  Scalars extents = b.extentsOf(op.getType());
  std::optional<Scalar> start =
      startOf(b, op.getPosAttr().getInt(), op.getType(), source);
  return start ? extractBox(b, source, *start, extents)
               : b.splat(extents, b.poison(source.type()));
}

static Array scalableInsert(Translator &b, ScalableInsertOp op) {
  Array dest = b[op.getDest()];
  std::optional<Scalar> start =
      startOf(b, op.getPosAttr().getInt(), op.getSourceVectorType(), dest);
  return start ? insertBox(b, b[op.getValueToStore()], dest, *start)
               : b.splat(dest.extents(), b.poison(dest.type()));
}

static Array transpose(Translator &b, TransposeOp op) {
  // The verifier lets the result's scalable dimensions stay behind.
  Scalars extents;
  for (int64_t dim : op.getPermutation())
    extents.push_back(b[op.getVector()].extent(dim));
  return b.tabulate(extents, [&](Index i) {
    Scalars at(i.size());
    for (auto [own, dim] : llvm::zip_equal(i, op.getPermutation()))
      at[dim] = own;
    return b[op.getVector()](at);
  });
}

/// The first element has the lowest bits. They move in pieces whose width
/// divides that of both types.
static Array bitCast(Translator &b, BitCastOp op) {
  Array source = b[op.getSource()];
  Type from = source.type(), to = b.typeOf(op.getType());
  unsigned width = std::gcd(from.width, to.width);
  Type bits = Type::integer(to.width);
  auto piece = [&](Index i, Scalar number) {
    Scalar count = b.size(from.width / width);
    Scalar whole =
        bitcast(source(replaced(i, i.size() - 1, floorDiv(number, count))),
                Type::integer(from.width));
    Scalars pieces;
    for (unsigned low = 0; low < from.width; low += width)
      pieces.push_back(convert(shiftRightUnsigned(whole, whole.like(low)),
                               Type::integer(width)));
    return convert(pick(pieces, mod(number, count)), bits, /*isSigned=*/false);
  };
  return b.tabulate(b.extentsOf(op.getType()), [&](Index i) {
    if (from.width == to.width)
      return bitcast(source(i), to);
    unsigned count = to.width / width;
    Scalar sum = b.constant(bits, 0);
    for (unsigned n = 0; n < count; ++n)
      sum = sum | piece(i, i.back() * count + n) << n * width;
    return bitcast(sum, to);
  });
}

void vector::addDataMovementRules(Rules &rules) {
  rules.add<BroadcastOp>(broadcast);
  rules.add<ExtractOp>(extract);
  rules.add<InsertOp>(insert);
  rules.add<FromElementsOp>(fromElements);
  rules.add<ToElementsOp>(toElements);
  rules.add<ShuffleOp>(shuffle);
  rules.add<InterleaveOp>(interleave);
  rules.add<DeinterleaveOp>(deinterleave);
  rules.add<ExtractStridedSliceOp>(extractStridedSlice);
  rules.add<InsertStridedSliceOp>(insertStridedSlice);
  rules.add<ScalableExtractOp>(scalableExtract);
  rules.add<ScalableInsertOp>(scalableInsert);
  rules.add<TransposeOp>(transpose);
  rules.add<ShapeCastOp>([](Translator &b, ShapeCastOp op) {
    return reshape(b, b[op.getSource()], b.extentsOf(op.getType()));
  });
  rules.add<BitCastOp>(bitCast);
  rules.supports<BitCastOp, BroadcastOp, DeinterleaveOp, ExtractOp,
                 ExtractStridedSliceOp, FromElementsOp, InsertOp,
                 InsertStridedSliceOp, InterleaveOp, ShapeCastOp, ShuffleOp,
                 ToElementsOp, TransposeOp>(BitEncodedTypes::AsBits);
}
