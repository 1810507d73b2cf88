// Convolutions and pools. A tensor has a batch, channels, and then the spatial
// axes.

#include "semantics/dialects/onnx/Onnx.h"

namespace isomer::onnx {

namespace {
struct Window {
  enum Padding : uint8_t { Explicit, Valid, SameUpper, SameLower };

  Window(GraphNode node, Index inputExtents, Scalars kernel);
  /// Sets `places`, and the padding that `auto_pad` asks for.
  void slide(bool roundsUp = false);
  /// Shares `total` out between the two ends of an axis.
  void pad(unsigned axis, Scalar total);

  Scalar span(unsigned axis) const {
    return (kernel[axis] - 1) * dilations[axis] + 1;
  }
  /// The position in the input, which may be outside it.
  Scalars at(Index place, Index offset) const;

  Translator &b;
  Scalars extents, kernel, strides, dilations, low, high, places;
  Padding padding;
};
} // namespace

Window::Window(GraphNode node, Index inputExtents, Scalars ownKernel)
    : b(node.b), extents(inputExtents.drop_front(2)),
      kernel(std::move(ownKernel)),
      strides(node.list("strides", extents.size(), 1)),
      dilations(node.list("dilations", extents.size(), 1)),
      padding(Padding(node.choice(
          "auto_pad", {"NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"}))) {
  Scalars pads = node.list("pads", 2 * extents.size(), 0);
  low = Scalars(Index(pads).take_front(extents.size()));
  high = Scalars(Index(pads).take_back(extents.size()));
  for (Scalar step : joined(strides, dilations))
    expect(b, (step > 0).value->isTrue(),
           "a stride or a dilation is not positive");
  for (Scalar amount : pads)
    expect(b, padding == Explicit || amount.value->isZero(),
           "it has both pads and auto_pad");
  if (node.op.has("kernel_shape"))
    b.require(
        isSamePosition(b, kernel, node.list("kernel_shape", extents.size(), 1)),
        "kernel_shape is not that of the weights");
}

void Window::pad(unsigned axis, Scalar total) {
  Scalar half = floorDiv(total, b.size(2));
  low[axis] = padding == SameUpper ? half : total - half;
  high[axis] = total - low[axis];
}

void Window::slide(bool roundsUp) {
  for (auto [axis, extent, stride] : llvm::enumerate(extents, strides)) {
    if (padding >= SameUpper) {
      places.push_back(ceilDiv(extent, stride));
      pad(axis, max((places.back() - 1) * stride + span(axis) - extent, 0));
      continue;
    }
    Scalar room = low[axis] + extent + high[axis] - span(axis);
    b.require((room >= 0) & (kernel[axis] > 0), "the window does not fit");
    places.push_back(max((roundsUp ? ceilDiv : floorDiv)(room, stride) + 1, 0));
    if (!roundsUp)
      continue;
    // Older versions keep a window that starts in the padding at the end.
    Scalar isDropped = (places.back() - 1) * stride >= low[axis] + extent;
    b.leaveOpen(Portability::OfValues, "a window starts in the padding",
                [&] { b.require(!isDropped, "it starts in the padding"); });
    places.back() = select(isDropped, places.back() - 1, places.back());
  }
}

Scalars Window::at(Index place, Index offset) const {
  Scalars position;
  for (auto [axis, i] : llvm::enumerate(place))
    position.push_back(i * strides[axis] + offset[axis] * dilations[axis] -
                       low[axis]);
  return position;
}

static bool haveChannels(Builder &b, Array x, Array weights) {
  return expect(b, x.rank() >= 2 && weights.rank() == x.rank(),
                "the ranks of its operands do not fit");
}

static int64_t groupsOf(GraphNode node) {
  int64_t groups = node.integer("group", 1);
  return expect(node.b, groups > 0, "it has no group") ? groups : 1;
}

/// The sum with an optional operand that has an entry for each channel.
static NumberArray withBias(GraphNode node, const NumberArray &sums,
                            unsigned operand) {
  if (!node.has(operand) || node.b.failure ||
      !expect(node.b, node[operand].rank() == 1, "its bias is no list"))
    return sums;
  node.b.require(node[operand].extent(0) == sums.extent(1),
                 "the bias does not have an entry for each channel");
  return tabulateNumbers(node.b, sums.extents(), [&](Index i) {
    return sums[i] + node[operand][i[1]];
  });
}

static NumberArray convolve(GraphNode node, const NumberArray &x,
                            const NumberArray &weights) {
  Translator &b = node.b;
  if (!haveChannels(b, x, weights))
    return x;
  Scalars own = weights.extents();
  Window window(node, x.extents(), Scalars(Index(own).drop_front(2)));
  int64_t groups = groupsOf(node);
  if (b.failure)
    return x;
  window.slide();
  Scalar groupSize = floorDiv(own[0], b.size(groups));
  b.require((own[1] * groups == x.extent(1)) & (groupSize * groups == own[0]),
            "the channels do not fit the groups");
  return tabulateNumbers(
      b, joined({x.extent(0), own[0]}, window.places), [&](Index i) {
        Scalar first = groups == 1 ? b.size(0)
                                   : floorDiv(i[1], max(groupSize, 1)) * own[1];
        return sumOver(b, x.numberType, Index(own).drop_front(), [&](Index k) {
          Scalars at = window.at(i.drop_front(2), k.drop_front());
          Scalar isInside = b.inBounds(at, window.extents);
          Number weight = weights[joined(i[1], k)];
          if (weight.is(floats) && !isInside.value->isTrue())
            b.leaveOpen(Portability::OfValues,
                        "padding meets a weight that is not finite", [&] {
                          b.require(isFinite(weight.real()),
                                    "it is not finite");
                        });
          return select(isInside, x[joined({i[0], first + k[0]}, at)],
                        weight.like(0)) *
                 weight;
        });
      });
}

static Array conv(GraphNode node) {
  if (!node.takes(floats, {0, 1, 2}))
    return {};
  return withBias(node, convolve(node, node[0], node[1]), 2);
}

static Array convInteger(GraphNode node) {
  return convolve(node, centered(node, 0, 2, 1), centered(node, 1, 3, 0));
}

/// The bias has the scale of the products.
static Array quantizedConv(GraphNode node) {
  NumberArray sums = withBias(
      node, convolve(node, centered(node, 0, 2, 1), centered(node, 3, 5, 0)),
      8);
  if (!node.takes(floats, {1, 4}))
    return {};
  NumberArray reals = tabulateNumbers(node.b, sums.extents(), [&](Index i) {
    Number scale = node.scalar(1) * stretched(node[4], sums.extent(1), i[1]);
    return sums[i].to(scale.type) * scale;
  });
  return quantized(node, reals, 6, 1);
}

/// Each element of the input adds its window to the result.
static Array convTranspose(GraphNode node) {
  Translator &b = node.b;
  NumberArray x = node[0], weights = node[1];
  if (!node.takes(floats, {0, 1, 2}) || !haveChannels(b, x, weights))
    return {};
  Scalars own = weights.extents();
  Window window(node, x.extents(), Scalars(Index(own).drop_front(2)));
  size_t rank = window.extents.size();
  Scalars more = node.list("output_padding", rank, 0),
          wanted = node.list("output_shape", rank, 0), extents;
  int64_t groups = groupsOf(node);
  if (b.failure)
    return {};
  for (auto [axis, extent, stride] :
       llvm::enumerate(window.extents, window.strides)) {
    Scalar full = (extent - 1) * stride + window.span(axis) + more[axis];
    if (node.op.has("output_shape")) {
      window.pad(axis, max(full - wanted[axis], 0));
      window.high[axis] = full - wanted[axis] - window.low[axis];
    } else if (window.padding >= Window::SameUpper) {
      window.pad(axis, full - extent * stride);
    }
    extents.push_back(full - window.low[axis] - window.high[axis]);
    b.require(extents.back() >= 0, "an extent is negative");
  }
  Scalar groupSize = floorDiv(own[0], b.size(groups));
  b.require((own[0] == x.extent(1)) & (groupSize * groups == own[0]),
            "the channels do not fit the groups");

  auto termAt = [&](Index i, Index k) {
    Scalars at;
    Scalar isHit = b.boolean(true);
    for (auto [axis, stride] : llvm::enumerate(window.strides)) {
      Scalar start =
          i[axis + 2] + window.low[axis] - k[axis + 1] * window.dilations[axis];
      at.push_back(floorDiv(start, stride));
      isHit = isHit & (mod(start, stride) == 0);
    }
    Scalar size = max(own[1], 1);
    Scalar channel =
        groups == 1 ? k[0] : floorDiv(i[1], size) * groupSize + k[0];
    Number weight = weights[joined(
        {channel, groups == 1 ? i[1] : mod(i[1], size)}, k.drop_front())];
    b.leaveOpen(
        Portability::OfValues, "padding meets a weight that is not finite",
        [&] { b.require(isFinite(weight.real()), "it is not finite"); });
    return select(isHit & b.inBounds(at, window.extents),
                  x[joined({i[0], channel}, at)], weight.like(0)) *
           weight;
  };
  NumberArray sums = tabulateNumbers(
      b, joined({x.extent(0), own[1] * groups}, extents), [&](Index i) {
        return sumOver(b, x.numberType, joined(groupSize, window.kernel),
                       [&](Index k) { return termAt(i, k); });
      });
  return withBias(node, sums, 2);
}

namespace {
/// A global pool has one window, which is the whole of each channel.
struct Pool : Window {
  explicit Pool(GraphNode node)
      : Window(node, node[0].extents(), kernelOf(node)), x(node[0]) {
    bool roundsUp = node.flag("ceil_mode");
    if (!b.failure)
      slide(roundsUp);
  }
  static Scalars kernelOf(GraphNode node) {
    Scalars all = node[0].extents();
    if (node.op->getName().getStringRef().contains("Global"))
      return Scalars(Index(all).drop_front(2));
    expect(node.b, node.op.has("kernel_shape"), "it has no kernel_shape");
    return node.list("kernel_shape", all.size() - 2, 1);
  }

  Array tabulate(function_ref<Number(Index)> body) const {
    return b.failure ? Array()
                     : tabulateNumbers(
                           b, joined({x.extent(0), x.extent(1)}, places), body);
  }
  /// An element of the window for position `i` of the result.
  Number element(Index i, Index k, Number outside) const {
    Scalars position = at(i.drop_front(2), k);
    return select(b.inBounds(position, extents),
                  x[joined(i.take_front(2), position)], outside);
  }

  NumberArray x;
};
} // namespace

static bool canPool(GraphNode node, unsigned kinds) {
  return node.takes(kinds) && haveChannels(node.b, node[0], node[0]);
}

static Arrays maxPool(GraphNode node) {
  Translator &b = node.b;
  bool isColumnMajor = node.flag("storage_order");
  if (!canPool(node, integers | floats))
    return {};
  Pool pool(node);
  Number least = identityOf(b, Op::Max, pool.x.numberType);
  Array values = pool.tabulate([&](Index i) {
    return least.like(
        b.reduce(pool.kernel, least.bits, [&](Index k, Scalar best) {
          return extremum(b, Op::Max, least.like(best),
                          pool.element(i, k, least))
              .bits;
        }));
  });
  if (b.failure || node.op->getNumResults() == 1)
    return {values};

  // The offset in the whole input of the first element that has the value.
  Array offsets = b.tabulate(values.extents(), [&](Index i) {
    Scalar none = b.constant(Type::integer(64), -1);
    return b.reduce(pool.kernel, none, [&](Index k, Scalar found) {
      Scalars at = pool.at(i.drop_front(2), k), extents = pool.extents;
      Scalar isFirst = (found < 0) & b.inBounds(at, extents) &&
                       pool.x(joined(i.take_front(2), at)) == values(i);
      if (isColumnMajor) {
        std::ranges::reverse(at);
        std::ranges::reverse(extents);
      }
      Scalar offset =
          linearize(b, joined(i.take_front(2), at),
                    joined({pool.x.extent(0), pool.x.extent(1)}, extents));
      return select(isFirst, convert(offset, none.type()), found);
    });
  });
  return {values, offsets};
}

static Array averagePool(GraphNode node) {
  Translator &b = node.b;
  bool countsPadding = node.flag("count_include_pad");
  if (!canPool(node, floats))
    return {};
  Pool pool(node);
  Number zero = Number::of(b, pool.x.numberType, 0);
  return pool.tabulate([&](Index i) {
    Scalar count = b.size(1);
    Scalars start =
        pool.at(i.drop_front(2), Scalars(pool.kernel.size(), b.size(0)));
    for (auto [axis, dilation] : llvm::enumerate(pool.dilations)) {
      Scalar from = countsPadding ? -pool.low[axis] : b.size(0);
      Scalar to = countsPadding ? pool.extents[axis] + pool.high[axis]
                                : pool.extents[axis];
      count = count *
              max(min(ceilDiv(to - start[axis], dilation), pool.kernel[axis]) -
                      max(ceilDiv(from - start[axis], dilation), 0),
                  0);
    }
    Number sum = sumOver(b, zero.type, pool.kernel,
                         [&](Index k) { return pool.element(i, k, zero); });
    return roughly(sum / elementOf(b, count, zero.type));
  });
}

static Array lpPool(GraphNode node) {
  auto order = double(node.integer("p", 2));
  if (!canPool(node, floats))
    return {};
  Pool pool(node);
  Number zero = Number::of(node.b, pool.x.numberType, 0);
  return pool.tabulate([&](Index i) {
    Number sum = sumOver(node.b, zero.type, pool.kernel, [&](Index k) {
      return math(Pow, {zero.like(abs(pool.element(i, k, zero).real())),
                        zero.like(order)});
    });
    return roughly(math(Pow, {sum, zero.like(1 / order)}));
  });
}

void addWindowRules(Rules &rules) {
  add(rules, {"Conv"}, {2, 3}, conv);
  add(rules, {"ConvInteger"}, {2, 4}, convInteger);
  add(rules, {"QLinearConv"}, {8, 9}, quantizedConv);
  add(rules, {"ConvTranspose"}, {2, 3}, convTranspose);
  add(rules, {"MaxPool", "MaxPoolSingleOut", "GlobalMaxPool"}, {1}, maxPool);
  add(rules, {"AveragePool", "GlobalAveragePool"}, {1}, averagePool);
  add(rules, {"LpPool", "GlobalLpPool"}, {1}, lpPool);
}

} // namespace isomer::onnx
