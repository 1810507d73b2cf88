#include "oracles/search/FoldSearch.h"
#include "oracles/prover/Facts.h"
#include "oracles/prover/Reductions.h"
#include "oracles/search/StepMaps.h"

#include "llvm/ADT/Sequence.h"

using namespace isomer;

static constexpr unsigned maxOrders = 150, maxSolvedOrders = 4;

/// Folds that read different arrays are not worth comparing.
static Terms arraysReadBy(ArrayRef<Term> parts) {
  Terms arrays;
  for (Term read : readsOf(parts))
    if (read->operands[0]->op != Op::Table && read->operands.size() > 1 &&
        !read->isClosed())
      arrays.push_back(read->operands[0]);
  llvm::sort(arrays, [](Term a, Term b) { return a->id < b->id; });
  arrays.erase(llvm::unique(arrays), arrays.end());
  return arrays;
}

static Terms arraysReadBy(const Fold &fold) {
  Terms parts = fold.inits;
  parts.append(fold.steps);
  return arraysReadBy(parts);
}

FoldSearch::FoldSearch(Graph &graph, ArrayRef<Term> before,
                       ArrayRef<Term> after, bool hasSolver)
    : graph(graph), outputs(after), targets(foldsIn(after)),
      regroups(hasSolver) {
  for (Term target : targets)
    targetsByReads[arraysReadBy(Fold(target))].push_back(target);
  for (Term array : regroups ? foldsIn(before) : Terms())
    ++numSources[arraysReadBy(Fold(array))];
}

static bool tryOrders(FoldMatcher &matcher, Term target, bool useSolver) {
  auto aligned = matcher.alignedWith(target);
  if (!aligned)
    return false;
  Terms own = aligned->first.domain(), other = aligned->second.domain();
  auto order = llvm::to_vector<4>(llvm::seq<unsigned>(own.size()));
  auto *inner = order.begin() + matcher.before.outer.size();
  bool mayInterchange = matcher.mayInterchange();
  unsigned tried = 0, visited = 0;
  do {
    bool hasExtents = llvm::equal(order, other, [&](unsigned dim, Term extent) {
      return own[dim] == extent || !own[dim]->isConstant() ||
             !extent->isConstant();
    });
    if (!hasExtents)
      continue;
    if (matcher.acceptPermutation(target, order, useSolver))
      return true;
    ++tried;
  } while (++visited < 10 * maxOrders &&
           tried < (useSolver ? maxSolvedOrders : maxOrders) &&
           (std::next_permutation(order.begin(), inner) ||
            (mayInterchange && std::next_permutation(inner, order.end()))));
  return false;
}

/// Oldest first: the later of two folds is the one that AFTER goes on with.
std::vector<Regrouping>
FoldSearch::guessRegroupings(FoldMatcher &matcher) const {
  Terms arrays = arraysReadBy(matcher.before);
  std::vector<Regrouping> guesses;
  for (Term target : targets)
    for (auto [number, series] : llvm::enumerate(matcher.readingsOf(target)))
      if (arraysReadBy(series.terms()) == arrays)
        if (std::optional<Regrouping> guess =
                guessStepMaps(graph, matcher.before, series, outputs)) {
          guess->reading = number;
          guesses.push_back(std::move(*guess));
        }
  return guesses;
}

void FoldSearch::operator()(FoldMatcher &matcher) {
  ArrayRef<Term> alike = targetsByReads[arraysReadBy(matcher.before)];
  bool isPermuted = llvm::any_of(std::array{false, true}, [&](bool useSolver) {
    return llvm::any_of(alike, [&](Term target) {
      return tryOrders(matcher, target, useSolver);
    });
  });
  // A fold that is right everywhere may still be read in one tile only.
  if (regroups &&
      (!isPermuted ||
       alike.size() > numSources[arraysReadBy(Fold(matcher.array))]))
    matcher.acceptRegroupings(guessRegroupings(matcher));
}
