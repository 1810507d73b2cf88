// The ops that combine the elements along some axes.

#include "semantics/common/Arithmetic.h"
#include "semantics/common/Sort.h"
#include "semantics/dialects/onnx/Onnx.h"

namespace isomer::onnx {

Reduction::Reduction(Translator &b, Scalars ownExtents, Dimensions ownAxes)
    : b(b), extents(std::move(ownExtents)), axes(std::move(ownAxes)),
      kept(otherDimensions(b, extents.size(), axes)) {
  if (b.failure)
    axes.clear();
  llvm::sort(axes);
}

NumberArray Reduction::of(Op op, NumberType type,
                          function_ref<Number(Index)> term) const {
  Scalars own = extents;
  assign(own, axes, Scalars(axes.size(), b.size(1)));
  Number start = op == Op::Add || op == Op::Mul
                     ? Number::of(b, type, op == Op::Mul)
                     : identityOf(b, op, type);
  return tabulateNumbers(b, own, [&](Index i) {
    Scalar last = b.reduce(
        selected(extents, axes), start.bits, [&](Index k, Scalar bits) {
          Scalars position(i);
          assign(position, axes, k);
          Number soFar{&b, type, bits}, x = term(position);
          return (op == Op::Add   ? soFar + x
                  : op == Op::Mul ? soFar * x
                                  : extremum(b, op, soFar, x))
              .bits;
        });
    if (op == Op::Add && last.type().isFloat())
      b.leaveOpen(Portability::OfValues, "each term of a sum is -0",
                  [&] { last = nondet(last, ZeroSign); });
    return Number{&b, type, last};
  });
}

NumberArray Reduction::mean(NumberType type,
                            function_ref<Number(Index)> term) const {
  Number count = elementOf(b, product(b, selected(extents, axes)), type);
  return mapped(b, of(Op::Add, type, term), [&](Numbers sum) {
    if (count.is(floats))
      return sum[0] / count;
    return count.like((count.is(NumberType::Signed)
                           ? divideSigned
                           : divideUnsigned)(b, sum[0].bits, count.bits));
  });
}

Number Reduction::at(const NumberArray &result, Index position) const {
  Scalars own(position);
  assign(own, axes, Scalars(axes.size(), b.size(0)));
  return result[own];
}

Array Reduction::dropped(Array result) const {
  return b.tabulate(selected(extents, kept), [&](Index i) {
    Scalars own(extents.size(), b.size(0));
    assign(own, kept, i);
    return result(own);
  });
}

namespace {
/// The result is `finish` of `op` over `prepare` of each element.
struct ReduceOp {
  StringRef name;
  unsigned kinds;
  Op op;
  Number (*prepare)(Number) = nullptr;
  Number (*finish)(Number) = nullptr;
};
} // namespace

static Array reduce(GraphNode node, const ReduceOp &how) {
  NumberArray x = node[0];
  Dimensions axes = node.axes(1, x.rank()).value_or(Dimensions());
  bool keepsAxes = node.flag("keepdims", true);
  if (node.flag("noop_with_empty_axes") && axes.empty()) {
    expect(node.b, !how.prepare && !how.finish,
           "versions differ on what it does without axes");
    return x;
  }
  if (!node.takes(how.kinds))
    return {};
  Reduction over(node.b, x.extents(),
                 axes.empty() ? llvm::to_vector(llvm::seq<int64_t>(x.rank()))
                              : axes);
  auto term = [&](Index i) { return how.prepare ? how.prepare(x[i]) : x[i]; };
  NumberArray result = how.name == "ReduceMean"
                           ? over.mean(x.numberType, term)
                           : over.of(how.op, x.numberType, term);
  if (how.name == "ReduceLogSumExp")
    node.b.leaveOpen(Portability::OfValues, "exp leaves the range of its type",
                     [&] {
                       node.b.forEach(x.extents(), [&](Index i) {
                         node.b.require(abs(x[i].real()) <= 8, "it is large");
                       });
                     });
  if (how.finish)
    result =
        mapped(node.b, result, [&](Numbers own) { return how.finish(own[0]); });
  return keepsAxes ? result : over.dropped(result);
}

/// The place along an axis of its best element: the first of them, or the last.
static Array bestPlaces(Translator &b, const NumberArray &x, unsigned axis,
                        Op op, bool takesLast) {
  return b.tabulate(replaced(x.extents(), axis, b.size(1)), [&](Index i) {
    Scalars start{b.constant(Type::integer(64), 0),
                  x(replaced(i, axis, b.size(0)))};
    b.require(x.extent(axis) > 0, "its axis is empty");
    return b.reduce(x.extent(axis), start, [&](Index k, Index best) {
      Number next = x[replaced(i, axis, k[0])], old{&b, next.type, best[1]};
      if (next.is(floats))
        b.leaveOpen(Portability::OfValues, "a NaN is compared",
                    [&] { b.require(!isNaN(next.real()), "it is a NaN"); });
      auto [less, more] =
          op == Op::Max ? std::pair(old, next) : std::pair(next, old);
      Scalar isBetter = takesLast ? less <= more : less < more;
      return Scalars{select(isBetter, convert(k[0], best[0].type()), best[0]),
                     select(isBetter, next.bits, best[1])};
    })[0];
  });
}

template <Op CoreOp>
static Array argument(GraphNode node) {
  unsigned axis = node.axis(0, node[0].rank());
  bool keepsAxis = node.flag("keepdims", true);
  if (!node.takes(integers | floats))
    return {};
  Array places =
      bestPlaces(node.b, node[0], axis, CoreOp, node.flag("select_last_index"));
  return keepsAxis
             ? places
             : Reduction(node.b, node[0].extents(), {axis}).dropped(places);
}

static Array hardmax(GraphNode node) {
  NumberArray x = node[0];
  unsigned axis = node.axis(-1, x.rank());
  if (!node.takes(floats))
    return {};
  Array places = bestPlaces(node.b, x, axis, Op::Max, /*takesLast=*/false);
  return tabulateNumbers(node.b, x.extents(), [&](Index i) {
    return select(places(replaced(i, axis, node.b.size(0))) ==
                      convert(i[axis], places.type()),
                  x[i].like(1), x[i].like(0));
  });
}

static Array cumulativeSum(GraphNode node) {
  Translator &b = node.b;
  NumberArray x = node[0];
  Dimensions axes = *node.axes(1, x.rank());
  bool isExclusive = node.flag("exclusive"), isReversed = node.flag("reverse");
  if (!node.takes(integers | floats) ||
      !expect(b, axes.size() == 1, "it needs one axis"))
    return {};
  unsigned axis = axes[0];
  auto fromStart = [&](Scalar i) {
    return isReversed ? x.extent(axis) - 1 - i : i;
  };
  b.leaveOpen(Portability::OfValues, "a sum is rounded", [&] {
    b.forEach(x.extents(), [&](Index i) {
      if (Scalar own = x[i].real(); x[i].is(floats))
        b.require((round(own, Down) == own) & (own != 0) & (abs(own) <= 16),
                  "it is rounded");
    });
  });
  return tabulateNumbers(b, x.extents(), [&](Index i) {
    return sumOver(b, x.numberType, x.extent(axis), [&](Index k) {
      Number term = x[replaced(i, axis, fromStart(k[0]))];
      return select(k[0] + int64_t(isExclusive) <= fromStart(i[axis]), term,
                    term.like(0));
    });
  });
}

static Arrays topKOp(GraphNode node) {
  Translator &b = node.b;
  NumberArray x = node[0];
  unsigned axis = node.axis(-1, x.rank());
  bool isLargest = node.flag("largest", true);
  expect(b, node.flag("sorted", true), "its order is left open");
  if (!node.takes(integers | floats))
    return {};
  return topK(
      b, x, axis, sizeOf(b, node.scalar(1)), Type::integer(64),
      [&](Index i, Index j) { return isLargest ? x[j] < x[i] : x[i] < x[j]; });
}

void addReductionRules(Rules &rules) {
  constexpr unsigned numbers = integers | floats;
  auto square = [](Number x) { return x * x; };
  auto magnitude = [](Number x) {
    return x.is(NumberType::Unsigned) ? x : x.like(abs(x.real()));
  };
  auto log = [](Number x) { return math(Log, x); };
  // clang-format off
  const ReduceOp ops[] = {
    {"ReduceSum",       numbers,            Op::Add},
    {"ReduceMean",      numbers,            Op::Add},
    {"ReduceProd",      numbers,            Op::Mul},
    {"ReduceMax",       numbers | booleans, Op::Max},
    {"ReduceMin",       numbers | booleans, Op::Min},
    {"ReduceSumSquare", numbers,            Op::Add, square},
    {"ReduceL1",        numbers,            Op::Add, magnitude},
    {"ReduceL2",        floats,             Op::Add, square, [](Number x) { return sqrt(x); }},
    {"ReduceLogSum",    floats,             Op::Add, nullptr, log},
    {"ReduceLogSumExp", floats,             Op::Add, [](Number x) { return math(Exp, x); }, log}};
  // clang-format on
  for (const ReduceOp &how : ops) {
    auto rule = [how](GraphNode node) { return reduce(node, how); };
    std::string name = how.name.str();
    add(rules, {name, name + (name == "ReduceSum" ? "V11" : "V13")}, {1, 2},
        rule);
    if (how.op == Op::Max || how.op == Op::Min)
      add(rules, {name + "V18"}, {1, 2}, rule);
  }
  add(rules, {"ArgMax"}, {1}, argument<Op::Max>);
  add(rules, {"ArgMin"}, {1}, argument<Op::Min>);
  add(rules, {"Hardmax"}, {1}, hardmax);
  add(rules, {"CumSum"}, {2}, cumulativeSum);
  add(rules, {"TopK"}, {2}, topKOp);
}

} // namespace isomer::onnx
