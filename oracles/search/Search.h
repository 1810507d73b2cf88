// The guesses that isomer gives its kernel. No proof relies on any of them.

#ifndef ISOMER_ORACLES_SEARCH_SEARCH_H
#define ISOMER_ORACLES_SEARCH_SEARCH_H

#include "oracles/search/Fingerprints.h"

namespace isomer {

class Search : public Guesser {
public:
  /// `forks` are the arrays at which a long chain is to be cut.
  explicit Search(Graph &graph, llvm::DenseSet<Term> forks = {})
      : graph(graph), forks(std::move(forks)) {}

  bool cutsAt(Term array, Term element) override;
  Term findBranch(const Problem &problem) override;
  Term findCase(Term before, Term after) override;
  std::vector<FactInstance>
  pickFacts(ArrayRef<Claim> claims, ArrayRef<Term> domain, Term goal) override;
  std::vector<FactInstance> sampleFacts(ArrayRef<Claim> claims) override;
  /// In Simulations.cpp.
  std::optional<Simulation> simulate(const Trace &before,
                                     const Trace &after) override;
  Effort effortFor(Term before, Term after) override;
  FindEquals startSweep(ArrayRef<Term> before, ArrayRef<Term> after) override;
  MatchFold startMatching(ArrayRef<Term> before, ArrayRef<Term> after,
                          bool hasSolver) override;

protected:
  Graph &graph;

private:
  llvm::DenseSet<Term> forks;
  Fingerprints fingerprints;
};

} // namespace isomer

#endif // ISOMER_ORACLES_SEARCH_SEARCH_H
