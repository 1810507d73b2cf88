#include "oracles/search/CaseSplits.h"
#include "semantics/core/Replace.h"

using namespace isomer;

static Terms resultsOf(const Program &program) {
  Terms values;
  for (Array output : program.outputs())
    values.push_back(output.values);
  return values;
}

Term isomer::findBranch(const Problem &problem) {
  Term found = nullptr;
  walkValues(resultsOf(problem.after), [&](Term term) {
    if (term->op != Op::Choose)
      return true;
    ArrayRef<Term> parts = term->operands.take_back(3);
    if (!parts[0]->isNondeterministic && !parts[0]->isConstant() &&
        (!found || parts[0]->id < found->id) &&
        (term->isNondeterministic ||
         (hasOp(parts[1], Op::Fold) && hasOp(parts[2], Op::Fold))) &&
        llvm::none_of(resultsOf(problem.before),
                      [&](Term own) { return contains(own, parts[0]); }))
      found = parts[0];
    return true;
  });
  return found;
}

Term isomer::findCase(ArrayRef<Term> terms) {
  Term found = nullptr;
  walkValues(terms, [&](Term term) {
    if (term->op == Op::Select && !term->type.isSize())
      walk(term->operands[0], [&](Term part) {
        if (!found && !part->operands.empty() && part->type.isBoolean() &&
            (part->op == Op::Less || part->op == Op::Equal) &&
            part->operands[0]->type.isSize() && !part->isNondeterministic)
          found = part;
        return !found && part->type.isBoolean() && !part->isArray();
      });
    return !found && !term->isArray();
  });
  return found;
}
