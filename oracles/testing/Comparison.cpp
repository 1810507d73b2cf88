#include "oracles/testing/Comparison.h"

using namespace isomer;

static Scalar valueOf(Scalar x) { return {*x.graph, x.value}; }
static Scalar poisonOf(Scalar x) { return {*x.graph, x.poison}; }

Comparison::Comparison(Array before, Array after, FloatPolicy policy)
    : before(before) {
  Scalars position;
  for (Term index : before.graph->indices(before.values->extents()))
    position.emplace_back(*before.graph, index);
  expected = before(position);
  actual = after(position);
  Scalar isSame = isSameValue(valueOf(expected), valueOf(actual));
  if (policy == FloatPolicy::Relaxed)
    isSame = isSame | (valueOf(expected) == valueOf(actual));
  mismatch = !poisonOf(expected) && (poisonOf(actual) || !isSame);
}

Term Comparison::tabulate(Scalar body) const {
  return before.graph->tabulate(before.values->extents(), body.value);
}

Term Comparison::violations(Enclosure &enclosure) const {
  Scalar mayBePoison = enclosure.of(expected.poison).isUnsure;
  Scalar isAllowed = enclosure.of(expected.value).contains(valueOf(actual));
  return tabulate(mismatch && !mayBePoison && (poisonOf(actual) || !isAllowed));
}

Term Comparison::doubts(Enclosure &enclosure) const {
  return tabulate(mismatch && (enclosure.of(expected.poison).isUnsure ||
                               enclosure.of(expected.value).isVague()));
}

Term Comparison::grossMismatches() const {
  if (!expected.type().isFloat())
    return mismatches();
  Scalar x = valueOf(expected), y = valueOf(actual);
  return tabulate(mismatch && !(abs(x - y) <= max(abs(x), abs(y)) / 16));
}

Term Comparison::widenings(Enclosure &enclosure) const {
  auto isOneValue = [&](Scalar x) {
    Range range = enclosure.of(x.value);
    return isSameValue(range.low, range.high) & !range.isUnsure;
  };
  Scalar isAnything = enclosure.of(actual.value).isUnsure &
                      !enclosure.of(expected.value).isUnsure;
  return tabulate(
      !poisonOf(expected) &&
      ((isOneValue(expected) && !isOneValue(actual)) || isAnything));
}

bool Comparison::isConvincing(Interpreter &interpreter,
                              Enclosure &enclosure) const {
  return interpreter.array(doubts(enclosure)).shareTrue() <= toleratedDoubt &&
         !interpreter.hasStopped();
}
