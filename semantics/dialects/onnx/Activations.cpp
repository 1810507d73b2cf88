// The activation functions, each by the formula of its specification.

#include "semantics/dialects/onnx/Onnx.h"

#include <numbers>

namespace isomer::onnx {

static Number sigmoid(GraphNode, Number x) {
  return x.like(1) / (math(Exp, -x) + 1);
}

static Number softplus(GraphNode node, Number x) {
  Number exponential = math(Exp, x);
  node.b.leaveOpen(Portability::OfValues, "exp overflows", [&] {
    node.b.require(!isInfinite(exponential.real()), "it overflows");
  });
  return math(Log, exponential + 1);
}

static Number hardSigmoid(Translator &b, Number x, double alpha, double beta) {
  return extremum(b, Op::Max, x.like(0),
                  extremum(b, Op::Min, x.like(1), x * alpha + beta));
}

static Number ifNegative(Number x, Number negative) {
  return select(x < x.like(0), negative, x);
}

static Number selu(GraphNode node, Number x) {
  double alpha = node.real("alpha", 1.67326319217681884765625F);
  return select(x.like(0) < x, x, math(Exp, x) * alpha - alpha) *
         node.real("gamma", 1.05070102214813232421875F);
}

static Number celu(GraphNode node, Number x) {
  double alpha = node.real("alpha", 1);
  return maximum(x.like(0), x) +
         minimum(x.like(0), (math(Exp, x / alpha) - 1) * alpha);
}

static Number gelu(GraphNode node, Number x) {
  Number sign = node.choice("approximate", {"none", "tanh"}) == 0
                    ? math(Erf, x / std::numbers::sqrt2)
                    : math(Tanh, (x + x * x * x * 0.044715) *
                                     std::sqrt(2 / std::numbers::pi));
  return x * 0.5 * (sign + 1);
}

static Number shrink(GraphNode node, Number x) {
  Number bias = elementOf(node.b, node.real("bias", 0), x.type),
         limit = elementOf(node.b, node.real("lambd", 0.5), x.type);
  Scalar isLow =
      x.is(NumberType::Unsigned) ? node.b.boolean(false) : x < -limit;
  expect(node.b, node.real("lambd", 0.5) >= 0, "its lambd is negative");
  return select(isLow, x + bias, select(limit < x, x - bias, x.like(0)));
}

static Array parametricRelu(GraphNode node) {
  if (!node.takes(integers | floats, {0, 1}))
    return {};
  NumberArray x = node[0];
  return tabulateNumbers(node.b, x.extents(), [&](Index i) {
    return ifNegative(x[i], stretched(node[1], x.extents(), i) * x[i]);
  });
}

/// Its lists have one entry, or one for each place along the last axis.
static Array scaler(GraphNode node) {
  Translator &b = node.b;
  NumberType f32 = NumberType::of(NumberType::Float, Type::f32());
  NumberArray x = node[0];
  auto listOf = [&](StringRef name, float absent) -> NumberArray {
    SmallVector<float> entries;
    if (auto list =
            node.op.has(name) ? node.op.get<mlir::ArrayAttr>(name) : nullptr)
      for (mlir::Attribute entry : list)
        if (expect(b, isa<mlir::FloatAttr>(entry),
                   "its lists are not of floats"))
          entries.push_back(
              float(cast<mlir::FloatAttr>(entry).getValueAsDouble()));
    if (entries.empty())
      entries.push_back(absent);
    auto type = mlir::RankedTensorType::get(
        std::ssize(entries), mlir::Float32Type::get(node.op->getContext()));
    return {
        b, constantOf(b, mlir::DenseElementsAttr::get(type, ArrayRef(entries))),
        f32};
  };
  NumberArray offset = listOf("offset", 0), scale = listOf("scale", 1);
  if (b.failure)
    return {};
  return tabulateNumbers(b, x.extents(), [&](Index i) {
    return (x[i].to(f32) - stretched(offset, x.extents(), i)) *
           stretched(scale, x.extents(), i);
  });
}

void addActivationRules(Rules &rules) {
  using Rule = Number (*)(GraphNode, Number);
  auto exact = [&](StringRef name, unsigned kinds, auto rule) {
    add(rules, name, {1}, [=](GraphNode node) -> Array {
      if (!node.takes(kinds))
        return {};
      return mapped(node.b, node[0],
                    [&](Numbers x) { return rule(node, x[0]); });
    });
  };
  auto rough = [&](StringRef name, Rule rule) {
    exact(name, floats,
          [=](GraphNode node, Number x) { return roughly(rule(node, x)); });
  };
  using N = GraphNode;
  // clang-format off
  exact("Relu", NumberType::Signed | floats, [](N, Number x) { return maximum(x, x.like(0)); });
  exact("LeakyRelu", floats, [](N n, Number x) { return ifNegative(x, x * n.real("alpha", 0.01F)); });
  exact("ThresholdedRelu", floats, [](N n, Number x) { return select(x.like(n.real("alpha", 1)) < x, x, x.like(0)); });
  exact("Binarizer", floats, [](N n, Number x) { return select(x.like(n.real("threshold", 0)) < x, x.like(1), x.like(0)); });
  exact("Shrink", integers | floats, shrink);
  rough("Sigmoid", sigmoid);
  rough("Softplus", softplus);
  rough("Softsign", [](N, Number x) { return x / (x.like(abs(x.real())) + 1); });
  rough("Mish", [](N n, Number x) { return x * math(Tanh, softplus(n, x)); });
  rough("Elu", [](N n, Number x) { return ifNegative(x, (math(Exp, x) - 1) * n.real("alpha", 1)); });
  rough("Selu", selu);
  rough("Celu", celu);
  rough("Gelu", gelu);
  rough("HardSigmoid", [](N n, Number x) { return hardSigmoid(n.b, x, n.real("alpha", 0.2F), n.real("beta", 0.5)); });
  rough("HardSwish", [](N n, Number x) { return x * hardSigmoid(n.b, x, 1.F / 6, 0.5); });
  // clang-format on
  add(rules, {"PRelu"}, {2}, parametricRelu);
  add(rules, {"Scaler"}, {1}, scaler);
}

} // namespace isomer::onnx
