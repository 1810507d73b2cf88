#include "semantics/dialects/tosa/Numerics.h"
#include "semantics/core/Fold.h"
#include "semantics/machine/Layout.h"

#include <cmath>

namespace isomer::tosa {

bool isSigned(mlir::Value value) {
  mlir::Type element = storageOf(mlir::getElementTypeOrSelf(value));
  return !element.isUnsignedInteger() && !element.isInteger(1);
}

Scalar checked(Builder &b, Op op, Scalar x, Scalar y, bool isSigned) {
  // A boolean has no sign to overflow into.
  if (x.type().isInteger() && !x.type().isBoolean())
    b.require(!overflows(op, x, y, isSigned), "an integer overflows");
  return apply(op, {x, y});
}

static APInt least(Type type, bool isSigned) {
  return isSigned ? APInt::getSignedMinValue(type.width) : APInt(type.width, 0);
}

/// The ends of the range of `type`, in the wider type of `like`.
static std::pair<Scalar, Scalar> limits(Scalar like, Type type, bool isSigned) {
  auto widen = [&](const APInt &bits) {
    return like.like(isSigned ? bits.sext(like.width())
                              : bits.zext(like.width()));
  };
  return {widen(least(type, isSigned)), widen(~least(type, isSigned))};
}

/// `x` in a type that holds every value of `type`.
static Scalar widenFor(Scalar x, Type type, bool isSigned) {
  unsigned needed = type.width + (isSigned ? 0 : 1);
  return convert(x, Type::integer(std::max(x.width(), needed)));
}

Scalar fits(Scalar x, Type type, bool isSigned) {
  x = widenFor(x, type, isSigned);
  auto [low, high] = limits(x, type, isSigned);
  return (x >= low) & (x <= high);
}

Scalar saturate(Scalar x, Type type, bool isSigned) {
  x = widenFor(x, type, isSigned);
  auto [low, high] = limits(x, type, isSigned);
  return convert(min(max(x, low), high), type);
}

Scalar scale(Scalar value, Scalar multiplier, Scalar shift, bool roundsTwice) {
  unsigned width = value.width() + multiplier.width();
  Type wide = Type::integer(width <= 64 ? 64 : width + 1);
  Scalar product = convert(value, wide) * convert(multiplier, wide);
  Scalar amount = convert(shift, wide, /*isSigned=*/false);
  Scalar half = shiftRightUnsigned(amount.like(1) << amount, amount.like(1));
  if (roundsTwice)
    half = half +
           select(amount > 31,
                  select(value < 0, half.like(-(1 << 30)), half.like(1 << 30)),
                  half.like(0));
  // The one sum past 64 bits is 2^62 + 2^62, from the two least operands.
  Scalar isLargest = (value == signedMin(value)) &
                     (multiplier == signedMin(multiplier)) & (amount == 63);
  Scalar result = (product + half) >> amount;
  return width == 64
             ? select(isLargest, shiftRightUnsigned(product + half, amount),
                      result)
             : result;
}

Scalar zeroPoint(Translator &b, mlir::Value tensor) {
  Scalar point = onlyElement(b, b[tensor]);
  if (point.type() == Type::integer(8))
    return point;
  b.require(point == 0, "a zero point is not 0");
  return point.like(0);
}

Factor::Factor(Translator &b, mlir::Value operand, mlir::Value zeroPoint,
               Type accumulator)
    : b(b), zeroPoint(tosa::zeroPoint(b, zeroPoint)), accumulator(accumulator),
      isSigned(tosa::isSigned(operand)) {
  Type type = b.typeOf(operand);
  if (type != this->zeroPoint.type() || type.isFloat() != accumulator.isFloat())
    b.unsupported("its types do not go together");
}

Scalar Factor::operator()(Scalar element) const {
  Scalar wide = convert(flushable(b, element), accumulator, isSigned);
  return accumulator.isFloat()
             ? wide
             : wide - convert(zeroPoint, accumulator, isSigned);
}

Extremum::Extremum(Op op, mlir::Value operand, NanPropagationMode nanMode)
    : op(op), isSigned(tosa::isSigned(operand)),
      ignoresNaN(nanMode == NanPropagationMode::IGNORE) {}

/// Such a sum is never -0.
static bool isSumFromZero(Graph &graph, Term term) {
  if (term->op != Op::Element)
    return false;
  Term array = term->operands[0];
  if (array->op != Op::Fold)
    return array->op == Op::Tabulate &&
           isSumFromZero(graph, array->operands.back());
  Fold fold(array);
  std::optional<Fold::Combiner> combiner = fold.combiner(graph);
  return combiner && fold.steps[0]->op == Op::Add && fold.inits[0]->isZero();
}

Scalar Extremum::operator()(Builder &b, Scalar x, Scalar y) const {
  if (x.type().isBoolean())
    b.unsupported("TOSA gives booleans no order");
  if (!x.type().isFloat() && !isSigned)
    return op == Op::Max ? maxUnsigned(x, y) : minUnsigned(x, y);
  Scalar result = x.type().isFloat() && ignoresNaN ? ignoringNaN(op, x, y)
                                                   : apply(op, {x, y});
  // Only --fp=exact holds an op to the pseudocode's choice between two zeros.
  if (x.type().isFloat() && b.policy == FloatPolicy::Exact &&
      !(y.value->isZero() && isSumFromZero(b.graph, x.value)))
    return select(x == y, op == Op::Max ? x : y, result);
  return result;
}

Scalar Extremum::neutral(Builder &b, Type type) const {
  if (type.isFloat())
    return b.constant(type, ignoresNaN      ? NAN
                            : op == Op::Max ? -HUGE_VAL
                                            : HUGE_VAL);
  APInt lowest = least(type, isSigned);
  return b.constant(type, op == Op::Max ? lowest : ~lowest);
}

Scalar Extremum::finish(Builder &b, Scalar result) {
  return allow(b, result, ZeroSign | Flush);
}

Scalar allow(Builder &b, Scalar x, unsigned freedom) {
  return x.type().isFloat() && b.policy != FloatPolicy::Exact
             ? nondet(x, freedom)
             : x;
}

Scalar flushable(Builder &b, Scalar x) { return allow(b, x, Flush); }

Scalar within(Builder &b, Scalar result, Scalar ulps, Scalar absolute) {
  if (b.policy == FloatPolicy::Exact)
    return result;
  Scalar relative = ulps * result.type().epsilon();
  return nondet(result, Flush, relative,
                absolute + relative * result.type().smallestNormal());
}

Scalar magnitude(Scalar x) {
  return max(abs(convert(x, Type::f64())), x.type().smallestNormal());
}

Scalar largestMagnitude(Builder &b, Array input) {
  return b.reduce(input.extents(), b.constant(Type::f64(), 0),
                  [&](Index i, Scalar acc) {
                    return select(isNaN(input(i)), acc.like(HUGE_VAL),
                                  max(acc, magnitude(input(i))));
                  });
}

Scalar dotProductBound(Builder &b, Scalar result, Type accumulator,
                       Index extents, function_ref<Scalar(Index)> term,
                       std::optional<Scalar> bias) {
  Type type = result.type();
  if (!type.isFloat() || b.policy == FloatPolicy::Exact)
    return result;
  Scalar zero = b.constant(Type::f64(), 0);
  Scalar total = b.reduce(extents, bias ? magnitude(*bias) : zero,
                          [&](Index k, Scalar sum) { return sum + term(k); });

  double spareBits = static_cast<double>(accumulator.fractionBits()) -
                     static_cast<double>(type.fractionBits());
  Scalar count = convert(product(b, extents), Type::f64());
  Scalar k = round(count / std::exp2(spareBits / 2), Up) + (bias ? 1 : 0);
  Scalar bound = k * max(total * type.epsilon(), 2 * type.smallestNormal());
  Scalar overflows = total * (k * type.epsilon() + 1) > type.largest();
  return nondet(result, ZeroSign | Flush, zero,
                select(overflows, zero.like(HUGE_VAL), bound));
}

} // namespace isomer::tosa
