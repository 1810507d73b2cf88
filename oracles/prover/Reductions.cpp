#include "oracles/prover/Reductions.h"
#include "oracles/prover/Guesser.h"

using namespace isomer;

Terms isomer::foldsIn(ArrayRef<Term> terms) {
  Terms folds;
  walk(terms, [&](Term term) {
    if (term->op == Op::Fold)
      folds.push_back(term);
    return true;
  });
  llvm::sort(folds, [](Term a, Term b) { return a->id < b->id; });
  return folds;
}

/// `term` with `replace` applied to each Element, not looking into arrays.
static Term replaceReads(Graph &graph, Term term,
                         llvm::function_ref<Term(Term)> replace,
                         llvm::DenseMap<Term, Term> &done) {
  if (term->isArray())
    return term;
  if (Term found = done.lookup(term))
    return found;
  Term result = graph.mapOperands(term, [&](Term operand) {
    return replaceReads(graph, operand, replace, done);
  });
  if (result->op == Op::Element)
    result = replace(result);
  return done[term] = result;
}

Term Reductions::rewrite(Term term) {
  auto counterpartOf = [&](Term read) {
    Term value = counterparts.lookup(read->operands[0]);
    if (!value)
      kept.insert(read->operands[0]);
    return value ? graph.substitute(value, read->operands.drop_front()) : read;
  };
  return counterparts.empty()
             ? term
             : replaceReads(graph, term, counterpartOf, rewritten);
}

Term Reductions::withConstants(Term term) {
  auto constantOf = [&](Term read) {
    return constants.lookup_or(read->operands[0], read);
  };
  llvm::DenseMap<Term, Term> done;
  return constants.empty() ? term : replaceReads(graph, term, constantOf, done);
}

void Reductions::findConstants(ArrayRef<Term> after, Prove prove) {
  for (Term array : foldsIn(after)) {
    if (!array->type.isBoolean() || constants.contains(array))
      continue;
    Fold fold(array);
    Term init = withConstants(fold.inits[0]);
    for (bool value : {false, true}) {
      Term start = graph.boolean(value);
      Term step = graph.substitute(withConstants(fold.steps[0]), {}, start);
      if (init != graph.boolean(!value) &&
          prove(fold.outer, start, init, true) &&
          prove(fold.domain(), start, step, true)) {
        constants[array] = start;
        break;
      }
    }
  }
}

void Reductions::match(ArrayRef<Term> before, ArrayRef<Term> after,
                       Guesser &guesser, Prove prove, bool hasSolver) {
  Terms targets = foldsIn(after);
  Guesser::MatchFold matchFold =
      guesser.startMatching(before, after, hasSolver);
  // With a solver there may be better matches than those so far.
  if (hasSolver) {
    counterparts.clear();
    rewritten.clear();
  }
  // Each fold gets one value, and gets it before any that reads it.
  for (Term array : foldsIn(before)) {
    if (counterparts.contains(array) || llvm::is_contained(targets, array))
      continue;
    Fold fold(array);
    for (Term &term : llvm::concat<Term>(fold.inits, fold.steps))
      term = rewrite(term);
    FoldMatcher matcher(graph, policy, prove, array, std::move(fold));
    Term own = matcher.value();
    matchFold(matcher);
    if (matcher.value() == own)
      continue;
    counterparts[array] = matcher.value();
    if (kept.contains(array)) {
      rewritten.clear();
      kept.clear();
    }
  }
}
