// What a loop computes, without running it. Each array that it carries has to
// be of one of these kinds:
//
// - unchanged;
// - a number that grows by a fixed amount;
// - computed anew by each trip, from the kinds above;
// - written in parts, each by one trip that reads no earlier one: a Tabulate;
// - updated in place, each element from itself: a Fold.

#ifndef ISOMER_SEMANTICS_MACHINE_SUMMARY_H
#define ISOMER_SEMANTICS_MACHINE_SUMMARY_H

#include "semantics/core/Fold.h"
#include "semantics/machine/LastWriter.h"

namespace isomer {

/// The values or the poison of an array that a loop carries: before the loop,
/// before a trip, and after that trip.
struct Carried {
  Term init = nullptr, state = nullptr, next = nullptr;
};

class Summary {
public:
  /// `trip` is the loop's counter. `isOrderFree` says that the trips of a float
  /// sum or product may be taken in any order.
  Summary(Builder &b, Term trip, ArrayRef<Carried> carried, bool isOrderFree);

  /// The arrays after the loop. Nothing if one is of no known kind.
  std::optional<Terms> results();
  /// A closed scalar of the body, open and without states, or null.
  Term resolve(Term term);

private:
  struct Part : Carried {
    /// Counters, which parts of the same extents share.
    Terms position;
    /// The element there before the trip and after it.
    Term old = nullptr, step = nullptr;
    /// The element after the loop, once it is known.
    Term last = nullptr;
    std::optional<LastWriter> writer;
  };
  /// An atom, and the value that it must have.
  using Literal = std::pair<Term, bool>;

  Scalar scalar(Term term) const { return {graph, term}; }
  Part *partOf(Term read);
  bool hasState(Term term) const;
  void findUnchanged();
  void findLinear();
  void findDelayed();
  Term withoutOwnedStates(Term term);
  bool readOwnElements(Part &part);
  SmallVector<Literal> conditionsOf(Term term, Term otherwise);
  Term given(Term term, ArrayRef<Literal> literals) const;
  Term conjunction(ArrayRef<Literal> literals) const;

  Term lastOfOwned(const Part &part);
  Term lastOfUpdated(const Part &part);
  std::optional<Fold> plainFold(ArrayRef<Part> group);
  std::optional<Fold> nestedFold(ArrayRef<Part> group);
  bool picksElements(const Part &part);
  Term coalesce(Fold &fold);
  Term tabulate(const Part &part);

  // In SummaryCopies.cpp.
  Terms lanesOf(const Part &part, unsigned dim);
  void rollLanes(Part &part, unsigned dim);
  Term rollSteps(const Part &part);

  Builder &b;
  Graph &graph;
  Term trip, count;
  unsigned depth;
  bool isOrderFree;
  Opener open;
  std::vector<Part> parts;
  /// The states whose value at each trip is known.
  Replacements known;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_MACHINE_SUMMARY_H
