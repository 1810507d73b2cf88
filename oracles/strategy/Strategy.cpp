#include "oracles/strategy/Strategy.h"
#include "oracles/prover/ProverWorker.h"
#include "oracles/search/Chains.h"
#include "oracles/strategy/SolverSteps.h"

using namespace isomer;

/// The scalar steps from which one run takes seconds.
static constexpr int64_t modelWork = 100'000'000;

/// The steps of all folds and the elements of all outputs, as far as their
/// numbers are static.
static int64_t staticWork(const Problem &problem) {
  uint64_t work = 0;
  auto add = [&](ArrayRef<Term> extents) {
    Shape shape;
    for (Term extent : extents)
      shape.push_back(extent->isConstant() ? extent->value.getSExtValue() : 1);
    work = llvm::SaturatingAdd(work, volume(shape));
  };
  for (Array output : problem.before.outputs())
    add(output.values->extents());
  walkValues(problem.roots(), [&](Term term) {
    if (term->op == Op::Fold)
      add(Fold(term).domain());
    return true;
  });
  return static_cast<int64_t>(std::min<uint64_t>(work, INT64_MAX));
}

/// Memory that an unrolled loop has written has no form at a symbolic position.
static bool hasLists(const Problem &problem) {
  return hasOp(problem.roots(), Op::List);
}

Strategy::Strategy(const Problem &problem, const StrategyOptions &options)
    : problem(problem), options(options), work(staticWork(problem)),
      isUnrolled(work <= heavyWork && hasLists(problem)),
      tester(problem, options.deadline, options.memoryMiB, options.seed,
             options.executor),
      search(problem.graph,
             isUnrolled ? llvm::DenseSet<Term>() : findForks(problem)),
      prover(problem, search,
             {isUnrolled ? heavyWork : 0, isUnrolled,
              options.deadline.share(isUnrolled ? 0.5 : options.solverShare)}) {
  for (const Program *side : {&problem.before, &problem.after})
    llvm::append_range(opaque, side->opaque);
}

std::optional<Decision> Strategy::settle(Expectation expected) {
  using S = Strategy;
  // clang-format off
  const Step<S> steps[] = {
    // Name          Applies if        Budget           Does
    {"normalize",    nullptr,          {},              &S::normalize},
    {"unroll",       &S::unrollsFirst, {0.1},           &S::unroll},
    {"test-quickly", &S::canRun,       {},              &S::testQuickly},
    {"unroll",       &S::unrollsLater, {0.1},           &S::unroll},
    {"solve",        nullptr,          {solverShare()}, &S::solveOrRefute}};
  // clang-format on
  expectation = expected;
  return runSteps(*this, steps, options);
}

std::optional<Proof> Strategy::prove() {
  using S = Strategy;
  // clang-format off
  const Step<S> steps[] = {
    {"normalize", nullptr, {},              &S::normalize},
    {"solve",     nullptr, {solverShare()}, &S::solve}};
  // clang-format on
  return runSteps(*this, steps, options).value_or(Decision()).proof;
}

bool Strategy::canUnroll() const {
  return problem.hasLoops() && !isUnrolled && work <= lightWork;
}

/// A wrong model needs several runs, so the solver leaves time for those.
double Strategy::solverShare() const {
  bool isModel = work > modelWork && problem.before.isDeep();
  return options.solverShare / (isModel ? 3 : 1);
}

StepOutcome Strategy::normalize(const StrategyOptions &) {
  ProofAttempt attempt = prover.prove();
  obstacle = attempt.obstacle;
  return attempt;
}

/// Runs control flow concretely and data symbolically.
StepOutcome Strategy::unroll(const StrategyOptions &step) {
  Search own(problem.graph);
  if (ProofAttempt attempt =
          Prover(problem, own, {longFold, /*isGround=*/false, step.deadline})
              .prove())
    return attempt;
  return Prover(problem, own, {heavyWork, /*isGround=*/true, step.deadline})
      .prove();
}

/// The inputs that a model gives. The elements that it says nothing of are
/// zero, or copy one that it has.
static Valuation complete(const Problem &problem, const Model &model,
                          bool copiesChosen) {
  Valuation valuation{resolveExtents(problem.extentAliases(), model.extents),
                      {}};
  for (auto [number, input] : llvm::enumerate(problem.graph.inputs())) {
    auto own = llvm::make_filter_range(
        model.elements,
        [number](const Model::Element &e) { return e.input == number; });
    Type type = input.array->type;
    Shape shape = valuation.shapeOf(input);
    Tensor tensor =
        Tensor::splat(type, shape,
                      copiesChosen && !own.empty() ? own.begin()->value
                                                   : APInt(type.width, 0));
    for (const Model::Element &element : own)
      if (isInside(element.position, shape) &&
          tensor.at(element.position) != element.value)
        tensor.set(element.position, element.value);
    valuation.inputs.push_back(std::move(tensor));
  }
  return valuation;
}

ProofAttempt Strategy::askSolver(const StrategyOptions &step,
                                 bool wantsModels) {
  auto replay = [&](const Model &model, size_t output) {
    Difference place;
    place.output = output;
    place.position.assign(model.position.begin(), model.position.end());
    return llvm::all_of(std::array{false, true}, [&](bool copiesChosen) {
      tester.replay(complete(problem, model, copiesChosen), place);
      return !record.counterexample;
    });
  };
  ProofAttempt attempt =
      ProverWorker(step.deadline, replay)
          .prove(problem, [&](Prover::OnModel onModel) {
            return SolverSteps(problem, prover, work, isUnrolled,
                               wantsModels ? onModel : Prover::OnModel())
                .run(step);
          });
  obstacle = attempt.obstacle;
  return attempt;
}

StepOutcome Strategy::solve(const StrategyOptions &step) {
  return askSolver(step, /*wantsModels=*/false);
}

StepOutcome Strategy::solveOrRefute(const StrategyOptions &step) {
  ProofAttempt attempt = askSolver(step, /*wantsModels=*/canRun());
  return record.counterexample ? StepOutcome(refuted("smt")) : attempt;
}

bool Strategy::findWitness() {
  if (tester.findWitness() || record.isVacuous)
    return record.hasWitness;
  auto tryModel = [&](const Model &model, size_t) {
    return llvm::none_of(std::array{false, true}, [&](bool copiesChosen) {
      return tester.tryWitness(complete(problem, model, copiesChosen));
    });
  };
  runStep("solve-for-witness", {solverShare()}, options,
          [&](const StrategyOptions &step) {
            record.isVacuous |=
                ProverWorker(step.deadline, tryModel)
                    .ask([&](Prover::OnModel onModel) {
                      Solver solver(problem.graph, step.deadline,
                                    step.deadline.remaining() / 2,
                                    step.solverOptions());
                      return prover.proveVacuous(solver, onModel);
                    });
            return record.hasWitness  ? "it has found one"
                   : record.isVacuous ? "there is none"
                                      : "it has found none";
          });
  return record.hasWitness;
}
