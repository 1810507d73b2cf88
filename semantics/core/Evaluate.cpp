#include "semantics/core/Evaluate.h"
#include "semantics/core/Graph.h"

#include "llvm/ADT/APSInt.h"

#include "llvm/ADT/DenseSet.h"

#include <cmath>

using namespace isomer;

double isomer::evaluateMath(MathFunction function, double x, double y) {
  switch (function) {
    // clang-format off
  case Acos: return std::acos(x);
  case Acosh: return std::acosh(x);
  case Asin: return std::asin(x);
  case Asinh: return std::asinh(x);
  case Atan: return std::atan(x);
  case Atan2: return std::atan2(x, y);
  case Atanh: return std::atanh(x);
  case Cbrt: return std::cbrt(x);
  case Cos: return std::cos(x);
  case Cosh: return std::cosh(x);
  case Erf: return std::erf(x);
  case Erfc: return std::erfc(x);
  case Exp: return std::exp(x);
  case Exp2: return std::exp2(x);
  case Expm1: return std::expm1(x);
  case Log: return std::log(x);
  case Log10: return std::log10(x);
  case Log1p: return std::log1p(x);
  case Log2: return std::log2(x);
  case Pow: return y == 0 || x == 1 ? 1 : std::pow(x, y); // Also for a signalling NaN.
  case Rsqrt: return 1 / std::sqrt(x);
  case Sigmoid: return 1 / (1 + std::exp(-x));
  case Sin: return std::sin(x);
  case Sinh: return std::sinh(x);
  case Tan: return std::tan(x);
  case Tanh: return std::tanh(x);
    // clang-format on
  }
  llvm_unreachable("every function is listed");
}

/// A loop may only have moved a NaN, which then must keep its bits.
static bool readsFold(Term term) {
  bool isFound = false;
  llvm::DenseSet<Term> seen;
  walk(term, [&](Term part) {
    isFound |= part->op == Op::Fold;
    return !isFound && part->isComputed && seen.insert(part).second;
  });
  return isFound;
}

static APInt boolean(bool value) { return {1, value ? 1U : 0U}; }

static llvm::RoundingMode roundingMode(uint64_t rounding) {
  static constexpr llvm::RoundingMode modes[] = {
      APFloat::rmNearestTiesToEven, APFloat::rmTowardNegative,
      APFloat::rmTowardPositive, APFloat::rmTowardZero,
      APFloat::rmNearestTiesToAway};
  return modes[rounding];
}

static APInt evaluateInteger(Op op, const APInt &a, const APInt &b) {
  unsigned width = a.getBitWidth();
  APInt allOnes = APInt::getAllOnes(width);
  switch (op) {
  case Op::Add:
    return a + b;
  case Op::Sub:
    return a - b;
  case Op::Mul:
    return a * b;
  case Op::Min:
    return a.slt(b) ? a : b;
  case Op::Max:
    return a.slt(b) ? b : a;
  case Op::Equal:
    return boolean(a == b);
  case Op::Less:
    return boolean(a.slt(b));
  case Op::LessUnsigned:
    return boolean(a.ult(b));
  case Op::Div:
    if (b.isZero())
      return a.isNegative() ? APInt(width, 1) : allOnes;
    return a.sdiv(b);
  case Op::Rem:
    return b.isZero() ? a : a.srem(b);
  case Op::DivUnsigned:
    return b.isZero() ? allOnes : a.udiv(b);
  case Op::RemUnsigned:
    return b.isZero() ? a : a.urem(b);
  case Op::And:
    return a & b;
  case Op::Or:
    return a | b;
  case Op::Xor:
    return a ^ b;
  case Op::ShiftLeft:
    return a.shl(b);
  case Op::ShiftRight:
    return a.ashr(b);
  case Op::ShiftRightUnsigned:
    return a.lshr(b);
  case Op::LeadingZeros:
    return {width, a.countl_zero()};
  case Op::TrailingZeros:
    return {width, a.countr_zero()};
  case Op::Ones:
    return {width, a.popcount()};
  default:
    llvm_unreachable("not an integer op");
  }
}

static std::optional<APInt> evaluateSize(Op op, const APInt &a,
                                         const APInt &b) {
  bool overflow = false;
  APInt result = a;
  if (op == Op::Add)
    result = a.sadd_ov(b, overflow);
  else if (op == Op::Sub)
    result = a.ssub_ov(b, overflow);
  else if (op == Op::Mul)
    result = a.smul_ov(b, overflow);
  else if (op == Op::FloorDiv)
    result =
        b.isStrictlyPositive() ? a.sfloordiv_ov(b, overflow) : APInt(64, 0);
  else if (op != Op::Wrap)
    result = evaluateInteger(op, a, b);
  return overflow ? std::nullopt : std::optional(result);
}

static APInt evaluateFloat(const Node &node, ArrayRef<APInt> operands) {
  Type type = node.operands[0]->type;
  APFloat a(type.format(), operands.front()), b(type.format(), operands.back());
  switch (node.op) {
  case Op::Equal:
    return boolean(a == b);
  case Op::Less:
    return boolean(a < b);
  case Op::Add:
    return (a + b).bitcastToAPInt();
  case Op::Sub:
    return (a - b).bitcastToAPInt();
  case Op::Mul:
    return (a * b).bitcastToAPInt();
  case Op::Div:
    return (a / b).bitcastToAPInt();
  case Op::Rem:
    return type.encode(std::fmod(a.convertToDouble(), b.convertToDouble()));
  case Op::Min:
    return llvm::minimum(a, b).bitcastToAPInt();
  case Op::Max:
    return llvm::maximum(a, b).bitcastToAPInt();
  case Op::Neg:
    return (-a).bitcastToAPInt();
  case Op::Abs:
    return llvm::abs(a).bitcastToAPInt();
  case Op::CopySign:
    return APFloat::copySign(a, b).bitcastToAPInt();
  case Op::Sqrt: // f64 is wide enough that rounding twice does no harm.
    return type.encode(std::sqrt(a.convertToDouble()));
  case Op::Fma:
    a.fusedMultiplyAdd(APFloat(type.format(), operands[1]), b,
                       APFloat::rmNearestTiesToEven);
    return a.bitcastToAPInt();
  case Op::Round:
    a.roundToIntegral(roundingMode(node.attribute));
    return a.bitcastToAPInt();
  case Op::Math:
    return type.encode(evaluateMath(static_cast<MathFunction>(node.attribute),
                                    a.convertToDouble(), b.convertToDouble()));
  default:
    llvm_unreachable("not a float op");
  }
}

static APInt convert(const Node &node, const APInt &bits) {
  Type from = node.operands[0]->type, to = node.type;
  bool isSigned = node.op == Op::Convert;
  if (!from.isFloat() && !to.isFloat())
    return isSigned ? bits.sextOrTrunc(to.width) : bits.zextOrTrunc(to.width);
  if (!from.isFloat()) {
    APFloat result(to.format());
    result.convertFromAPInt(bits, isSigned, APFloat::rmNearestTiesToEven);
    return result.bitcastToAPInt();
  }
  APFloat value(from.format(), bits);
  bool ignored = false;
  if (to.isFloat()) {
    value.convert(to.format(), roundingMode(node.attribute), &ignored);
    return value.bitcastToAPInt();
  }
  llvm::APSInt result(to.width, !isSigned);
  if (value.convertToInteger(result, APFloat::rmTowardZero, &ignored) ==
      APFloat::opInvalidOp)
    return {to.width, 0};
  return std::move(result);
}

std::optional<APInt> isomer::evaluate(const Node &node,
                                      ArrayRef<APInt> operands) {
  switch (node.op) {
  case Op::Select:
    return operands[0].isOne() ? operands[1] : operands[2];
  case Op::Bitcast:
    return operands[0];
  case Op::Convert:
  case Op::ConvertUnsigned:
    return convert(node, operands[0]);
  case Op::Nondet:
    if ((node.attribute & NaNBits) &&
        APFloat(node.type.format(), operands[0]).isNaN() &&
        !readsFold(node.operands[0]))
      return APFloat::getQNaN(node.type.format()).bitcastToAPInt();
    return operands[0];
  default:
    break;
  }
  Type type = node.operands[0]->type;
  if (type.isFloat())
    return evaluateFloat(node, operands);
  if (type.isSize())
    return evaluateSize(node.op, operands.front(), operands.back());
  return evaluateInteger(node.op, operands.front(), operands.back());
}
