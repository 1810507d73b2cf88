// What the prover takes for granted of floats, against Z3's own theory of them,
// for all values of a small format.

#include "oracles/smt/Encoder.h"

#include "gtest/gtest.h"

using namespace isomer;
using z3::expr;

namespace {
class FloatAxioms : public testing::Test {
protected:
  void expectValid(const expr &claim, StringRef name) {
    z3::solver solver = z3::tactic(c, "qffp").mk_solver();
    solver.add(!claim);
    EXPECT_EQ(solver.check(), z3::unsat) << name.str();
  }
  /// The zeros differ, and all NaNs are the same.
  expr same(const expr &a, const expr &b) { return {c, Z3_mk_eq(c, a, b)}; }
  expr apply(auto make, const auto &...operands) {
    return {c, make(c, operands...)};
  }
  expr add(const expr &a, const expr &b) {
    return apply(Z3_mk_fpa_add, even, a, b);
  }
  expr mul(const expr &a, const expr &b) {
    return apply(Z3_mk_fpa_mul, even, a, b);
  }
  expr isNaN(const expr &a) { return apply(Z3_mk_fpa_is_nan, a); }
  expr isNegative(const expr &a) { return apply(Z3_mk_fpa_is_negative, a); }
  /// IEEE 754's `minimum`, or its `maximum`.
  expr extreme(Op op, const expr &a, const expr &b) {
    expr isBelow =
        apply(Z3_mk_fpa_lt, a, b) || (isNegative(a) && !isNegative(b));
    return ite(isNaN(a), a,
               ite(isNaN(b), b,
                   op == Op::Min ? ite(isBelow, a, b) : ite(isBelow, b, a)));
  }

  z3::context c;
  expr even{c, Z3_mk_fpa_rne(c)};
};
} // namespace

// Simplify.cpp sorts operands, Fold::combiner sees a difference as a sum, and
// FoldMatcher reorders extremes and drops zeros. Freedom.cpp doubles.
TEST_F(FloatAxioms, OfArithmetic) {
  z3::sort sort = c.fpa_sort(4, 5);
  expr x = c.constant("x", sort), y = c.constant("y", sort),
       z = c.constant("z", sort);
  expr zero(c, Z3_mk_fpa_zero(c, sort, false)),
      negativeZero(c, Z3_mk_fpa_zero(c, sort, true));
  expr two(c, Z3_mk_fpa_numeral_int(c, 2, sort));
  auto sub = [&](const expr &a, const expr &b) {
    return apply(Z3_mk_fpa_sub, even, a, b);
  };

  expectValid(same(add(x, y), add(y, x)), "sums commute");
  expectValid(same(mul(x, y), mul(y, x)), "products commute");
  expectValid(same(sub(x, y), add(x, apply(Z3_mk_fpa_neg, y))),
              "x - y = x + -y");
  expectValid(same(add(x, x), mul(x, two)), "x + x = x * 2");
  expectValid(same(add(x, negativeZero), x), "x + -0 = x");
  expectValid(same(add(x, zero), x) || same(x, negativeZero),
              "+0 changes only -0");
  expectValid(
      implies(same(add(x, y), negativeZero) || same(sub(x, y), negativeZero),
              same(x, negativeZero)),
      "a sum is -0 only if it was");
  for (Op op : {Op::Min, Op::Max}) {
    expectValid(same(extreme(op, x, y), extreme(op, y, x)), "extremes commute");
    expectValid(same(extreme(op, extreme(op, x, y), z),
                     extreme(op, x, extreme(op, y, z))),
                "extremes associate");
  }

  z3::solver solver(c);
  solver.add(!same(add(add(x, y), z), add(x, add(y, z))));
  EXPECT_EQ(solver.check(), z3::sat) << "sums do not associate";
}

// The encoder writes these out on bits, and never asks the theory.
TEST_F(FloatAxioms, OfTheEncoding) {
  for (Type type : {Type::f16(), Type::f32()}) {
    Graph graph;
    Encoder encoder(c, graph, {/*sizeWidth=*/65});
    z3::sort sort = c.fpa_sort(type.width - type.fractionBits() - 1,
                               type.fractionBits() + 1);
    auto asFloat = [&](Term term) {
      return apply(Z3_mk_fpa_to_fp_bv, encoder(term), sort);
    };
    Term a = graph.accumulator(0, type), b = graph.accumulator(1, type);
    expr x = asFloat(a), y = asFloat(b), magnitude = apply(Z3_mk_fpa_abs, x);

    expectValid(encoder(graph.make(Op::Equal, {a, b})) ==
                    apply(Z3_mk_fpa_eq, x, y),
                "==");
    expectValid(encoder(graph.make(Op::Less, {a, b})) ==
                    apply(Z3_mk_fpa_lt, x, y),
                "<");
    for (Op op : {Op::Min, Op::Max})
      expectValid(same(asFloat(graph.make(op, {a, b})), extreme(op, x, y)),
                  "min and max");
    expectValid(same(asFloat(graph.make(Op::Neg, a)), apply(Z3_mk_fpa_neg, x)),
                "neg");
    expectValid(same(asFloat(graph.make(Op::Abs, a)), magnitude), "abs");
    expectValid(isNaN(y) ||
                    same(asFloat(graph.make(Op::CopySign, {a, b})),
                         ite(isNegative(y), apply(Z3_mk_fpa_neg, magnitude),
                             magnitude)),
                "copysign");

    const std::pair<Rounding, decltype(&Z3_mk_fpa_rne)> modes[] = {
        {NearestEven, Z3_mk_fpa_rne},
        {Down, Z3_mk_fpa_rtn},
        {Up, Z3_mk_fpa_rtp},
        {TowardZero, Z3_mk_fpa_rtz},
        {NearestAway, Z3_mk_fpa_rna}};
    for (auto [rounding, mode] : modes)
      expectValid(same(asFloat(graph.make({Op::Round, type, rounding}, a)),
                       apply(Z3_mk_fpa_round_to_integral, apply(mode), x)),
                  "round");

    // Each integer of 8 bits is exact in both formats.
    expr whole = apply(Z3_mk_fpa_round_to_integral, apply(Z3_mk_fpa_rtz), x);
    for (bool isSigned : {true, false}) {
      expr integer = encoder(graph.make(
          {isSigned ? Op::Convert : Op::ConvertUnsigned, Type::integer(8)}, a));
      expr back =
          apply(isSigned ? Z3_mk_fpa_to_fp_signed : Z3_mk_fpa_to_fp_unsigned,
                even, integer, sort);
      auto number = [&](int value) {
        return apply(Z3_mk_fpa_numeral_int, value, sort);
      };
      expr fits = apply(Z3_mk_fpa_leq, number(isSigned ? -128 : 0), whole) &&
                  apply(Z3_mk_fpa_leq, whole, number(isSigned ? 127 : 255));
      expectValid(ite(fits, apply(Z3_mk_fpa_eq, back, whole), integer == 0),
                  "truncation");
    }
  }
}
