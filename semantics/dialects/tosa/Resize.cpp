// tosa.resize.

#include "semantics/dialects/tosa/Numerics.h"
#include "semantics/machine/Layout.h"

namespace isomer::tosa {

namespace {
/// The two neighbours of a position, which is `fraction / numerator` of the way
/// from one to the other.
struct Taps {
  Scalar low, high, fraction, numerator;

  Scalar share(Type type) const {
    return convert(fraction, type) / convert(numerator, type);
  }
  Scalar nearest(Type type) const {
    return select(type.isFloat() ? share(type) >= 0.5
                                 : fraction * 2 >= numerator,
                  high, low);
  }
  /// With the weight of each. Those of integers are not divided.
  std::array<std::pair<Scalar, Scalar>, 2> weighted(Type type) const {
    Scalar weight = type.isFloat() ? share(type) : convert(fraction, type);
    Scalar whole = type.isFloat() ? weight.like(1) : convert(numerator, type);
    return {{{low, whole - weight}, {high, weight}}};
  }
};

struct Axis {
  Scalar input, numerator, denominator, offset, border;

  Scalar outputExtent(Builder &b) const {
    constexpr int64_t maxExtent = 16384;
    Scalar n = numerator, span = (input - 1) * n - offset + border;
    b.require((n > 0) & (n <= 2048) & (denominator > 0) &
                  (denominator < n * 16),
              "the scale is out of range");
    b.require((offset >= -n) & (offset < n * 16) & (border >= -n * 16) &
                  (border < n),
              "the offset or the border is out of range");
    b.require(mod(span, max(denominator, 1)) == 0,
              "the scale does not divide the extent");
    Scalar output = floorDiv(span, max(denominator, 1)) + 1;
    b.require((input < maxExtent) & (output < maxExtent),
              "the image is too large");
    return output;
  }
  Taps at(Scalar position) const {
    Scalar t = position * denominator + offset, n = max(numerator, 1);
    auto inside = [&](Scalar i) { return min(max(i, 0), input - 1); };
    return {inside(floorDiv(t, n)), inside(floorDiv(t, n) + 1), mod(t, n), n};
  }
};
} // namespace

static Array resize(Translator &b, ResizeOp op) {
  Array input = b[op.getInput()];
  Type type = b.typeOf(op.getType());
  bool isNearest = op.getMode() == ResizeMode::NEAREST_NEIGHBOR;
  if (type.isFloat() || isNearest
          ? type != input.type()
          : !input.type().isInteger() || type.width < input.type().width + 24)
    b.unsupported("it has no meaning for " + toText(op.getType()));
  if (!hasRank(b, input, 4))
    return {};
  Scalars scale = entriesOf(b, b[op.getScale()]);
  Scalars offset = entriesOf(b, b[op.getOffset()]);
  Scalars border = entriesOf(b, b[op.getBorder()]);
  Axis y{input.extent(1), scale[0], scale[1], offset[0], border[0]};
  Axis x{input.extent(2), scale[2], scale[3], offset[1], border[1]};
  Scalars extents{input.extent(0), y.outputExtent(b), x.outputExtent(b),
                  input.extent(3)};
  std::optional<Scalar> largest;
  if (type.isFloat() && !isNearest)
    largest = largestMagnitude(b, input);

  return b.tabulate(extents, [&](Index i) {
    if (isNearest)
      return flushable(b, input(i[0], y.at(i[1]).nearest(type),
                                x.at(i[2]).nearest(type), i[3]));
    std::optional<Scalar> sum;
    for (auto [row, rowWeight] : y.at(i[1]).weighted(type))
      for (auto [column, columnWeight] : x.at(i[2]).weighted(type)) {
        Scalar term = convert(input(i[0], row, column, i[3]), type,
                              isSigned(op.getInput())) *
                      rowWeight * columnWeight;
        sum = sum ? *sum + term : term;
      }
    return largest ? within(b, *sum, largest->like(0),
                            *largest * std::max(20 * type.epsilon(), 0.006))
                   : *sum;
  });
}

void addResizeRules(TosaRules &rules) { rules.add<ResizeOp>(resize); }

} // namespace isomer::tosa
