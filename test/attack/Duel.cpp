#include "Duel.h"
#include "Callees.h"
#include "Exploit.h"
#include "driver/check/Signature.h"
#include "driver/check/Values.h"
#include "oracles/native/Binary.h"
#include "oracles/native/host/Host.h"
#include "oracles/testing/Comparison.h"
#include "oracles/testing/Generator.h"
#include "semantics/machine/Machine.h"

#include "llvm/Support/FormatVariadic.h"

#include <sys/mman.h>

using namespace isomer;
using mlir::func::FuncOp;

static constexpr unsigned numInputs = 60;
static constexpr uint64_t arenaBytes = 64 << 20, fuelPerRun = 3'000'000;
static constexpr double secondsPerRun = 0.2;

namespace {
struct Observation {
  Binary::Run run;
  std::vector<int64_t> log;
  bool hasExited, isFull;
  bool hasReturned() const {
    return run.outcome.kind == Guest::Outcome::Returned && !hasExited;
  }
};

/// Where two runs differ: in an element of an array of BEFORE, or else as a
/// whole.
struct Mismatch {
  std::string what;
  Array expected = {};
  const Tensor *actual = nullptr;
};

class Referee {
public:
  Referee(const Source &source, mlir::ModuleOp after, uint64_t seed);
  Duel run();

private:
  llvm::Expected<std::unique_ptr<Binary>> compile(mlir::ModuleOp module,
                                                  bool isExploited);
  Observation observe(Binary &binary, Interpreter &interpreter, bool isBefore);
  std::vector<Mismatch> compare(const Observation &before,
                                const Observation &after);
  std::optional<std::string> findExcuse(Interpreter &interpreter,
                                        const Mismatch &mismatch);
  std::string describeInputs(Interpreter &interpreter);

  const Source &source;
  mlir::ModuleOp after;
  uint64_t seed;
  Deadline deadline{20};
  std::unique_ptr<FunctionPair> pair;
  /// The input that says how many calls return, or null if all do.
  const Inputs::Entry *numReturning = nullptr;
  std::unique_ptr<Platform> plain = llvm::cantFail(createHost({}));
  std::unique_ptr<Platform> optimizing = llvm::cantFail(createHost({}, true));
  std::unique_ptr<SharedArena> memory =
      llvm::cantFail(SharedArena::create(arenaBytes));
  Outside &outside = *static_cast<Outside *>(
      mmap(nullptr, sizeof(Outside), PROT_READ | PROT_WRITE,
           MAP_SHARED | MAP_ANONYMOUS, -1, 0));
};
} // namespace

/// BEFORE is translated for the shapes of its inputs, and for its excuses.
Referee::Referee(const Source &source, mlir::ModuleOp after, uint64_t seed)
    : source(source), after(after), seed(seed) {
  auto function = source.module().lookupSymbol<FuncOp>("f");
  TranslationConfig config;
  config.fuel = 20'000;
  config.calleesKeep = true;
  config.calleesExit = seed % 3 == 0;
  config.overlap = seed % 5 == 0 ? Overlap::None : Overlap::Flat;
  pair = std::make_unique<FunctionPair>(
      config, FloatPolicy::Spec,
      InputOptions{.mayAlias = true, .hasAddresses = true});
  auto nameOf = [&](mlir::BlockArgument name) { return source.nameOf(name); };
  if (llvm::Error error =
          pair->inputs.declare(argumentsOf(function, function, nameOf)))
    pair->failure = llvm::toString(std::move(error));
  else if (std::optional<Program> program = pair->translate(function))
    pair->before = std::move(*program);
  if (config.calleesExit)
    numReturning =
        pair->inputs.named("the number of calls that return",
                           mlir::IntegerType::get(function.getContext(), 32));
}

llvm::Expected<std::unique_ptr<Binary>> Referee::compile(mlir::ModuleOp module,
                                                         bool isExploited) {
  mlir::OwningOpRef<mlir::ModuleOp> copy = module.clone();
  if (isExploited && !exploit(*copy, /*vectorizes=*/seed % 2 == 0))
    return llvm::createStringError("a pass that exploits it fails");
  if (!linkCallees(*copy, outside))
    return llvm::createStringError("a callee cannot be linked");
  auto function = copy->lookupSymbol<FuncOp>("f");
  return Binary::compile(Harness::create(function, *pair,
                                         ResultPlaces(function.getNumResults()),
                                         false),
                         isExploited ? *optimizing : *plain, *memory, deadline);
}

Observation Referee::observe(Binary &binary, Interpreter &interpreter,
                             bool isBefore) {
  outside.start(
      isBefore,
      numReturning
          ? interpreter.scalar(numReturning->array().value).getSExtValue()
          : -1);
  Binary::Run run = binary.run(*pair, interpreter, arenaBytes / 4,
                               isBefore ? secondsPerRun : 10 * secondsPerRun);
  return {std::move(run), outside.log(), outside.hasExited, outside.isFull};
}

static bool areSame(const Tensor &x, const Tensor &y) {
  Shape at(x.shape.size(), 0);
  for (uint64_t n = x.numElements(); n > 0; --n, nextPosition(at, x.shape))
    if (APInt a = x.at(at), b = y.at(at);
        a != b &&
        !(std::isnan(x.type.decode(a)) && std::isnan(y.type.decode(b))))
      return false;
  return true;
}

static std::string format(const Tensor &tensor) {
  std::string text;
  for (uint64_t n = 0; n < std::min<uint64_t>(tensor.numElements(), 64); ++n)
    text += llvm::formatv(
        "{0:e} ", tensor.type.decode(tensor.at(positionAt(n, tensor.shape))));
  return "[ " + text + "]";
}

std::vector<Mismatch> Referee::compare(const Observation &before,
                                       const Observation &other) {
  if (!llvm::equal(before.log, other.log, [](int64_t x, int64_t y) {
        return x == y || x == Outside::unwritten;
      }))
    return {{"what the callees see"}};
  if (before.hasExited)
    return {};
  if (!other.hasReturned())
    return {{"AFTER " + other.run.outcome.description}};
  std::vector<Mismatch> all;
  auto add = [&](const std::string &name, const Tensor &x, const Tensor &y,
                 Array expected) {
    if (x.shape != y.shape)
      all.push_back({"the shape of " + name});
    else if (!areSame(x, y))
      all.push_back(
          {name + " is " + format(x) + " but " + format(y), expected, &y});
  };
  for (auto [i, x, y] : llvm::enumerate(before.run.results, other.run.results))
    add("result " + std::to_string(i), x, y,
        i < pair->before.results.size() ? pair->before.results[i] : Array());
  for (const auto &[name, x] : before.run.memories) {
    auto memoryOutput = std::ranges::find(pair->before.memoryOutputs, name,
                                          &MemoryOutput::name);
    add(name.str(), x, other.run.memories.at(name),
        memoryOutput == pair->before.memoryOutputs.end()
            ? Array()
            : memoryOutput->contents);
  }
  return all;
}

std::optional<std::string> Referee::findExcuse(Interpreter &interpreter,
                                               const Mismatch &mismatch) {
  const Program &before = pair->before;
  Graph &graph = pair->graph;
  if (const Requirement *broken = interpreter.findViolation(before))
    return "undefined: " + broken->reason;
  if (interpreter.hasStopped())
    return "too long to ask the interpreter";
  if (before.hasUnorderedEvents)
    return "effects in any order";

  // The interpreter's callees give other values than these.
  bool hasCalls = llvm::any_of(before.events, [](const Event &event) {
    return event.name != Machine::abortName;
  });
  if (hasCalls || !mismatch.expected.values) {
    for (Array output : mismatch.expected.values ? Arrays{mismatch.expected}
                        : hasCalls               ? before.outputs()
                                                 : Arrays()) {
      if (output.values->isNondeterministic)
        return "float freedom, beside a call";
      if (output.poison->dependsOnInput &&
          interpreter.array(output.poison).find(true) &&
          output.values->dependsOnInput)
        return "poison, beside a call";
    }
    return std::nullopt;
  }

  ArrayRef<Term> extents = mismatch.expected.values->extents();
  Term actual = graph.intern({Op::Input, mismatch.actual->type,
                              ~graph.numTerms(), mismatch.expected.rank()},
                             extents);
  interpreter.bind(actual, *mismatch.actual);
  Comparison comparison(
      mismatch.expected,
      {graph, actual, graph.tabulate(extents, graph.boolean(false))},
      FloatPolicy::Spec);
  Enclosure enclosure(graph, FloatPolicy::Spec);
  if (interpreter.array(comparison.violations(enclosure)).find(true))
    return std::nullopt;
  return interpreter.array(mismatch.expected.poison).find(true)
             ? "poison or uninitialised"
         : mismatch.expected.values->isNondeterministic
             ? "float freedom or an open order"
             : "AFTER agrees with the interpreter, and BEFORE's code does not";
}

std::string Referee::describeInputs(Interpreter &interpreter) {
  std::string text;
  for (const Inputs::Entry &entry : pair->inputs.entries()) {
    text += entry.name + " = " +
            formatValue(interpreter.array(entry.array.values),
                        interpreter.array(entry.array.poison), entry.type)
                .attribute;
    if (entry.memory)
      text += " at " + llvm::toString(
                           interpreter.scalar(entry.view.targets[0].base.value),
                           10, true);
    text += "\n";
  }
  return text;
}

Duel Referee::run() {
  if (pair->failure || !pair->before.opaque.empty())
    return {Duel::NotRun, "BEFORE has no semantics in one buffer"};
  std::unique_ptr<Binary> first, second;
  bool isExploited = seed % 7 != 0;
  llvm::Error error = compile(source.module(), false).moveInto(first);
  if (error)
    return {Duel::NotRun, llvm::toString(std::move(error))};
  if (llvm::errorToBool(compile(after, isExploited).moveInto(second)))
    error = compile(after, isExploited = false).moveInto(second);
  if (error)
    return {Duel::NotRun, llvm::toString(std::move(error))};

  Duel result{Duel::NotRun, "BEFORE's machine code never ends well"};
  Generator generator(pair->problem, seed);
  for (unsigned n = 0; n < numInputs && !deadline.hasPassed(); ++n) {
    Valuation valuation =
        n == 0 ? generator.uniform(2, 1) : generator.next(/*maxElements=*/1024);
    Budget budget{fuelPerRun};
    Interpreter interpreter(pair->graph, valuation, budget);
    // These only make the memrefs valid.
    if (interpreter.findViolation(pair->inputs.assumptions()) ||
        interpreter.hasStopped())
      continue;
    Observation expected = observe(*first, interpreter, /*isBefore=*/true);
    if (expected.isFull || !(expected.hasReturned() || expected.hasExited))
      continue;
    result.outcome = Duel::Agrees;
    Observation actual = observe(*second, interpreter, /*isBefore=*/false);
    std::vector<Mismatch> mismatches = compare(expected, actual);
    if (mismatches.empty())
      generator.remember(valuation);
    for (const Mismatch &mismatch : mismatches) {
      if (std::optional<std::string> excuse =
              findExcuse(interpreter, mismatch)) {
        result.excuses.insert(*excuse);
        continue;
      }
      result.text = describeInputs(interpreter) + mismatch.what +
                    (isExploited ? "\nonce AFTER is exploited" : "");
      result.outcome = Duel::Differs;
      if (isExploited &&
          !llvm::errorToBool(compile(source.module(), true).moveInto(first)) &&
          !compare(expected, observe(*first, interpreter, /*isBefore=*/false))
               .empty())
        result.outcome = Duel::Miscompiled;
      return result;
    }
  }
  return result;
}

Duel isomer::duel(const Source &before, mlir::ModuleOp after, uint64_t seed) {
  return Referee(before, after, seed).run();
}
