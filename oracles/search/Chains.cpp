#include "oracles/search/Chains.h"
#include "oracles/prover/Facts.h"

using namespace isomer;

static constexpr size_t maxLinks = 32;

static llvm::DenseSet<Term> arraysReadIn(ArrayRef<Term> terms) {
  llvm::DenseSet<Term> arrays;
  for (Term read : readsOf(terms))
    if (!read->type.isBoolean())
      arrays.insert(read->operands[0]);
  return arrays;
}

llvm::DenseSet<Term> isomer::findForks(const Problem &problem) {
  if (problem.before.stages.size() <= maxLinks)
    return {};
  llvm::DenseSet<Term> forks;
  for (const Program *side : {&problem.before, &problem.after}) {
    Terms values;
    for (Array output : side->outputs())
      values.push_back(output.values);
    llvm::DenseSet<Term> read;
    walkValues(values, [&](Term reader) {
      if (reader->isArray())
        for (Term array : arraysReadIn(reader->operands))
          if (!read.insert(array).second)
            forks.insert(array);
      return true;
    });
  }
  return forks;
}

bool isomer::isLongChain(Term term) {
  size_t numLinks = llvm::count_if(
      arraysReadIn(term), [](Term array) { return array->op == Op::Fold; });
  return numLinks > maxLinks;
}
