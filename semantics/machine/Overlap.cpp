#include "semantics/machine/Overlap.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <map>

using namespace isomer;

/// The pairs of accesses that are worth a look.
static constexpr int64_t maxPairs = 20'000;

Term Separations::mayMeet(Graph &graph, unsigned first, ArrayRef<Term> here,
                          unsigned second, ArrayRef<Term> there) const {
  Term mayMeet = graph.boolean(true);
  for (const Separation &one : all) {
    if (std::minmax(one.first, one.second) != std::minmax(first, second))
      continue;
    Terms positions(one.first == first ? here : there);
    llvm::append_range(positions, one.first == first ? there : here);
    Term areApart = graph.substitute(one.areApart, positions);
    mayMeet = graph.make(Op::And, {mayMeet, graph.logicalNot(areApart)});
  }
  return mayMeet;
}

bool Separations::areWhollyApart(unsigned first, unsigned second) const {
  return llvm::any_of(all, [&](const Separation &one) {
    return std::minmax(one.first, one.second) == std::minmax(first, second) &&
           one.areApart->isTrue();
  });
}

static bool requireAlways(Builder &b, Scalar condition) {
  return requireForAll(b, condition.value, /*depth=*/1,
                       {nullptr, nullptr, overlapMatters.str(), b.origin});
}

/// The condition that `other` may come after `write`, at the same address.
static Scalar isHazard(Builder &b, const Access &write, const Access &other,
                       const Separations &separations) {
  Graph &graph = b.graph;
  Terms terms = other.elsewhere(graph, /*depth=*/1);
  ArrayRef<Term> trips = ArrayRef(terms).take_back(other.trips.size());
  Scalar mayFollow = b.boolean(&write < &other);
  for (auto [own, trip, number] : llvm::zip(write.trips, other.trips, trips))
    if (own.loop == trip.loop)
      mayFollow =
          mayFollow | (Scalar(graph, own.number) != Scalar(graph, number));
  Term mayMeet = separations.mayMeet(
      graph, write.buffer, ArrayRef(write.terms).drop_front(), other.buffer,
      ArrayRef(terms).slice(1, other.terms.size() - 1));
  return mayFollow & Scalar(graph, mayMeet) & Scalar(graph, write.terms[0]) &
         Scalar(graph, terms[0]);
}

bool isomer::requireNoHazard(Builder &b, ArrayRef<Access> accesses,
                             const Separations &separations) {
  std::map<unsigned, std::vector<const Access *>> byBuffer;
  for (const Access &access : accesses)
    byBuffer[access.buffer].push_back(&access);
  int64_t numPairs = 0;
  for (const Access &write : accesses)
    for (const auto &[buffer, others] : byBuffer) {
      if (!write.isWrite || buffer == write.buffer ||
          separations.areWhollyApart(write.buffer, buffer))
        continue;
      for (const Access *other : others)
        if (++numPairs > maxPairs ||
            !requireAlways(b, !isHazard(b, write, *other, separations)))
          return false;
    }
  return true;
}

static bool requireSameStore(Builder &b, const Access &before,
                             const Access &after) {
  if (before.buffer != after.buffer ||
      before.trips.size() != after.trips.size())
    return false;
  Graph &graph = b.graph;
  Replacements counters;
  auto renamed = [&](Term term) {
    return Scalar(graph, replace(graph, term, counters));
  };
  for (auto [own, other] : llvm::zip_equal(before.trips, after.trips)) {
    if (own.loop != other.loop || (other.isParallel && !own.isParallel))
      return false;
    if (own.number == other.number)
      continue;
    if (own.number->op != Op::Counter || other.number->op != Op::Counter ||
        !requireAlways(b, max(Scalar(graph, own.number->operands[0]), 0) ==
                              max(renamed(other.number->operands[0]), 0)))
      return false;
    counters[other.number] = own.number;
  }

  Scalar isMade(graph, before.terms[0]), isSame = b.boolean(true);
  for (auto [own, other] : llvm::drop_begin(llvm::zip_equal(
           llvm::concat<const Term>(before.terms, before.stored),
           llvm::concat<const Term>(after.terms, after.stored))))
    if (renamed(other).value != own)
      isSame = isSame & isSameValue({graph, own}, renamed(other));
  return requireAlways(b, (isMade == renamed(after.terms[0])) &
                              (!isMade | isSame));
}

bool isomer::requireSameStores(Builder &b, ArrayRef<Access> before,
                               ArrayRef<Access> after) {
  auto isWrite = [](const Access &access) { return access.isWrite; };
  return llvm::equal(llvm::filter_to_vector(before, isWrite),
                     llvm::filter_to_vector(after, isWrite),
                     [&](const Access &x, const Access &y) {
                       return requireSameStore(b, x, y);
                     });
}
