#include "semantics/machine/EventMatching.h"

using namespace isomer;

/// The number of pairs of an event and a place that it may have.
static constexpr int64_t maxPlacements = 50'000;

Array isomer::absent(Builder &b, Array like) {
  Scalars extents = like.extents();
  for (Scalar &extent : extents)
    extent = extent.value->isConstant() ? extent : b.size(0);
  return b.splat(extents, b.poison(like.type()));
}

static bool areAlike(const Event &a, const Event &b) {
  return a.name == b.name &&
         llvm::equal(a.arguments, b.arguments, [](Array x, Array y) {
           return x.type() == y.type() && x.rank() == y.rank();
         });
}

static Event neverHappening(Builder &b, Event like) {
  like.guard = b.boolean(false);
  for (Array &argument : like.arguments)
    argument = absent(b, argument);
  return like;
}

/// Makes `slot` be `event` where `condition` holds.
static void place(Builder &b, Event &slot, const Event &event,
                  Scalar condition) {
  slot.guard = slot.guard.value_or(condition) | condition;
  for (auto [own, given] : llvm::zip_equal(slot.arguments, event.arguments))
    own = b.choose(condition, given, own);
}

using Pair = std::array<Event, 2>;

/// For each place in the sequence, a pair for each kind of event that may be
/// there.
static std::vector<Pair> byPlace(Builder &b,
                                 std::array<const Program *, 2> sides) {
  std::vector<std::vector<Pair>> places;
  int64_t placements = 0;
  for (size_t side : {0, 1}) {
    Scalar count = b.size(0);
    for (const Event &event : sides[side]->events) {
      Interval range = count.value->range;
      placements += static_cast<int64_t>(range.high - range.low);
      if (placements > maxPlacements) {
        b.unsupported("too many effects depend on conditions");
        return {};
      }
      Scalar happens = event.guard.value_or(b.boolean(true));
      places.resize(std::max<size_t>(places.size(), range.high + 1));
      for (auto n = static_cast<int64_t>(range.low); n <= range.high; ++n) {
        auto pair = llvm::find_if(
            places[n], [&](const Pair &p) { return areAlike(p[0], event); });
        if (pair == places[n].end()) {
          Event never = neverHappening(b, event);
          pair = places[n].insert(pair, {never, never});
        }
        place(b, (*pair)[side], event, happens & (count == n));
      }
      count = select(happens, count + 1, count);
    }
  }
  std::vector<Pair> pairs;
  for (std::vector<Pair> &alike : places)
    llvm::append_range(pairs, alike);
  return pairs;
}

void isomer::alignEvents(Builder &b, Program &before, Program &after) {
  auto guardOf = [&](const Event &event) {
    return event.guard.value_or(b.boolean(true));
  };
  if (llvm::none_of(llvm::concat<Event>(before.events, after.events),
                    [](const Event &event) { return event.guard.has_value(); }))
    return;

  std::vector<Pair> pairs;
  if (llvm::equal(
          before.events, after.events, [&](const Event &x, const Event &y) {
            return areAlike(x, y) && guardOf(x).value == guardOf(y).value;
          })) {
    for (auto [x, y] : llvm::zip_equal(before.events, after.events)) {
      Event never = neverHappening(b, x);
      Pair &pair = pairs.emplace_back(Pair{never, never});
      place(b, pair[0], x, guardOf(x));
      place(b, pair[1], y, guardOf(y));
    }
  } else {
    pairs = byPlace(b, {&before, &after});
  }
  before.events.clear();
  after.events.clear();
  for (Pair &pair : pairs) {
    before.events.push_back(std::move(pair[0]));
    after.events.push_back(std::move(pair[1]));
  }
}
