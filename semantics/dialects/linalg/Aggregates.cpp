// The ops of linalg that have no maps and no body: pack, unpack and softmax.

#include "semantics/Rules.h"
#include "semantics/common/Arithmetic.h"
#include "semantics/machine/Layout.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace isomer;
namespace linalg = mlir::linalg;

namespace {
/// Pairs the positions of a tensor with those of its packed form.
class Packing {
public:
  Packing(Translator &b, auto op, Array plain, Array packed)
      : dims(op.getInnerDimsPos()), order(op.getOuterDimsPerm()),
        tiles(b.sizesOf(op.getMixedTiles())) {
    if (order.empty())
      llvm::append_range(order, llvm::seq<int64_t>(plain.rank()));
    Scalars outer = plain.extents();
    for (auto [dim, tile] : llvm::zip_equal(dims, tiles)) {
      b.require(tile > 0, "a tile's size is not positive");
      tile = max(tile, 1);
      outer[dim] = ceilDiv(outer[dim], tile);
    }
    b.require(isSamePosition(b, packed.extents(), arranged(outer, tiles)),
              "the packed shape is not that of the tiles");
  }

  Scalars packedPosition(Index plain) const {
    Scalars outer(plain), inner;
    for (auto [dim, tile] : llvm::zip_equal(dims, tiles)) {
      inner.push_back(mod(plain[dim], tile));
      outer[dim] = floorDiv(plain[dim], tile);
    }
    return arranged(outer, inner);
  }

  Scalars plainPosition(Index packed) const {
    Scalars plain(order.size());
    for (int64_t dim : order)
      plain[dim] = packed.consume_front();
    for (auto [dim, tile, inner] : llvm::zip_equal(dims, tiles, packed))
      plain[dim] = plain[dim] * tile + inner;
    return plain;
  }

  void requireWholeTiles(Builder &b, Array plain) const {
    for (auto [dim, tile] : llvm::zip_equal(dims, tiles))
      b.require(mod(plain.extent(dim), tile) == 0,
                "a tile does not divide its extent");
  }

private:
  Scalars arranged(Index outer, Index inner) const {
    Scalars all;
    for (int64_t dim : order)
      all.push_back(outer[dim]);
    llvm::append_range(all, inner);
    return all;
  }

  ArrayRef<int64_t> dims;
  SmallVector<int64_t> order;
  Scalars tiles;
};
} // namespace

static Array pack(Translator &b, linalg::PackOp op) {
  Array source = b[op.getSource()], dest = b[op.getDest()];
  Packing packing(b, op, source, dest);
  if (!op.getPaddingValue())
    packing.requireWholeTiles(b, source);
  return b.tabulate(dest.extents(), [&](Index i) {
    Scalars at = packing.plainPosition(i);
    return op.getPaddingValue()
               ? select(b.inBounds(at, source.extents()), source(at),
                        b.scalar(op.getPaddingValue()))
               : source(at);
  });
}

static Array unpack(Translator &b, linalg::UnPackOp op) {
  Array source = b[op.getSource()], dest = b[op.getDest()];
  Packing packing(b, op, dest, source);
  return b.tabulate(dest.extents(),
                    [&](Index i) { return source(packing.packedPosition(i)); });
}

static Arrays softmax(Translator &b, linalg::SoftmaxOp op) {
  bool isInMemory = isMemRef(op.getOutput().getType());
  Type type = b.typeOf(op.getInput());
  if (!type.isFloat() || type != b.typeOf(op.getOutput()) ||
      isInMemory != isMemRef(op.getInput().getType())) {
    b.unsupported("it has no meaning for the types of its operands");
    return {};
  }
  Array x = isInMemory ? b.load(b.view(op.getInput())) : b[op.getInput()];
  b.require(isSamePosition(b, x.extents(), b.extentsOf(op.getOutput())),
            "the shapes of the operands differ");
  unsigned axis = op.getDimension();
  using enum mlir::arith::AtomicRMWKind;
  // A NaN makes the whole row NaN, whether or not the maximum ignores it.
  Scalar noNumber = b.constant(
      type, APFloat::getNaN(type.format(), /*Negative=*/true).bitcastToAPInt());
  Array powers = b.tabulate(x.extents(), [&](Index i) {
    Scalar largest =
        b.reduce(x.extent(axis), noNumber, [&](Index k, Scalar acc) {
          return combine(b, maxnumf, x(replaced(i, axis, k[0])), acc);
        });
    return withinUlps(b, math(Exp, x(i) - largest), b.constant(Type::f64(), 4));
  });
  Array result = b.tabulate(x.extents(), [&](Index i) {
    return powers(i) / b.reduce(x.extent(axis), b.constant(type, 0),
                                [&](Index k, Scalar sum) {
                                  return sum + powers(replaced(i, axis, k[0]));
                                });
  });
  if (!isInMemory)
    return {result};
  View input = b.view(op.getInput()), output = b.view(op.getOutput());
  b.requireApart(output, input, "one step writes what another uses",
                 [&](Index i, Index j) { return isSamePosition(b, i, j); });
  b.store(output, result);
  return {};
}

void isomer::addLinalgAggregateRules(Rules &rules) {
  rules.add<linalg::PackOp>(pack);
  rules.add<linalg::UnPackOp>(unpack);
  rules.add<linalg::SoftmaxOp>(softmax);

  rules.reads<linalg::PackOp, linalg::UnPackOp>(
      "inner_dims_pos", "outer_dims_perm", "static_inner_tiles");
  rules.reads<linalg::SoftmaxOp>("dimension");
  rules.supports<linalg::SoftmaxOp>(BitEncodedTypes::None);
}
