#include "driver/FunctionCheck.h"
#include "driver/Explain.h"
#include "semantics/Translator.h"
#include "support/Worker.h"

#include "mlir/IR/TypeUtilities.h"

using namespace isomer;
using mlir::FunctionOpInterface;

/// The time that a worker gets past its deadline, to stop by itself.
static constexpr double graceSeconds = 2;
static constexpr double hintSeconds = 2;
static constexpr uint64_t replayFuel = 100'000'000'000;

FunctionCheck::FunctionCheck(const Source &source, Function before,
                             const Options &options, bool isTransformed)
    : before(std::move(before)), source(source), options(options),
      isTransformed(isTransformed), inputs(graph, options.assumesFinite) {}

Result FunctionCheck::blankResult() const {
  FunctionOpInterface function = before.op;
  Result result = source.chunk.result(Verdict::Unknown, "");
  result.function = function.getName().str();
  locate(result, function.getLoc());
  return result;
}

llvm::Expected<Program> FunctionCheck::programOf(FunctionOpInterface function) {
  auto func = dyn_cast<mlir::func::FuncOp>(*function);
  if (!func)
    return llvm::createStringError(toText(function->getName()) +
                                   ": it has no semantics yet");
  Arrays arguments;
  for (mlir::BlockArgument argument :
       FunctionOpInterface(before.op).getArguments()) {
    std::optional<Array> input = inputs.argument(
        argument, source.nameOf(argument), options.allowsPoisonInputs);
    if (!input)
      return llvm::createStringError("an argument of type " +
                                     toText(argument.getType()) +
                                     " has no semantics yet");
    arguments.push_back(*input);
  }
  return translate(func, arguments, inputs, options.policy);
}

/// Whether the values of both can be compared. A type without semantics passes,
/// to be named later.
static bool haveSameElements(mlir::Type a, mlir::Type b) {
  std::optional<ArrayType> x = ArrayType::of(a), y = ArrayType::of(b);
  return !x || !y || x->element == y->element;
}

static bool canStandFor(mlir::Type a, mlir::Type b) {
  std::optional<ArrayType> x = ArrayType::of(a), y = ArrayType::of(b);
  return haveSameElements(a, b) &&
         (!x || !y || !x->isRanked || !y->isRanked ||
          succeeded(mlir::verifyCompatibleShape(x->shape, y->shape)));
}

static bool haveLikeSignatures(FunctionOpInterface a, FunctionOpInterface b) {
  return llvm::equal(a.getArgumentTypes(), b.getArgumentTypes(), canStandFor) &&
         llvm::equal(a.getResultTypes(), b.getResultTypes(), haveSameElements);
}

std::optional<Result>
FunctionCheck::compareSignatures(FunctionOpInterface after) {
  FunctionOpInterface function = before.op;
  bool isMissing = !after || after.isExternal();
  if (!isMissing &&
      (haveLikeSignatures(function, after) ||
       after->getName().getStringRef() != function->getName().getStringRef()))
    return std::nullopt;

  Result result = blankResult();
  Evidence evidence;
  evidence.kind = "signature";
  evidence.before = toText(function.getFunctionType());
  evidence.after = isMissing ? "" : toText(after.getFunctionType());
  result.reason = isMissing ? "the function is missing from AFTER"
                            : "the signature changed from " + evidence.before +
                                  " to " + evidence.after;
  result.verdict = Verdict::Unsupported;
  if (isMissing || (!isTransformed && function.isPublic())) {
    result.verdict = Verdict::Different;
    result.counterexample = evidence;
  }
  return result;
}

/// A call that BEFORE has no name for, such as one into libm, is AFTER's way to
/// compute something, and no new effect.
static std::optional<std::string> findNewCallee(FunctionOpInterface before,
                                                const Program &after) {
  for (const Event &event : after.events)
    if (StringRef name = event.name;
        name.consume_front("@") &&
        !mlir::SymbolTable::lookupSymbolIn(
            mlir::SymbolTable::getNearestSymbolTable(before), name))
      return event.name;
  return std::nullopt;
}

void FunctionCheck::compare(Result &result, FunctionOpInterface after,
                            Deadline deadline) {
  result.verdict = Verdict::Unsupported;
  std::vector<Program> sides;
  size_t numShared = 0;
  for (FunctionOpInterface function : {before.op, after}) {
    numShared = inputs.entries().size();
    llvm::Expected<Program> program = programOf(function);
    if (!program) {
      result.reason = llvm::toString(program.takeError());
      return;
    }
    sides.push_back(std::move(*program));
  }
  if (std::optional<std::string> callee = findNewCallee(before.op, sides[1])) {
    result.reason =
        "func.call: the new callee " + *callee + " has no semantics";
    return;
  }

  // It may well be one of BEFORE's, renamed or reshaped.
  for (const Inputs::Entry &entry : inputs.entries().drop_front(numShared))
    if (StringRef(entry.name).starts_with("dense_resource")) {
      result.reason = "only AFTER has the elided constant " + entry.name +
                      " : " + toText(entry.type);
      return;
    }

  Problem problem{graph, sides[0], sides[1], options.policy};
  Decision decision =
      decide(problem, {deadline, options.memoryMiB, options.seed});
  result.verdict = decision.verdict;
  result.reason = decision.reason;
  result.oracle = decision.oracle;
  result.runs = decision.runs;
  counterexample = decision.counterexample;
  if (counterexample)
    explain(result, *counterexample, problem, inputs,
            FunctionOpInterface(before.op).getResultTypes());
}

void FunctionCheck::addHint(Result &result, mlir::ModuleOp after,
                            Deadline deadline) {
  std::string special =
      counterexample ? findSpecialInput(counterexample->valuation) : "";
  if (special.empty() || options.assumesFinite)
    return;
  Options finite = options;
  finite.assumesFinite = true;
  Verdict verdict =
      FunctionCheck(source, before, finite, isTransformed)
          .run(after, Deadline(std::min(hintSeconds, deadline.remaining() / 2)))
          .verdict;
  if (verdict == Verdict::Proved || verdict == Verdict::Tested)
    result.hint = "it needs " + special + " input: --assume-finite would pass";
}

Result FunctionCheck::run(mlir::ModuleOp afterModule, Deadline deadline) {
  FunctionOpInterface function = before.op;
  FunctionOpInterface after = findFunction(afterModule, before.key);
  if (std::optional<Result> mismatch = compareSignatures(after))
    return *mismatch;
  Result result = blankResult();
  result.verdict = Verdict::Unchanged;
  if (isUnchanged(function, after))
    return result;

  compare(result, after, deadline);
  if (result.verdict != Verdict::Different)
    return result;
  if (isTransformed && function.isPrivate() && hasCallers(function)) {
    result.verdict = Verdict::Unknown;
    result.reason = "it differs on an input that its callers may never pass; "
                    "their verdicts cover it";
    result.counterexample.reset();
  } else if (options.wantsHints) {
    addHint(result, afterModule, deadline);
  }
  return result;
}

std::optional<size_t> FunctionCheck::replay(FunctionOpInterface first,
                                            FunctionOpInterface second) {
  if (!counterexample || !second || !haveLikeSignatures(first, second))
    return std::nullopt;
  std::optional<Program> x = llvm::expectedToOptional(programOf(first));
  std::optional<Program> y = llvm::expectedToOptional(programOf(second));
  const Valuation &valuation = counterexample->valuation;
  if (!x || !y || !x->opaque.empty() || !y->opaque.empty() ||
      graph.inputs().size() != valuation.inputs.size())
    return std::nullopt;

  Problem problem{graph, *x, *y, options.policy};
  Judge judge(problem);
  Budget budget{replayFuel};
  Trial trial = judge.run(valuation, budget);
  if (trial.outcome == Trial::Unfinished)
    trial = judge.runAt(valuation, budget, counterexample->difference);
  if (trial.outcome == Trial::Differs)
    return trial.difference.output;
  return noDifference;
}

void isomer::checkFunctions(
    const Source &source, ArrayRef<Function> all, mlir::ModuleOp after,
    const Options &options, Report report,
    llvm::function_ref<void(FunctionCheck &, Result &)> investigate) {
  // A private function that is gone was inlined or dead: its callers tell.
  auto functions = llvm::filter_to_vector(all, [&](Function function) {
    return !function.op.isPrivate() || findFunction(after, function.key);
  });
  if (functions.empty() && !all.empty()) {
    Result result = FunctionCheck(source, all[0], options, false).blankResult();
    result.verdict = Verdict::Vacuous;
    result.reason = "it is private, and AFTER no longer has it";
    report(result);
  }
  auto checkOf = [&](size_t i) {
    return FunctionCheck(source, functions[i], options, bool(investigate));
  };
  auto task = [&](size_t i, const Channel &channel) {
    Deadline deadline(options.timeoutSeconds);
    FunctionCheck check = checkOf(i);
    Result result = check.run(after, deadline);
    result.seconds = deadline.elapsed();
    channel.send(serialize(result));
    if (result.verdict == Verdict::Different && investigate) {
      investigate(check, result);
      channel.send(serialize(result));
    }
  };

  std::optional<Result> latest;
  auto receive = [&](size_t, StringRef message) {
    latest = deserialize(message);
    return true;
  };
  auto finish = [&](size_t i, const Ending &ending) {
    Result died = checkOf(i).blankResult();
    died.reason = "the check " + ending.description;
    died.seconds = ending.seconds;
    report(std::exchange(latest, std::nullopt).value_or(died));
  };
  runWorkers(functions.size(), options.jobs,
             {options.timeoutSeconds + graceSeconds, options.memoryMiB}, task,
             receive, finish);
}
