#include "oracles/smt/Cases.h"
#include "oracles/smt/Prover.h"
#include "semantics/core/Placeholders.h"

using namespace isomer;

/// Enough for eight branches that have nothing to do with each other.
static constexpr unsigned maxSplits = 255;

static Terms resultsOf(const Program &program) {
  Terms values;
  for (Array output : program.outputs())
    values.push_back(output.values);
  return values;
}

/// The oldest condition on which only AFTER branches, between reductions or
/// arrays with freedom. One that has freedom itself has no value to assume.
static Term findBranch(const Problem &problem) {
  Term found = nullptr;
  walkValues(resultsOf(problem.after), [&](Term term) {
    if (term->op != Op::Choose)
      return true;
    ArrayRef<Term> parts = term->operands.take_back(3);
    if (!parts[0]->isLoose && !parts[0]->isConstant() &&
        (!found || parts[0]->id < found->id) &&
        (term->isLoose ||
         (hasOp(parts[1], Op::Fold) && hasOp(parts[2], Op::Fold))) &&
        llvm::none_of(resultsOf(problem.before),
                      [&](Term own) { return contains(own, parts[0]); }))
      found = parts[0];
    return true;
  });
  return found;
}

static Program specialized(Graph &graph, Program program, Term condition,
                           bool value) {
  auto update = [&](Term &term) {
    term = replace(graph, term, {{condition, graph.boolean(value)}});
  };
  auto updateArray = [&](Array &array) {
    update(array.values);
    update(array.poison);
  };
  llvm::for_each(program.results, updateArray);
  for (Trace &trace : program.traces)
    updateArray(trace.contents);
  for (Event &event : program.events) {
    llvm::for_each(event.arguments, updateArray);
    if (event.guard)
      update(event.guard->value);
  }
  for (Requirement &requirement : program.requirements) {
    update(requirement.guard);
    update(requirement.holds);
  }
  return program;
}

static bool proveEach(const Problem &problem, Term condition, Solver &solver,
                      unsigned &splitsLeft) {
  if (!condition)
    return Prover(problem).prove(&solver);
  if (splitsLeft == 0)
    return false;
  --splitsLeft;
  Graph &graph = problem.graph;
  return llvm::all_of(std::array{true, false}, [&](bool value) {
    Program before = problem.before;
    before.requirements.push_back(
        {graph.boolean(true),
         graph.tabulate({}, value ? condition : graph.logicalNot(condition)),
         "it is the other case",
         {},
         /*isAssumption=*/true});
    Program after = specialized(graph, problem.after, condition, value);
    Problem own{graph, before, after, problem.policy};
    return proveEach(own, findBranch(own), solver, splitsLeft);
  });
}

bool isomer::proveByCases(const Problem &problem, Solver &solver) {
  unsigned splitsLeft = maxSplits;
  Term condition = findBranch(problem);
  return condition && proveEach(problem, condition, solver, splitsLeft);
}
