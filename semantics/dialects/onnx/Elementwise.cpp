// Arithmetic, logic and casts. All their operands broadcast.

#include "semantics/common/Arithmetic.h"
#include "semantics/dialects/onnx/Onnx.h"

#include "mlir/IR/TypeUtilities.h"

#include <cfloat>

namespace isomer::onnx {

using ElementRule = std::function<Number(GraphNode, Numbers)>;

static SmallVector<NumberArray> operandsOf(GraphNode node) {
  return llvm::map_to_vector(llvm::seq(node.op->getNumOperands()),
                             [&](unsigned i) { return node[i]; });
}

/// For operands of one type.
static void addUniform(Rules &rules, StringRef name, Operands operands,
                       unsigned kinds, ElementRule rule) {
  add(rules, name, operands, [=](GraphNode node) -> Array {
    if (!node.takes(kinds,
                    llvm::to_vector(llvm::seq(node.op->getNumOperands()))))
      return {};
    return mapped(node.b, operandsOf(node),
                  [&](Numbers x) { return rule(node, x); });
  });
}

static Number divide(GraphNode node, Numbers x) {
  if (x[0].is(floats))
    return x[0] / x[1];
  return x[0].like((x[0].is(NumberType::Signed)
                        ? divideSigned
                        : divideUnsigned)(node.b, x[0].bits, x[1].bits));
}

/// It has the sign of the divisor, or with `fmod` that of the dividend.
static Number modulo(GraphNode node, Numbers operands) {
  Number first = operands[0];
  Scalar x = first.real(), y = operands[1].real();
  bool isFmod = node.flag("fmod");
  if (first.is(floats)) {
    expect(node.b, isFmod, "floats need fmod = 1");
    return first.like(x % y);
  }
  if (first.is(NumberType::Unsigned))
    return first.like(remainderUnsigned(node.b, x, y));
  Scalar rest = remainderSigned(node.b, x, y);
  return first.like(
      isFmod ? rest
             : select((rest != 0) & ((rest < 0) != (y < 0)), rest + y, rest));
}

/// The exponent may have another type than the base.
static Number power(Translator &b, Number x, Number y) {
  NumberType f64 = NumberType::of(NumberType::Float, Type::f64());
  if (x.is(integers) && y.is(integers)) {
    return x.like(anyWhere(y < y.like(0), wrappingPower(x.bits, y.bits)));
  }
  Scalar exponent = y.to(f64).bits;
  Number wide = x.to(x.type == y.type ? x.type : f64);
  Number result =
      wide.like(math(Pow, {wide.real(), y.to(wide.type).real()})).to(x.type);
  // A small whole power is often multiplied out.
  return x.is(floats)
             ? result.like(withinUlps(
                   b, result.real(),
                   ignoringNaN(Op::Min, abs(exponent), exponent.like(64)) + 4))
             : result;
}

static Number bitShift(GraphNode node, Numbers x) {
  expect(node.b, node.op.has("direction"), "it has no direction");
  bool isLeft = node.choice("direction", {"LEFT", "RIGHT"}) == 0;
  return x[0].like(shift(isLeft ? Op::ShiftLeft : Op::ShiftRightUnsigned,
                         x[0].bits, x[1].bits));
}

static Number sum(GraphNode, Numbers x) {
  Number total = x[0];
  for (Number term : x.drop_front())
    total = total + term;
  return total;
}

template <Op CoreOp>
static Number extremumOfAll(GraphNode node, Numbers x) {
  Number best = x[0];
  for (Number other : x.drop_front())
    best = extremum(node.b, CoreOp, best, other);
  return best;
}

static Array clip(GraphNode node) {
  if (!node.takes(integers | floats, {0, 1, 2}))
    return {};
  return mapped(node.b, node[0], [&](Numbers operands) {
    Number x = operands[0];
    for (auto [operand, name, op] :
         {std::tuple(1, "min", Op::Max), {2, "max", Op::Min}})
      if (node.has(operand))
        x = extremum(node.b, op, x, node.scalar(operand));
      else if (node.op.has(name))
        x = extremum(node.b, op, x, x.like(node.op.real(name)));
      else if (node.b.origin.op == "onnx.ClipV6" && x.type.real == Type::f64())
        x = extremum(node.b, op, x, x.like(op == Op::Max ? -FLT_MAX : FLT_MAX));
      else if (x.is(floats))
        node.b.leaveOpen(
            Portability::OfValues, "an infinity meets a default bound",
            [&] { node.b.require(isFinite(x.real()), "it is infinite"); });
    return x;
  });
}

static Array castOp(GraphNode node) {
  NumberType type = node.resultType();
  mlir::Type wanted = mlir::getElementTypeOrSelf(node.op->getResult(0));
  auto to = node.has(1) ? mlir::TypeAttr::get(mlir::getElementTypeOrSelf(
                              node.op->getOperand(1)))
                        : node.op.get<mlir::TypeAttr>("to");
  bool saturates = node.flag("saturate", true) && type.smallFormat;
  if (!expect(node.b, to && to.getValue() == wanted,
              "its result does not have the type that it casts to"))
    return {};
  return mapped(node.b, node[0], [&](Numbers operands) {
    Number x = operands[0];
    if (saturates) {
      x = x.to(NumberType::of(NumberType::Float, Type::f64()));
      double largest = APFloat::getLargest(*type.smallFormat).convertToDouble();
      x = minimum(maximum(x, x.like(-largest)), x.like(largest));
    }
    return x.to(type);
  });
}

static Number isInfinity(GraphNode node, Numbers x) {
  Translator &b = node.b;
  return Number::of(b, (b.boolean(node.flag("detect_negative", true)) &
                        (x[0].real() == -HUGE_VAL)) |
                           (b.boolean(node.flag("detect_positive", true)) &
                            (x[0].real() == HUGE_VAL)));
}

/// NumPy gives +0 for either zero.
static Number sign(GraphNode, Numbers x) {
  Number result = signOf(x[0]);
  return x[0].is(floats) ? result.like(nondet(result.real(), ZeroSign))
                         : result;
}

static void addFunctionRules(Rules &rules) {
  for (auto [name, function] : {std::pair("Acos", Acos),
                                {"Acosh", Acosh},
                                {"Asin", Asin},
                                {"Asinh", Asinh},
                                {"Atan", Atan},
                                {"Atanh", Atanh},
                                {"Cos", Cos},
                                {"Cosh", Cosh},
                                {"Erf", Erf},
                                {"Exp", Exp},
                                {"Log", Log},
                                {"Sin", Sin},
                                {"Sinh", Sinh},
                                {"Tan", Tan},
                                {"Tanh", Tanh}})
    addUniform(rules, name, {1}, floats,
               [function](GraphNode, Numbers x) { return math(function, x); });
  for (auto [name, mode] :
       {std::pair("Ceil", Up), {"Floor", Down}, {"Round", NearestEven}})
    addUniform(rules, name, {1}, floats, [mode](GraphNode, Numbers x) {
      return x[0].like(round(x[0].real(), mode));
    });
  for (auto [name, op] :
       {std::pair("And", Op::And), {"Or", Op::Or}, {"Xor", Op::Xor}}) {
    auto rule = [op](GraphNode, Numbers x) {
      return x[0].like(apply(op, {x[0].bits, x[1].bits}));
    };
    addUniform(rules, name, {2}, booleans, rule);
    addUniform(rules, std::string("Bitwise") + name, {2}, integers, rule);
  }
}

void addElementwiseRules(Rules &rules) {
  constexpr unsigned numbers = integers | floats, any = Arity::any;
  using N = GraphNode;
  addFunctionRules(rules);
  // clang-format off
  addUniform(rules, "Add", {2}, numbers, sum);
  addUniform(rules, "Sub", {2}, numbers, [](N, Numbers x) { return x[0] - x[1]; });
  addUniform(rules, "Mul", {2}, numbers, [](N, Numbers x) { return x[0] * x[1]; });
  addUniform(rules, "Div", {2}, numbers, divide);
  addUniform(rules, "Mod", {2}, numbers, modulo);
  addUniform(rules, "Neg", {1}, numbers, [](N, Numbers x) { return -x[0]; });
  addUniform(rules, "Abs", {1}, numbers, [](N, Numbers x) { return x[0].is(NumberType::Unsigned) ? x[0] : x[0].like(abs(x[0].real())); });
  addUniform(rules, "Sign", {1}, numbers, sign);
  addUniform(rules, "Reciprocal", {1}, floats, [](N, Numbers x) { return x[0].like(1) / x[0]; });
  addUniform(rules, "Sqrt", {1}, floats, [](N, Numbers x) { return sqrt(x[0]); });
  addUniform(rules, "Sum", {1, any}, numbers, sum);
  addUniform(rules, "Mean", {1, any}, floats, [](N n, Numbers x) { return roughly(sum(n, x) / double(x.size())); });
  addUniform(rules, "Max", {1, any}, numbers, extremumOfAll<Op::Max>);
  addUniform(rules, "Min", {1, any}, numbers, extremumOfAll<Op::Min>);
  addUniform(rules, "BitShift", {2}, NumberType::Unsigned, bitShift);
  addUniform(rules, "Not", {1}, booleans, [](N, Numbers x) { return x[0].like(~x[0].bits); });
  addUniform(rules, "BitwiseNot", {1}, integers, [](N, Numbers x) { return x[0].like(~x[0].bits); });
  addUniform(rules, "Equal", {2}, anyNumbers, [](N n, Numbers x) { return Number::of(n.b, x[0] == x[1]); });
  addUniform(rules, "Less", {2}, numbers, [](N n, Numbers x) { return Number::of(n.b, x[0] < x[1]); });
  addUniform(rules, "LessOrEqual", {2}, numbers, [](N n, Numbers x) { return Number::of(n.b, x[0] <= x[1]); });
  addUniform(rules, "Greater", {2}, numbers, [](N n, Numbers x) { return Number::of(n.b, x[1] < x[0]); });
  addUniform(rules, "GreaterOrEqual", {2}, numbers, [](N n, Numbers x) { return Number::of(n.b, x[1] <= x[0]); });
  addUniform(rules, "IsNaN", {1}, floats, [](N n, Numbers x) { return Number::of(n.b, isNaN(x[0].real())); });
  addUniform(rules, "IsInf", {1}, floats, isInfinity);
  // clang-format on
  add(rules, {"Pow"}, {2}, [](GraphNode node) -> Array {
    if (!node.takes(numbers) || !node.takes(numbers, 1))
      return {};
    return mapped(node.b, operandsOf(node),
                  [&](Numbers x) { return power(node.b, x[0], x[1]); });
  });
  add(rules, {"Where"}, {3}, [](GraphNode node) -> Array {
    if (!node.takes(booleans) || !node.takes(anyNumbers, {1, 2}))
      return {};
    return mapped(node.b, operandsOf(node),
                  [](Numbers x) { return select(x[0].bits, x[1], x[2]); });
  });
  add(rules, {"Clip", "ClipV6", "ClipV11", "ClipV12"}, {1, 3}, clip);
  add(rules, {"Cast"}, {1}, castOp);
  add(rules, {"CastLike"}, {2}, castOp);
}

} // namespace isomer::onnx
