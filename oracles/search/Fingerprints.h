// Guesses which values are equal, from a few samples of each.

#ifndef ISOMER_ORACLES_SEARCH_FINGERPRINTS_H
#define ISOMER_ORACLES_SEARCH_FINGERPRINTS_H

#include "oracles/prover/Guesser.h"

namespace isomer {

class Fingerprints {
public:
  /// See Guesser::startSweep. The result refers to this object.
  Guesser::FindEquals startSweep(ArrayRef<Term> before, ArrayRef<Term> after);

private:
  using Samples = SmallVector<APInt, 8>;

  Samples samplesOf(Term term);
  uint64_t fingerprint(Term term);
  unsigned newestArray(Term term);
  Terms likeliest(Term term, ArrayRef<Term> alike);

  size_t numSmallTerms = 0;
  llvm::DenseMap<Term, Samples> samples;
  llvm::DenseMap<Term, unsigned> newest;
};

} // namespace isomer

#endif // ISOMER_ORACLES_SEARCH_FINGERPRINTS_H
