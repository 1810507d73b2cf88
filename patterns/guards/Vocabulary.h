// Every atom that a guard may have, and the trials of which it holds.

#ifndef ISOMER_PATTERNS_GUARDS_VOCABULARY_H
#define ISOMER_PATTERNS_GUARDS_VOCABULARY_H

#include "patterns/guards/Formula.h"
#include "patterns/proof/Sampler.h"

#include "llvm/ADT/BitVector.h"

namespace isomer::patterns {

/// An atom, as the search sees it.
struct Feature {
  Atom atom;
  /// About how hard it is to read.
  unsigned cost;
  llvm::BitVector truth;
};

/// Of the atoms that hold of the same trials, only the cheapest. It leaves out
/// those that tell none of the first few right and wrong trials apart.
std::vector<Feature> featuresOf(ArrayRef<Variable> variables,
                                ArrayRef<const Trial *> trials);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_GUARDS_VOCABULARY_H
