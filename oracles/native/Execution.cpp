#include "oracles/native/Execution.h"
#include "oracles/native/Binary.h"
#include "oracles/native/Prints.h"
#include "oracles/strategy/Vscales.h"
#include "semantics/core/Fold.h"

using namespace isomer;
using Outcome = Guest::Outcome;

/// What a run gets besides the allowance for its work.
static constexpr double baseSeconds = 0.25;
static constexpr uint64_t baseBytes = 16 << 20, bytesPerStep = 64;
/// Before a run is said not to end, it is repeated with this much more time.
static constexpr double patience = 10;

namespace {
/// The machine code, which serves every vector length.
struct Binaries {
  std::unique_ptr<SharedArena> arena;
  std::unique_ptr<Binary> plain = nullptr;
  /// It also gives the values on the way. Few checks need it.
  std::optional<std::unique_ptr<Binary>> staged = std::nullopt;
  /// The number of inputs that they take.
  size_t numInputs = 0;
  /// Runs that were given up, since BEFORE might take as long.
  unsigned numLongRuns = 0;
};

class Runner : public Executor {
public:
  Runner(const Execution &execution, FunctionPair &pair, Binaries &binaries);

  /// Compiles, unless the last vector length has.
  llvm::Error prepare();
  std::optional<Difference> run(Interpreter &interpreter) override;
  std::vector<Tensor> stages(Interpreter &interpreter) override;

private:
  llvm::Expected<std::unique_ptr<Binary>> compile(bool exposesStages);
  Binary::Run start(Binary &binary, Interpreter &interpreter, double slack = 1);
  bool hasShortLoops(Interpreter &interpreter);

  const Execution &execution;
  FunctionPair &pair;
  Binaries &binaries;
  /// The extents over which BEFORE's arrays are computed.
  std::vector<Terms> domains;
  /// BEFORE with every loop unrolled a little.
  std::shared_ptr<FunctionPair> unrolled;
  bool hasHung = false;
};
} // namespace

Runner::Runner(const Execution &execution, FunctionPair &pair,
               Binaries &binaries)
    : execution(execution), pair(pair), binaries(binaries) {
  Terms roots;
  for (Array output : pair.before.outputs())
    roots.push_back(output.values);
  for (const Stage &stage : pair.before.stages)
    roots.push_back(stage.values);
  for (const Input &input : pair.graph.inputs())
    roots.push_back(input.array);
  walkValues(roots, [&](Term term) {
    if (term->isArray())
      domains.push_back(term->op == Op::Fold ? Fold(term).domain()
                                             : Terms(term->extents()));
    return true;
  });
}

llvm::Expected<std::unique_ptr<Binary>> Runner::compile(bool exposesStages) {
  return Binary::compile(
      Harness::create(execution.after, pair, execution.places, exposesStages),
      execution.platform, *binaries.arena, execution.options.deadline);
}

llvm::Error Runner::prepare() {
  size_t numInputs = pair.inputs.entries().size();
  if (std::exchange(binaries.numInputs, numInputs) == numInputs &&
      binaries.plain)
    return llvm::Error::success();
  binaries.staged.reset();
  return compile(/*exposesStages=*/false).moveInto(binaries.plain);
}

/// The interpreter skips what a splat repeats, and machine code does not, so
/// the run is charged for every step.
Binary::Run Runner::start(Binary &binary, Interpreter &interpreter,
                          double slack) {
  uint64_t steps = 0;
  for (const Terms &domain : domains)
    steps = llvm::SaturatingAdd(steps, volume(interpreter.sizes(domain)));
  if (!interpreter.spend(steps))
    return {{Outcome::GaveUp}};
  double seconds = baseSeconds + static_cast<double>(steps) *
                                     execution.platform.secondsPerStep();
  return binary.run(pair, interpreter,
                    llvm::SaturatingMultiplyAdd(steps, bytesPerStep, baseBytes),
                    seconds * slack);
}

/// A summary hides how long a loop is: 2^60 empty trips are no work to it.
bool Runner::hasShortLoops(Interpreter &interpreter) {
  if (!pair.before.hasLoops)
    return true;
  if (!unrolled) {
    TranslationConfig config = pair.config;
    config.summarizes = false;
    unrolled = execution.instantiate(config);
  }
  if (unrolled->failure ||
      unrolled->graph.inputs().size() != pair.graph.inputs().size())
    return false;
  Interpreter other = interpreter.restarted(unrolled->graph);
  return !other.findViolation(unrolled->before) && !other.hasStopped();
}

std::optional<Difference> Runner::run(Interpreter &interpreter) {
  // Each run that does not end costs seconds, so its input is not shrunk.
  Binary::Run run{{Outcome::GaveUp}};
  if (!hasHung && (binaries.numLongRuns < 2 || hasShortLoops(interpreter)))
    run = start(*binaries.plain, interpreter);
  if (run.outcome.kind == Outcome::TimedOut && hasShortLoops(interpreter)) {
    run = start(*binaries.plain, interpreter, patience);
    hasHung = run.outcome.kind == Outcome::TimedOut;
  } else if (run.outcome.kind == Outcome::TimedOut) {
    ++binaries.numLongRuns;
    run.outcome.kind = Outcome::GaveUp;
  }
  if (run.outcome.kind == Outcome::GaveUp) {
    interpreter.stop(Interpreter::OutOfFuel);
    return std::nullopt;
  }

  Difference difference;
  if (run.outcome.kind == Outcome::Returned)
    if (std::optional<std::string> other =
            bindPrinted(interpreter, pair.after, run.printed,
                        execution.after->getContext()))
      run.outcome = {Outcome::Trapped, *other};
  if (run.outcome.kind != Outcome::Returned) {
    difference.kind = Difference::Undefined;
    difference.reason = "its machine code " + run.outcome.description;
    return difference;
  }
  // The outputs of the events come next, and are bound already.
  Arrays outputs = pair.after.outputs();
  for (Array output : ArrayRef(outputs)
                          .drop_front(run.results.size())
                          .drop_back(pair.after.memoryOutputs.size()))
    run.results.push_back(interpreter.array(output.values));
  for (const MemoryOutput &memoryOutput : pair.after.memoryOutputs)
    run.results.push_back(run.memories[memoryOutput.name]);
  for (auto [output, standIn, actual] : llvm::enumerate(outputs, run.results)) {
    difference.beforeShape = interpreter.sizes(standIn.values->extents());
    if (difference.beforeShape != actual.shape) {
      difference.kind = Difference::Extents;
      difference.output = output;
      difference.afterShape = actual.shape;
      return difference;
    }
    interpreter.bind(standIn.values, actual);
  }
  return std::nullopt;
}

std::vector<Tensor> Runner::stages(Interpreter &interpreter) {
  if (!binaries.staged)
    binaries.staged = llvm::expectedToOptional(compile(/*exposesStages=*/true))
                          .value_or(nullptr);
  if (!*binaries.staged)
    return {};
  return start(**binaries.staged, interpreter).results;
}

llvm::Expected<Decision> Execution::run() const {
  Binaries binaries{};
  if (llvm::Error error =
          SharedArena::create(
              std::min(uint64_t(options.memoryMiB) << 20, platform.maxBytes()))
              .moveInto(binaries.arena))
    return std::move(error);

  std::optional<Obstacle> obstacle;
  size_t numLengths = platform.isScalable() ? std::size(allVscales) : 1;
  auto decideAt = [&](int64_t vscale) -> Decision {
    TranslationConfig config;
    config.vscale = vscale;
    config.deadline = options.deadline.share(0.5);
    std::shared_ptr<FunctionPair> pair = instantiate(config);
    if (pair->failure)
      return failureOf(*pair);
    Runner runner(*this, *pair, binaries);
    StrategyOptions own = options;
    own.deadline =
        options.deadline.share(1 / static_cast<double>(numLengths--));
    own.executor = &runner;
    Strategy strategy(pair->problem, own);
    // A lowering may do anything to a program that is never defined.
    if (!strategy.findWitness())
      return strategy.undecided();
    if (llvm::Error error = runner.prepare()) {
      obstacle = toObstacle(std::move(error));
      return {Verdict::Unsupported};
    }
    Decision decision = strategy.testOnly();
    decision.instance = pair;
    return decision;
  };
  Decision decision = acrossVscales(decideAt, platform.isScalable());
  if (obstacle)
    return llvm::make_error<Obstacle>(*obstacle);
  decision.oracle = platform.name();
  return decision;
}
