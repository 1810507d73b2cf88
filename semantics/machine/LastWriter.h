// Finds the one trip of a loop that may change each element of an array.

#ifndef ISOMER_SEMANTICS_MACHINE_LASTWRITER_H
#define ISOMER_SEMANTICS_MACHINE_LASTWRITER_H

#include "semantics/machine/Placeholders.h"

namespace isomer {

/// Trip t changes only elements whose coordinate `dim` is one of the `width`
/// from `start + slope * t`. The slope is the width or its negative.
struct LastWriter {
  /// `step` is the open term of the element at the counters `position` after
  /// the trip `trip`, and `old` is the one before it.
  static std::optional<LastWriter> find(Graph &graph, Term step, Term old,
                                        ArrayRef<Term> position, Term trip);

  /// The first coordinate that `trip` owns.
  Scalar firstOf(Scalar trip) const { return start + slope * trip; }
  /// The trip that owns a coordinate, and whether a loop of `count` takes it.
  Scalar tripOf(Scalar coordinate) const;
  Scalar isReached(Scalar coordinate, Scalar count) const;
  /// Whether no trip before `trip` owns the coordinate.
  Scalar isUntouched(Scalar coordinate, Scalar trip) const;

  unsigned dim = 0;
  Scalar start, slope, width;

private:
  bool ascends() const { return slope.value == width.value; }
  /// How far the coordinate is along the loop's way.
  Scalar distanceTo(Scalar coordinate) const;
};

/// The closed boolean terms outside arrays that are no And, Or or Xor.
Terms atomsOf(Term term);

/// `a - b` for a comparison of sizes, else null.
Term differenceIn(Graph &graph, Term atom);

} // namespace isomer

#endif // ISOMER_SEMANTICS_MACHINE_LASTWRITER_H
