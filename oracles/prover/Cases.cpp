#include "oracles/prover/Cases.h"
#include "oracles/prover/Prover.h"
#include "oracles/prover/Witness.h"
#include "semantics/core/Replace.h"

using namespace isomer;

/// Enough for eight branches that have nothing to do with each other.
static constexpr unsigned maxSplits = 255;

static Program specialized(Graph &graph, Program program, Term condition,
                           bool value) {
  program.mapTerms([&](Term term) {
    return replace(graph, term, {{condition, graph.boolean(value)}});
  });
  return program;
}

static bool proveEach(const Problem &problem, Term condition, Guesser &guesser,
                      Solver &solver, unsigned &splitsLeft) {
  if (!condition)
    return bool(Prover(problem, guesser).prove(&solver));
  Graph &graph = problem.graph;
  if (splitsLeft == 0 || !isCondition(graph, condition, {}, {}))
    return false;
  --splitsLeft;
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
    return proveEach(own, guesser.findBranch(own), guesser, solver, splitsLeft);
  });
}

ProofAttempt isomer::proveByCases(const Problem &problem, Guesser &guesser,
                                  Solver &solver) {
  unsigned splitsLeft = maxSplits;
  Term condition = guesser.findBranch(problem);
  if (!condition)
    return ProofAttempt::failure("AFTER has no branch of its own");
  if (!proveEach(problem, condition, guesser, solver, splitsLeft))
    return ProofAttempt::failure(
        "one of AFTER's ways was not shown to be right");
  return {Proof(problem, Proof::BySolving)};
}
