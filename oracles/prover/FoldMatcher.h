// Checks the witnesses that one fold of BEFORE may have the value of others.

#ifndef ISOMER_ORACLES_PROVER_FOLDMATCHER_H
#define ISOMER_ORACLES_PROVER_FOLDMATCHER_H

#include "oracles/prover/Series.h"
#include "semantics/core/Program.h"

#include <map>

namespace isomer {

/// Says which step is which, where AFTER has split, peeled, packed or padded a
/// fold. If `c[i] += a[i, k]` has become `c'[p, q] += a[8p + q, 4r + s]`, the
/// place is (i / 8, i % 8). Step (r, s) goes to BEFORE's 4r + s, and comes from
/// k as (k / 4, k % 4).
struct Regrouping {
  /// A fold, and the number of one of FoldMatcher::readingsOf it.
  Term array = nullptr;
  size_t reading = 0;
  /// For each element of BEFORE's fold, that of the other, and whether to use
  /// it.
  Terms place;
  Term region = nullptr;

  /// Both are in the variables of BEFORE's element, and then those of a step.
  struct StepMap {
    Terms toBefore, fromBefore;
  };
  /// One for each part of the reading.
  SmallVector<StepMap, 2> maps;
};

class FoldMatcher {
public:
  /// Whether `before` may have the bits of `after` at each position in
  /// `domain`. Without `useSolver` it has to be quick.
  using Prove = llvm::function_ref<bool(ArrayRef<Term> domain, Term before,
                                        Term after, bool useSolver)>;

  /// `fold` is `array`, but with the values that its operands have been given.
  FoldMatcher(Graph &graph, FloatPolicy policy, Prove prove, Term array,
              Fold fold);

  const Term array;
  const Fold before;
  /// What its element has been shown to be allowed, in its index variables.
  Term value() const { return shown; }

  // The same steps, along dimensions in another order. In FoldMatcher.cpp.

  /// Both folds with as many dimensions, unless they plainly cannot match.
  std::optional<std::pair<Fold, Fold>> alignedWith(Term target) const;
  /// Whether the dimensions of the steps may change places.
  bool mayInterchange() const;
  /// The target's dimension d is to be BEFORE's dimension `order[d]`.
  bool acceptPermutation(Term target, ArrayRef<unsigned> order, bool useSolver);

  // Steps in other groups. In Regrouping.cpp.

  ArrayRef<Series> readingsOf(Term target);
  /// Where several are right, the last one counts.
  void acceptRegroupings(ArrayRef<Regrouping> witnesses);

private:
  /// A part of a Series, at the element of BEFORE.
  struct Part : Fold, Regrouping::StepMap {
    /// Where it counts.
    Term isOn;
  };
  struct Match {
    Term value, region;
    SmallVector<Part, 2> parts;
  };

  void findOperation();
  bool isSum() const;
  std::optional<Match> matchOf(const Regrouping &witness);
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
  Prove prove;
  Term shown;
  /// BEFORE's step, on accumulator 0 and with accumulator 1 for the term that
  /// it takes in, or null. It need not be associative.
  Term combine = nullptr;
  /// Whether BEFORE's steps may be taken in any order, once that is known.
  std::optional<bool> isCommutable;
  std::map<Term, SmallVector<Series, 1>> readings;
};

/// The row-major number of a step.
Term offsetOf(Graph &graph, ArrayRef<Term> position, ArrayRef<Term> extents);
/// `terms` with those values for the variables of an element and of a step.
Terms substituted(Graph &graph, ArrayRef<Term> terms, ArrayRef<Term> outer,
                  ArrayRef<Term> inner = {});
/// The condition of a choice that positions and scalar inputs decide, or null.
Term plainTestOf(Term term);

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_FOLDMATCHER_H
