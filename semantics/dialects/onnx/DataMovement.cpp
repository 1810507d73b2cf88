// The ops that only move elements. The bounds and the axes of Slice and Pad are
// operands, and need not be constants.

#include "semantics/dialects/onnx/Onnx.h"

namespace isomer::onnx {

/// The length of lists that must all have the same, if one of them says.
static size_t lengthOf(GraphNode node, ArrayRef<unsigned> operands) {
  for (unsigned operand : operands)
    if (std::optional<size_t> length = node.lengthOf(operand))
      return *length;
  node.b.unsupported("the length of a list operand is dynamic");
  return 0;
}

namespace {
/// The axes that the entries of an op's lists are for: by default, the first.
class Axes {
public:
  Axes(GraphNode node, unsigned operand, size_t length, size_t rank) {
    Translator &b = node.b;
    axes = node.has(operand)
               ? node.sizes(operand, length)
               : b.sizes(llvm::to_vector(llvm::seq<int64_t>(length)));
    for (auto [i, axis] : llvm::enumerate(axes)) {
      axis = axis + select(axis < 0, b.size(rank), b.size(0));
      b.require((axis >= 0) & (axis < rank), "an axis does not exist");
      for (Scalar earlier : Index(axes).take_front(i))
        b.require(axis != earlier, "an axis is listed twice");
    }
  }

  /// The entry of `list` for axis `dim`, or `otherwise` if there is none.
  Scalar find(Index list, unsigned dim, Scalar otherwise) const {
    for (auto [axis, entry] : llvm::zip_equal(axes, list))
      otherwise = select(axis == dim, entry, otherwise);
    return otherwise;
  }

private:
  Scalars axes;
};
} // namespace

static Scalar clamp(Scalar x, Scalar low, Scalar high) {
  return min(max(x, low), high);
}

static Array transpose(GraphNode node) {
  Array data = node[0];
  int64_t rank = data.rank();
  Dimensions perm = node.op.has("perm")
                        ? node.op.integers("perm")
                        : llvm::to_vector(llvm::reverse(llvm::seq(rank)));
  if (std::ssize(perm) != rank)
    return node.invalid("perm does not match the rank");
  for (int64_t &axis : perm)
    axis += axis < 0 ? rank : 0;
  if (!expect(node.b, otherDimensions(node.b, rank, perm).empty(),
              "its perm is no permutation"))
    return {};
  return node.b.tabulate(selected(data.extents(), perm), [&](Index i) {
    Scalars at(i.size());
    assign(at, perm, i);
    return data(at);
  });
}

static Array slice(GraphNode node) {
  Translator &b = node.b;
  Array data = node[0];
  size_t length = lengthOf(node, {1, 2, 3, 4});
  Scalars starts = node.sizes(1, length), ends = node.sizes(2, length);
  Scalars steps =
      node.has(4) ? node.sizes(4, length) : Scalars(length, b.size(1));
  Axes axes(node, 3, length, data.rank());

  Scalars firsts, strides, counts;
  for (unsigned dim = 0; dim < data.rank(); ++dim) {
    Scalar zero = b.size(0), extent = data.extent(dim);
    // The least i64 has no negation, and selects no more than its neighbour.
    Scalar step = max(axes.find(steps, dim, b.size(1)), -INT64_MAX);
    b.require(step != 0, "a step is 0");
    Scalar back = select(step < 0, b.size(1), zero);
    auto bound = [&](Scalar x, Scalar least) {
      return clamp(x + select(x < 0, extent, zero), least, extent - back);
    };
    Scalar start = bound(axes.find(starts, dim, zero), zero);
    Scalar end = bound(axes.find(ends, dim, extent), -back);
    Scalar distance = select(step < 0, start - end, end - start);
    Scalar stride = max(max(step, -step), 1);
    counts.push_back(max(floorDiv(distance - 1, stride) + 1, 0));
    firsts.push_back(start);
    strides.push_back(step);
  }
  return b.tabulate(counts, [&](Index i) {
    Scalars at;
    for (auto [first, position, step] : llvm::zip_equal(firsts, i, strides))
      at.push_back(first + position * step);
    return data(at);
  });
}

namespace {
enum PadMode : uint8_t { Fill, Edge, Reflect, Wrap };
} // namespace

/// The position in the data that `mode` repeats at `q`.
static Scalar repeated(size_t mode, Scalar q, Scalar extent) {
  if (mode == Edge)
    return clamp(q, q.like(0), extent - 1);
  if (mode == Wrap)
    return mod(q, max(extent, 1));
  Scalar period = max(extent * 2 - 2, 1), phase = mod(q, period);
  return select(phase < extent, phase, period - phase);
}

/// `pads` has the begin of each axis, and then the end of each.
static Array padded(GraphNode node, Index pads, Scalar fill) {
  Translator &b = node.b;
  Array data = node[0];
  size_t mode = node.choice("mode", {"constant", "edge", "reflect", "wrap"});
  Index begins = pads.take_front(data.rank());
  Index ends = pads.take_back(data.rank());
  Scalars extents = data.extents();
  for (auto [extent, begin, end] : llvm::zip_equal(extents, begins, ends)) {
    extent = begin + extent + end;
    b.require(extent >= 0, "it crops more than there is");
  }
  return b.tabulate(extents, [&](Index i) {
    Scalars at;
    for (auto [position, begin] : llvm::zip_equal(i, begins))
      at.push_back(position - begin);
    if (mode == Fill)
      return select(b.inBounds(at, data.extents()), data(at), fill);
    for (auto [q, extent] : llvm::zip_equal(at, data.extents())) {
      b.require(extent > 0, "there is no element to repeat");
      q = repeated(mode, q, extent);
    }
    return data(at);
  });
}

static Array padOp(GraphNode node) {
  Translator &b = node.b;
  unsigned rank = node[0].rank();
  Number fill =
      node.has(2) ? node.scalar(2) : Number::of(b, node[0].numberType, 0);
  size_t length = node.has(3) ? lengthOf(node, 3) : rank;
  Axes axes(node, 3, length, rank);
  Scalars listed = node.sizes(1, 2 * length), pads;
  for (size_t half : {size_t(0), length})
    for (unsigned dim = 0; dim < rank; ++dim)
      pads.push_back(
          axes.find(Index(listed).slice(half, length), dim, b.size(0)));
  return padded(node, pads, fill.bits);
}

/// The older forms have the fill, and some the pads too, as attributes.
static Array oldPad(GraphNode node) {
  size_t count = 2 * size_t(node[0].rank());
  Scalars pads = node.has(1) ? node.sizes(1, count)
                             : node.b.sizes(node.op.integers("pads"));
  double fill = node.real(node.op.has("value") ? "value" : "constant_value", 0);
  Array result =
      padded(node, pads.size() == count ? pads : Scalars(count, node.b.size(0)),
             elementOf(node.b, fill, node[0].numberType).bits);
  return pads.size() == count ? result
                              : node.invalid("pads does not match the rank");
}

static Array concatOp(GraphNode node) {
  Arrays parts = node.b[node.op->getOperands()];
  expect(node.b, node.op.has("axis"), "it has no axis");
  unsigned axis = node.axis(0, parts[0].rank());
  for (Array part : parts)
    expect(node.b,
           part.rank() == parts[0].rank() && part.type() == parts[0].type(),
           "the types of its operands differ");
  return node.b.failure ? Array() : concat(node.b, parts, axis);
}

/// Without a list of sizes, the parts are equal, but for a smaller last one.
static Arrays split(GraphNode node) {
  Translator &b = node.b;
  Array data = node[0];
  int64_t count = node.op->getNumResults();
  unsigned axis = node.axis(0, data.rank());
  if (!expect(b, node.integer("num_outputs", count) == count,
              "its num_outputs is wrong"))
    return {};
  Scalar whole = data.extent(axis), start = b.size(0);
  Scalars sizes(count, ceilDiv(whole, b.size(count)));
  sizes.back() = whole - sizes[0] * (count - 1);
  if (node.has(1))
    sizes = node.sizes(1, count);
  else if (node.op.has("split"))
    sizes = node.list("split", count, 0);
  Arrays parts;
  for (Scalar size : sizes) {
    b.require(size >= 0, "an extent is negative");
    parts.push_back(
        b.tabulate(replaced(data.extents(), axis, max(size, 0)), [&](Index i) {
          return data(replaced(i, axis, start + i[axis]));
        }));
    start = start + size;
  }
  b.require(start == whole, "the parts do not add up to the whole");
  return parts;
}

static Array tile(GraphNode node) {
  Translator &b = node.b;
  Array data = node[0];
  Scalars extents = node.sizes(1, data.rank());
  for (auto [extent, own] : llvm::zip_equal(extents, data.extents())) {
    b.require(extent >= 0, "a count is negative");
    extent = own * max(extent, 0);
  }
  return b.tabulate(extents, [&](Index i) {
    Scalars at;
    for (auto [position, own] : llvm::zip_equal(i, data.extents()))
      at.push_back(mod(position, max(own, 1)));
    return data(at);
  });
}

static Scalar blockSizeOf(GraphNode node) {
  int64_t size = node.op.integer("blocksize");
  expect(node.b, size > 0 && node[0].rank() == 4,
         "it needs blocks, and an input of rank 4");
  return node.b.size(size);
}

static Array depthToSpace(GraphNode node) {
  Translator &b = node.b;
  Array data = node[0];
  Scalar block = blockSizeOf(node);
  bool isDepthLast = node.choice("mode", {"DCR", "CRD"}) == 0;
  if (b.failure)
    return {};
  Scalar depth = floorDiv(data.extent(1), block * block);
  b.require(depth * block * block == data.extent(1),
            "the channels do not fit the blocks");
  return b.tabulate(
      {data.extent(0), depth, data.extent(2) * block, data.extent(3) * block},
      [&](Index i) {
        Scalar place = mod(i[2], block) * block + mod(i[3], block);
        return data(i[0],
                    isDepthLast ? place * depth + i[1]
                                : i[1] * block * block + place,
                    floorDiv(i[2], block), floorDiv(i[3], block));
      });
}

static Array spaceToDepth(GraphNode node) {
  Translator &b = node.b;
  Array data = node[0];
  Scalar block = blockSizeOf(node);
  if (b.failure)
    return {};
  b.require((mod(data.extent(2), block) == 0) &
                (mod(data.extent(3), block) == 0),
            "the image does not fit the blocks");
  return b.tabulate(
      {data.extent(0), data.extent(1) * block * block,
       floorDiv(data.extent(2), block), floorDiv(data.extent(3), block)},
      [&](Index i) {
        Scalars in = delinearize(i[1], {block, block, max(data.extent(1), 1)});
        return data(i[0], in[2], i[2] * block + in[0], i[3] * block + in[1]);
      });
}

static Array triangle(GraphNode node) {
  NumberArray data = node[0];
  bool isUpper = node.flag("upper", true);
  Scalar diagonal =
      node.has(1) ? sizeOf(node.b, node.scalar(1)) : node.b.size(0);
  if (!expect(node.b, data.rank() >= 2, "its input is no matrix"))
    return {};
  return tabulateNumbers(node.b, data.extents(), [&](Index i) {
    Scalar own = i.back() - i.end()[-2];
    return select(isUpper ? own >= diagonal : own <= diagonal, data[i],
                  data[i].like(0));
  });
}

void addDataMovementRules(Rules &rules) {
  add(rules, {"Transpose"}, {1}, transpose);
  add(rules, {"Slice"}, {3, 5}, slice);
  add(rules, {"Pad", "PadV11", "PadV13", "PadV18"}, {2, 4}, padOp);
  add(rules, {"PadV2", "PadConstantValuePad"}, {1}, oldPad);
  add(rules, {"PadConstantValue"}, {2}, oldPad);
  add(rules, {"Concat"}, {1, Arity::any}, concatOp);
  add(rules, {"Split", "SplitV11", "SplitV13"}, {1, 2}, split);
  add(rules, {"Tile"}, {2}, tile);
  add(rules, {"DepthToSpace"}, {1}, depthToSpace);
  add(rules, {"SpaceToDepth"}, {1}, spaceToDepth);
  add(rules, {"Trilu"}, {1, 2}, triangle);
}

} // namespace isomer::onnx
