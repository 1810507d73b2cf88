#include "oracles/testing/NaNBits.h"
#include "oracles/interpreter/Interpreter.h"
#include "oracles/testing/Generator.h"
#include "semantics/core/Replace.h"

using namespace isomer;

static Term withOtherNaN(Graph &graph, Term values) {
  Replacements others;
  walk(values, [&](Term term) {
    if (term->op == Op::Nondet && (term->attribute & NaNBits)) {
      Term x = term->operands[0];
      others[term] = graph.make(
          Op::Select,
          {graph.make(Op::Equal, {x, x}), x,
           graph.constant(x->type, APInt::getAllOnes(x->type.width))});
    }
    return term->isNondeterministic;
  });
  return others.empty() ? values : replace(graph, values, others);
}

bool isomer::showsBitsOfNaN(const Problem &problem, uint64_t seed) {
  constexpr unsigned numInputs = 200;
  constexpr uint64_t fuel = 100'000'000;
  Graph &graph = problem.graph;
  Terms changes;
  for (auto [x, y] :
       llvm::zip(problem.before.outputs(), problem.after.outputs())) {
    if (!y.type().isInteger() || y.type().isBoolean() || x.values == y.values)
      continue;
    Term other = withOtherNaN(graph, y.values);
    if (other == y.values)
      continue;
    Terms at = graph.indices(y.values->extents());
    changes.push_back(graph.tabulate(
        y.values->extents(),
        graph.logicalNot(graph.make(Op::Equal, {graph.element(y.values, at),
                                                graph.element(other, at)}))));
  }
  Generator generator(problem, seed);
  Budget budget{fuel};
  for (unsigned n = 0; n < numInputs && !changes.empty(); ++n) {
    Valuation valuation = generator.next(/*maxElements=*/1024);
    Interpreter interpreter(graph, valuation, budget);
    if (!interpreter.findViolation(problem.before) &&
        llvm::any_of(changes, [&](Term change) {
          return interpreter.array(change).find(true) &&
                 !interpreter.hasStopped();
        }))
      return true;
  }
  return false;
}
