// The ops that read a shape, make a tensor from one, or only change it.

#include "semantics/dialects/onnx/Onnx.h"

#include <numbers>

namespace isomer::onnx {

static constexpr Type i64 = Type::integer(64);

static Array listOf(Builder &b, Index sizes) {
  return b.tabulate(b.size(std::ssize(sizes)), [&](Index i) {
    return convert(sizes.empty() ? b.size(0) : pick(sizes, i[0]), i64);
  });
}

static Array shape(GraphNode node) {
  Scalars extents = node[0].extents();
  int64_t rank = std::ssize(extents);
  auto bound = [&](StringRef name, int64_t absent) {
    int64_t axis = node.integer(name, absent);
    return std::clamp<int64_t>(axis < 0 ? axis + rank : axis, 0, rank);
  };
  int64_t start = bound("start", 0), end = bound("end", rank);
  return listOf(node.b,
                Index(extents).slice(start, std::max<int64_t>(end - start, 0)));
}

static Array dim(GraphNode node) {
  unsigned axis = node.axis(0, node[0].rank());
  return node.b.failure ? Array() : listOf(node.b, node[0].extent(axis));
}

/// The entries of a shape operand, as many as it or the result's type says.
static Scalars shapeIn(GraphNode node, unsigned operand) {
  auto type = node.b.inputs.typeOf(node.op->getResult(0).getType());
  return !node.lengthOf(operand) && type && type->isRanked
             ? node.sizes(operand, type->shape.size())
             : node.sizes(operand);
}

static Scalars notNegative(Builder &b, Scalars extents) {
  for (Scalar &extent : extents) {
    b.require(extent >= 0, "an extent is negative");
    extent = extent.value->isConstant() ? max(extent, 0) : extent;
  }
  return extents;
}

static Array constantOfShape(GraphNode node) {
  Translator &b = node.b;
  Array value = b.constant(Type::f32(), 0);
  if (auto given = node.op.has("value")
                       ? node.op.get<mlir::ElementsAttr>("value")
                       : nullptr;
      given && expect(b, given.size() == 1, "its value is no scalar"))
    value = constantOf(b, given);
  return b.failure ? Array()
                   : b.splat(notNegative(b, shapeIn(node, 0)),
                             value(Scalars(value.rank(), b.size(0))));
}

static Array range(GraphNode node) {
  Translator &b = node.b;
  if (!node.takes(NumberType::Signed | floats, {0, 1, 2}))
    return {};
  Number start = node.scalar(0), limit = node.scalar(1), step = node.scalar(2);
  b.require(step.real() != 0, "the step is 0");
  Scalar count;
  if (start.is(floats)) {
    Number steps = (limit - start) / step;
    count = sizeOf(b, steps.like(round(steps.real(), Up))
                          .to(NumberType::of(NumberType::Signed, i64)));
  } else {
    Scalar distance = sizeOf(b, limit) - sizeOf(b, start),
           stride = sizeOf(b, step);
    count = ceilDiv(select(stride < 0, -distance, distance),
                    max(max(stride, -stride), 1));
  }
  return tabulateNumbers(b, max(count, 0), [&](Index i) {
    Number x = start + elementOf(b, i[0], start.type) * step;
    // The specification adds the step again and again.
    if (x.is(floats))
      b.leaveOpen(Portability::OfValues, "a sum is rounded",
                  [&] { x = roughly(x); });
    return x;
  });
}

static Array reshapeOp(GraphNode node) {
  Translator &b = node.b;
  Array data = node[0];
  Scalars extents = shapeIn(node, 1);
  bool copiesZeros = !node.flag("allowzero");
  for (size_t dim = 0; copiesZeros && dim < extents.size(); ++dim) {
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

static Array flattenOp(GraphNode node) {
  Translator &b = node.b;
  Scalars extents = node[0].extents();
  int64_t axis = node.integer("axis", 1);
  axis += axis < 0 ? std::ssize(extents) : 0;
  if (!expect(b, axis >= 0 && axis <= std::ssize(extents),
              "an axis does not exist"))
    return {};
  return reshape(b, node[0],
                 {product(b, Index(extents).take_front(axis)),
                  product(b, Index(extents).drop_front(axis))});
}

static Array squeeze(GraphNode node) {
  Translator &b = node.b;
  Scalars extents = node[0].extents();
  std::optional<Dimensions> axes = node.axes(1, extents.size());
  if (!axes) {
    axes.emplace();
    for (auto [axis, extent] : llvm::enumerate(extents))
      if (expect(b, extent.value->isConstant(),
                 "its rank depends on an extent") &&
          extent.value->isOne())
        axes->push_back(int64_t(axis));
  } else {
    expect(b, !axes->empty(), "versions differ on what it does without axes");
  }
  for (int64_t axis : *axes)
    b.require(extents[axis] == 1, "an axis that it drops is not of extent 1");
  return b.failure ? Array() : Reduction(b, extents, *axes).dropped(node[0]);
}

static Array unsqueeze(GraphNode node) {
  Translator &b = node.b;
  Array data = node[0];
  size_t count = node.has(1)
                     ? (node[1].rank() == 0 ? 1 : node.lengthOf(1).value_or(0))
                     : node.op.integers("axes").size();
  Scalars extents(data.rank() + count, b.size(1));
  Dimensions kept = otherDimensions(
      b, extents.size(), node.axes(1, extents.size()).value_or(Dimensions()));
  if (b.failure)
    return {};
  assign(extents, kept, data.extents());
  return b.tabulate(extents, [&](Index i) { return data(selected(i, kept)); });
}

static Array expand(GraphNode node) {
  Array data = node[0];
  Scalars extents = broadcastExtents(node.b, data.extents(),
                                     notNegative(node.b, node.sizes(1)));
  return node.b.tabulate(extents, [&](Index i) {
    return data(broadcastPosition(i, extents, data.extents()));
  });
}

static Array eyeLike(GraphNode node) {
  int64_t diagonal = node.integer("k", 0);
  // The result's type says the same.
  node.op.ignore("dtype");
  if (!expect(node.b, node[0].rank() == 2, "its input is no matrix"))
    return {};
  return tabulateNumbers(node.b, node[0].extents(), [&](Index i) {
    return Number::of(node.b, i[1] - i[0] == diagonal).to(node.resultType());
  });
}

/// A sum of cosines, with these weights.
static Array cosineWindow(GraphNode node, ArrayRef<double> weights) {
  Translator &b = node.b;
  node.op.ignore("output_datatype");
  NumberType f32 = NumberType::of(NumberType::Float, Type::f32());
  Scalar size = notNegative(b, {sizeOf(b, node.scalar(0))})[0];
  Number period =
      elementOf(b, node.flag("periodic", true) ? size : size - 1, f32);
  return tabulateNumbers(b, size, [&](Index i) {
    Number angle =
        period.like(2 * std::numbers::pi) / period * elementOf(b, i[0], f32);
    Number sum = angle.like(weights[0]);
    for (auto [n, weight] : llvm::drop_begin(llvm::enumerate(weights)))
      sum = sum + math(Cos, angle * double(n)) * weight;
    return roughly(sum).to(node.resultType());
  });
}

void addShapeRules(Rules &rules) {
  add(rules, {"Shape"}, {1}, shape);
  add(rules, {"Dim"}, {1}, dim);
  add(rules, {"Size"}, {1}, [](GraphNode node) {
    return Array(
        convert(apply(Op::Wrap, product(node.b, node[0].extents())), i64));
  });
  add(rules, {"ConstantOfShape"}, {1}, constantOfShape);
  add(rules, {"Range"}, {3}, range);
  add(rules, {"EyeLike"}, {1}, eyeLike);
  add(rules, {"HannWindow"}, {1},
      [](GraphNode node) { return cosineWindow(node, {0.5, -0.5}); });
  add(rules, {"HammingWindow"}, {1},
      [](GraphNode node) { return cosineWindow(node, {25. / 46, -21. / 46}); });
  add(rules, {"BlackmanWindow"}, {1},
      [](GraphNode node) { return cosineWindow(node, {0.42, -0.5, 0.08}); });
  add(rules, {"Reshape"}, {2}, reshapeOp);
  add(rules, {"Flatten"}, {1}, flattenOp);
  add(rules, {"Squeeze", "SqueezeV11"}, {1, 2}, squeeze);
  add(rules, {"Unsqueeze", "UnsqueezeV11"}, {1, 2}, unsqueeze);
  add(rules, {"Expand"}, {2}, expand);
}

} // namespace isomer::onnx
