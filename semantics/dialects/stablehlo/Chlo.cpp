// CHLO: StableHLO's ops with broadcasting, and more functions.

#include "semantics/dialects/stablehlo/StableHlo.h"

namespace isomer::stablehlo {

/// An operand of lower rank is aligned at the right, unless
/// `broadcast_dimensions` places it.
static Array broadcasting(Translator &b, GenericOp &op,
                          const ElementwiseOp &how) {
  SmallVector<NumberArray> operands;
  unsigned rank = 0;
  for (mlir::Value operand : op->getOperands()) {
    operands.push_back(dequantized(b, operand));
    rank = std::max(rank, operands.back().rank());
  }
  std::optional<Dimensions> given;
  if (op.has("broadcast_dimensions"))
    given = op.dimensions("broadcast_dimensions", rank);
  auto placesOf = [&](Array operand) {
    return given && operand.rank() < rank && operand.rank() > 0
               ? *given
               : llvm::to_vector(
                     llvm::seq<int64_t>(rank - operand.rank(), rank));
  };

  Scalars extents(rank, b.size(1));
  for (Array operand : operands) {
    if (!expect(b, placesOf(operand).size() == operand.rank(),
                "its broadcast_dimensions have the wrong length"))
      return {};
    Scalars own(rank, b.size(1));
    assign(own, placesOf(operand), operand.extents());
    extents = broadcastExtents(b, extents, own);
  }
  for (NumberArray &operand : operands)
    operand = {b, broadcast(b, operand, extents, placesOf(operand)),
               operand.numberType};
  return mapNumbers(b, op, how, operands);
}

static void addBroadcasting(Rules &rules, const ElementwiseOp &how) {
  add(rules, ("chlo.broadcast_" + how.name).str(), {how.numOperands},
      [how](Translator &b, GenericOp &op) { return broadcasting(b, op, how); });
}

/// CHLO states no accuracy, and expands these into formulas of a few roundings
/// each. So they are to be right to half of the type's digits.
template <MathFunction Function>
static Number function(Translator &b, GenericOp &, Numbers x) {
  Scalar result = math(Function, x[0].real());
  if (b.policy == FloatPolicy::Exact)
    return x[0].like(result);
  Type type = result.type();
  return x[0].like(nondet(result, Inherent,
                          b.constant(Type::f64(), std::sqrt(type.epsilon())),
                          b.constant(Type::f64(), type.smallestNormal())));
}

template <int Sign>
static Number isInfinity(Translator &b, GenericOp &, Numbers x) {
  return Number::of(b, Sign == 0 ? isInfinite(x[0].real())
                                 : x[0].real() == Sign * HUGE_VAL);
}

static Number nextAfter(Translator &b, GenericOp &, Numbers operands) {
  Scalar x = operands[0].bits, y = operands[1].bits;
  if (!expect(b, x.type().isFloat(), "it has no meaning for small floats yet"))
    return operands[0];
  Scalar bits = bitcast(x, Type::integer(x.width()));
  Scalar step =
      bitcast(select((x < y) == (x > 0), bits + 1, bits - 1), x.type());
  step = select(x == 0, copySign(bitcast(bits.like(1), x.type()), y), step);
  return operands[0].like(select(isNaN(x) | isNaN(y), x.like(double(NAN)),
                                 select(x == y, y, step)));
}

static Array constantLike(Translator &b, GenericOp &op) {
  auto value = op.get<mlir::Attribute>("value");
  Array scalar = value ? constantOf(b, value) : Array();
  return !b.failure && expect(b, scalar.rank() == 0, "its value is no scalar")
             ? b.splat(b[op->getOperand(0)].extents(), scalar())
             : Array();
}

void addChloRules(Rules &rules) {
  // clang-format off
  static constexpr ElementwiseOp ops[] = {
    {"acos",       1, floats,  function<Acos>},
    {"acosh",      1, floats,  function<Acosh>},
    {"asin",       1, floats,  function<Asin>},
    {"asinh",      1, floats,  function<Asinh>},
    {"atan",       1, floats,  function<Atan>},
    {"atanh",      1, floats,  function<Atanh>},
    {"cosh",       1, floats,  function<Cosh>},
    {"sinh",       1, floats,  function<Sinh>},
    {"tan",        1, floats,  function<Tan>},
    {"erf",        1, floats,  function<Erf>},
    {"erfc",       1, floats,  function<Erfc>},
    {"is_inf",     1, floats,  isInfinity<0>},
    {"is_pos_inf", 1, floats,  isInfinity<1>},
    {"is_neg_inf", 1, floats,  isInfinity<-1>},
    {"conj",       1, inexact, [](Translator &, GenericOp &, Numbers x) { return conjugate(x[0]); }},
    {"square",     1, integers | floats, [](Translator &b, GenericOp &, Numbers x) { return arithmetic(b, Op::Mul, x[0], x[0]); }},
    {"next_after", 2, floats,  nextAfter}};
  // clang-format on
  for (const ElementwiseOp &how : ops)
    addElementwise(rules, "chlo", how);
  for (const ElementwiseOp &how :
       llvm::concat<const ElementwiseOp>(ArrayRef(ops), elementwiseOps()))
    if (how.numOperands == 2 || how.name == "select")
      addBroadcasting(rules, how);
  add(rules, "chlo.constant_like", {1}, constantLike);
  // The rest are unknown functions.
  rules.pure("chlo");
}

} // namespace isomer::stablehlo
