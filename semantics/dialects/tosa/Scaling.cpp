// TOSA's fixed-point ops: rescale, apply_scale and table.

#include "semantics/dialects/tosa/Numerics.h"

#include <cmath>

namespace isomer::tosa {

static constexpr Type i32 = Type::integer(32);

static Scalar rescaleZeroPoint(Translator &b, mlir::Value tensor,
                               bool isUnsigned) {
  Scalar point = onlyElement(b, b[tensor]);
  if (point.width() != 16 || !isUnsigned)
    return zeroPoint(b, tensor);
  b.require((point & 0x7FFF) == 0, "a zero point is neither 0 nor 32768");
  return point;
}

/// INEXACT_ROUND allows every integer near the exact quotient, which is then
/// saturated.
static Scalar inexact(Scalar result, Scalar value, Scalar multiplier,
                      Scalar shift, Scalar zeroPoint, bool isSigned) {
  constexpr Type i64 = Type::integer(64);
  auto real = [](Scalar x) { return convert(x, Type::f64()); };
  Scalar quotient = real(value) * real(multiplier) /
                    real(convert(result.like(1), i64) << convert(shift, i64));
  Scalar exact = quotient + real(zeroPoint);
  Scalar slack = (abs(quotient) * 3 + abs(exact)) * std::ldexp(1.0, -24) + 0.5;
  double count = std::ldexp(1.0, static_cast<int>(result.width())),
         least = isSigned ? -count / 2 : 0;
  auto clamp = [&](Scalar x) { return min(max(x, least), least + count - 1); };
  Scalar isUnique =
      clamp(round(exact - slack, Up)) == clamp(round(exact + slack, Down));
  return select(isUnique, result, nondet(result, Anything));
}

static Array rescale(Translator &b, RescaleOp op) {
  Array input = b[op.getInput()];
  bool inputHasSign = !op.getInputUnsigned();
  bool outputHasSign = !op.getOutputUnsigned();
  if ((inputHasSign &&
       !(isSigned(op.getInput()) && isSigned(op.getInputZp()))) ||
      (outputHasSign &&
       !(isSigned(op.getOutput()) && isSigned(op.getOutputZp()))))
    b.unsupported("an unsigned type contradicts its flags");
  if (b.typeOf(op.getType()).isFloat() ||
      (op.getPerChannel() && input.rank() == 0))
    b.unsupported("it has no meaning for " + toText(op.getType()));
  Array multipliers = b[op.getMultiplier()], shifts = b[op.getShift()];
  if (!hasRank(b, multipliers, 1) || !hasRank(b, shifts, 1))
    return {};

  RoundingMode mode = op.getRoundingMode();
  Scalar channels = op.getPerChannel() ? input.extents().back() : b.size(1);
  b.require((multipliers.extent(0) == channels) &
                (shifts.extent(0) == channels),
            "there is not one multiplier and shift for each channel");
  b.require(b.boolean(op.getScale32() || mode != RoundingMode::DOUBLE_ROUND),
            "DOUBLE_ROUND needs scale32");
  Scalar inputZp = rescaleZeroPoint(b, op.getInputZp(), !inputHasSign);
  Scalar outputZp = rescaleZeroPoint(b, op.getOutputZp(), !outputHasSign);
  Type wide = Type::integer(
      std::max(input.type().width + (inputHasSign ? 0 : 1), i32.width));

  return b.tabulate(input.extents(), [&](Index i) {
    Scalar channel = op.getPerChannel() ? i.back() : b.size(0);
    Scalar multiplier = multipliers(channel), shift = shifts(channel);
    b.require(multiplier >= 0, "the multiplier is negative");
    b.require((shift >= 2) & (shift <= 62), "the shift is out of range");
    Scalar value = convert(input(i), wide, inputHasSign) -
                   convert(inputZp, wide, inputHasSign);
    Scalar scaled = scale(value, convert(multiplier, i32), shift,
                          mode == RoundingMode::DOUBLE_ROUND);
    if (op.getScale32()) {
      Scalar v = convert(value, scaled.type());
      Scalar limit = v.like(1) << (convert(shift, v.type()) - 1);
      b.require((v >= -limit) & (v < limit), "the value is too large to scale");
    }
    b.require(fits(scaled, i32, true), "the scaled value overflows");
    Scalar offset = convert(outputZp, i32, outputHasSign);
    Scalar result = checked(b, Op::Add, convert(scaled, i32), offset);
    result = saturate(result, b.typeOf(op.getType()), outputHasSign);
    return mode == RoundingMode::INEXACT_ROUND && b.policy != FloatPolicy::Exact
               ? inexact(result, value, multiplier, shift, offset,
                         outputHasSign)
               : result;
  });
}

static Scalar applyScale(Translator &b, ApplyScaleOp op, Scalar value,
                         Scalar multiplier, Scalar shift) {
  if (op.getRoundingMode() == RoundingMode::INEXACT_ROUND ||
      !isSigned(op.getValue()) || !isSigned(op.getMultiplier()))
    b.unsupported("only signed operands and exact rounding have semantics");
  b.require(lessUnsigned(shift, shift.like(64)), "the shift is out of range");
  return convert(scale(value, multiplier, shift,
                       op.getRoundingMode() == RoundingMode::DOUBLE_ROUND),
                 b.typeOf(op.getType()));
}

static Array table(Translator &b, TableOp op) {
  Array input = b[op.getInput1()], entries = b[op.getTable()];
  bool interpolates = input.type().width == 16;
  if ((!interpolates && input.type().width != 8) ||
      entries.type() != input.type() || !isSigned(op.getInput1()) ||
      !isSigned(op.getTable()))
    b.unsupported("only tables of i8 and of i16 have semantics");
  if (!hasRank(b, entries, 1))
    return {};
  b.require(entries.extent(0) == (interpolates ? 513 : 256),
            "the table has the wrong length");

  return b.tabulate(input.extents(), [&](Index i) {
    if (!interpolates)
      return b.read(entries, convert(input(i), Type::size()) + 128);
    Scalar x = convert(input(i), i32) + 32768;
    auto entry = [&](Scalar at) {
      return convert(b.read(entries, convert(at, Type::size())), i32);
    };
    Scalar at = shiftRightUnsigned(x, x.like(7));
    Scalar base = entry(at), slope = entry(at + 1) - base;
    b.require(fits(slope, input.type(), true), "the table is too steep");
    return (base << 7) + slope * (x & 127);
  });
}

void addScalingRules(TosaRules &rules) {
  rules.add<RescaleOp>(rescale, Elements::Integers);
  rules.add<TableOp>(table, Elements::Integers);
  // This op is MLIR's own, and works on scalars and vectors too.
  rules.rules.elementwise<ApplyScaleOp>(applyScale);
}

} // namespace isomer::tosa
