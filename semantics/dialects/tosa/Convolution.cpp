// TOSA's convolutions and pooling: the ops that slide a window over the
// spatial dimensions, which lie between the batch and the channel.

#include "semantics/dialects/tosa/Numerics.h"
#include "semantics/machine/Layout.h"

#include <cmath>

namespace isomer::tosa {

namespace {
/// The input position that a tap of the window reads.
struct Tap {
  Scalars position;
  Scalar isInside;
};

struct Window {
  Scalars kernel;
  /// The spatial extents of the result.
  Scalars output;
  /// The tap `k` of the output position `o`.
  std::function<Tap(Index o, Index k)> tap;

  Scalars resultExtents(Array input, Scalar channels) const {
    return around(input.extent(0), output, channels);
  }
  static Scalars around(Scalar first, Index middle, Scalar last) {
    Scalars all{first};
    llvm::append_range(all, middle);
    all.push_back(last);
    return all;
  }
};

/// Which weight and input channel feed an output channel. `c` is the position
/// in `extents`, over which the op sums besides the window.
struct Channels {
  Scalar count;
  Scalars extents;
  std::function<Scalar(Scalar output, Index c)> input;
  std::function<Scalars(Scalar output, Index k, Index c)> weight;
};
} // namespace

static Index spatial(Index all) { return all.drop_front().drop_back(); }

static Window slidingWindow(Builder &b, Array input, Index kernel,
                            ArrayRef<int64_t> pad, ArrayRef<int64_t> stride,
                            ArrayRef<int64_t> dilation) {
  Scalars extents(spatial(input.extents())), output;
  for (auto [d, extent] : llvm::enumerate(extents)) {
    Scalar span = extent + pad[2 * d] + pad[2 * d + 1] -
                  (kernel[d] - 1) * dilation[d] - 1;
    b.require(mod(span, b.size(stride[d])) == 0,
              "the stride does not divide the padded extent");
    output.push_back(floorDiv(span, b.size(stride[d])) + 1);
    b.require(output.back() >= 1, "the window is larger than the input");
  }
  auto tap = [=, &b](Index o, Index k) {
    Scalars position;
    for (size_t d = 0; d < extents.size(); ++d)
      position.push_back(o[d] * stride[d] - pad[2 * d] + k[d] * dilation[d]);
    return Tap{position, b.inBounds(position, extents)};
  };
  return {Scalars(kernel), output, tap};
}

/// `mayStartFromBias` picks, among the orders that TOSA allows a float sum,
/// the one that the usual lowering of the op has, which makes its proof short.
template <typename OpT>
static Array convolve(Translator &b, OpT op, const Window &window,
                      const Channels &channels, bool mayStartFromBias) {
  Array input = b[op.getInput()], weight = b[op.getWeight()];
  Array biases = b[op.getBias()];
  Type type = b.typeOf(op.getType()), accumulator = b.typeOf(op.getAccType());
  Factor left(b, op.getInput(), op.getInputZp(), accumulator);
  Factor right(b, op.getWeight(), op.getWeightZp(), accumulator);
  if (type.isFloat() != accumulator.isFloat() ||
      type.isFloat() != biases.type().isFloat())
    b.unsupported("it mixes integers and floats");
  if (!hasRank(b, biases, 1))
    return {};
  b.require((biases.extent(0) == 1) | (biases.extent(0) == channels.count),
            "there is not one bias for each channel");

  bool isFree = type.isFloat() && b.policy != FloatPolicy::Exact;
  bool skipsTaps = type.isFloat() && !isFree;
  bool startsFromBias = isFree && mayStartFromBias;
  Type biasType = isFree ? accumulator : type;
  std::optional<Scalar> largest;
  if (type.isFloat() && !op.getLocalBound())
    largest = largestMagnitude(b, input);
  Scalars terms = window.kernel;
  terms.append(channels.extents);

  return b.tabulate(window.resultExtents(input, channels.count), [&](Index i) {
    auto operandsAt = [&](Index term) {
      Index k = term.take_front(window.kernel.size());
      Index c = term.drop_front(k.size());
      Tap tap = window.tap(spatial(i), k);
      Scalar x = input(
          Window::around(i[0], tap.position, channels.input(i.back(), c)));
      return std::tuple(tap.isInside, select(tap.isInside, x, left.zeroPoint),
                        weight(channels.weight(i.back(), k, c)));
    };
    Scalar bias = biases(select(biases.extent(0) == 1, b.size(0), i.back()));
    bias = convert(flushable(b, bias), biasType, isSigned(op.getBias()));
    Scalar init = startsFromBias ? bias : b.constant(accumulator, 0);
    Scalar sum = b.reduce(terms, init, [&](Index term, Scalar acc) {
      auto [isInside, x, w] = operandsAt(term);
      Scalar next = checked(b, Op::Add, acc, left(x) * right(w));
      return skipsTaps ? select(isInside, next, acc) : next;
    });
    if (!startsFromBias)
      sum = checked(b, Op::Add, convert(sum, biasType), bias);

    auto bound = [&](Index term) {
      auto [isInside, x, w] = operandsAt(term);
      Scalar size =
          max(magnitude(x), largest.value_or(magnitude(x))) * magnitude(w);
      // Multiplying the padding is optional, so it need not make a NaN.
      return select(isInside | isFinite(w), size, size.like(HUGE_VAL));
    };
    // A wider accumulator is narrowed as by `tosa.cast`.
    Scalar result =
        type.isFloat() && type != sum.type()
            ? allow(b, convert(flushable(b, sum), type), AnyRounding | Flush)
            : convert(sum, type);
    return dotProductBound(b, result, accumulator, terms, bound, bias);
  });
}

/// Weights of the layout [output channel, kernel..., input channel].
static Channels denseChannels(Builder &b, Array input, Array weight) {
  b.require(input.extents().back() == weight.extents().back(),
            "the input channels differ");
  return {weight.extent(0),
          {input.extents().back()},
          [](Scalar, Index c) { return c[0]; },
          [](Scalar output, Index k, Index c) {
            return Window::around(output, k, c[0]);
          }};
}

template <typename OpT>
static Array conv(Translator &b, OpT op) {
  Array input = b[op.getInput()], weight = b[op.getWeight()];
  size_t rank = op.getStride().size() + 2;
  if (!hasRank(b, input, rank) || !hasRank(b, weight, rank))
    return {};
  Window window = slidingWindow(b, input, spatial(weight.extents()),
                                op.getPad(), op.getStride(), op.getDilation());
  return convolve(b, op, window, denseChannels(b, input, weight),
                  /*mayStartFromBias=*/true);
}

static Array depthwiseConv(Translator &b, DepthwiseConv2DOp op) {
  Array input = b[op.getInput()], weight = b[op.getWeight()];
  if (!hasRank(b, input, 4) || !hasRank(b, weight, 4))
    return {};
  b.require(input.extent(3) == weight.extent(2), "the input channels differ");
  Scalar multiplier = weight.extent(3);
  Channels channels{
      input.extent(3) * multiplier,
      {},
      [=](Scalar output, Index) { return floorDiv(output, multiplier); },
      [=](Scalar output, Index k, Index) {
        return Scalars{k[0], k[1], floorDiv(output, multiplier),
                       mod(output, multiplier)};
      }};
  Window window = slidingWindow(b, input, {weight.extent(0), weight.extent(1)},
                                op.getPad(), op.getStride(), op.getDilation());
  return convolve(b, op, window, channels, /*mayStartFromBias=*/false);
}

static Array transposeConv(Translator &b, TransposeConv2DOp op) {
  Array input = b[op.getInput()], weight = b[op.getWeight()];
  if (!hasRank(b, input, 4) || !hasRank(b, weight, 4))
    return {};
  ArrayRef<int64_t> pad = op.getOutPad(), stride = op.getStride();
  Scalars extents(spatial(input.extents())), kernel(spatial(weight.extents()));
  Window window{kernel, {}, {}};
  for (size_t d : {0, 1}) {
    b.require(kernel[d] + std::min(pad[2 * d], pad[2 * d + 1]) > 0,
              "the padding removes a whole kernel");
    window.output.push_back((extents[d] - 1) * stride[d] + pad[2 * d] +
                            pad[2 * d + 1] + kernel[d]);
  }
  // The sum runs over ascending input positions, so over descending taps.
  auto flipped = [&](Index k) {
    return Scalars{kernel[0] - 1 - k[0], kernel[1] - 1 - k[1]};
  };
  window.tap = [&](Index o, Index k) {
    Tap tap{{}, b.boolean(true)};
    for (auto [d, offset] : llvm::enumerate(flipped(k))) {
      Scalar start = o[d] - pad[2 * d] - offset, step = b.size(stride[d]);
      tap.position.push_back(floorDiv(start, step));
      tap.isInside = tap.isInside & (mod(start, step) == 0);
    }
    tap.isInside = tap.isInside & b.inBounds(tap.position, extents);
    return tap;
  };
  Channels channels = denseChannels(b, input, weight);
  channels.weight = [&](Scalar output, Index k, Index c) {
    return Window::around(output, flipped(k), c[0]);
  };
  // Without strides it is decomposed into one plain convolution.
  return convolve(b, op, window, channels,
                  /*mayStartFromBias=*/stride[0] == 1 && stride[1] == 1);
}

/// The element that tap `k` of the pooled position `i` reads, or `outside`.
static Scalar pooled(Array input, const Window &window, Index i, Index k,
                     Scalar outside) {
  Tap tap = window.tap(spatial(i), k);
  return select(tap.isInside,
                input(Window::around(i[0], tap.position, i.back())), outside);
}

static Window poolingWindow(Translator &b, auto op) {
  static constexpr int64_t noDilation[] = {1, 1};
  return slidingWindow(b, b[op.getInput()], b.sizes(op.getKernel()),
                       op.getPad(), op.getStride(), noDilation);
}

static Array maxPool(Translator &b, MaxPool2dOp op) {
  Array input = b[op.getInput()];
  if (!hasRank(b, input, 4))
    return {};
  Window window = poolingWindow(b, op);
  Extremum best(Op::Max, op.getInput(), op.getNanMode());
  Scalar neutral = best.neutral(b, input.type());
  return b.tabulate(window.resultExtents(input, input.extent(3)), [&](Index i) {
    return Extremum::finish(
        b, b.reduce(window.kernel, neutral, [&](Index k, Scalar acc) {
          return best(b, acc,
                      flushable(b, pooled(input, window, i, k, neutral)));
        }));
  });
}

/// sum / count, by TOSA's fixed-point reciprocal.
static Scalar integerMean(Scalar sum, Scalar count) {
  Scalar k = count.like(32) - apply(Op::LeadingZeros, count - 1);
  Scalar n = convert(count, Type::integer(64), /*isSigned=*/false);
  Scalar multiplier =
      apply(Op::DivUnsigned,
            {n.like((1 << 30) + 1) << convert(k, n.type(), false), n});
  return scale(sum, convert(multiplier, count.type()), k + 30);
}

static Array avgPool(Translator &b, AvgPool2dOp op) {
  Array input = b[op.getInput()];
  Type type = input.type(), accumulator = b.typeOf(op.getAccType());
  Factor term(b, op.getInput(), op.getInputZp(), accumulator);
  Scalar outputZp = zeroPoint(b, op.getOutputZp());
  if (!hasRank(b, input, 4))
    return {};
  Window window = poolingWindow(b, op);

  return b.tabulate(window.resultExtents(input, input.extent(3)), [&](Index i) {
    auto at = [&](Index k) {
      return pooled(input, window, i, k, term.zeroPoint);
    };
    Scalar sum = b.reduce(window.kernel, b.constant(accumulator, 0),
                          [&](Index k, Scalar acc) {
                            return checked(b, Op::Add, acc, term(at(k)));
                          });
    Scalar count = b.size(1);
    Scalars first = window.tap(spatial(i), b.sizes({0, 0})).position;
    for (size_t d : {0, 1})
      count = count * (min(first[d] + window.kernel[d], input.extent(d + 1)) -
                       max(first[d], 0));
    b.require(count <= INT32_MAX, "the window has too many taps");
    count = convert(count, Type::integer(32));
    if (!type.isFloat()) {
      Scalar mean = integerMean(sum, count);
      bool hasSign = isSigned(op.getOutput());
      return saturate(mean + convert(outputZp, mean.type(), hasSign), type,
                      hasSign);
    }
    Scalar mean = convert(sum / convert(count, accumulator), type);
    return dotProductBound(b, mean, accumulator, window.kernel, [&](Index k) {
      return magnitude(at(k)) / convert(count, Type::f64());
    });
  });
}

void addConvolutionRules(TosaRules &rules) {
  rules.add<Conv2DOp>(conv<Conv2DOp>);
  rules.add<Conv3DOp>(conv<Conv3DOp>);
  rules.add<DepthwiseConv2DOp>(depthwiseConv);
  rules.add<TransposeConv2DOp>(transposeConv);
  rules.add<MaxPool2dOp>(maxPool);
  rules.add<AvgPool2dOp>(avgPool);
}

} // namespace isomer::tosa
