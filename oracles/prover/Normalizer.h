// Rewrites terms so that equal values are more often equal terms. In a normal
// form every Element reads an input, a table or a fold: the rest is inlined,
// so nothing in it depends on the size of an array.

#ifndef ISOMER_ORACLES_PROVER_NORMALIZER_H
#define ISOMER_ORACLES_PROVER_NORMALIZER_H

#include "semantics/core/Fold.h"
#include "semantics/core/Lifting.h"
#include "semantics/core/Problem.h"
#include "semantics/core/Simplify.h"
#include "support/Deadline.h"

#include <map>

namespace isomer {

class Guesser;

/// How much of a program is written out.
struct Expansion {
  /// A fold of at most so many steps.
  int64_t unrollLimit = 0;
  /// Each element of an output of static shape, which takes time in proportion
  /// to the work that the program does.
  bool isGround = false;
  Deadline deadline{1e9};
};

/// Those that keep a float's value but perhaps not the bits of a NaN, which is
/// why the constructors of terms lack them.
ArrayRef<Identity> neutralFloatIdentities();

class Normalizer {
public:
  Normalizer(const Problem &problem, Guesser &guesser,
             const Expansion &expansion);

  Term operator()(Term term);
  Terms operator()(ArrayRef<Term> terms);
  /// The element of `array` at a position that is already normal.
  Term element(Term array, ArrayRef<Term> position);

  /// Inlining has blown up, and the terms since then mean nothing.
  bool hasGivenUp() const { return isSpent; }
  /// Whether that limit would have unrolled another fold.
  bool hasKeptShortFold(uint64_t limit) const { return shortestKept <= limit; }
  bool hasCutChain() const { return isChainCut; }

  static constexpr int64_t shortFold = 32;

private:
  /// Counts a step, and returns whether there is room and time for it.
  bool step();
  Term compute(Term term);
  Term ofNondet(Term nondet);
  Term ofFold(Term array);
  /// The element of a normal fold at its own index variables.
  Term readCompactly(const Fold &fold);
  bool mayCutChains();
  /// `value`, at the index variables of `extents`, as a read of a fold.
  Term cutChain(const Terms &extents, Term value);
  /// Null if the fold is too long.
  Term unroll(const Fold &fold);
  Term groundElement(Term array, ArrayRef<Term> position);
  Term reassociate(Term term);
  /// The element of `array` at its own index variables.
  Term body(Term array);
  Term instantiate(Term term, ArrayRef<Term> position,
                   llvm::DenseMap<Term, Term> &done);

  const Problem &problem;
  Guesser &guesser;
  Graph &graph;
  FloatPolicy policy;
  Terms aliases;
  Lifting lifting;
  Expansion expansion;
  bool isSpent = false, isChainCut = false;
  std::optional<bool> isAfterDeterministic;
  unsigned steps = 0;
  size_t maxTerms;
  uint64_t shortestKept = UINT64_MAX;
  llvm::DenseMap<Term, Term> known, bodies;
  /// For each position, since each layer of a residual network reads a chain
  /// through all the earlier ones. Unrolling has too many positions for that.
  std::map<Terms, llvm::DenseMap<Term, Term>> instances;
};

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_NORMALIZER_H
