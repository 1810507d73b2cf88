#include "oracles/testing/Sharing.h"

using namespace isomer;

bool isomer::splitsAnOutput(const Problem &problem, Interpreter &interpreter) {
  llvm::DenseMap<Term, Array> firsts;
  for (auto [own, other] :
       llvm::zip_equal(problem.before.outputs(), problem.after.outputs())) {
    if (!own.values->isNondeterministic || own.rank() != other.rank())
      continue;
    Array first =
        firsts.try_emplace(own.values, problem.graph, other.values, own.poison)
            .first->second;
    if (first.values != other.values &&
        interpreter.array(Comparison(first, other, problem.policy).mismatches())
            .find(true))
      return true;
  }
  return false;
}

static bool isResultOfNsz(Term term) {
  while (term->op == Op::Element || term->op == Op::Tabulate ||
         (term->op == Op::Nondet && term->attribute & AsOperand))
    term = term->op == Op::Tabulate ? term->operands.back() : term->operands[0];
  return term->op == Op::Nondet && term->attribute & ZeroSign;
}

bool isomer::sharesAZeroSign(const Program &program) {
  if (!(program.flaggedFreedom & ZeroSign))
    return false;
  llvm::DenseSet<Term> used;
  bool isShared = false;
  auto use = [&](Term term) {
    isShared |= term->isNondeterministic && isResultOfNsz(term) &&
                !used.insert(term).second;
  };
  Terms outputs;
  for (Array output : program.outputs())
    outputs.push_back(output.values);
  llvm::for_each(outputs, use);
  walkValues(outputs, [&](Term term) {
    llvm::for_each(valueOperands(term), use);
    return term->isNondeterministic;
  });
  return isShared;
}
