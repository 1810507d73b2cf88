// The ONNX ops that only move elements. Their shapes, bounds and axes are
// operands, and need not be constants.

#include "semantics/dialects/onnx/Onnx.h"
#include "semantics/machine/Layout.h"

namespace isomer::onnx {

/// The entries of a list operand, which must have `length` of them.
static Scalars listOf(Translator &b, mlir::Value operand, size_t length) {
  Array list = b[operand];
  Scalars entries(length, b.size(1));
  b.require(b.boolean(list.rank() == 1), "a list operand is not of rank 1");
  if (list.rank() != 1)
    return entries;
  b.require(list.extent(0) == length, "a list operand has the wrong length");
  for (auto [i, entry] : llvm::enumerate(entries))
    entry = b.sizeOf(b.definite(list(b.size(i)), "an entry of a list operand"));
  return entries;
}

/// The length of lists that must all have the same, if one of them says.
static size_t lengthOf(Translator &b, mlir::ValueRange lists) {
  for (Array list : b[lists])
    if (list.rank() == 1 && list.extent(0).value->isConstant())
      return list.extent(0).value->value.getZExtValue();
  b.unsupported("the length of a list operand is dynamic");
  return 0;
}

namespace {
/// The axes that the entries of an op's lists are for: by default, the first.
class Axes {
public:
  Axes(Translator &b, mlir::Value operand, size_t length, size_t rank) {
    axes = isGiven(operand)
               ? listOf(b, operand, length)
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

static Array transpose(Translator &b, TransposeOp op) {
  Array data = b[op.getData()];
  SmallVector<int64_t> perm = op.getPermutation(data.rank());
  if (perm.size() != data.rank())
    return invalid(b, op, "perm does not match the rank");
  Scalars extents;
  for (int64_t dim : perm)
    extents.push_back(data.extent(dim));
  return b.tabulate(extents, [&](Index i) {
    Scalars at(i.size());
    for (auto [dim, position] : llvm::zip_equal(perm, i))
      at[dim] = position;
    return data(at);
  });
}

static Array reshapeOp(Translator &b, ReshapeOp op) {
  Array data = b[op.getData()];
  size_t rank = op.getType().hasRank() ? op.getType().getRank()
                                       : lengthOf(b, op.getShape());
  Scalars extents = listOf(b, op.getShape(), rank);
  for (size_t dim = 0; op.getAllowzero() == 0 && dim < rank; ++dim) {
    if (dim < data.rank())
      extents[dim] = select(extents[dim] == 0, data.extent(dim), extents[dim]);
    else
      b.require(extents[dim] != 0, "a 0 in the shape has no extent to copy");
  }

  Scalar known = b.size(1), infers = b.boolean(false);
  for (Scalar extent : extents) {
    b.require(!(infers & (extent == -1)), "the shape has -1 twice");
    infers = infers | (extent == -1);
    known = known * select(extent == -1, b.size(1), extent);
  }
  b.require(!infers || known > 0, "the -1 in the shape cannot be inferred");
  Scalar inferred = floorDiv(product(b, data.extents()), max(known, 1));
  for (Scalar &extent : extents)
    extent = select(extent == -1, inferred, extent);
  return reshape(b, data, extents);
}

static Array slice(Translator &b, SliceOp op) {
  Array data = b[op.getData()];
  size_t length = lengthOf(b, op.getOperands().drop_front());
  Scalars starts = listOf(b, op.getStarts(), length);
  Scalars ends = listOf(b, op.getEnds(), length);
  Scalars steps = isGiven(op.getSteps()) ? listOf(b, op.getSteps(), length)
                                         : Scalars(length, b.size(1));
  Axes axes(b, op.getAxes(), length, data.rank());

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

/// The position in the data that `mode` repeats at `q`.
static Scalar repeated(StringRef mode, Scalar q, Scalar extent) {
  if (mode == "edge")
    return clamp(q, q.like(0), extent - 1);
  if (mode == "wrap")
    return mod(q, max(extent, 1));
  Scalar period = max(extent * 2 - 2, 1), phase = mod(q, period);
  return select(phase < extent, phase, period - phase);
}

/// `pads` has the begin of each axis, and then the end of each.
static Array padded(Builder &b, Array data, Index pads, StringRef mode,
                    Scalar fill) {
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
    if (mode == "constant")
      return select(b.inBounds(at, data.extents()), data(at), fill);
    for (auto [q, extent] : llvm::zip_equal(at, data.extents())) {
      b.require(extent > 0, "there is no element to repeat");
      q = repeated(mode, q, extent);
    }
    return data(at);
  });
}

static Array padOp(Translator &b, PadOp op) {
  Array data = b[op.getData()];
  Scalar fill = b.constant(data.type(), 0);
  if (isGiven(op.getConstantValue())) {
    Array given = b[op.getConstantValue()];
    b.require(product(b, given.extents()) == 1, "the fill is not a scalar");
    fill = given(Scalars(given.rank(), b.size(0)));
  }

  size_t length =
      isGiven(op.getAxes()) ? lengthOf(b, op.getAxes()) : data.rank();
  Axes axes(b, op.getAxes(), length, data.rank());
  Scalars listed = listOf(b, op.getPads(), 2 * length), pads;
  for (size_t half : {size_t(0), length})
    for (unsigned dim = 0; dim < data.rank(); ++dim)
      pads.push_back(
          axes.find(Index(listed).slice(half, length), dim, b.size(0)));
  return padded(b, data, pads, op.getMode(), fill);
}

static Array padConstantValue(Translator &b, PadConstantValueOp op) {
  Array data = b[op.getData()];
  return padded(b, data, listOf(b, op.getPads(), 2 * size_t(data.rank())),
                op.getMode(), elementOf(b, op.getConstantValue(), data.type()));
}

static Array padConstantValuePad(Translator &b, PadConstantValuePadOp op) {
  Array data = b[op.getData()];
  if (op.getPads().size() != 2 * size_t(data.rank()))
    return invalid(b, op, "pads does not match the rank");
  return padded(b, data, b.sizes(integersOf(op.getPads())), op.getMode(),
                elementOf(b, op.getConstantValue(), data.type()));
}

void addDataMovementRules(Rules &rules) {
  rules.add<IdentityOp>(
      [](Translator &b, IdentityOp op) { return b[op.getInput()]; });
  rules.add<PadOp>(padOp);
  rules.add<PadConstantValueOp>(padConstantValue);
  rules.add<PadConstantValuePadOp>(padConstantValuePad);
  rules.add<ReshapeOp>(reshapeOp);
  rules.add<SliceOp>(slice);
  rules.add<TransposeOp>(transpose);
}

} // namespace isomer::onnx
