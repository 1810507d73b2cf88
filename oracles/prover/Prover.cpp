#include "oracles/prover/Prover.h"
#include "oracles/prover/Choices.h"
#include "oracles/prover/Freedom.h"
#include "oracles/prover/Witness.h"
#include "semantics/core/Replace.h"
#include "semantics/core/Shape.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace isomer;
using llvm::SaveAndRestore;

/// After so many outputs that were not proved, the rest are not tried.
static constexpr unsigned maxFailures = 8;
static constexpr unsigned maxCases = 64;

Prover::Prover(const Problem &problem, Guesser &guesser,
               const Expansion &expansion)
    : problem(problem), graph(problem.graph), guesser(guesser),
      normalize(problem, guesser, expansion), facts(problem, normalize),
      reductions(graph, problem.policy) {
  assert(llvm::none_of(
             problem.roots(),
             [](Term root) { return root->depth > 0 || root->hasUnset; }) &&
         "a finished program has no placeholder and no unset bits");
  if (problem.firstMismatchedEvent())
    return;
  Arrays before = problem.before.outputs(), after = problem.after.outputs();
  assert(before.size() == after.size() && "both sides have the same outputs");
  bool areSame = llvm::equal(before, after, [](Array x, Array y) {
    return x.values == y.values && x.poison == y.poison;
  });
  for (size_t number = 0; number < before.size() && !areSame; ++number)
    addOutput(number, before[number], after[number], expansion.isGround);
  addObligations();
}

void Prover::addOutput(size_t number, Array before, Array after,
                       bool isGround) {
  assert(before.type() == after.type() && "an output has one type");
  Terms extents = normalize(before.values->extents());
  Terms afterExtents = normalize(after.values->extents());
  auto addAt = [&](ArrayRef<Term> position, bool isSymbolic) {
    auto outputOf = [&](Array array, const Terms &own) {
      Terms at =
          own.size() == position.size() ? Terms(position) : graph.indices(own);
      return Output{isSymbolic ? own : Terms(),
                    normalize.element(array.values, at),
                    normalize.element(array.poison, at), number};
    };
    beforeOutputs.push_back(outputOf(before, extents));
    afterOutputs.push_back(outputOf(after, afterExtents));
  };
  if (!isGround || extents != afterExtents ||
      !llvm::all_of(extents,
                    [](Term n) { return n->isConstant() && n->range.low > 0; }))
    return addAt(graph.indices(extents), /*isSymbolic=*/true);
  Shape shape, position(extents.size(), 0);
  for (Term extent : extents)
    shape.push_back(extent->value.getSExtValue());
  do
    addAt(graph.sizes(position), /*isSymbolic=*/false);
  while (nextPosition(position, shape) && !normalize.hasGivenUp());
}

void Prover::addObligations() {
  llvm::DenseSet<std::pair<Term, Term>> known;
  for (const Requirement &requirement : problem.before.requirements)
    known.insert({requirement.guard, requirement.holds});
  auto keyOf = [&](const Claim &claim) {
    return std::pair(graph.tabulate(claim.extents, claim.condition), Term());
  };
  for (const Claim &claim : facts.claims())
    known.insert(keyOf(claim));
  for (const Requirement &requirement : problem.after.requirements)
    if (!requirement.isAssumption &&
        !known.contains({requirement.guard, requirement.holds}))
      if (Claim claim(graph, normalize, requirement);
          known.insert(keyOf(claim)).second)
        obligations.push_back(std::move(claim));
}

/// Proves `goal` under BEFORE's requirements, with their nondets narrowed to
/// `nondets` or kept.
bool Prover::holdsWith(ArrayRef<Term> domain, Term goal, ArrayRef<Term> nondets,
                       bool keepsNondets) {
  assert(isScalarOf(goal, Type::boolean()) && "a goal is a condition");
  if (goal->isTrue())
    return true;
  Terms conjuncts;
  for (Term fact : facts.instantiate(
           guesser.pickFacts(facts.claims(), domain, goal), domain, goal)) {
    fact = reductions.rewrite(fact);
    conjuncts.push_back(keepsNondets ? fact
                                     : narrowFreedom(graph, fact, nondets));
  }
  for (Term extent : domain)
    conjuncts.push_back(graph.make(Op::Less, {graph.size(0), extent}));
  goal = simplifyUnder(graph, conjuncts, goal);
  if (goal->isTrue() || !solver)
    return goal->isTrue();
  conjuncts.push_back(graph.logicalNot(goal));
  return solver->refutes(conjuncts, report, mayUseIEEE);
}

/// Whether AFTER narrows BEFORE in each region of positions, such as a peeled
/// edge. That keeps long sums from the solver, which sees just the regions.
bool Prover::isNarrowingByCases(ArrayRef<Term> domain, Term before, Term after,
                                Term region, unsigned &casesLeft) {
  if (isNarrowing(before, after))
    return true;
  Term atom = guesser.findCase(before, after);
  if (casesLeft == 0 || !isCondition(graph, atom, domain, {before, after}))
    return !region->isTrue() &&
           holdsWith(domain, graph.logicalNot(region), {}, false);
  --casesLeft;
  return llvm::all_of(std::array{true, false}, [&](bool value) {
    Term own =
        graph.make(Op::And, {region, value ? atom : graph.logicalNot(atom)});
    return isNarrowingByCases(domain, assuming(graph, before, atom, value),
                              assuming(graph, after, atom, value), own,
                              casesLeft);
  });
}

/// Whether, for some choice that BEFORE may make, `relation` or `excuse` holds
/// at each position in `domain`. The relation must hold of equal terms.
bool Prover::holds(ArrayRef<Term> domain, Term before, Term after,
                   Relation relation, Term excuse) {
  assert(before->type == after->type && "only terms of one type are related");
  before = reductions.rewrite(before);
  if (isNarrowing(before, after))
    return true;
  if (unsigned cases = maxCases;
      problem.hasLoops() && !before->type.isBoolean()) {
    SaveAndRestore quiet(report, {});
    if (isNarrowingByCases(domain, before, after, graph.boolean(true), cases))
      return true;
  }
  Guesser::Effort effort = guesser.effortFor(before, after);
  if (effort == Guesser::Hopeless)
    return false;
  mayUseIEEE = effort == Guesser::IEEE;
  excuse = excuse ? reductions.rewrite(excuse) : graph.boolean(false);
  Terms nondets = nondetsIn(after);
  auto attempt = [&](Term own, Term other, bool keepsNondets) {
    Term isExcused =
        keepsNondets ? excuse : narrowFreedom(graph, excuse, nondets);
    return holdsWith(domain,
                     graph.make(Op::Or, {isExcused, relation(own, other)}),
                     nondets, keepsNondets);
  };

  Term narrowed = narrowFreedom(graph, before, nondets);
  if (solver && sweep && narrowed != after)
    narrowed = sweep->run(narrowed, after);
  if (attempt(narrowed, after, /*keepsNondets=*/false))
    return true;
  if (nondets.empty())
    return false;
  if (attempt(before, after, /*keepsNondets=*/true))
    return true;
  // No proof, but AFTER's plain values give better models than its choices.
  nondets.clear();
  if (report)
    attempt(narrowFreedom(graph, before, {}), narrowFreedom(graph, after, {}),
            /*keepsNondets=*/false);
  return false;
}

bool isomer::seesNaNBits(const Problem &problem) {
  bool isFound = false;
  walk(problem.roots(), [&](Term term) {
    isFound |= term->op == Op::CopySign ||
               (term->op == Op::Bitcast && term->type.isInteger());
    return !isFound;
  });
  return isFound;
}

void Prover::matchReductions() {
  Terms before, after;
  for (auto [x, y] : llvm::zip_equal(beforeOutputs, afterOutputs)) {
    before.append({x.value, x.poison});
    after.append({y.value, y.poison});
  }
  for (const Claim &claim : facts.claims())
    before.push_back(claim.condition);
  for (const Claim &claim : obligations)
    after.push_back(claim.condition);

  bool seesNaNBits = isomer::seesNaNBits(problem);
  auto isSame = [&](Term x, Term y) {
    if (!x->type.isFloat() || !seesNaNBits)
      return isSameValue({graph, x}, {graph, y}).value;
    Head bits{Op::Bitcast, Type::integer(x->type.width)};
    return graph.make(Op::Equal, {graph.make(bits, x), graph.make(bits, y)});
  };
  auto prove = [&](ArrayRef<Term> domain, Term x, Term y, bool useSolver) {
    if (useSolver && !solver)
      return false;
    SaveAndRestore quick(solver, useSolver ? solver : nullptr);
    return holds(domain, x, y, isSame);
  };
  reductions.match(before, after, guesser, prove,
                   /*hasSolver=*/solver != nullptr);
  // Those that BEFORE has too need no proof.
  for (auto [x, y] : llvm::zip_equal(beforeOutputs, afterOutputs))
    if (!isNarrowing(reductions.rewrite(x.poison), y.poison)) {
      reductions.findConstants(y.poison, prove);
      y.poison = reductions.withConstants(y.poison);
    }
}

/// Whether BEFORE can give a zero in this output whichever sign AFTER has
/// there, without that choice showing anywhere else.
bool Prover::mayPickZeroSign(size_t number) const {
  if (problem.policy != FloatPolicy::Spec)
    return problem.policy == FloatPolicy::Relaxed;
  // Another use of that zero could be hidden behind a cut.
  if (normalize.hasCutChain())
    return false;
  Term own = beforeOutputs[number].value, wanted = afterOutputs[number].value;
  Term nondet = findFreeZeroSign(own);
  if (!nondet || (wanted->indices & ~nondet->indices))
    return false;
  return llvm::all_of(llvm::zip(beforeOutputs, afterOutputs), [&](auto pair) {
    auto [before, after] = pair;
    return (before.value == own && after.value == wanted) ||
           !llvm::is_contained(nondetsIn(before.value), nondet);
  });
}

static constexpr llvm::StringLiteral addedFreedom =
    "AFTER has float freedom that BEFORE has not";

/// The kinds of freedom that AFTER may have.
static unsigned freedomAllowed(const Problem &problem) {
  return problem.before.freedom | Inherent |
         (problem.policy == FloatPolicy::Relaxed
              ? Reassociate | Contract | ZeroSign | AsOperand
              : 0);
}

std::optional<std::string> Prover::findUnmodelled() {
  for (const UnmodelledBehavior &behavior : problem.after.unmodelled)
    if (!behavior.isAmong(problem.before.unmodelled))
      return "AFTER " + behavior.what;
  unsigned flagged = problem.after.flaggedFreedom;
  if (flagged & ~(freedomAllowed(problem) | problem.before.flaggedFreedom))
    return addedFreedom.str();
  if (normalize.hasGivenUp())
    return std::nullopt;

  Terms before, rewritten, after;
  for (auto [x, y] : llvm::zip_equal(beforeOutputs, afterOutputs)) {
    before.push_back(x.value);
    rewritten.push_back(reductions.rewrite(x.value));
    after.push_back(y.value);
  }
  if (llvm::any_of(after,
                   [](Term value) { return value->isNondeterministic; }) &&
      (splitsAChoice(graph, rewritten, after) ||
       addsFreedomToValue(before, after, flagged)))
    return addedFreedom.str();
  if (roundsInTwoWays(rewritten, after) || roundsInTwoWays(before, after))
    return "AFTER rounds in two ways what is one value in BEFORE";
  return std::nullopt;
}

bool Prover::proveOutput(size_t number) {
  const Output &before = beforeOutputs[number], &after = afterOutputs[number];
  auto isEqual = [&](Term x, Term y) { return graph.make(Op::Equal, {x, y}); };
  if (!llvm::equal(before.extents, after.extents,
                   [&](Term x, Term y) { return holds({}, x, y, isEqual); }))
    return false;

  auto isImplied = [&](Term x, Term y) { return graph.implies(y, x); };
  bool isZeroSignFree = mayPickZeroSign(number);
  auto isSame = [&](Term x, Term y) {
    Scalar a(graph, x), b(graph, y);
    return (isZeroSignFree ? isSameValue(a, b) | (a == b) : isSameValue(a, b))
        .value;
  };
  return holds(before.extents, before.poison, after.poison, isImplied) &&
         holds(before.extents, before.value, after.value, isSame,
               before.poison);
}

ProofAttempt Prover::prove(Solver *newSolver, OnModel onModel) {
  if (normalize.hasGivenUp())
    return ProofAttempt::failure("the terms grew too large for a proof");
  if (problem.firstMismatchedEvent())
    return ProofAttempt::failure("the sides make different calls");
  solver = newSolver;
  if (solver)
    sweep.emplace(graph, guesser, *solver);
  report = {};
  matchReductions();

  size_t output = 0;
  auto forward = [&](const Model &model) { onModel(model, output); };
  if (onModel)
    report = forward;
  // A failed step does not end the search for a counterexample in the others.
  unsigned failures = 0;
  auto goesOn = [&] { return failures < (onModel ? maxFailures : 1); };
  std::optional<std::string> obstacle;
  for (size_t i = 0; i < afterOutputs.size() && goesOn(); ++i) {
    output = afterOutputs[i].number;
    if (!proveOutput(i) && failures++ == 0)
      obstacle =
          problem.before.nameOfOutput(output) + " was not shown to be the same";
  }
  failures = std::min(failures, 1U);
  output = 0;
  auto isImplied = [&](Term, Term condition) { return condition; };
  for (const Claim &claim : obligations)
    if (goesOn() && !holds(claim.extents, graph.boolean(true), claim.condition,
                           isImplied)) {
      obstacle = "AFTER was not shown to be defined";
      ++failures;
    }
  report = {};
  if (problem.after.freedom & ~freedomAllowed(problem))
    obstacle = addedFreedom.str();
  if (!obstacle)
    obstacle = findUnmodelled();
  if (obstacle)
    return ProofAttempt::failure(*obstacle);
  assert(failures == 0 && !normalize.hasGivenUp() && "all has been shown");
  return {Proof(problem, solver ? Proof::BySolving : Proof::ByNormalizing)};
}

bool Prover::proveVacuous(Solver &newSolver, OnModel onModel) {
  if (normalize.hasGivenUp())
    return false;
  Terms defined;
  for (Term fact :
       facts.instantiate(guesser.sampleFacts(facts.claims()), {}, {}))
    defined.push_back(narrowFreedom(graph, fact, {}));
  auto forward = [&](const Model &model) { onModel(model, 0); };
  if (!problem.before.hints.empty()) {
    Terms likely = normalize(problem.before.hints);
    likely.append(defined);
    newSolver.refutes(likely, forward);
  }
  if (!problem.before.events.empty())
    return newSolver.refutes(defined, forward);

  return llvm::all_of(problem.before.outputs(), [&](Array output) {
    Terms conjuncts = defined, extents = normalize(output.poison->extents());
    conjuncts.push_back(graph.logicalNot(narrowFreedom(
        graph, normalize.element(output.poison, graph.indices(extents)), {})));
    for (Term extent : extents)
      conjuncts.push_back(graph.make(Op::Less, {graph.size(0), extent}));
    return !normalize.hasGivenUp() && newSolver.refutes(conjuncts, forward);
  });
}
