#include "oracles/native/Execution.h"
#include "oracles/Survey.h"
#include "oracles/native/Binary.h"
#include "semantics/core/Fold.h"
#include "semantics/machine/Machine.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using Outcome = Guest::Outcome;

/// What a run gets besides the allowance for its work.
static constexpr double baseSeconds = 0.25;
static constexpr uint64_t baseBytes = 16 << 20, bytesPerStep = 64;
/// Before a run is said not to end, it is repeated with this much more time.
static constexpr double patience = 10;
/// How far to unroll the loops that have no summary, if the fuel lasts.
static constexpr int64_t reaches[] = {40, 8, 2}, unrollingFuel = 20'000;

/// Gives `sides` BEFORE, and for AFTER a stand-in for each of its outputs.
static void translate(Sides &sides, const Execution &execution) {
  std::optional<Program> program = sides.translate(execution.before);
  if (!program)
    return;
  Program &before = sides.before = std::move(*program);
  for (const Event &event : std::exchange(before.events, {}))
    if (event.name != Machine::abortName)
      sides.failure = "BEFORE calls " + event.name +
                      ", which has no body to say what it does";
  if (!before.opaque.empty())
    sides.failure = before.opaque.front();

  // An abort ends the guest, so there is nothing to compare then.
  Builder b(sides.graph, sides.problem.policy);
  b.program = sides.inputs.assumptions();
  b.origin.op = "cf.assert";
  b.assume(!Scalar(sides.graph, before.hasAborted), "it aborts");
  before.hints = b.program.hints;
  auto last = b.program.requirements.end();
  before.requirements.insert(before.requirements.begin(),
                             b.program.requirements.begin(), last);

  // Memory that BEFORE leaves alone has to stay as it was.
  std::vector<Trace> written = std::exchange(before.traces, {});
  for (const Inputs::Memory &memory : sides.inputs.memories()) {
    bool isGone = memory.kind != Buffer::Heap && memory.name.starts_with("@") &&
                  !mlir::SymbolTable::lookupNearestSymbolFrom(
                      execution.after,
                      mlir::StringAttr::get(execution.after->getContext(),
                                            memory.name.substr(1)));
    auto own = std::ranges::find(written, memory.name, &Trace::name);
    if (memory.isObserved && !isGone)
      before.traces.push_back(
          own == written.end() ? Trace{memory.name, memory.contents} : *own);
  }

  uint64_t count = 0;
  auto standIn = [&](Array like) -> Array {
    ArrayRef<Term> extents = like.values->extents();
    return {sides.graph,
            sides.graph.intern(
                {Op::Input, like.type(), ~count++, like.values->rank}, extents),
            sides.graph.tabulate(extents, sides.graph.boolean(false))};
  };
  for (Array result : before.results)
    sides.after.results.push_back(standIn(result));
  for (const Trace &trace : before.traces)
    sides.after.traces.push_back({trace.name, standIn(trace.contents)});
}

static std::shared_ptr<Sides> instantiate(const Execution &execution,
                                          Setting setting) {
  std::shared_ptr<Sides> sides;
  for (int64_t reach : reaches) {
    setting.reach = reach;
    setting.fuel = reach == reaches[0] || !setting.summarizes ? unrollingFuel
                                                              : Setting().fuel;
    sides = execution.declare(setting);
    if (!sides->failure)
      translate(*sides, execution);
    if (!sides->isOutOfFuel)
      break;
  }
  // AFTER may have scalable vectors though BEFORE has none.
  sides->isScalable |= execution.platform.isScalable();
  return sides;
}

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
  Runner(const Execution &execution, Sides &sides, Binaries &binaries);

  /// Compiles, unless the last vector length has.
  llvm::Error prepare();
  std::optional<Difference> run(Interpreter &interpreter) override;
  std::vector<Tensor> stages(Interpreter &interpreter) override;

private:
  llvm::Expected<std::unique_ptr<Binary>> compile(bool exposesStages);
  Binary::Run start(Binary &binary, Interpreter &interpreter, double slack = 1);
  bool hasShortLoops(Interpreter &interpreter);

  const Execution &execution;
  Sides &sides;
  Binaries &binaries;
  /// The extents over which BEFORE's arrays are computed.
  std::vector<Terms> domains;
  /// BEFORE with every loop unrolled a little.
  std::shared_ptr<Sides> unrolled;
  bool hasHung = false;
};
} // namespace

Runner::Runner(const Execution &execution, Sides &sides, Binaries &binaries)
    : execution(execution), sides(sides), binaries(binaries) {
  Terms roots;
  for (Array output : sides.before.outputs())
    roots.push_back(output.values);
  for (const Stage &stage : sides.before.stages)
    roots.push_back(stage.values);
  for (const Input &input : sides.graph.inputs())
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
      Harness::create(execution.after, sides, execution.places, exposesStages),
      execution.platform, *binaries.arena, execution.options.deadline);
}

llvm::Error Runner::prepare() {
  size_t numInputs = sides.inputs.entries().size();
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
  return binary.run(sides, interpreter,
                    llvm::SaturatingMultiplyAdd(steps, bytesPerStep, baseBytes),
                    seconds * slack);
}

/// A summary hides how long a loop is: 2^60 empty trips are no work to it.
bool Runner::hasShortLoops(Interpreter &interpreter) {
  if (!sides.before.hasLoops)
    return true;
  if (!unrolled) {
    Setting setting = sides.setting;
    setting.summarizes = false;
    unrolled = instantiate(execution, setting);
  }
  if (unrolled->failure ||
      unrolled->graph.inputs().size() != sides.graph.inputs().size())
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
  if (run.outcome.kind != Outcome::Returned) {
    difference.kind = Difference::Undefined;
    difference.reason = "its machine code " + run.outcome.description;
    return difference;
  }
  for (const Trace &trace : sides.after.traces)
    run.results.push_back(run.memories[trace.name]);
  for (auto [output, standIn, actual] :
       llvm::enumerate(sides.after.outputs(), run.results)) {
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
    Setting setting;
    setting.vscale = vscale;
    setting.deadline = options.deadline.share(0.5);
    std::shared_ptr<Sides> sides = instantiate(*this, setting);
    if (sides->failure)
      return {sides->isOutOfFuel ? Verdict::Unknown : Verdict::Unsupported,
              *sides->failure};
    Runner runner(*this, *sides, binaries);
    LadderOptions own = options;
    own.deadline =
        options.deadline.share(1 / static_cast<double>(numLengths--));
    own.executor = &runner;
    Ladder ladder(sides->problem, own);
    // A lowering may do anything to a program that is never defined.
    if (!ladder.findWitness())
      return ladder.undecided();
    if (llvm::Error error = runner.prepare()) {
      obstacle = toObstacle(std::move(error));
      return {Verdict::Unsupported};
    }
    Decision decision = ladder.testOnly();
    decision.instance = sides;
    return decision;
  };
  Decision decision = acrossLengths(decideAt, platform.isScalable());
  if (obstacle)
    return llvm::make_error<Obstacle>(*obstacle);
  decision.oracle = platform.name();
  return decision;
}
