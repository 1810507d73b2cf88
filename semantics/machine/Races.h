// The trips of a parallel loop must not race: none may write what another
// reads or writes.

#ifndef ISOMER_SEMANTICS_MACHINE_RACES_H
#define ISOMER_SEMANTICS_MACHINE_RACES_H

#include "semantics/core/Builder.h"
#include "semantics/machine/Placeholders.h"

namespace isomer {

/// A trip of a loop of several.
struct Trip {
  /// The loop's number among all such loops so far.
  unsigned loop = 0;
  bool isParallel = false;
  /// A counter, or a constant if the loop is unrolled.
  Term number = nullptr;
};

/// It takes place for each value of the counters in it at which `guard` holds.
struct Access {
  /// The index variables of `domain` become counters of `depth`.
  static Access of(Builder &b, unsigned buffer, bool isWrite, Index position,
                   Term guard, ArrayRef<Term> domain, unsigned depth);

  unsigned buffer = 0;
  bool isWrite = false, isAtomic = false;
  /// The guard, and then the position.
  Terms terms;
  /// The loops around it, outermost first.
  SmallVector<Trip, 4> trips = {};
  /// Under Overlap::InOrder, the value and the poison that it stores.
  Terms stored = {};

  /// Its terms at other values of its counters of `depth`, and of `renamed`.
  /// The numbers of its trips follow them.
  Terms elsewhere(Graph &graph, unsigned depth,
                  Replacements renamed = Replacements()) const;
};

/// For the accesses of the trip whose number is the counter `trip`. False if
/// the requirement cannot be stated.
bool requireNoRace(Builder &b, ArrayRef<Access> accesses, Term trip);
/// The same for those of two trips, with counters of `depth`.
bool requireNoRace(Builder &b, ArrayRef<Access> first, ArrayRef<Access> second,
                   unsigned depth);

} // namespace isomer

#endif // ISOMER_SEMANTICS_MACHINE_RACES_H
