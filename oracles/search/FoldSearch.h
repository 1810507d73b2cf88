// Finds the folds of AFTER that one of BEFORE may match: with its dimensions in
// another order, or else regrouped.

#ifndef ISOMER_ORACLES_SEARCH_FOLDSEARCH_H
#define ISOMER_ORACLES_SEARCH_FOLDSEARCH_H

#include "oracles/prover/FoldMatcher.h"

namespace isomer {

class FoldSearch {
public:
  /// See Guesser::startMatching.
  FoldSearch(Graph &graph, ArrayRef<Term> before, ArrayRef<Term> after,
             bool hasSolver);

  void operator()(FoldMatcher &matcher);

  /// The regroupings that may be right.
  std::vector<Regrouping> guessRegroupings(FoldMatcher &matcher) const;

private:
  Graph &graph;
  Terms outputs, targets;
  /// Regrouping takes many questions to the solver.
  bool regroups;
  /// By the arrays that they read: AFTER's folds, and how many BEFORE has.
  std::map<Terms, Terms> targetsByReads;
  std::map<Terms, size_t> numSources;
};

} // namespace isomer

#endif // ISOMER_ORACLES_SEARCH_FOLDSEARCH_H
