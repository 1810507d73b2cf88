// Matches a fold of BEFORE with folds of AFTER that lay out or group its steps
// differently: split, peeled, packed, padded, or as a product of patches. It
// guesses which step is which, and then proves that each is taken just once.

#ifndef ISOMER_ORACLES_SMT_REGROUPING_H
#define ISOMER_ORACLES_SMT_REGROUPING_H

#include "oracles/smt/Reductions.h"
#include "oracles/smt/Series.h"

namespace isomer {

class Regrouping {
public:
  Regrouping(Graph &graph, FloatPolicy policy, Reductions::Prove prove,
             Fold before);

  /// BEFORE's step, on accumulator 0 and with accumulator 1 for the term that
  /// it takes in, or null. It need not be associative.
  Term operation() const { return combine; }

  /// A value that BEFORE's element may have, in its index variables. It is
  /// `otherwise` wherever no candidate gives one. Where several do, it is the
  /// one that AFTER's `outputs` read.
  Term valueAmong(ArrayRef<Series> candidates, ArrayRef<Term> outputs,
                  Term otherwise);

private:
  /// A part of a Series, at the element of BEFORE.
  struct Part : Fold {
    /// BEFORE's step for each of its own, and the other way round.
    Terms toBefore, fromBefore;
    /// Where it counts.
    Term isOn;
  };
  struct Match {
    Term value, region;
    SmallVector<Part, 2> parts;
  };

  bool isSum() const;

  std::optional<Terms> solve(ArrayRef<Term> unknowns, ArrayRef<Term> own,
                             ArrayRef<Term> others, ArrayRef<Term> step);
  std::optional<Match> guess(const Series &series);
  Term whereRead(Term read, ArrayRef<Term> outputs);
  Match sumOf(ArrayRef<Match> matches);

  bool holds(ArrayRef<Term> domain, Term condition, Term claim);
  bool agrees(ArrayRef<Term> domain, Term condition, Term own, Term other);
  Term under(ArrayRef<Term> domain, Term condition, Term term);
  bool mayReorder();
  bool isIdle(Term step, unsigned slot);
  bool allowsOrderOf(const Series &series);
  Term takes(ArrayRef<Part> parts, ArrayRef<Term> step);
  bool takesSameSteps(const Match &match, size_t number);
  bool verify(Match &match);

  Graph &graph;
  FloatPolicy policy;
  Reductions::Prove prove;
  Fold before;
  Term combine = nullptr;
  /// Whether BEFORE's steps may be taken in any order, once that is known.
  std::optional<bool> isCommutable;
};

} // namespace isomer

#endif // ISOMER_ORACLES_SMT_REGROUPING_H
