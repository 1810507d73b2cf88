#include "oracles/testing/Range.h"

#include <cmath>

using namespace isomer;

static Scalar never(Scalar like) {
  return {*like.graph, like.graph->boolean(false)};
}

Range Range::of(Scalar low, Scalar high, Scalar isUnsure) {
  return {low, high, isUnsure, 0, {}, false};
}

Range Range::point(Scalar value) { return of(value, value, never(value)); }

Scalar Range::magnitude() const {
  return convert(max(abs(low), abs(high)), Type::f64());
}

Scalar Range::contains(Scalar value) const {
  if (!value.type().isFloat())
    return isUnsure | (value == low);
  Scalar isBetween = isSameValue(min(max(value, low), high), value);
  return select(isNaN(value), isUnsure | isNaN(low), isBetween);
}

Scalar Range::isVague() const {
  if (!low.type().isFloat())
    return isUnsure;
  Scalar width = convert(high, Type::f64()) - convert(low, Type::f64());
  return (width == HUGE_VAL && isInfinite(low) == isInfinite(high)) |
         (width > max(magnitude() / 4, 4 * low.type().smallestNormal()));
}

Range Range::anythingIf(Scalar condition) const {
  Range result = *this;
  result.isUnsure = isUnsure | condition;
  if (low.type().isFloat()) {
    result.low = select(condition, low.like(-HUGE_VAL), low);
    result.high = select(condition, low.like(HUGE_VAL), high);
  }
  return result;
}

static Scalar anyOf(ArrayRef<Range> ranges,
                    llvm::function_ref<Scalar(const Range &)> test) {
  Scalar result = never(ranges[0].low);
  for (const Range &range : ranges)
    result = result | test(range);
  return result;
}

static Scalar isUnsure(const Range &range) { return range.isUnsure; }

static Scalar mustBeNaN(const Range &range) {
  return range.low.type().isFloat() ? isNaN(range.low) : never(range.low);
}

/// Whether it holds several numbers.
static Scalar isWide(const Range &range) {
  if (!range.low.type().isFloat())
    return range.isUnsure;
  return range.low.value == range.high.value
             ? never(range.low)
             : !isSameValue(range.low, range.high);
}

static Scalar holdsZero(const Range &range) {
  return (range.low <= 0) & (range.high >= 0);
}

/// Where the extremes of `head` may not be at the ends of its operands.
static Scalar isIrregular(const Head &head, ArrayRef<Range> x) {
  Scalar anyWide = anyOf(x, isWide);
  auto isUnbounded = [](const Range &r) { return r.magnitude() == HUGE_VAL; };
  switch (head.op) {
  case Op::Mul:
  case Op::Fma:
    return (isWide(x[0]) & holdsZero(x[0]) & isUnbounded(x[1])) |
           (isWide(x[1]) & holdsZero(x[1]) & isUnbounded(x[0]));
  case Op::Div:
    return (isWide(x[1]) & holdsZero(x[1])) |
           (isWide(x[0]) & holdsZero(x[0]) & holdsZero(x[1]));
  case Op::Rem:
    return anyWide;
  case Op::CopySign:
    return x[1].isUnsure | (isWide(x[0]) & holdsZero(x[0]));
  case Op::Convert:
  case Op::ConvertUnsigned:
  case Op::Bitcast:
    return x[0].low.type().isFloat()
               ? (head.op == Op::Bitcast ? anyWide : never(anyWide))
               : anyWide;
  case Op::Math:
    break;
  default:
    return never(anyWide);
  }
  switch (head.attribute) {
  case Pow:
    return anyOf(x, isUnsure) | (anyWide & !(x[0].low > 0));
  case Atan2:
  case Cosh:
  case Rsqrt:
    return anyWide & holdsZero(x[0]);
  case Sin:
  case Cos:
  case Tan: {
    // Less than a half turn, in which the derivative or the pole's side stays.
    MathFunction slope = head.attribute == Cos ? Sin : Cos;
    auto sign = [&](Scalar end) { return math(slope, end) < 0; };
    return anyWide &
           !((x[0].high - x[0].low < 3) & (sign(x[0].low) == sign(x[0].high)));
  }
  default:
    return never(anyWide);
  }
}

static Range encloseFloat(const Head &head, ArrayRef<Range> operands) {
  Scalars corners;
  for (unsigned choice = 0; choice < 1U << operands.size(); ++choice) {
    Scalars ends;
    for (auto [i, range] : llvm::enumerate(operands))
      ends.push_back(choice >> i & 1 ? range.high : range.low);
    Scalar corner = apply(head, ends);
    if (!llvm::is_contained(valuesOf(corners), corner.value))
      corners.push_back(corner);
  }
  Range result = Range::of(corners[0], corners[0], anyOf(operands, isUnsure));
  for (Scalar corner : llvm::drop_begin(corners)) {
    result.low = min(result.low, corner);
    result.high = max(result.high, corner);
  }
  if (head.op == Op::Abs)
    result.low = select(holdsZero(operands[0]), result.low.like(0), result.low);

  bool propagatesNaN = head.op != Op::Math || head.attribute != Pow;
  Scalar isKnownNaN = propagatesNaN && head.op != Op::CopySign
                          ? anyOf(operands, mustBeNaN)
                          : never(result.low);
  Scalar isPartlyNaN = isNaN(result.low) & anyOf(operands, isWide);
  return result.anythingIf((isPartlyNaN | isIrregular(head, operands)) &
                           !isKnownNaN);
}

static Scalar isComparisonUnsure(Op op, const Range &a, const Range &b) {
  Scalar mayBeNaN = a.isUnsure | b.isUnsure;
  Scalar alwaysFalse =
      op == Op::Less ? a.low >= b.high : (a.high < b.low) | (b.high < a.low);
  Scalar alwaysTrue =
      op == Op::Less ? a.high < b.low : (a.low == b.high) & (a.high == b.low);
  return !(mustBeNaN(a) | mustBeNaN(b) | alwaysFalse |
           (alwaysTrue & !mayBeNaN));
}

static Range encloseSelect(const Range &condition, const Range &a,
                           const Range &b) {
  Scalar test = condition.low, either = condition.isUnsure;
  Range chosen =
      Range::of(select(test, a.low, b.low), select(test, a.high, b.high),
                select(test, a.isUnsure, b.isUnsure));
  if (!a.low.type().isFloat()) {
    chosen.isUnsure = chosen.isUnsure |
                      (either & (a.isUnsure | b.isUnsure | (a.low != b.low)));
    return chosen;
  }
  Scalar mayBeNaN = a.isUnsure | b.isUnsure | isNaN(a.low) | isNaN(b.low);
  return Range::of(
      select(either, ignoringNaN(Op::Min, a.low, b.low), chosen.low),
      select(either, ignoringNaN(Op::Max, a.high, b.high), chosen.high),
      select(either, mayBeNaN, chosen.isUnsure));
}

Range isomer::encloseOp(const Head &head, ArrayRef<Range> operands) {
  if (head.op == Op::Select)
    return encloseSelect(operands[0], operands[1], operands[2]);
  if (head.type.isFloat())
    return encloseFloat(head, operands);

  // Where the result is sure, the low ends give it as well as any other value.
  Scalars lows;
  for (const Range &range : operands)
    lows.push_back(range.low);
  Scalar value = apply(head, lows);
  const Range &a = operands.front(), &b = operands.back();
  Scalar unsure = anyOf(operands, isUnsure);
  if (a.low.type().isFloat()) {
    if (head.op == Op::Equal || head.op == Op::Less)
      unsure = isComparisonUnsure(head.op, a, b);
    else if (head.op == Op::Bitcast)
      unsure = unsure | isWide(a);
    else
      unsure = unsure | (apply(head, a.high) != value) |
               (isWide(a) & !(a.high - a.low < 2));
  } else if (head.type.isBoolean() &&
             (head.op == Op::And || head.op == Op::Or)) {
    auto decides = [&](const Range &r) {
      return !r.isUnsure && r.low == (head.op == Op::Or ? 1 : 0);
    };
    unsure = unsure & !anyOf(operands, decides);
  }
  return Range::of(value, value, unsure);
}
