// Linear quantization. A scale and its zero point are neighbouring operands.

#include "semantics/dialects/onnx/Onnx.h"

namespace isomer::onnx {

/// A scalar, a list along `axis`, or a tensor that broadcasts.
static Number parameterAt(GraphNode node, unsigned operand, int64_t axis,
                          Index extents, Index position) {
  NumberArray parameter = node[operand];
  if (parameter.rank() != 1)
    return stretched(parameter, extents, position);
  if (parameter.extent(0).value->isOne())
    return node.scalar(operand);
  axis += axis < 0 ? std::ssize(extents) : 0;
  if (!expect(node.b, axis >= 0 && axis < std::ssize(extents),
              "an axis does not exist"))
    return Number::of(node.b, parameter.numberType, 0);
  return stretched(parameter, extents[axis], position[axis]);
}

NumberArray centered(GraphNode node, unsigned operand, unsigned zeroPoint,
                     int64_t axis) {
  NumberArray x = node[operand];
  NumberType i32 = NumberType::of(NumberType::Signed, Type::integer(32));
  if (!node.takes(integers, {operand, zeroPoint}))
    return x;
  return tabulateNumbers(node.b, x.extents(), [&](Index i) {
    return node.has(zeroPoint)
               ? x[i].to(i32) -
                     parameterAt(node, zeroPoint, axis, x.extents(), i).to(i32)
               : x[i].to(i32);
  });
}

NumberArray dequantized(GraphNode node, unsigned operand, int64_t axis) {
  NumberArray x = centered(node, operand, operand + 2, axis);
  if (!node.takes(floats, operand + 1))
    return x;
  return tabulateNumbers(node.b, x.extents(), [&](Index i) {
    Number scale = parameterAt(node, operand + 1, axis, x.extents(), i);
    NumberType wide = scale.type.stored.width < 32
                          ? NumberType::of(NumberType::Float, Type::f32())
                          : scale.type;
    return (x[i].to(wide) * scale.to(wide)).to(scale.type);
  });
}

/// Rounds `x` to even, adds the zero point, and keeps that within its type.
static Number saturated(Number x, Number zeroPoint) {
  Builder &b = *x.b;
  NumberType f64 = NumberType::of(NumberType::Float, Type::f64());
  Number sum = x.like(round(x.real(), NearestEven)).to(f64) + zeroPoint.to(f64);
  return minimum(maximum(sum, identityOf(b, Op::Max, zeroPoint.type).to(f64)),
                 identityOf(b, Op::Min, zeroPoint.type).to(f64))
      .to(zeroPoint.type);
}

Array quantized(GraphNode node, const NumberArray &x, unsigned scale,
                int64_t axis) {
  NumberType type = node.resultType();
  if (!node.takes(floats, scale) ||
      !expect(node.b,
              type.is(integers) && type.stored.width <= 32 &&
                  (!node.has(scale + 1) || node[scale + 1].numberType == type),
              "it has no meaning for the type of its result"))
    return {};
  return tabulateNumbers(node.b, x.extents(), [&](Index i) {
    Number divisor = parameterAt(node, scale, axis, x.extents(), i);
    Number quotient = x[i].to(divisor.type) / divisor;
    Number stored = saturated(
        quotient, node.has(scale + 1)
                      ? parameterAt(node, scale + 1, axis, x.extents(), i)
                      : Number::of(node.b, type, 0));
    // The ops that compute on integers may round anywhere on their way.
    if (scale > 1)
      node.b.leaveOpen(Portability::OfValues, "a result is near a tie", [&] {
        Scalar fraction = quotient.real() - round(quotient.real(), Down);
        stored.bits = anyWhere(abs(fraction - 0.5) <= 0.01, stored.bits);
      });
    return stored;
  });
}

/// The range of the elements and zero is spread over that of a ui8.
static Arrays dynamicQuantize(GraphNode node) {
  Translator &b = node.b;
  NumberArray x = node[0];
  if (!node.takes(floats))
    return {};
  Number zero = Number::of(b, x.numberType, 0);
  auto limit = [&](Op op) {
    return Number{&b, zero.type,
                  b.reduce(x.extents(), zero.bits, [&](Index i, Scalar soFar) {
                    return extremum(b, op, {&b, zero.type, soFar}, x[i]).bits;
                  })};
  };
  Number scale = (limit(Op::Max) - limit(Op::Min)) / 255;
  Number zeroPoint = saturated(
      zero - limit(Op::Min) / scale,
      Number::of(b, NumberType::of(NumberType::Unsigned, Type::integer(8)), 0));
  return {
      mapped(b, x,
             [&](Numbers own) { return saturated(own[0] / scale, zeroPoint); }),
      scale.bits, zeroPoint.bits};
}

static int64_t axisOf(GraphNode node) {
  // These are for small floats, and for scales in blocks.
  node.flag("saturate");
  expect(node.b, !node.flag("block_size"), "its blocks have no semantics yet");
  return node.integer("axis", 1);
}

void addQuantizationRules(Rules &rules) {
  add(rules, {"QuantizeLinear"}, {2, 3},
      [](GraphNode node) { return quantized(node, node[0], 1, axisOf(node)); });
  add(rules, {"DequantizeLinear"}, {2, 3},
      [](GraphNode node) { return dequantized(node, 0, axisOf(node)); });
  add(rules, {"DynamicQuantizeLinear"}, {1}, dynamicQuantize);
}

} // namespace isomer::onnx
