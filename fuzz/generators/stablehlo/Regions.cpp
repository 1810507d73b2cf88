// Reductions, products and control flow.

#include "fuzz/generators/stablehlo/StableHlo.h"

using namespace mlir;
using llvm::formatv;

namespace isomer::model::stablehlo {

static RankedTensorType scalarOf(Value x) { return typeOf(x).clone(Extents()); }

static void fill(Draft &d, Region &region, TypeRange arguments,
                 function_ref<Values(ValueRange)> body) {
  Block *block = addBlock(d, region, arguments);
  d.inside(block, [&] {
    makeOp(d, "stablehlo.return", body(block->getArguments()), {});
  });
}

namespace {
/// An op and its neutral element, with which a reduction has one result.
struct Monoid {
  Monoid(Draft &d, Value x) {
    Type element = elementOf(x);
    name =
        element.isFloat()
            ? d.random.anyOf({"add", "add", "multiply", "maximum", "minimum"})
            : d.random.anyOf(
                  {"add", "multiply", "maximum", "minimum", "and", "or"});
    RankedTensorType type = scalarOf(x);
    unsigned width = element.getIntOrFloatBitWidth();
    bool isLeast = name == "maximum" || name == "or";
    if (name == "add" || name == "multiply")
      neutral = dialect.splat(d, type, name == "multiply");
    else if (element.isFloat())
      neutral = dialect.splat(d, type, isLeast ? -HUGE_VAL : HUGE_VAL);
    else if (name.size() <= 3 || element.isUnsignedInteger() || width == 1)
      neutral = dialect.constant(
          d, DenseElementsAttr::get(type, isLeast ? APInt(width, 0)
                                                  : APInt::getAllOnes(width)));
    else
      neutral = dialect.constant(
          d, DenseElementsAttr::get(type,
                                    isLeast ? APInt::getSignedMinValue(width)
                                            : APInt::getSignedMaxValue(width)));
  }
  void fillIn(Draft &d, Region &region) const {
    fill(d, region, {neutral.getType(), neutral.getType()},
         [&](ValueRange x) { return Values{op(d, name, x, {})}; });
  }

  StringRef name;
  Value neutral;
};

/// How a window slides along each of some extents.
struct Window {
  Window(Draft &d, ArrayRef<int64_t> extents, bool hasDilations) {
    auto rarely = [&](int64_t usual, int64_t other) {
      return d.random.oneIn(5) ? other : usual;
    };
    SmallVector<std::string> pairs;
    for (int64_t extent : extents) {
      sizes.push_back(d.random.between(1, std::clamp<int64_t>(extent, 1, 3)));
      strides.push_back(rarely(1, 2));
      bases.push_back(rarely(1, 1 + hasDilations));
      dilations.push_back(rarely(1, 1 + hasDilations));
      Extents ends{rarely(0, 1),
                   rarely(0, d.random.oneIn(4) && extent > 1 ? -1 : 1)};
      pairs.push_back(listText(ends));
      int64_t room = ends[0] + ends[1] +
                     (extent == 0 ? 0 : (extent - 1) * bases.back() + 1) -
                     ((sizes.back() - 1) * dilations.back() + 1);
      places.push_back(room < 0 ? 0 : room / strides.back() + 1);
    }
    common = formatv(
        "window_strides = {0}, padding = dense<[{1}]> : tensor<{2}x2xi64>",
        arrayText(strides), llvm::iterator_range(pairs), pairs.size());
  }

  Extents sizes, strides, bases, dilations, places;
  std::string common;
};
} // namespace

static Value reduce(Draft &d, Value x) {
  Extents axes = someAxes(d, rankOf(x)), shape = shapeOf(x);
  for (int64_t axis : llvm::reverse(axes))
    shape.erase(shape.begin() + axis);
  d.random.shuffle(axes);
  Monoid monoid(d, x);
  Operation *all =
      makeOp(d, "stablehlo.reduce", {x, monoid.neutral}, typeOf(x).clone(shape),
             "dimensions = " + arrayText(axes), 1);
  monoid.fillIn(d, all->getRegion(0));
  return all->getResult(0);
}

static Value reduceWindow(Draft &d, Value x) {
  Window window(d, shapeOf(x), /*hasDilations=*/true);
  Monoid monoid(d, x);
  Operation *all =
      makeOp(d, "stablehlo.reduce_window", {x, monoid.neutral},
             typeOf(x).clone(window.places),
             formatv("{0}, window_dimensions = {1}, base_dilations = {2}, "
                     "window_dilations = {3}",
                     window.common, arrayText(window.sizes),
                     arrayText(window.bases), arrayText(window.dilations)),
             1);
  monoid.fillIn(d, all->getRegion(0));
  return all->getResult(0);
}

static Value selectAndScatter(Draft &d, Value x) {
  Window window(d, shapeOf(x), /*hasDilations=*/false);
  Value source = like(d, x, window.places);
  Monoid monoid(d, x);
  Operation *all = makeOp(
      d, "stablehlo.select_and_scatter", {x, source, monoid.neutral},
      x.getType(),
      window.common + ", window_dimensions = " + arrayText(window.sizes), 2);
  fill(d, all->getRegion(0), {scalarOf(x), scalarOf(x)}, [&](ValueRange pair) {
    return Values{
        compare(d, pair[0], pair[1], d.random.anyOf({"GE", "LE"}), true)};
  });
  monoid.fillIn(d, all->getRegion(1));
  return all->getResult(0);
}

/// It updates whole rows.
static Value scatter(Draft &d, Value x) {
  Extents shape = shapeOf(x);
  shape[0] = anyFactor(d);
  Values operands{x, anyIndices(d, {shape[0], 1}, d.getI32Type()),
                  like(d, x, shape)};
  Monoid monoid(d, x);
  Operation *all = makeOp(
      d, "stablehlo.scatter", operands, x.getType(),
      formatv("scatter_dimension_numbers = "
              "#stablehlo.scatter<update_window_dims = {0}, "
              "inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], "
              "index_vector_dim = 1>",
              listText(llvm::to_vector(llvm::seq<int64_t>(1, rankOf(x))))),
      1);
  monoid.fillIn(d, all->getRegion(0));
  return all->getResult(0);
}

static Value sort(Draft &d, Value x) {
  Values inputs{x};
  if (d.random.oneIn(2))
    inputs.push_back(like(d, x, shapeOf(x)));
  Operation *all =
      makeOp(d, "stablehlo.sort", inputs, ValueRange(inputs).getTypes(),
             formatv("dimension = {0}, is_stable = true",
                     d.random.between(-1, rankOf(x) - 1)),
             1);
  fill(d, all->getRegion(0), SmallVector<Type>(2 * inputs.size(), scalarOf(x)),
       [&](ValueRange pairs) {
         return Values{compare(d, pairs[0], pairs[1],
                               d.random.anyOf({"LT", "GT"}), true)};
       });
  return all->getResult(0);
}

static Value dotGeneral(Draft &d, Value x) {
  Extents axes = d.random.permutation(rankOf(x)), own = shapeOf(x);
  int64_t numBatch = d.random.oneIn(3) ? d.random.between(0, rankOf(x)) : 0;
  int64_t numPaired = d.random.between(numBatch, rankOf(x)),
          rank = numPaired + d.random.between(0, 1);
  Extents others = d.random.permutation(rank), shape(rank, anyFactor(d)),
          result;
  for (int64_t i = 0; i < numPaired; ++i)
    shape[others[i]] = own[axes[i]];
  std::sort(axes.begin() + numPaired, axes.end());
  for (auto [i, axis] : llvm::enumerate(axes))
    if (int64_t(i) < numBatch || int64_t(i) >= numPaired)
      result.push_back(own[axis]);
  if (rank > numPaired)
    result.push_back(shape[others.back()]);
  auto part = [&](ArrayRef<int64_t> all, int64_t from, int64_t to) {
    return listText(all.slice(from, to - from));
  };
  return op(
      d, "dot_general", {x, like(d, x, shape)}, result,
      formatv(
          "dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = "
          "{0}, rhs_batching_dimensions = {1}, "
          "lhs_contracting_dimensions = {2}, rhs_contracting_dimensions = {3}>",
          part(axes, 0, numBatch), part(others, 0, numBatch),
          part(axes, numBatch, numPaired), part(others, numBatch, numPaired)));
}

/// The input is in the usual layout, and the kernel and the result in any.
static Value convolution(Draft &d, Value x) {
  Extents own = shapeOf(x), spatial(ArrayRef(own).drop_front().drop_back());
  if (llvm::is_contained(own, 0))
    return x;
  Window window(d, spatial, /*hasDilations=*/true);
  int64_t featureGroups = d.random.oneIn(3) ? own.back() : 1,
          batchGroups = featureGroups == 1 && d.random.oneIn(6) ? own[0] : 1;
  int64_t outputs = featureGroups * batchGroups * d.random.between(1, 2);
  using Layout = SmallVector<std::pair<std::string, int64_t>>;
  Layout input{{"b", 0}}, kernel, result{{"b", own[0] / batchGroups}};
  SmallVector<StringRef> reversals;
  for (auto [i, size, places] : llvm::enumerate(window.sizes, window.places)) {
    input.emplace_back(std::to_string(i), 0);
    kernel.emplace_back(std::to_string(i), size);
    result.emplace_back(std::to_string(i), places);
    reversals.push_back(d.random.oneIn(6) ? "true" : "false");
  }
  input.emplace_back("f", 0);
  kernel.append({{"i", own.back() / featureGroups}, {"o", outputs}});
  result.emplace_back("f", outputs);
  for (Layout *layout : {&kernel, &result})
    if (d.random.oneIn(4))
      d.random.shuffle(*layout);
  auto roles = [](const Layout &layout) {
    return llvm::make_first_range(layout);
  };
  auto shape = [](const Layout &layout) {
    return Extents(llvm::make_second_range(layout));
  };
  return op(d, "convolution", {x, like(d, x, shape(kernel))}, shape(result),
            formatv("dimension_numbers = #stablehlo.conv<[{0}]x[{1}]->[{2}]>, "
                    "{3}, lhs_dilation = {4}, rhs_dilation = {5}, "
                    "window_reversal = array<i1: {6}>, feature_group_count = "
                    "{7}, batch_group_count = {8}",
                    roles(input), roles(kernel), roles(result), window.common,
                    arrayText(window.bases), arrayText(window.dilations),
                    llvm::iterator_range(reversals), featureGroups,
                    batchGroups));
}

/// What some more ops make of `x`.
static Value grown(Draft &d, Value x) {
  d.grow(d.random.between(0, 1));
  return op(d, d.random.anyOf({"add", "multiply", "maximum"}),
            {x, like(d, x, shapeOf(x))}, shapeOf(x));
}

static Value branch(Draft &d, Value x) {
  bool isIf = d.random.oneIn(2);
  Value choice = isIf ? dialect.of(d, RankedTensorType::get({}, d.getI1Type()))
                      : anyIndices(d, {}, d.getI32Type());
  Operation *all = makeOp(d, isIf ? "stablehlo.if" : "stablehlo.case", choice,
                          x.getType(), "", isIf ? 2 : d.random.between(1, 3));
  for (Region &region : all->getRegions())
    fill(d, region, {}, [&](ValueRange) {
      return Values{d.random.oneIn(3) ? x : grown(d, x)};
    });
  return all->getResult(0);
}

static Value loop(Draft &d, Value x) {
  auto count = [&](double number) {
    return dialect.splat(d, RankedTensorType::get({}, d.getI32Type()), number);
  };
  Values state{count(0), x};
  Operation *all =
      makeOp(d, "stablehlo.while", state, ValueRange(state).getTypes(), "", 2);
  fill(d, all->getRegion(0), all->getResultTypes(), [&](ValueRange now) {
    return Values{compare(d, now[0], count(double(d.random.below(4))), "LT")};
  });
  fill(d, all->getRegion(1), all->getResultTypes(), [&](ValueRange now) {
    Value next = d.random.oneIn(3) ? d.random.anyOf({x, Value(now[1])})
                                   : grown(d, now[1]);
    return Values{op(d, "add", {now[0], count(1)}, {}), next};
  });
  return all->getResult(1);
}

void addRegions(Productions &table) {
  constexpr Family family = Family::StableHloRegions;
  add(table, family, "reduce return", {isAny}, reduce);
  add(table, family, "reduce_window", {isNumber, 1, 4}, reduceWindow);
  add(table, family, "select_and_scatter", {isNumber, 1, 2}, selectAndScatter);
  add(table, family, "scatter", {isNumber, 1}, scatter);
  add(table, family, "sort", {isNumber, 1}, sort);
  add(table, family, "dot_general", {isNumber}, dotGeneral);
  add(table, family, "convolution", {isNumber, 3, 4}, convolution);
  add(table, family, "if case", {isAny}, branch);
  add(table, family, "while", {isAny}, loop);
}

} // namespace isomer::model::stablehlo
