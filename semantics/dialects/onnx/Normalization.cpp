// Softmax, the normalizations and the losses.

#include "semantics/dialects/onnx/Onnx.h"

namespace isomer::onnx {

static Dimensions axesFrom(unsigned first, unsigned rank) {
  return llvm::to_vector(llvm::seq<int64_t>(std::min(first, rank), rank));
}

static NumberArray softmax(Translator &b, const NumberArray &x, Dimensions axes,
                           bool isLogarithm) {
  Reduction over(b, x.extents(), std::move(axes));
  NumberArray largest =
      over.of(Op::Max, x.numberType, [&](Index i) { return x[i]; });
  auto shifted = [&](Index i) { return x[i] - over.at(largest, i); };
  NumberArray powers = tabulateNumbers(
      b, x.extents(), [&](Index i) { return math(Exp, shifted(i)); });
  NumberArray sums =
      over.of(Op::Add, x.numberType, [&](Index i) { return powers[i]; });
  return tabulateNumbers(b, x.extents(), [&](Index i) {
    return roughly(isLogarithm ? shifted(i) - math(Log, over.at(sums, i))
                               : powers[i] / over.at(sums, i));
  });
}

template <bool IsLogarithm>
static Array softmaxOp(GraphNode node) {
  unsigned axis = node.axis(-1, node[0].rank());
  return node.takes(floats) ? softmax(node.b, node[0], {axis}, IsLogarithm)
                            : Array();
}

/// It takes all axes from its own on.
static Array oldSoftmax(GraphNode node) {
  unsigned rank = node[0].rank(), axis = node.axis(1, rank);
  return node.takes(floats)
             ? softmax(node.b, node[0], axesFrom(axis, rank), false)
             : Array();
}

namespace {
/// The mean and the variance along some axes.
struct Moments : Reduction {
  Moments(Translator &b, const NumberArray &x, Dimensions axes)
      : Reduction(b, x.extents(), std::move(axes)), x(x),
        means(mean(x.numberType, [&](Index i) { return x[i]; })),
        variances(mean(x.numberType,
                       [&](Index i) { return centered(i) * centered(i); })) {}

  Number centered(Index i) const { return x[i] - at(means, i); }
  Number standardized(Index i, double epsilon) const {
    return centered(i) / sqrt(at(variances, i) + epsilon);
  }

  NumberArray x, means, variances;
};
} // namespace

static double epsilonOf(GraphNode node) { return node.real("epsilon", 1e-5F); }

/// The entry of a list operand that has one for each of `count` channels.
static Number entryOf(GraphNode node, unsigned operand, Scalar count,
                      Scalar channel) {
  NumberArray list = node[operand];
  if (!expect(node.b, list.rank() == 1, "a list operand is not of rank 1"))
    return Number::of(node.b, list.numberType, 0);
  node.b.require(list.extent(0) == count,
                 "a list operand has the wrong length");
  return list[channel];
}

/// `standardized` with the scale and the bias of each of `count` channels.
static Array perChannel(GraphNode node, Scalar count,
                        function_ref<Scalar(Index)> channel,
                        function_ref<Number(Index)> standardized) {
  return tabulateNumbers(node.b, node[0].extents(), [&](Index i) {
    return roughly(standardized(i) * entryOf(node, 1, count, channel(i)) +
                   entryOf(node, 2, count, channel(i)));
  });
}

static bool hasChannels(GraphNode node) {
  return node.takes(floats, {0, 1, 2, 3, 4}) &&
         expect(node.b, node[0].rank() >= 2, "its input has no channels");
}

static Scalar secondAxis(Index i) { return i[1]; }

static Arrays batchNormalization(GraphNode node) {
  Translator &b = node.b;
  NumberArray x = node[0];
  double epsilon = epsilonOf(node), momentum = node.real("momentum", 0.9F);
  bool isTraining = node.flag("training_mode");
  if (!node.takes(floats, {0, 1, 2, 3, 4}) ||
      !expect(b, x.rank() > 0, "its input is a scalar"))
    return {};
  // A list is one channel.
  Scalar count = x.rank() == 1 ? b.size(1) : x.extent(1);
  auto channel = [&](Index i) { return x.rank() == 1 ? b.size(0) : i[1]; };
  if (!isTraining)
    return {perChannel(node, count, channel, [&](Index i) {
      return (x[i] - entryOf(node, 3, count, channel(i))) /
             sqrt(entryOf(node, 4, count, channel(i)) + epsilon);
    })};
  if (!hasChannels(node))
    return {};
  Moments moments(b, x, otherDimensions(b, x.rank(), 1));
  auto running = [&](unsigned operand, const NumberArray &current) {
    Array list = moments.dropped(current);
    return tabulateNumbers(b, count, [&](Index i) {
      Number old = entryOf(node, operand, count, i[0]);
      return roughly(old * momentum +
                     Number{&b, old.type, list(i)} * (1 - momentum));
    });
  };
  return {perChannel(node, count, channel,
                     [&](Index i) { return moments.standardized(i, epsilon); }),
          running(3, moments.means), running(4, moments.variances)};
}

static Array instanceNormalization(GraphNode node) {
  double epsilon = epsilonOf(node);
  if (!hasChannels(node))
    return {};
  Moments moments(node.b, node[0], axesFrom(2, node[0].rank()));
  return perChannel(node, node[0].extent(1), secondAxis,
                    [&](Index i) { return moments.standardized(i, epsilon); });
}

/// The input in the type that its moments are taken in.
static NumberArray stashed(GraphNode node) {
  expect(node.b, node.integer("stash_type", 1) == 1,
         "its stash_type has no semantics yet");
  return mapped(node.b, node[0], [](Numbers x) {
    return x[0].to(NumberType::of(NumberType::Float, Type::f32()));
  });
}

/// Version 18 has a scale and a bias for each group, and not each channel.
template <bool IsPerGroup>
static Array groupNormalization(GraphNode node) {
  Translator &b = node.b;
  double epsilon = epsilonOf(node);
  int64_t groups = node.op.integer("num_groups");
  if (!hasChannels(node) || !expect(b, groups > 0, "it has no group"))
    return {};
  NumberArray x = IsPerGroup ? node[0] : stashed(node);
  Scalars extents = x.extents();
  Scalar size = max(floorDiv(extents[1], b.size(groups)), 1);
  b.require(size * groups == extents[1], "the channels do not fit the groups");
  NumberArray grouped = tabulateNumbers(
      b,
      joined({extents[0], b.size(groups), size}, Index(extents).drop_front(2)),
      [&](Index i) {
        return x[joined({i[0], i[1] * size + i[2]}, i.drop_front(3))];
      });
  Moments moments(b, grouped, axesFrom(2, grouped.rank()));
  auto group = [&](Index i) { return floorDiv(i[1], size); };
  return perChannel(
      node, IsPerGroup ? b.size(groups) : extents[1],
      [&](Index i) { return IsPerGroup ? group(i) : i[1]; },
      [&](Index i) {
        return moments
            .standardized(
                joined({i[0], group(i), mod(i[1], size)}, i.drop_front(2)),
                epsilon)
            .to(node[0].numberType);
      });
}

/// The root-mean-square form does not subtract the mean.
template <bool IsCentered>
static Arrays layerNormalization(GraphNode node) {
  Translator &b = node.b;
  double epsilon = epsilonOf(node);
  unsigned axis = node.axis(-1, node[0].rank());
  if (!node.takes(floats, {0, 1, 2}))
    return {};
  NumberArray x = stashed(node);
  Moments moments(b, x, axesFrom(axis, x.rank()));
  if (!IsCentered)
    moments.variances =
        moments.mean(x.numberType, [&](Index i) { return x[i] * x[i]; });
  NumberArray inverses = mapped(b, moments.variances, [&](Numbers variance) {
    return roughly(variance[0].like(1) / sqrt(variance[0] + epsilon));
  });
  Array result = tabulateNumbers(b, x.extents(), [&](Index i) {
    Number y = ((IsCentered ? moments.centered(i) : x[i]) /
                sqrt(moments.at(moments.variances, i) + epsilon))
                   .to(node[0].numberType) *
               stretched(node[1], x.extents(), i);
    return roughly(node.has(2) ? y + stretched(node[2], x.extents(), i) : y);
  });
  return IsCentered ? Arrays{result, moments.means, inverses}
                    : Arrays{result, inverses};
}

static Array meanVarianceNormalization(GraphNode node) {
  Dimensions axes = node.axes(1, node[0].rank()).value_or(Dimensions{0, 2, 3});
  otherDimensions(node.b, node[0].rank(), axes);
  if (!node.takes(floats))
    return {};
  Moments moments(node.b, node[0], axes);
  return tabulateNumbers(node.b, node[0].extents(), [&](Index i) {
    return roughly(moments.centered(i) /
                   (sqrt(moments.at(moments.variances, i)) + 1e-9));
  });
}

static Array lpNormalization(GraphNode node) {
  NumberArray x = node[0];
  unsigned axis = node.axis(-1, x.rank());
  int64_t order = node.integer("p", 2);
  if (!node.takes(floats) ||
      !expect(node.b, order == 1 || order == 2, "its p is not 1 or 2"))
    return {};
  Reduction over(node.b, x.extents(), {axis});
  NumberArray sums = over.of(Op::Add, x.numberType, [&](Index i) {
    return order == 1 ? x[i].like(abs(x[i].real())) : x[i] * x[i];
  });
  return tabulateNumbers(node.b, x.extents(), [&](Index i) {
    Number norm = order == 1 ? over.at(sums, i) : sqrt(over.at(sums, i));
    node.b.leaveOpen(Portability::OfValues, "a norm is zero",
                     [&] { node.b.require(norm.real() != 0, "it is zero"); });
    return roughly(x[i] / norm);
  });
}

static Array localResponseNormalization(GraphNode node) {
  Translator &b = node.b;
  NumberArray x = node[0];
  int64_t size = node.op.integer("size");
  double alpha = node.real("alpha", 1e-4F), beta = node.real("beta", 0.75),
         bias = node.real("bias", 1);
  if (!hasChannels(node) || !expect(b, size > 0, "its size is not positive"))
    return {};
  return tabulateNumbers(b, x.extents(), [&](Index i) {
    Number sum = sumOver(b, x.numberType, b.size(size), [&](Index k) {
      Scalar channel = i[1] + k[0] - (size - 1) / 2;
      Number own = x[replaced(i, 1, channel)];
      return select(b.inBounds(channel, x.extent(1)), own * own, own.like(0));
    });
    return roughly(x[i] / math(Pow, {sum * (alpha / double(size)) + bias,
                                     sum.like(beta)}));
  });
}

/// The negated entries of `logs` that the labels pick along its second axis.
static Array loss(GraphNode node, const NumberArray &logs) {
  enum : uint8_t { Mean, Sum, None };
  Translator &b = node.b;
  NumberArray labels = node[1];
  size_t reduction = node.choice("reduction", {"mean", "sum", "none"});
  std::optional<int64_t> ignored;
  if (node.op.has("ignore_index"))
    ignored = node.op.integer("ignore_index");
  if (!expect(b, labels.rank() + 1 == logs.rank(),
              "its labels have the wrong rank"))
    return {};
  Scalars extents = logs.extents();
  extents.erase(extents.begin() + 1);
  b.require(isSamePosition(b, extents, labels.extents()),
            "its labels have the wrong shape");

  Number zero = Number::of(b, logs.numberType, 0);
  auto weighted = [&](Index i, bool isLoss) {
    Scalar label = sizeOf(b, labels[i]);
    Scalar counts = ignored ? label != *ignored : b.boolean(true);
    b.require(!counts || b.inBounds(label, logs.extent(1)),
              "a label is out of bounds");
    Number x =
        isLoss ? -logs[joined(i[0], label, i.drop_front())] : zero.like(1);
    if (node.has(2))
      x = x * entryOf(node, 2, logs.extent(1), label);
    return select(counts, x, zero);
  };
  if (reduction == None)
    return tabulateNumbers(b, extents,
                           [&](Index i) { return roughly(weighted(i, true)); });
  auto total = [&](bool isLoss) {
    return sumOver(b, zero.type, extents,
                   [&](Index i) { return weighted(i, isLoss); });
  };
  return roughly(reduction == Sum ? total(true) : total(true) / total(false))
      .bits;
}

static bool hasClasses(GraphNode node) {
  return node.takes(floats, {0, 2}) &&
         expect(node.b, node[0].rank() >= 2, "its input has no classes");
}

void addNormalizationRules(Rules &rules) {
  add(rules, {"Softmax"}, {1}, softmaxOp<false>);
  add(rules, {"LogSoftmax"}, {1}, softmaxOp<true>);
  add(rules, {"SoftmaxV11"}, {1}, oldSoftmax);
  add(rules, {"BatchNormalization", "BatchNormalizationInferenceMode"}, {5},
      batchNormalization);
  add(rules, {"InstanceNormalization"}, {3}, instanceNormalization);
  add(rules, {"GroupNormalization"}, {3}, groupNormalization<false>);
  add(rules, {"GroupNormalizationV18"}, {3}, groupNormalization<true>);
  add(rules, {"LayerNormalization"}, {2, 3}, layerNormalization<true>);
  add(rules, {"RMSLayerNormalization"}, {2, 3}, layerNormalization<false>);
  add(rules, {"MeanVarianceNormalization"}, {1}, meanVarianceNormalization);
  add(rules, {"LpNormalization"}, {1}, lpNormalization);
  add(rules, {"LRN"}, {1}, localResponseNormalization);
  add(rules, {"NegativeLogLikelihoodLoss"}, {2, 3}, [](GraphNode node) {
    return hasClasses(node) ? loss(node, node[0]) : Array();
  });
  add(rules, {"SoftmaxCrossEntropyLoss"}, {2, 3}, [](GraphNode node) -> Arrays {
    if (!hasClasses(node))
      return {};
    NumberArray logs = softmax(node.b, node[0], {1}, /*isLogarithm=*/true);
    return {loss(node, logs), logs};
  });
}

} // namespace isomer::onnx
