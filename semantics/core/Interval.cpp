#include "semantics/core/Interval.h"
#include "semantics/core/Term.h"

#include <algorithm>

using namespace isomer;
using Bound = Interval::Bound;

static constexpr Bound infinity = Interval::infinity;

/// An end past `infinity` moves outwards only, so the interval stays true.
static Interval saturate(Bound low, Bound high) {
  return {std::clamp(low, -infinity, infinity / 2),
          std::clamp(high, -infinity / 2, infinity)};
}

static Bound multiply(Bound a, Bound b) {
  Bound product = 0;
  if (__builtin_mul_overflow(a, b, &product))
    return (a < 0) == (b < 0) ? infinity : -infinity;
  return product;
}

Interval Interval::operator+(Interval other) const {
  bool hasLow = low > -infinity && other.low > -infinity;
  bool hasHigh = high < infinity && other.high < infinity;
  return saturate(hasLow ? low + other.low : -infinity,
                  hasHigh ? high + other.high : infinity);
}

Interval Interval::operator*(Interval other) const {
  auto [least, most] =
      std::minmax({multiply(low, other.low), multiply(low, other.high),
                   multiply(high, other.low), multiply(high, other.high)});
  return saturate(least, most);
}

static Bound floorDivide(Bound a, Bound b) {
  if (a == infinity || a == -infinity)
    return a;
  return a / b - (a % b < 0 ? 1 : 0);
}

static Interval quotient(Interval a, Interval b) {
  if (b.low == b.high && b.low > 0)
    return {floorDivide(a.low, b.low), floorDivide(a.high, b.low)};
  return {std::min<Bound>(a.low, 0), std::max<Bound>(a.high, 0)};
}

/// The signed value of a 64-bit integer.
static Interval ofInteger(Term integer) {
  Bound half = Bound(1) << 63;
  if (integer->op != Op::Convert && integer->op != Op::ConvertUnsigned)
    return {-half, half - 1};
  Type source = integer->operands[0]->type;
  if (!source.isInteger() || source.width >= 64)
    return {-half, half - 1};
  half = Bound(1) << (source.width - 1);
  return integer->op == Op::Convert ? Interval{-half, half - 1}
                                    : Interval{0, 2 * half - 1};
}

Interval Interval::of(const Node &size) {
  auto operand = [&](unsigned i) { return size.operands[i]->range; };
  switch (size.op) {
  case Op::Constant:
    return {size.value.getSExtValue(), size.value.getSExtValue()};
  case Op::Extent:
    return {0, operand(0).high};
  case Op::Index:
  case Op::Counter:
    return {0, std::clamp<Bound>(operand(0).high, 1, INT64_MAX) - 1};
  case Op::Add:
    return operand(0) + operand(1);
  case Op::Mul:
    return operand(0) * operand(1);
  case Op::FloorDiv:
    return quotient(operand(0), operand(1));
  case Op::Min:
    return {std::min(operand(0).low, operand(1).low),
            std::min(operand(0).high, operand(1).high)};
  case Op::Max:
    return {std::max(operand(0).low, operand(1).low),
            std::max(operand(0).high, operand(1).high)};
  case Op::Select:
    return {std::min(operand(1).low, operand(2).low),
            std::max(operand(1).high, operand(2).high)};
  case Op::Convert:
    return ofInteger(size.operands[0]);
  case Op::Wrap:
    return {INT64_MIN, INT64_MAX};
  default:
    return {};
  }
}
