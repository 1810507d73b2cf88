// TOSA's convolutions and pooling.

#include "fuzz/generators/tosa/Tosa.h"

using namespace mlir;

namespace isomer::model::tosa {

namespace {
struct Window {
  Extents kernel, pad, stride, dilation;
};

/// The operands of a convolution after its input, and its types.
struct Filter {
  Value weight, bias, inputZp, weightZp;
  Type result, accumulator;
};
} // namespace

/// Draws each axis until the window ends just where the padded input does.
static Window anyWindow(Draft &d, Value x, bool isPool) {
  Window window;
  for (int64_t extent : typeOf(x).getShape().drop_front().drop_back())
    for (;;) {
      int64_t kernel = anyFactor(d);
      int64_t dilation = !isPool && d.random.oneIn(4) ? 2 : 1;
      int64_t stride =
          extent == dynamic || d.random.oneIn(2) ? 1 : anyFactor(d);
      auto anyPad = [&] {
        return d.random.oneIn(2) ? 0
                                 : d.random.between(0, isPool ? kernel - 1 : 2);
      };
      int64_t before = anyPad(), after = anyPad();
      int64_t span = (extent == dynamic ? 1 : extent) + before + after -
                     (kernel - 1) * dilation - 1;
      if (span < 0 || span % stride != 0)
        continue;
      window.kernel.push_back(kernel);
      window.pad.append({before, after});
      window.stride.push_back(stride);
      window.dilation.push_back(dilation);
      break;
    }
  return window;
}

static Value maxPool(Draft &d, Value x) {
  Window window = anyWindow(d, x, /*isPool=*/true);
  return inferred<MaxPool2dOp>(d, elementOf(x), x, window.kernel, window.stride,
                               window.pad, anyNanMode(d));
}

static Value avgPool(Draft &d, Value x) {
  Type element = elementOf(x);
  Window window = anyWindow(d, x, /*isPool=*/true);
  Value inputZp = anyZeroPoint(d, element), outputZp = anyZeroPoint(d, element);
  Type accumulator =
      element.isFloat() ? accumulatorOf(d, element) : d.getI32Type();
  return inferred<AvgPool2dOp>(d, element, x, inputZp, outputZp, window.kernel,
                               window.stride, window.pad, accumulator);
}

static Filter anyFilter(Draft &d, Value x, ArrayRef<int64_t> shape,
                        int64_t channels) {
  Filter filter;
  Type element = elementOf(x);
  Type weights = element.isFloat() ? element : d.getI8Type();
  filter.accumulator = accumulatorOf(d, element);
  filter.result = element.isFloat() ? element : filter.accumulator;
  filter.weight = tosaDialect.of(d, RankedTensorType::get(shape, weights));
  auto biases = RankedTensorType::get(
      channels != dynamic && d.random.oneIn(4) ? 1 : channels, filter.result);
  // An integer bias leaves room for the sum.
  filter.bias = element.isFloat()
                    ? tosaDialect.of(d, biases)
                    : tosaDialect.repaired(
                          d, biases, [](const APInt &n) { return n.ashr(1); });
  filter.inputZp = anyZeroPoint(d, element);
  filter.weightZp = anyZeroPoint(d, weights);
  return filter;
}

/// Weights of the layout [output channel, kernel..., input channel].
static Filter anyDenseFilter(Draft &d, Value x, Extents shape) {
  shape.insert(shape.begin(), d.random.between(1, 2));
  shape.push_back(shapeOf(x).back());
  return anyFilter(d, x, shape, shape[0]);
}

template <typename OpT>
static Value convolve(Draft &d, Value x, const Filter &filter,
                      const auto &...geometry) {
  return inferred<OpT>(d, filter.result, x, filter.weight, filter.bias,
                       filter.inputZp, filter.weightZp, geometry...,
                       filter.accumulator, /*local_bound=*/d.random.oneIn(2));
}

template <typename OpT>
static Value conv(Draft &d, Value x) {
  Window window = anyWindow(d, x, /*isPool=*/false);
  return convolve<OpT>(d, x, anyDenseFilter(d, x, window.kernel), window.pad,
                       window.stride, window.dilation);
}

static Value depthwiseConv(Draft &d, Value x) {
  Window window = anyWindow(d, x, /*isPool=*/false);
  // A kernel of one tap is only a product.
  if (d.random.oneIn(4))
    window.kernel = window.stride = {1, 1};
  int64_t channels = shapeOf(x).back(), multiplier = d.random.between(1, 2);
  Filter filter = anyFilter(
      d, x, {window.kernel[0], window.kernel[1], channels, multiplier},
      channels == dynamic ? dynamic : channels * multiplier);
  return convolve<DepthwiseConv2DOp>(d, x, filter, window.pad, window.stride,
                                     window.dilation);
}

static Value transposeConv(Draft &d, Value x) {
  Extents kernel, pad, stride;
  for (int axis = 0; axis < 2; ++axis) {
    kernel.push_back(anyFactor(d));
    stride.push_back(d.random.between(1, 2));
    // What is cropped leaves an element even of an input of 1.
    int64_t spare = kernel.back() - 1;
    for (int side = 0; side < 2; ++side) {
      pad.push_back(d.random.oneIn(2) ? 0 : d.random.between(-spare, 1));
      spare += std::min<int64_t>(pad.back(), 0);
    }
  }
  return convolve<TransposeConv2DOp>(d, x, anyDenseFilter(d, x, kernel), pad,
                                     stride);
}

void addWindows(Productions &table) {
  constexpr Family family = Family::TosaWindow;
  auto padded = [](Step step) {
    return tosaDialect.chain({isFactor, 4, 4}, {maybe<padImage>, step});
  };
  table.add<MaxPool2dOp>(family, padded(maxPool));
  table.add<AvgPool2dOp>(family, padded(avgPool));
  table.add<Conv2DOp>(family, padded(conv<Conv2DOp>));
  table.add<DepthwiseConv2DOp>(family, padded(depthwiseConv));
  table.add<TransposeConv2DOp>(
      family, tosaDialect.chain({isFactor, 4, 4}, {transposeConv}));
  table.add<Conv3DOp>(family,
                      tosaDialect.chain({isFactor, 5, 5}, {conv<Conv3DOp>}));
}

} // namespace isomer::model::tosa
