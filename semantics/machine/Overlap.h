// One flat buffer for all memrefs that may overlap is exact, but hides what a
// loop computes. So there are two proofs that do without it:
//
// - Overlap::Harmless: wherever BEFORE is defined, neither side touches an
//   element that it may have written through another memref. They then compute
//   what they do on separate buffers.
// - Overlap::InOrder: both sides store the same in the same order, whatever
//   their loads give.

#ifndef ISOMER_SEMANTICS_MACHINE_OVERLAP_H
#define ISOMER_SEMANTICS_MACHINE_OVERLAP_H

#include "semantics/machine/Races.h"

namespace isomer {

/// The elements of two buffers that cannot be one if BEFORE is defined.
class Separations {
public:
  /// The index variables of `areApart` are the position in the first buffer,
  /// and then that in the second. Buffers go by their `overlapId`.
  void add(unsigned first, unsigned second, Term areApart) {
    all.push_back({first, second, areApart});
  }
  Term mayMeet(Graph &graph, unsigned first, ArrayRef<Term> here,
               unsigned second, ArrayRef<Term> there) const;
  bool areWhollyApart(unsigned first, unsigned second) const;

private:
  struct Separation {
    unsigned first, second;
    Term areApart;
  };
  std::vector<Separation> all;
};

/// The reason of each requirement of these proofs.
inline constexpr llvm::StringLiteral overlapMatters = "an overlap may matter";

/// The accesses are those of Machine::overlappingAccesses. Both return false if
/// they cannot state what they require.
bool requireNoHazard(Builder &b, ArrayRef<Access> accesses,
                     const Separations &separations);
bool requireSameStores(Builder &b, ArrayRef<Access> before,
                       ArrayRef<Access> after);

} // namespace isomer

#endif // ISOMER_SEMANTICS_MACHINE_OVERLAP_H
