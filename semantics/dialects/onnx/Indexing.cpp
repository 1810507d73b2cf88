// The ops whose positions come from tensors.

#include "semantics/dialects/onnx/Onnx.h"

namespace isomer::onnx {

/// A negative index counts from the end. It must be in bounds.
static Scalar positionIn(Translator &b, Number index, Scalar extent) {
  Scalar i = sizeOf(b, index);
  b.require((i >= -extent) & (i < extent), "an index is out of bounds");
  return select(i < 0, i + extent, i);
}

static Array gather(GraphNode node) {
  Translator &b = node.b;
  NumberArray data = node[0], indices = node[1];
  unsigned axis = node.axis(0, data.rank());
  if (b.failure)
    return {};
  Scalars own = data.extents();
  Index after = Index(own).drop_front(axis + 1);
  return b.tabulate(
      joined(Index(own).take_front(axis), indices.extents(), after),
      [&](Index i) {
        return data(joined(
            i.take_front(axis),
            positionIn(b, indices[i.slice(axis, indices.rank())], own[axis]),
            i.take_back(after.size())));
      });
}

/// The axis of an op whose indices have the rank of its data, and are no larger
/// along the other axes.
static unsigned axisOfElements(GraphNode node) {
  unsigned axis = node.axis(0, node[0].rank());
  if (expect(node.b, node[1].rank() == node[0].rank(),
             "its indices have the wrong rank"))
    for (auto [dim, own, whole] :
         llvm::enumerate(node[1].extents(), node[0].extents()))
      if (dim != axis)
        node.b.require(own <= whole, "its indices are larger than its data");
  return axis;
}

static Array gatherElements(GraphNode node) {
  NumberArray data = node[0], indices = node[1];
  unsigned axis = axisOfElements(node);
  if (node.b.failure)
    return {};
  return node.b.tabulate(indices.extents(), [&](Index i) {
    return data(
        replaced(i, axis, positionIn(node.b, indices[i], data.extent(axis))));
  });
}

namespace {
/// Indices whose last axis holds positions in some leading axes of the data.
struct Tuples {
  Tuples(GraphNode node, int64_t numBatch) : b(node.b), indices(node[1]) {
    Scalars all = indices.extents(), own = node[0].extents();
    if (!expect(b,
                numBatch >= 0 && numBatch < std::ssize(all) &&
                    all.back().value->isConstant() &&
                    all.back().value->value.ule(own.size()) &&
                    numBatch + all.back().value->range.high <= std::ssize(own),
                "its indices do not fit its data"))
      return;
    size_t length = all.pop_back_val().value->value.getZExtValue();
    extents = all;
    indexed = Scalars(Index(own).slice(numBatch, length));
    rest = Scalars(Index(own).drop_front(numBatch + length));
    b.require(isSamePosition(b, Index(all).take_front(numBatch),
                             Index(own).take_front(numBatch)),
              "the batches differ");
  }
  Scalars operator()(Index which) const {
    Scalars position;
    for (auto [i, extent] : llvm::enumerate(indexed))
      position.push_back(
          positionIn(b, indices[joined(which, b.size(i))], extent));
    return position;
  }

  Translator &b;
  NumberArray indices;
  Scalars extents, indexed, rest;
};
} // namespace

static Array gatherTuples(GraphNode node) {
  int64_t numBatch = node.integer("batch_dims", 0);
  Tuples tuples(node, numBatch);
  if (node.b.failure)
    return {};
  return node.b.tabulate(joined(tuples.extents, tuples.rest), [&](Index i) {
    return node[0](joined(i.take_front(numBatch),
                          tuples(i.take_front(tuples.extents.size())),
                          i.take_back(tuples.rest.size())));
  });
}

/// `find(i, k)` says whether step `k` updates position `i`, and with what.
static Array
scatter(GraphNode node, Index steps,
        function_ref<std::pair<Scalar, Number>(Index, Index)> find) {
  enum : uint8_t { Replace, Add, Multiply, Max, Min };
  Translator &b = node.b;
  NumberArray data = node[0];
  size_t how = node.choice("reduction", {"none", "add", "mul", "max", "min"});
  if (!node.takes(anyNumbers, {0, 2}))
    return {};
  auto hitsAt = [&](Index i) {
    return b.reduce(steps, b.constant(Type::integer(64), 0),
                    [&](Index k, Scalar count) {
                      return count + convert(find(i, k).first, count.type(),
                                             /*isSigned=*/false);
                    });
  };
  if (how == Replace)
    b.forEach(data.extents(), [&](Index i) {
      b.require(hitsAt(i) <= 1, "an index is repeated");
    });
  return b.tabulate(data.extents(), [&](Index i) {
    return b.reduce(steps, data(i), [&](Index k, Scalar bits) {
      auto [isHit, x] = find(i, k);
      Number old{&b, x.type, bits};
      if (how != Replace)
        b.when(isHit, [&] {
          x = how == Add ? old + x
              : how == Multiply
                  ? old * x
                  : extremum(b, how == Max ? Op::Max : Op::Min, old, x);
        });
      return select(isHit, x, old).bits;
    });
  });
}

static Array scatterElements(GraphNode node) {
  Translator &b = node.b;
  NumberArray indices = node[1], updates = node[2];
  unsigned axis = axisOfElements(node);
  requireSameShape(b, {indices, updates});
  if (b.failure)
    return {};
  return scatter(node, indices.extent(axis), [&](Index i, Index k) {
    Scalars from = replaced(i, axis, k[0]);
    Scalar isInside = b.inBounds(from, indices.extents()), target;
    b.when(isInside, [&] {
      target = positionIn(b, indices[from], node[0].extent(axis));
    });
    return std::pair(isInside && target == i[axis], updates[from]);
  });
}

static Array scatterTuples(GraphNode node) {
  Translator &b = node.b;
  Tuples tuples(node, 0);
  requireSameShape(b, {node[2], b.splat(joined(tuples.extents, tuples.rest),
                                        b.boolean(false))});
  if (b.failure)
    return {};
  return scatter(node, tuples.extents, [&](Index i, Index k) {
    return std::pair(
        isSamePosition(b, tuples(k), i.take_front(tuples.indexed.size())),
        node[2][joined(k, i.take_back(tuples.rest.size()))]);
  });
}

/// An index that is out of bounds has no hot place.
static Array oneHot(GraphNode node) {
  Translator &b = node.b;
  NumberArray indices = node[0], values = node[2];
  NumberType i64 = NumberType::of(NumberType::Signed, Type::integer(64));
  unsigned axis = node.axis(-1, indices.rank() + 1);
  if (!expect(b, values.rank() == 1, "its values are no list"))
    return {};
  Scalar depth = sizeOf(b, node.scalar(1).to(i64));
  b.require((values.extent(0) == 2) & (depth >= 0),
            "its depth or its values are wrong");
  Scalars extents = indices.extents();
  extents.insert(extents.begin() + axis, max(depth, 0));
  return b.tabulate(extents, [&](Index i) {
    Number given = indices[joined(i.take_front(axis), i.drop_front(axis + 1))];
    Scalar index = sizeOf(b, given.is(integers) ? given : given.to(i64));
    return select((index == i[axis]) | (index + depth == i[axis]),
                  values(b.size(1)), values(b.size(0)));
  });
}

static Array reverseSequence(GraphNode node) {
  Translator &b = node.b;
  NumberArray data = node[0], lengths = node[1];
  unsigned batch = node.axis(1, data.rank(), "batch_axis"),
           time = node.axis(0, data.rank(), "time_axis");
  if (!expect(b, lengths.rank() == 1 && batch != time,
              "its lengths or its axes are wrong"))
    return {};
  b.require(lengths.extent(0) == data.extent(batch),
            "there is not a length for each sequence");
  return b.tabulate(data.extents(), [&](Index i) {
    Scalar length = sizeOf(b, lengths[i[batch]]);
    b.require((length >= 0) & (length <= data.extent(time)),
              "a length is out of bounds");
    return data(replaced(
        i, time, select(i[time] < length, length - 1 - i[time], i[time])));
  });
}

void addIndexingRules(Rules &rules) {
  add(rules, {"Gather"}, {2}, gather);
  add(rules, {"GatherElements"}, {2}, gatherElements);
  add(rules, {"GatherND"}, {2}, gatherTuples);
  add(rules, {"ScatterElements", "Scatter"}, {3}, scatterElements);
  add(rules, {"ScatterND"}, {3}, scatterTuples);
  add(rules, {"OneHot"}, {3}, oneHot);
  add(rules, {"ReverseSequence"}, {2}, reverseSequence);
}

} // namespace isomer::onnx
