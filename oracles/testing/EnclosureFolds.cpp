// The ranges of reductions.

#include "oracles/testing/Enclosure.h"

#include <cmath>

using namespace isomer;

static constexpr Type f64 = Type::f64();

/// Carries the three parts of each accumulator's range through the steps.
Range Enclosure::ofFold(const Fold &fold) {
  Fold parts{fold};
  parts.inits.clear();
  parts.steps.clear();
  auto append = [](Terms &terms, const Range &range) {
    terms.append({range.low.value, range.high.value, range.isUnsure.value});
  };
  bool isTooLarge = 3 * fold.inits.size() > Node::maxVariables;
  for (auto [slot, init] : llvm::enumerate(fold.inits)) {
    auto part = [&](unsigned offset, Type type) {
      return scalar(
          graph.accumulator(isTooLarge ? 0 : 3 * slot + offset, type));
    };
    knownInFold[graph.accumulator(slot, init->type)] = Range::of(
        part(0, init->type), part(init->type.isFloat() ? 1 : 0, init->type),
        part(2, Type::boolean()));
    append(parts.inits, of(init));
  }
  if (isTooLarge)
    return tabulate(fold.outer,
                    of(fold.inits[0]).anythingIf(scalar(graph.boolean(true))));
  for (Term step : fold.steps)
    append(parts.steps, of(step));
  return Range::of(scalar(parts.build(graph, 0)), scalar(parts.build(graph, 1)),
                   scalar(parts.build(graph, 2)));
}

namespace {
/// A range as its middle and an upper bound on its magnitude, in f64. Sums of
/// products of these are plain dot products.
struct Ball {
  explicit Ball(const Range &range)
      : centre(wide(range.low) / 2 + wide(range.high) / 2), size(abs(centre)),
        reach(select(range.isUnsure, centre.like(HUGE_VAL),
                     max(range.magnitude(), 1e-150))),
        finiteReach(select(isInfinite(range.low) & (range.low == range.high) &
                               !range.isUnsure,
                           centre.like(0), reach)),
        count(select(range.magnitude() == 0, centre.like(0), centre.like(1))),
        whole(select((round(range.low, Down) == range.high) & !range.isUnsure,
                     centre.like(1), centre.like(0))) {
    if (range.low.value == range.high.value) {
      centre = wide(range.low);
      size = abs(centre);
    }
  }
  void multiply(const Ball &other) {
    centre = centre * other.centre;
    size = size * other.size;
    reach = reach * other.reach;
    count = count * other.count;
    whole = whole * other.whole;
  }

  Scalar centre, size;
  /// NaN if the value must be NaN, and infinite if it may be.
  Scalar reach;
  /// The same, but 0 for a value that must be infinite.
  Scalar finiteReach;
  /// 0 for a zero, whose addition rounds nothing, and else 1.
  Scalar count;
  /// 1 for one integer, and else 0.
  Scalar whole;
};
} // namespace

/// In any order, n roundings move a sum or product by less than n * epsilon
/// times the same on magnitudes, unless that leaves the normal range.
Range Enclosure::ofUnorderedFold(const Fold &fold,
                                 const Fold::Combiner &combiner) {
  Type type = fold.inits[0]->type;
  Term term = combiner.term;
  while (term->op == Op::Nondet && !(term->attribute & (Error | Anything)) &&
         term->operands[0]->op == Op::Mul)
    term = term->operands[0];
  bool isProduct = combiner.op == Op::Add && term->op == Op::Mul;
  Ball start(of(fold.inits[0])), each(of(isProduct ? term->operands[0] : term));
  if (isProduct)
    each.multiply(Ball(of(term->operands[1])));

  auto total = [&](Scalar init, Scalar next) {
    Fold part{fold};
    part.isOrderFree = false;
    part.inits = {init.value};
    part.steps = {
        graph.make(combiner.op, {graph.accumulator(0, f64), next.value})};
    return scalar(graph.element(part.build(graph), graph.indices(fold.outer)));
  };
  Scalar centre = total(start.centre, each.centre);
  Scalar reach = total(start.reach, each.reach);
  Scalar numSteps = scalar(graph.size(1));
  for (Term extent : fold.inner)
    numSteps = numSteps * scalar(extent);
  Scalar count =
      combiner.op == Op::Add ? total(start.count, each.count) : wide(numSteps);
  Scalar roundings = (count + 2) * (type == f64 ? 2 : 1);
  Scalar radius = reach - total(start.size, each.size) +
                  reach * math(Expm1, roundings * type.epsilon()) +
                  roundings * type.smallestNormal();

  Scalar leavesRange = reach + radius > type.largest();
  // Integers add up exactly in any order, as long as they fit the fraction.
  if (combiner.op == Op::Add) {
    Scalar isExact = (total(start.whole, each.whole) > wide(numSteps)) &
                     (reach < 1 / type.epsilon());
    radius = select(isExact, radius.like(type.smallestNormal()), radius);
  }
  if (combiner.op == Op::Mul) {
    // A zero stays one, whatever vanishes beside it.
    auto least = [](const Ball &x) {
      return select(x.count == 0, x.size.like(1), min(x.size * 2 - x.reach, 1));
    };
    leavesRange =
        (total(max(start.reach, 1), max(each.reach, 1)) > type.largest() / 2) |
        (total(max(least(start), 0), max(least(each), 0)) <
         2 * type.smallestNormal());
  }
  Range range =
      Range::of(convert(centre - radius, type), convert(centre + radius, type),
                scalar(graph.boolean(false)));
  range = range.anythingIf((leavesRange | isNaN(radius)) & !isNaN(reach));
  // An infinity decides a sum, unless the other terms can overflow.
  if (combiner.op == Op::Add && !isProduct) {
    Scalar isDecided =
        isInfinite(centre) &
        (total(start.finiteReach, each.finiteReach) < type.largest() / 2);
    Scalar infinity = convert(centre, type);
    range = Range::of(select(isDecided, infinity, range.low),
                      select(isDecided, infinity, range.high),
                      range.isUnsure & !isDecided);
  }
  return tabulate(fold.outer, range);
}
