// The Encoder's floats. Comparisons, signs, minimum and maximum are always
// exact. Arithmetic is IEEE's only on request, since Z3 is slow at it.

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
  expr isZero() const { return magnitude() == encode(0); }
  expr isTiny() const {
    return ult(magnitude(), encode(type.smallestNormal()));
  }
  /// A signed number that grows with the float, with -0 below +0.
  expr rank() const { return ite(bits < 0, ~magnitude(), bits); }
};
} // namespace

expr Encoder::isFinite(const expr &bits, Type type) {
  Float x{bits, type};
  return ult(x.magnitude(), x.encode(HUGE_VAL));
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

/// Z3 4.8 cannot round a float with as many exponent bits as significant ones.
static expr roundToIntegral(const expr &x, const expr &mode) {
  z3::context &c = x.ctx();
  z3::sort own = x.get_sort();
  if (own.fpa_ebits() < own.fpa_sbits())
    return {c, Z3_mk_fpa_round_to_integral(c, mode, x)};
  expr wide(c, Z3_mk_fpa_to_fp_float(c, mode, x, ieeeSort(c, Type::f32())));
  return {c, Z3_mk_fpa_to_fp_float(c, mode, roundToIntegral(wide, mode), own)};
}

/// The integer that `x` truncates to, or 0 if that does not fit.
static expr truncate(const expr &x, Type from, unsigned width, bool isSigned) {
  z3::context &c = x.ctx();
  expr mode = roundingMode(c, TowardZero);
  auto constant = [&](double number) {
    expr bits = c.bv_val(from.encode(number).getZExtValue(), from.width);
    return expr(c, Z3_mk_fpa_to_fp_bv(c, bits, x.get_sort()));
  };
  double limit = std::ldexp(1.0, static_cast<int>(width) - (isSigned ? 1 : 0));
  expr whole = roundToIntegral(x, mode);
  expr fits = whole >= constant(isSigned ? -limit : 0) &&
              whole < constant(limit) && whole > constant(-HUGE_VAL);
  // One more bit serves the unsigned, and spares Z3 a result of one bit.
  expr value(c, Z3_mk_fpa_to_sbv(c, mode, x, width + 1));
  return ite(fits, value.extract(width - 1, 0), c.bv_val(0, width));
}

expr Encoder::ofIEEE(Term term) {
  z3::context &c = context;
  Term first = term->operands[0];
  bool isSigned = term->op != Op::ConvertUnsigned;
  if (!term->type.isFloat())
    return fromBits(
        truncate(asIEEE(first), first->type, term->type.width, isSigned),
        term->type);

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
  expr value =
      term->op == Op::Round ? roundToIntegral(x[0], mode) : expr(c, build());
  ieeeValues[term] = value;
  Float result{{c, Z3_mk_fpa_to_ieee_bv(c, value)}, term->type};
  return ite(expr(c, Z3_mk_fpa_is_nan(c, value)), result.encode(NAN),
             result.bits);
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
  default:
    break;
  }

  // Z3's remainder is IEEE's, not C's.
  if (encoding.isIEEE && term->op != Op::Math && term->op != Op::Rem)
    return ofIEEE(term);
  std::string name = llvm::formatv(
      "op{0}.{1}.{2}.{3}", static_cast<int>(term->op), term->attribute,
      static_cast<int>(first->type.kind), static_cast<int>(term->type.kind));
  if (term->op != Op::Add && term->op != Op::Mul)
    return unknownFunction(term, name);
  expr isSorted = ule(a.bits, b.bits);
  return apply(name,
               {ite(isSorted, a.bits, b.bits), ite(isSorted, b.bits, a.bits)},
               term->type);
}

/// A mark is an unknown choice, and the same one wherever the same freedom
/// meets the same value.
expr Encoder::ofMark(Term mark) {
  unsigned freedom = mark->attribute;
  std::string name =
      llvm::formatv("mark{0}.{1}", freedom, static_cast<int>(mark->type.kind));
  // These depend on how the value was computed, not just on what it is.
  if (freedom & (Reassociate | Contract | AnyRounding | Error))
    name += "." + std::to_string(freedom & (Reassociate | Contract)
                                     ? mark->id
                                     : static_cast<int>(mark->operands[0]->op));
  expr choice = unknownFunction(mark, name);
  if (freedom & ~unsigned(ZeroSign | Flush | NaNBits))
    return choice;

  Float x{(*this)(mark->operands[0]), mark->type}, other{choice, mark->type};
  expr result = x.bits;
  if (freedom & Flush)
    result = ite(x.isTiny() && choice.extract(0, 0) == 1, x.sign(), result);
  if (freedom & ZeroSign)
    result = ite(Float{result, x.type}.isZero(), other.sign(), result);
  if (freedom & NaNBits)
    result = ite(x.isNaN() && other.isNaN(), choice, result);
  return result;
}
