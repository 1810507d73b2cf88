// TOSA's fixed-point ops: rescale, apply_scale and table.

#include "fuzz/generators/tosa/Tosa.h"

using namespace mlir;

namespace isomer::model::tosa {

static bool isScalable(Type element) {
  return isInteger(element) && element.isSignlessInteger() &&
         !element.isInteger(64);
}

static RoundingMode anyRounding(Draft &d) {
  return d.random.anyOf(
      {RoundingMode::SINGLE_ROUND, RoundingMode::DOUBLE_ROUND});
}

static Value rescaleZeroPoint(Draft &d, Type element, bool isUnsigned) {
  return isUnsigned && element.isInteger(16) && d.random.oneIn(2)
             ? tosaDialect.splat(d, scalarOf(element), 32768)
             : anyZeroPoint(d, element);
}

/// Mostly so large that no input overflows, and so small that some is left.
static int64_t anyShift(Draft &d, int64_t inputWidth, int64_t factorWidth) {
  if (d.random.oneIn(8))
    return d.random.between(2, 62);
  return std::max(std::min<int64_t>(inputWidth + 1, 32),
                  factorWidth + d.random.between(-3, 6));
}

static Value rescale(Draft &d, Value x) {
  Type from = elementOf(x), to = d.getIntegerType(d.random.anyOf({8, 16, 32}));
  unsigned width = from.getIntOrFloatBitWidth();
  bool mayBeUnsigned = width <= 16 && !to.isInteger(32);
  bool fromUnsigned = mayBeUnsigned && d.random.oneIn(4);
  bool toUnsigned = mayBeUnsigned && !fromUnsigned && d.random.oneIn(3);
  bool scale32 = width <= 32 && !d.random.oneIn(3);
  bool perChannel =
      rankOf(x) > 0 && shapeOf(x).back() != dynamic && d.random.oneIn(3);
  int64_t channels = perChannel ? shapeOf(x).back() : 1;

  unsigned factorWidth = scale32 ? 32 : 16;
  Value multiplier = tosaDialect.repaired(
      d, RankedTensorType::get(channels, d.getIntegerType(factorWidth)),
      [&](const APInt &n) {
        // A quantizer sets the highest bit below the sign.
        APInt top = APInt::getOneBitSet(factorWidth, factorWidth - 2);
        return (d.random.oneIn(3) ? n : n | top) &
               APInt::getSignedMaxValue(factorWidth);
      });
  Value shift = tosaDialect.repaired(
      d, RankedTensorType::get(channels, d.getI8Type()),
      [&](const APInt &) { return APInt(8, anyShift(d, width, factorWidth)); });
  Value inputZp = rescaleZeroPoint(d, from, fromUnsigned);
  Value outputZp = rescaleZeroPoint(d, to, toUnsigned);
  RoundingMode mode = scale32 ? anyRounding(d) : RoundingMode::SINGLE_ROUND;
  return RescaleOp::create(d, typeOf(x).clone(to), x, multiplier, shift,
                           inputZp, outputZp, scale32, mode, perChannel,
                           fromUnsigned, toUnsigned);
}

/// This op is MLIR's own, and works on scalars and vectors too.
static void applyScale(Draft &d) {
  Type type = d.maybeShaped(d.getI32Type());
  Value x = d.chain(
      withElement(type, d.getIntegerType(d.random.anyOf({32, 32, 48}))));
  Value multiplier = d.of(type);
  Type shiftType = withElement(type, d.getI8Type());
  Value shift = d.random.oneIn(3)
                    ? d.argument(shiftType)
                    : d.constant(shiftType, d.random.between(0, 63));
  ApplyScaleOp::create(d, type, x, multiplier, shift, anyRounding(d));
}

static bool hasTable(Type element) {
  return isFactor(element) && element.isInteger();
}

static Value lookUp(Draft &d, Value x) {
  bool interpolates = elementOf(x).isInteger(16);
  // The difference of two entries must fit as well.
  Value entries = tosaDialect.repaired(
      d, typeOf(x).clone({interpolates ? 513 : 256}),
      [&](const APInt &n) { return interpolates ? n.ashr(1) : n; });
  Type element = interpolates ? d.getI32Type() : d.getI8Type();
  return TableOp::create(d, typeOf(x).clone(element), x, entries);
}

void addScaling(Productions &table) {
  constexpr Family family = Family::TosaElementwise;
  table.add<RescaleOp>(family, tosaDialect.chain({isScalable}, {rescale}));
  table.add<ApplyScaleOp>(family, applyScale);
  table.add<TableOp>(family, tosaDialect.chain({hasTable}, {lookUp}));
}

} // namespace isomer::model::tosa
