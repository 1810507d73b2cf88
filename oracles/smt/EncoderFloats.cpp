// The Encoder's floats. Comparisons, signs, minimum, maximum and rounding to
// integers are always exact. Arithmetic is IEEE's only on request, since Z3 is
// slow at it.

#include "oracles/smt/Encoder.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace isomer;
using z3::expr;

namespace {
/// The fields of a float in a bit-vector.
struct Float {
  expr bits;
  Type type;

  expr encode(double number) const {
    return bits.ctx().bv_val(type.encode(number).getZExtValue(), type.width);
  }
  expr magnitude() const { return bits & ~encode(-0.0); }
  expr sign() const { return bits & encode(-0.0); }
  expr isNaN() const { return ugt(magnitude(), encode(HUGE_VAL)); }
  expr isFinite() const { return ult(magnitude(), encode(HUGE_VAL)); }
  expr isZero() const { return magnitude() == encode(0); }
  expr isTiny() const {
    return ult(magnitude(), encode(type.smallestNormal()));
  }
  /// A signed number that grows with the float, with -0 below +0.
  expr rank() const { return ite(bits < 0, ~magnitude(), bits); }
  /// The power of two of the leading bit.
  expr exponent() const {
    return lshr(magnitude(), fractionBits()) - lshr(encode(1), fractionBits());
  }
  int fractionBits() const { return static_cast<int>(type.fractionBits()); }
};
} // namespace

/// Rounds by adding to the bits below the point, and clearing them. A carry
/// into the exponent gives the next power of two, as it should.
static expr roundToIntegral(const Float &x, Rounding rounding) {
  z3::context &c = x.bits.ctx();
  expr magnitude = x.magnitude(), zero = x.encode(0), isNegative = x.bits < 0;
  expr unit = shl(zero + 1, x.fractionBits() - x.exponent()),
       half = lshr(unit, 1);
  // What to add to a number from 1 up, and whether a smaller one becomes 1.
  expr increment = zero, becomesOne = c.bool_val(false);
  if (rounding == NearestAway) {
    increment = half;
    becomesOne = uge(magnitude, x.encode(0.5));
  } else if (rounding == NearestEven) {
    expr isOdd = x.exponent() == 0 || (magnitude & unit) != 0;
    increment = ite(isOdd, half, half - 1);
    becomesOne = ugt(magnitude, x.encode(0.5));
  } else if (rounding != TowardZero) {
    expr grows = rounding == Down ? isNegative : !isNegative;
    increment = ite(grows, unit - 1, zero);
    becomesOne = grows && !x.isZero();
  }
  expr rounded = ite(x.exponent() < 0, ite(becomesOne, x.encode(1), zero),
                     (magnitude + increment) & -unit);
  return ite(x.isNaN(), x.encode(NAN),
             ite(x.exponent() >= x.fractionBits(), x.bits, x.sign() | rounded));
}

/// The integer that `x` truncates to, or 0 if that does not fit.
static expr truncate(const Float &x, unsigned width, bool isSigned) {
  int point = x.fractionBits();
  unsigned spare = width + 2;
  expr exponent = sext(x.exponent(), spare);
  expr significand =
      zext(concat(x.bits.ctx().bv_val(1, 1), x.bits.extract(point - 1, 0)),
           spare + x.type.width - point - 1);
  expr magnitude = ite(exponent < point, lshr(significand, point - exponent),
                       shl(significand, exponent - point));
  expr value = ite(x.bits < 0, -magnitude, magnitude),
       low = value.extract(width - 1, 0);
  unsigned extra = spare + x.type.width - width;
  expr fits = x.isFinite() && exponent <= static_cast<int>(width) &&
              value == (isSigned ? sext(low, extra) : zext(low, extra));
  return ite(fits, low, x.bits.ctx().bv_val(0, width));
}

expr Encoder::isFinite(const expr &bits, Type type) {
  return Float{bits, type}.isFinite();
}

static z3::sort ieeeSort(z3::context &context, Type type) {
  return context.fpa_sort(type.width - type.fractionBits() - 1,
                          type.fractionBits() + 1);
}

static expr roundingMode(z3::context &context, uint64_t rounding) {
  static constexpr decltype(&Z3_mk_fpa_rne) modes[] = {
      Z3_mk_fpa_rne, Z3_mk_fpa_rtn, Z3_mk_fpa_rtp, Z3_mk_fpa_rtz,
      Z3_mk_fpa_rna};
  return {context, modes[rounding](context)};
}

expr Encoder::asIEEE(Term term) {
  expr value = (*this)(term);
  if (std::optional<expr> computed = ieeeValues.lookup(term))
    return *computed;
  return {context,
          Z3_mk_fpa_to_fp_bv(context, value, ieeeSort(context, term->type))};
}

expr Encoder::ofIEEE(Term term) {
  z3::context &c = context;
  Term first = term->operands[0];
  bool isSigned = term->op != Op::ConvertUnsigned;

  std::vector<expr> x;
  for (Term operand : term->operands)
    x.push_back(operand->type.isFloat() ? asIEEE(operand) : bits(operand));
  expr mode = roundingMode(c, term->attribute);
  z3::sort sort = ieeeSort(c, term->type);
  auto build = [&] {
    switch (term->op) {
      // clang-format off
    case Op::Add: return Z3_mk_fpa_add(c, mode, x[0], x[1]);
    case Op::Sub: return Z3_mk_fpa_sub(c, mode, x[0], x[1]);
    case Op::Mul: return Z3_mk_fpa_mul(c, mode, x[0], x[1]);
    case Op::Div: return Z3_mk_fpa_div(c, mode, x[0], x[1]);
    case Op::Fma: return Z3_mk_fpa_fma(c, mode, x[0], x[1], x[2]);
    case Op::Sqrt: return Z3_mk_fpa_sqrt(c, mode, x[0]);
      // clang-format on
    default:
      if (first->type.isFloat())
        return Z3_mk_fpa_to_fp_float(c, mode, x[0], sort);
      return (isSigned ? Z3_mk_fpa_to_fp_signed
                       : Z3_mk_fpa_to_fp_unsigned)(c, mode, x[0], sort);
    }
  };
  expr value(c, build());
  ieeeValues[term] = value;
  Float result{encoding.isStandard
                   ? apply("bits" + std::to_string(term->id), {}, term->type)
                   : expr(c, Z3_mk_fpa_to_ieee_bv(c, value)),
               term->type};
  // The standard converts only from bits to a float.
  if (encoding.isStandard)
    constraints.emplace_back(
        c,
        Z3_mk_eq(c, value, expr(c, Z3_mk_fpa_to_fp_bv(c, result.bits, sort))));
  return ite(expr(c, Z3_mk_fpa_is_nan(c, value)), result.encode(NAN),
             result.bits);
}

static std::string nameOf(Op op, Term term) {
  return llvm::formatv("op{0}.{1}.{2}.{3}", static_cast<int>(op),
                       term->attribute,
                       static_cast<int>(term->operands[0]->type.kind),
                       static_cast<int>(term->type.kind));
}

expr Encoder::ofFloat(Term term) {
  Term first = term->operands.front();
  Float a{(*this)(first), first->type};
  Float b{(*this)(term->operands.back()), first->type};
  auto areOrdered = [&] { return !a.isNaN() && !b.isNaN(); };
  switch (term->op) {
  case Op::Equal:
    return areOrdered() && (a.bits == b.bits || (a.isZero() && b.isZero()));
  case Op::Less:
    return areOrdered() && a.rank() < b.rank() && !(a.isZero() && b.isZero());
  case Op::Min:
  case Op::Max: {
    expr picksFirst =
        (a.rank() < b.rank()) == context.bool_val(term->op == Op::Min);
    return ite(areOrdered(), ite(picksFirst, a.bits, b.bits), a.encode(NAN));
  }
  case Op::Neg:
    return a.bits ^ a.encode(-0.0);
  case Op::Abs:
    return a.magnitude();
  case Op::CopySign:
    return a.magnitude() | b.sign();
  case Op::Round:
    return roundToIntegral(a, static_cast<Rounding>(term->attribute));
  default:
    break;
  }
  Op op = term->op == Op::Sub ? Op::Add : term->op;
  std::string name = nameOf(op, term);
  if (!term->type.isFloat()) {
    expr value = fromBits(
        truncate(a, term->type.width, term->op == Op::Convert), term->type);
    // A SAT solver is slow to see by itself that equal floats convert alike.
    constraints.push_back(value == unknownFunction(term, name));
    return value;
  }

  // Z3's remainder is IEEE's, not C's.
  if (encoding.isIEEE && term->op != Op::Math && term->op != Op::Rem)
    return ofIEEE(term);
  if (op != Op::Add && op != Op::Mul)
    return unknownFunction(term, name);
  if (term->op == Op::Sub)
    b.bits = b.bits ^ b.encode(-0.0);
  expr isSorted = ule(a.bits, b.bits);
  return apply(name,
               {ite(isSorted, a.bits, b.bits), ite(isSorted, b.bits, a.bits)},
               term->type);
}

/// A nondet is an unknown choice, and the same one wherever the same freedom
/// meets the same value.
expr Encoder::ofNondet(Term nondet) {
  unsigned freedom = nondet->attribute;
  std::string name = llvm::formatv("nondet{0}.{1}", freedom,
                                   static_cast<int>(nondet->type.kind));
  // These depend on how the value was computed, not just on what it is.
  if (freedom & (Reassociate | Contract | AnyRounding | Error))
    name +=
        "." + std::to_string(freedom & (Reassociate | Contract)
                                 ? nondet->id
                                 : static_cast<int>(nondet->operands[0]->op));
  expr choice = unknownFunction(nondet, name);
  if (freedom & ~unsigned(ZeroSign | Flush | NaNBits))
    return choice;

  Float x{(*this)(nondet->operands[0]), nondet->type},
      other{choice, nondet->type};
  expr result = x.bits;
  if (freedom & Flush)
    result = ite(x.isTiny() && choice.extract(0, 0) == 1, x.sign(), result);
  if (freedom & ZeroSign)
    result = ite(Float{result, x.type}.isZero(), other.sign(), result);
  if (freedom & NaNBits)
    result = ite(x.isNaN() && other.isNaN(), choice, result);
  return result;
}
