// All that the kernel asks of the search. It checks each answer before it uses
// it, so a wrong one can only lose a proof.

#ifndef ISOMER_ORACLES_PROVER_GUESSER_H
#define ISOMER_ORACLES_PROVER_GUESSER_H

#include "oracles/prover/Facts.h"

#include <functional>

namespace isomer {

class FoldMatcher;
class Trace;
struct Simulation;

class Guesser {
public:
  virtual ~Guesser() = default;

  /// Whether to read `array` as a fold of its own, and not to inline `element`.
  virtual bool cutsAt(Term array, Term element) = 0;

  /// A closed condition on whose two values to prove apart, or null.
  virtual Term findBranch(const Problem &problem) = 0;
  /// The same for two normal terms. It may use their index variables.
  virtual Term findCase(Term before, Term after) = 0;

  /// The facts that may bear on `goal`, whose variables range over `domain`.
  virtual std::vector<FactInstance>
  pickFacts(ArrayRef<Claim> claims, ArrayRef<Term> domain, Term goal) = 0;
  /// Those that may contradict each other.
  virtual std::vector<FactInstance> sampleFacts(ArrayRef<Claim> claims) = 0;

  /// Which store of AFTER is which of BEFORE. See Induction.h.
  virtual std::optional<Simulation> simulate(const Trace &before,
                                             const Trace &after) = 0;

  enum Effort : uint8_t { Hopeless, Uninterpreted, IEEE };
  /// What it is worth asking the solver about these two.
  virtual Effort effortFor(Term before, Term after) = 0;

  /// For a value on its way from BEFORE's parts to AFTER's, those of AFTER that
  /// it may equal. Null if the terms are better taken whole.
  using FindEquals = std::function<Terms(Term)>;
  virtual FindEquals startSweep(ArrayRef<Term> before,
                                ArrayRef<Term> after) = 0;

  /// Hands witnesses to the matcher of one fold of BEFORE. `before` and `after`
  /// are the roots of both sides.
  using MatchFold = std::function<void(FoldMatcher &)>;
  virtual MatchFold startMatching(ArrayRef<Term> before, ArrayRef<Term> after,
                                  bool hasSolver) = 0;
};

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_GUESSER_H
