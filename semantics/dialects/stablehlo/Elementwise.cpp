// The ops that work on each position by itself.

#include "semantics/common/Arithmetic.h"
#include "semantics/common/ComplexFunctions.h"
#include "semantics/dialects/stablehlo/StableHlo.h"

namespace isomer::stablehlo {

/// An implementation may treat it as an error, though all known ones go on.
static void noteError(Translator &b, StringRef what,
                      function_ref<Scalar()> happens) {
  b.leaveOpen(Portability::OfErrors, what,
              [&] { b.require(!happens(), what); });
}

Number arithmetic(Translator &b, Op op, Number x, Number y) {
  if (x.is(integers))
    noteError(b, "an integer overflows", [&] {
      return overflows(op, x.bits, y.bits, x.is(NumberType::Signed));
    });
  return op == Op::Add ? x + y : op == Op::Sub ? x - y : x * y;
}

template <Op CoreOp>
static Number arithmeticOp(Translator &b, GenericOp &, Numbers x) {
  return arithmetic(b, CoreOp, x[0], x[1]);
}

static Number negate(Translator &b, GenericOp &, Numbers x) {
  return x[0].is(integers) ? arithmetic(b, Op::Sub, x[0].like(0), x[0]) : -x[0];
}

template <bool IsQuotient>
static Number division(Translator &b, GenericOp &, Numbers operands) {
  Number first = operands[0];
  if (first.is(inexact))
    return IsQuotient ? first / operands[1]
                      : first.like(first.real() % operands[1].real());
  Scalar x = first.bits, y = operands[1].bits;
  bool isSigned = first.is(NumberType::Signed);
  Scalar isError = y == 0;
  if (isSigned)
    isError = isError | ((x == signedMin(x)) & (y == -1));
  noteError(b, "a divisor is zero, or a quotient overflows",
            [&] { return isError; });
  // A quotient that overflows wraps, and so is the dividend.
  Op op = IsQuotient ? (isSigned ? Op::Div : Op::DivUnsigned)
                     : (isSigned ? Op::Rem : Op::RemUnsigned);
  Scalar result = apply(op, {x, select(isError, y.like(1), y)});
  // Without a divisor, XLA gives all ones and leaves the dividend.
  return first.like(
      anyWhere(y == 0, select(y == 0, IsQuotient ? x.like(-1) : x, result)));
}

template <Op CoreOp>
static Number shiftOp(Translator &b, GenericOp &, Numbers x) {
  Scalar amount = x[1].bits;
  noteError(b, "a shift is by the width or more", [&] {
    return lessUnsigned(amount.like(amount.width() - 1), amount);
  });
  return x[0].like(apply(CoreOp, {x[0].bits, amount}));
}

/// An op of the core, on integers or on floats.
template <Op CoreOp>
static Number plain(Translator &, GenericOp &, Numbers x) {
  return x[0].like(
      apply(CoreOp, llvm::map_to_vector(x, std::mem_fn(&Number::real))));
}

template <Rounding Mode>
static Number rounded(Translator &, GenericOp &, Numbers x) {
  return x[0].like(round(x[0].real(), Mode));
}

static Number ofComplex(ComplexFunction function, Numbers x) {
  return x[0].like(approximate(
      function, llvm::map_to_vector(x, std::mem_fn(&Number::parts))));
}

/// A tolerance of the op's own has no semantics yet.
static void readAccuracy(Builder &b, GenericOp &op) {
  if (!op.has("result_accuracy"))
    return;
  std::string accuracy =
      op.body("result_accuracy", "stablehlo.result_accuracy");
  expect(b, !StringRef(accuracy).contains("TOLERANCE"),
         "its attribute result_accuracy has no semantics yet");
}

template <MathFunction OfFloats, ComplexFunction OfComplex>
static Number transcendental(Translator &b, GenericOp &op, Numbers x) {
  readAccuracy(b, op);
  return x[0].is(floats) ? math(OfFloats, x) : ofComplex(OfComplex, x);
}

static Number squareRoot(Translator &b, GenericOp &op, Numbers x) {
  readAccuracy(b, op);
  return x[0].is(floats) ? sqrt(x[0]) : ofComplex(ComplexFunction::Sqrt, x);
}

static Number logistic(Translator &b, GenericOp &op, Numbers x) {
  Number one = x[0].like(1);
  Number result =
      one / (one + transcendental<Exp, ComplexFunction::Exp>(b, op, -x[0]));
  if (result.is(floats) && !result.type.isBitEncoded())
    b.leaveOpen(Portability::OfValues, "its steps are rounded one by one", [&] {
      result.bits = withinUlps(b, result.bits, b.constant(Type::f64(), 2));
    });
  return result;
}

/// A negative power is the quotient 1 / x^-n.
static Number power(Translator &b, GenericOp &op, Numbers operands) {
  if (operands[0].is(inexact))
    return transcendental<Pow, ComplexFunction::Pow>(b, op, operands);
  Scalar x = operands[0].bits, n = operands[1].bits;
  bool isSigned = operands[0].is(NumberType::Signed);
  Scalar isUnit = (x == 1) | (b.boolean(isSigned) & (x == -1));
  Scalar isNegative = b.boolean(isSigned) & (n < 0);
  Scalar result = select(isNegative & !isUnit, x.like(0), wrappingPower(x, n));
  // That divides by zero, or overflows whatever the base.
  Scalar isLong = lessUnsigned(n.like(n.width() - 1), n);
  return operands[0].like(anyWhere(
      select(isNegative, x == 0, isLong & !isUnit & (x != 0)), result));
}

static Number magnitude(Translator &b, GenericOp &, Numbers operands) {
  Number x = operands[0];
  if (x.is(complexNumbers))
    return ofComplex(ComplexFunction::Abs, x).to(x.type.part());
  if (x.is(integers))
    noteError(b, "an integer overflows",
              [&] { return x.bits == signedMin(x.bits); });
  return x.like(abs(x.real()));
}

static Number sign(Translator &, GenericOp &, Numbers x) {
  return x[0].is(complexNumbers) ? ofComplex(ComplexFunction::Sign, x)
                                 : signOf(x[0]);
}

Scalar totalOrderKey(Number x) {
  Scalar bits = bitcast(x.bits, Type::integer(x.bits.width()));
  return select(bits < 0, bits ^ signedMax(bits), bits);
}

static Number comparison(Translator &b, GenericOp &op, Numbers operands) {
  enum : uint8_t { Equal, NotEqual, Less, AtMost, Greater, AtLeast };
  enum : uint8_t { ByType, Float, Signed, Unsigned, TotalOrder };
  std::string dialect = op->getName().getDialectNamespace().str();
  size_t direction =
      op.keyword("comparison_direction", dialect + ".comparison_direction",
                 {"EQ", "NE", "LT", "LE", "GT", "GE"});
  size_t order = ByType;
  if (op.has("compare_type"))
    order = op.keyword("compare_type", dialect + ".comparison_type",
                       {"NOTYPE", "FLOAT", "SIGNED", "UNSIGNED", "TOTALORDER"});
  Number x = operands[0], y = operands[1];
  static constexpr unsigned kinds[] = {anyNumbers, inexact, NumberType::Signed,
                                       NumberType::Unsigned | booleans, floats};
  expect(b, x.is(kinds[order]) || (!x.is(inexact) && direction <= NotEqual),
         "its compare_type is not that of its operands");
  if (order == TotalOrder && x.is(floats))
    for (Number *side : {&x, &y}) {
      Scalar key = totalOrderKey(*side);
      *side = {&b, NumberType::of(NumberType::Signed, key.type()), key};
    }
  if (direction >= Greater)
    std::swap(x, y);
  return Number::of(b, direction == Equal                          ? x == y
                       : direction == NotEqual                     ? !(x == y)
                       : direction == Less || direction == Greater ? x < y
                                                                   : x <= y);
}

static Number reducePrecision(Translator &b, GenericOp &op, Numbers operands) {
  int64_t exponent = op.integer("exponent_bits"),
          fraction = op.integer("mantissa_bits");
  Scalar x = operands[0].bits;
  if (!expect(b, exponent >= 1 && fraction >= 0, "it has too few bits") ||
      !expect(b, x.type().isFloat(), "it has no meaning for small floats yet"))
    return operands[0];
  int64_t ownFraction = x.type().fractionBits(),
          ownExponent = x.width() - 1 - ownFraction;
  Scalar bits = bitcast(x, Type::integer(x.width())), one = bits.like(1);
  if (int64_t dropped = ownFraction - fraction; dropped > 0)
    bits = (bits + (((bits >> dropped) & 1) + ((one << (dropped - 1)) - 1))) &
           ~((one << dropped) - 1);
  if (exponent < ownExponent) {
    Scalar field = ((one << ownExponent) - 1) << ownFraction;
    Scalar bias = (one << (ownExponent - 1)) - 1,
           reach = (one << (exponent - 1)) - 1;
    Scalar zero = bits & signedMin(bits);
    bits = select((bits & field) > ((bias + reach) << ownFraction),
                  zero | field, bits);
    bits =
        select((bits & field) <= ((bias - reach) << ownFraction), zero, bits);
  }
  // A format without a fraction has no NaN.
  return operands[0].like(
      select(isNaN(x), fraction > 0 ? x : nondet(x.like(HUGE_VAL), Anything),
             bitcast(bits, x.type())));
}

static Number conversion(Translator &b, GenericOp &op, Numbers x) {
  return x[0].to(expressedTypeOf(b, op->getResult(0).getType()));
}

static Number complexOf(Translator &b, GenericOp &op, Numbers x) {
  NumberType type = expressedTypeOf(b, op->getResult(0).getType());
  return expect(b, type.is(complexNumbers) && type.part() == x[0].type,
                "its result is not made of its operands")
             ? Number{&b, type, Complex{x[0].bits, x[1].bits}.toBits()}
             : x[0];
}

template <Scalar Complex::*Part>
static Number partOf(Translator &b, GenericOp &, Numbers x) {
  return Number{&b, x[0].type.part(), {}}.like(x[0].parts().*Part);
}

ArrayRef<ElementwiseOp> elementwiseOps() {
  using C = ComplexFunction;
  constexpr unsigned bits = booleans | integers, numbers = integers | inexact,
                     withSign = NumberType::Signed | inexact;
  // clang-format off
  static constexpr ElementwiseOp ops[] = {
    {"add",                    2, anyNumbers,        arithmeticOp<Op::Add>},
    {"subtract",               2, numbers,           arithmeticOp<Op::Sub>},
    {"multiply",               2, anyNumbers,        arithmeticOp<Op::Mul>},
    {"divide",                 2, numbers,           division<true>},
    {"remainder",              2, integers | floats, division<false>},
    {"power",                  2, numbers,           power},
    {"negate",                 1, numbers,           negate},
    {"abs",                    1, withSign,          magnitude},
    {"sign",                   1, withSign,          sign},
    {"compare",                2, anyNumbers,        comparison},
    {"maximum",                2, anyNumbers,        [](Translator &, GenericOp &, Numbers x) { return maximum(x[0], x[1]); }},
    {"minimum",                2, anyNumbers,        [](Translator &, GenericOp &, Numbers x) { return minimum(x[0], x[1]); }},
    {"clamp",                  3, anyNumbers,        [](Translator &, GenericOp &, Numbers x) { return minimum(maximum(x[1], x[0]), x[2]); }},
    {"select",                 3, anyNumbers,        [](Translator &, GenericOp &, Numbers x) { return select(x[0].bits, x[1], x[2]); }},
    {"and",                    2, bits,              plain<Op::And>},
    {"or",                     2, bits,              plain<Op::Or>},
    {"xor",                    2, bits,              plain<Op::Xor>},
    {"not",                    1, bits,              [](Translator &, GenericOp &, Numbers x) { return x[0].like(~x[0].bits); }},
    {"shift_left",             2, integers,          shiftOp<Op::ShiftLeft>},
    {"shift_right_arithmetic", 2, integers,          shiftOp<Op::ShiftRight>},
    {"shift_right_logical",    2, integers,          shiftOp<Op::ShiftRightUnsigned>},
    {"count_leading_zeros",    1, integers,          plain<Op::LeadingZeros>},
    {"popcnt",                 1, integers,          plain<Op::Ones>},
    {"ceil",                   1, floats,            rounded<Up>},
    {"floor",                  1, floats,            rounded<Down>},
    {"round_nearest_afz",      1, floats,            rounded<NearestAway>},
    {"round_nearest_even",     1, floats,            rounded<NearestEven>},
    {"reduce_precision",       1, floats,            reducePrecision},
    {"is_finite",              1, floats,            [](Translator &b, GenericOp &, Numbers x) { return Number::of(b, isFinite(x[0].real())); }},
    {"sqrt",                   1, inexact,           squareRoot},
    {"logistic",               1, inexact,           logistic},
    {"atan2",                  2, inexact,           transcendental<Atan2, C::Atan2>},
    {"cbrt",                   1, inexact,           transcendental<Cbrt, C::Cbrt>},
    {"cosine",                 1, inexact,           transcendental<Cos, C::Cos>},
    {"exponential",            1, inexact,           transcendental<Exp, C::Exp>},
    {"exponential_minus_one",  1, inexact,           transcendental<Expm1, C::Expm1>},
    {"log",                    1, inexact,           transcendental<Log, C::Log>},
    {"log_plus_one",           1, inexact,           transcendental<Log1p, C::Log1p>},
    {"rsqrt",                  1, inexact,           transcendental<Rsqrt, C::Rsqrt>},
    {"sine",                   1, inexact,           transcendental<Sin, C::Sin>},
    {"tan",                    1, inexact,           transcendental<Tan, C::Tan>},
    {"tanh",                   1, inexact,           transcendental<Tanh, C::Tanh>},
    {"complex",                2, floats,            complexOf},
    {"real",                   1, inexact,           partOf<&Complex::re>},
    {"imag",                   1, inexact,           partOf<&Complex::im>},
    {"convert",                1, anyNumbers,        conversion},
    {"uniform_quantize",       1, floats,            conversion},
    {"uniform_dequantize",     1, floats,            conversion}};
  // clang-format on
  return ops;
}

Array mapNumbers(Translator &b, GenericOp &op, const ElementwiseOp &how,
                 ArrayRef<NumberArray> operands) {
  NumberType type = operands.back().numberType;
  Arrays shaped;
  for (auto [i, operand] : llvm::enumerate(operands)) {
    bool isCondition = how.name == "select" && i == 0;
    expect(b, operand.numberType == (isCondition ? NumberType() : type),
           "the types of its operands differ");
    if (operand.rank() > 0 || !(isCondition || (how.name == "clamp" && i != 1)))
      shaped.push_back(operand);
  }
  requireSameShape(b, shaped);
  if (!expect(b, type.is(how.kinds),
              "it has no meaning for the type " +
                  toText(op->getOperands().back().getType())))
    return {};
  return quantized(
      b, op->getResult(0).getType(), shaped[0].extents(), [&](Index i) {
        return how.rule(b, op, llvm::map_to_vector(operands, [&](auto operand) {
                          return operand[i.take_front(operand.rank())];
                        }));
      });
}

void addElementwise(Rules &rules, StringRef dialect, const ElementwiseOp &how) {
  add(rules, (dialect + "." + how.name).str(), {how.numOperands},
      [how](Translator &b, GenericOp &op) {
        return mapNumbers(
            b, op, how, llvm::map_to_vector(op->getOperands(), [&](auto value) {
              return dequantized(b, value);
            }));
      });
}

void addElementwiseRules(Rules &rules) {
  for (const ElementwiseOp &how : elementwiseOps())
    addElementwise(rules, "stablehlo", how);
}

} // namespace isomer::stablehlo
