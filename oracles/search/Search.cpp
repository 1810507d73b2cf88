#include "oracles/search/Search.h"
#include "oracles/prover/Freedom.h"
#include "oracles/search/CaseSplits.h"
#include "oracles/search/Chains.h"
#include "oracles/search/FactPicking.h"
#include "oracles/search/FoldSearch.h"

#include "llvm/ADT/SetOperations.h"

using namespace isomer;

bool Search::cutsAt(Term array, Term element) {
  return forks.contains(array) && isLongChain(element);
}

Term Search::findBranch(const Problem &problem) {
  return isomer::findBranch(problem);
}

Term Search::findCase(Term before, Term after) {
  return isomer::findCase({after, before});
}

std::vector<FactInstance> Search::pickFacts(ArrayRef<Claim> claims,
                                            ArrayRef<Term> domain, Term goal) {
  return isomer::pickFacts(graph, claims, domain, goal);
}

std::vector<FactInstance> Search::sampleFacts(ArrayRef<Claim> claims) {
  return isomer::sampleFacts(graph, claims);
}

Guesser::FindEquals Search::startSweep(ArrayRef<Term> before,
                                       ArrayRef<Term> after) {
  return fingerprints.startSweep(before, after);
}

Guesser::MatchFold Search::startMatching(ArrayRef<Term> before,
                                         ArrayRef<Term> after, bool hasSolver) {
  return FoldSearch(graph, before, after, hasSolver);
}

/// How many folds, or opaque values, `term` reads and `other` does not.
static size_t countUnshared(Term term, Term other, Op op) {
  auto collect = [op](Term root) {
    llvm::DenseSet<uint64_t> found;
    walkValues(root, [&](Term part) {
      if (part->op == op && !part->type.isBoolean())
        found.insert(op == Op::Fold ? part->id : part->attribute);
      return !part->isArray();
    });
    return found;
  };
  return llvm::set_difference(collect(term), collect(other)).size();
}

/// The solver knows nothing of these, so it would only spend its time to find
/// that terms on different ones differ.
static bool isHopeless(Term before, Term after) {
  constexpr size_t manyFolds = 4;
  return !before->isConstant() &&
         (countUnshared(after, before, Op::Fold) > manyFolds ||
          countUnshared(before, after, Op::Opaque) > 0);
}

/// One bit for each.
static uint64_t mathFunctionsIn(Term term) {
  uint64_t functions = 0;
  walkValues(term, [&](Term part) {
    if (part->op == Op::Math)
      functions |= uint64_t(1) << part->attribute;
    return !part->isArray();
  });
  return functions;
}

Guesser::Effort Search::effortFor(Term before, Term after) {
  if (isHopeless(before, after))
    return Hopeless;
  // IEEE arithmetic is slow, and knows neither transcendentals nor other
  // orders.
  bool mayHelp = (before->isConstant() ||
                  mathFunctionsIn(before) == mathFunctionsIn(after)) &&
                 llvm::none_of(nondetsIn(before), [](Term nondet) {
                   return nondet->attribute & (Reassociate | Contract);
                 });
  return mayHelp ? IEEE : Uninterpreted;
}
