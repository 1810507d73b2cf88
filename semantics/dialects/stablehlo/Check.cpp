// The assertions of StableHLO's tests. One that fails aborts the program.

#include "semantics/dialects/stablehlo/StableHlo.h"

namespace isomer::stablehlo {

using Relation = function_ref<Scalar(Number, Number)>;

/// Complex numbers are related part by part.
static void assertAll(Translator &b, const NumberArray &actual, Array expected,
                      Relation holds) {
  requireSameShape(b, {actual, expected});
  if (!expect(b, actual.type() == expected.type(),
              "the types of its operands differ"))
    return;
  b.abortUnless(
      b.reduce(actual.extents(), b.boolean(true), [&](Index i, Scalar soFar) {
        Number x = actual[i], y{&b, x.type, expected(i)};
        if (!x.is(complexNumbers))
          return soFar & holds(x, y);
        for (Scalar Complex::*part : {&Complex::re, &Complex::im})
          soFar = soFar & holds({&b, x.type.part(), x.parts().*part},
                                {&b, x.type.part(), y.parts().*part});
        return soFar;
      }));
}

static Scalar areBothNaN(Number x, Number y) {
  return x.is(floats) ? isNaN(x.real()) & isNaN(y.real()) : x.b->boolean(false);
}

static Scalar areNear(Number x, Number y, double tolerance) {
  Scalar first = convert(x.real(), Type::f64()),
         second = convert(y.real(), Type::f64());
  return (x == y) | areBothNaN(x, y) | (abs(first - second) <= tolerance);
}

/// Whether there are from `least` to `most` floats from one to the other.
static Scalar areClose(Number x, Number y, uint64_t least, uint64_t most) {
  Type wide = Type::integer(66);
  auto numberOf = [&](Number z) {
    Scalar bits = bitcast(z.bits, Type::integer(z.bits.width()));
    Scalar magnitude = convert(bits & signedMax(bits), wide);
    return select(bits < 0, -magnitude, magnitude);
  };
  Scalar distance = abs(numberOf(x) - numberOf(y));
  Scalar farthest = distance.like(APInt(wide.width, UINT64_MAX));
  distance =
      select(isFinite(x.real()) & isFinite(y.real()), distance,
             select((x == y) | areBothNaN(x, y), distance.like(0), farthest));
  return (distance >= APInt(wide.width, least)) &
         (distance <= APInt(wide.width, most));
}

static NumberArray actualOf(Translator &b, GenericOp &op, unsigned kinds) {
  mlir::Value operand = op->getOperand(0);
  NumberArray actual(b, b[operand], NumberType::of(b, operand.getType()));
  expect(b, actual.numberType.is(kinds),
         "it has no meaning for the type " + toText(operand.getType()));
  return actual;
}

/// The second operand, or else the attribute `value`.
static Array expectedOf(Translator &b, GenericOp &op) {
  if (op->getNumOperands() == 2)
    return b[op->getOperand(1)];
  auto value = op.get<mlir::ElementsAttr>("value");
  Array expected = value ? constantOf(b, value) : Array();
  return b.failure ? b[op->getOperand(0)] : expected;
}

static void expectEqual(Translator &b, GenericOp &op) {
  assertAll(b, actualOf(b, op, anyNumbers), expectedOf(b, op),
            [](Number x, Number y) { return x == y; });
}

static void expectNear(Translator &b, GenericOp &op, double tolerance) {
  assertAll(b, actualOf(b, op, inexact), expectedOf(b, op),
            [&](Number x, Number y) { return areNear(x, y, tolerance); });
}

static void expectClose(Translator &b, GenericOp &op, uint64_t least,
                        uint64_t most) {
  assertAll(b, actualOf(b, op, inexact), expectedOf(b, op),
            [&](Number x, Number y) { return areClose(x, y, least, most); });
}

bool callAssertion(Translator &b, GenericOp &op, StringRef target) {
  if (op->getNumResults() > 0 || op->getNumOperands() == 0)
    return false;
  Array first = b[op->getOperand(0)];
  bool isPair = op->getNumOperands() == 2;
  if (target == "shape_assertion" && first.rank() == 0 &&
      first.type().isBoolean())
    b.abortUnless(first());
  else if (isPair && target == "check.expect_eq")
    expectEqual(b, op);
  else if (isPair && target == "check.expect_almost_eq")
    expectNear(b, op, 1e-3);
  else if (isPair && target == "check.expect_close")
    expectClose(b, op, 0, 3);
  else
    return false;
  op.ignoreAll();
  return true;
}

void addCheckRules(Rules &rules) {
  auto almostEqual = [](Translator &b, GenericOp &op) {
    expectNear(b, op, op.has("tolerance") ? op.real("tolerance") : 1e-4);
  };
  rules.add("check.expect_eq", {2, 0}, expectEqual);
  rules.add("check.expect_eq_const", {1, 0}, expectEqual);
  rules.add("check.expect_almost_eq", {2, 0}, almostEqual);
  rules.add("check.expect_almost_eq_const", {1, 0}, almostEqual);
  rules.add("check.expect_close", {2, 0}, [](Translator &b, GenericOp &op) {
    auto limit = [&](StringRef name, uint64_t absent) {
      auto given = op.has(name) ? op.get<mlir::IntegerAttr>(name) : nullptr;
      return given ? given.getValue().getLimitedValue() : absent;
    };
    expectClose(b, op, limit("min_ulp_difference", 0),
                limit("max_ulp_difference", 1));
  });
}

} // namespace isomer::stablehlo
