// The question that the oracles answer: does `after` refine `before`?

#ifndef ISOMER_SEMANTICS_CORE_PROBLEM_H
#define ISOMER_SEMANTICS_CORE_PROBLEM_H

#include "semantics/core/Program.h"

namespace isomer {

/// The two have results of the same element types.
struct Problem {
  Graph &graph;
  const Program &before;
  const Program &after;
  FloatPolicy policy;

  bool hasLoops() const { return before.hasLoops || after.hasLoops; }
  /// Every term that either side computes or requires.
  Terms roots() const;
  /// The first event at which the sides differ in name or in argument types.
  std::optional<size_t> firstMismatchedEvent() const;
  /// For each dynamic extent, the oldest extent or the constant that BEFORE
  /// plainly requires it to equal.
  Terms extentAliases() const;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_PROBLEM_H
