#include "oracles/prover/Sweep.h"

#include "llvm/ADT/DenseSet.h"

using namespace isomer;

/// The scalar terms in `term`, operands first.
static Terms partsOf(Term term) {
  Terms parts;
  walk(term, [&](Term part) {
    if (!part->isArray())
      parts.push_back(part);
    return !part->isArray();
  });
  llvm::sort(parts, [](Term a, Term b) { return a->id < b->id; });
  return parts;
}

bool Sweep::proveEqual(Term a, Term b) {
  assert(a->type == b->type && !a->type.isSize() &&
         "both have the same bits to compare");
  if (auto known = pairs.find({a, b}); known != pairs.end())
    return known->second;
  Terms own = partsOf(a), others = partsOf(b);
  llvm::DenseSet<Term> inA(own.begin(), own.end());
  llvm::DenseSet<Term> inB(others.begin(), others.end());
  llvm::DenseMap<Term, Term> done;
  unsigned numUnknowns = 0;
  auto generalize = [&](auto &self, Term term) -> Term {
    if (term->isConstant() || term->isArray() || term->op == Op::Index)
      return term;
    if (Term found = done.lookup(term))
      return found;
    Term result =
        inA.contains(term) && inB.contains(term) && !term->type.isSize()
            ? graph.opaque(term->type, "cut " + std::to_string(numUnknowns++),
                           {})
            : graph.mapOperands(term, [&](Term x) { return self(self, x); });
    return done[term] = result;
  };
  auto bitsOf = [&](Term term) {
    return graph.make({Op::Bitcast, Type::integer(term->type.width)},
                      generalize(generalize, term));
  };
  Term x = bitsOf(a), y = bitsOf(b);
  Term differ = graph.logicalNot(graph.make(Op::Equal, {x, y}));
  auto [answer, isNew] = answers.try_emplace(differ, false);
  if (isNew)
    answer->second = solver.refutesQuickly(differ);
  return pairs[{a, b}] = answer->second;
}

Term Sweep::run(Term before, Term after) {
  Terms parts = partsOf(before), targets = partsOf(after);
  Guesser::FindEquals findEquals = guesser.startSweep(parts, targets);
  if (!findEquals)
    return before;
  llvm::DenseSet<Term> inAfter(targets.begin(), targets.end());
  llvm::DenseMap<Term, Term> swept;
  for (Term part : parts) {
    Term term = graph.mapOperands(
        part, [&](Term operand) { return swept.lookup_or(operand, operand); });
    if (!inAfter.contains(term) && !term->isConstant() && !term->type.isSize())
      for (Term target : findEquals(term))
        if (inAfter.contains(target) && target->type == term->type &&
            proveEqual(term, target)) {
          term = target;
          break;
        }
    swept[part] = term;
  }
  return swept[before];
}
