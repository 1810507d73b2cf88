#include "driver/blame/Blame.h"
#include "driver/opt/PassDumps.h"
#include "semantics/translate/Translator.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace isomer;
using mlir::FunctionOpInterface;
using mlir::ModuleOp;
using mlir::Operation;
using mlir::OwningOpRef;

namespace {
/// Follows a run until the function is wrong.
class Bisector : public PipelineObserver {
public:
  Bisector(ModuleOp module, FunctionCheck &check, FunctionOpInterface reference)
      : module(module), check(check), reference(reference) {}

  /// With a pass to look into, also replays after each of its patterns.
  std::optional<unsigned> suspectPass;

  // What the run showed.
  std::optional<unsigned> wrongPass;
  Blame blame;
  /// What was wrong after that pass.
  Difference difference;
  /// The conversion patterns that the suspect pass applied, by their root. The
  /// ops that one makes have its root's location too.
  llvm::DenseMap<std::pair<mlir::Location, StringRef>, std::string> conversions;

  void beforePass(StringRef) override { ++numPasses; }

  void afterPass(StringRef pass, Operation *) override {
    if (isDone || (suspectPass && numPasses != suspectPass))
      return;
    std::optional<Trial> trial = replay();
    isDone = trial && trial->outcome == Trial::Differs;
    // After a state that cannot be run, nobody knows which pass it was.
    if (isDone && wasRight) {
      wrongPass = numPasses;
      blame.pass = pass.str();
      difference = trial->difference;
    }
    wasRight = trial.has_value();
  }

  void aroundPattern(StringRef pattern, Operation *root, bool isConversion,
                     llvm::function_ref<void()> attempt) override {
    if (numPasses != suspectPass || isPatternDone)
      return attempt();
    mlir::Location location = root->getLoc();
    StringRef op = root->getName().getStringRef();
    mlir::OperationFingerPrint start(module);
    // Folders run between patterns, and no pattern is to blame for them.
    isPatternDone = !isConversion && start != checked && isWrong();
    checked = start;
    attempt();
    if (isPatternDone || mlir::OperationFingerPrint(module) == start)
      return;
    if (isConversion) {
      conversions.try_emplace({location, op}, pattern);
    } else if (isWrong()) {
      isPatternDone = true;
      blame.pattern = pattern.str();
      blame.op = op.str();
    }
    checked.emplace(module);
  }

  bool isWrong() {
    std::optional<Trial> trial = replay();
    return trial && trial->outcome == Trial::Differs;
  }

private:
  std::optional<Trial> replay() {
    FunctionOpInterface function = findFunction(module, check.before.key);
    Trial missing;
    missing.outcome = Trial::Differs;
    if (!function)
      return missing;
    if (failed(mlir::verify(function)))
      return std::nullopt;
    return check.replay(reference, function);
  }

  ModuleOp module;
  FunctionCheck &check;
  FunctionOpInterface reference;
  unsigned numPasses = 0;
  bool wasRight = true, isDone = false, isPatternDone = false;
  std::optional<mlir::OperationFingerPrint> checked;
};
} // namespace

static Bisector follow(const Pipeline &pipeline, ModuleOp module,
                       FunctionCheck &check, std::optional<unsigned> pass) {
  OwningOpRef<ModuleOp> copy = module.clone();
  Bisector bisector(*copy, check, findFunction(module, check.before.key));
  bisector.suspectPass = pass;
  (void)pipeline.run(*copy, bisector);
  return bisector;
}

bool isomer::goesWrong(const Pipeline &pipeline, ModuleOp module,
                       FunctionCheck &check) {
  return follow(pipeline, module, check, std::nullopt).wrongPass.has_value();
}

void isomer::keepBlamedStep(Result &result, const Pipeline &pipeline,
                            ModuleOp module, FunctionCheck &check) {
  struct Recorder : Bisector {
    using Bisector::Bisector;
    void afterPass(StringRef pass, Operation *op) override {
      if (!wrongPass)
        texts.push_back(print());
      Bisector::afterPass(pass, op);
    }
    std::function<std::string()> print;
    std::vector<std::string> texts;
  };
  if (pipeline.steps().size() < 2)
    return;
  OwningOpRef<ModuleOp> copy = module.clone();
  Recorder recorder(*copy, check, findFunction(module, check.before.key));
  recorder.print = [&] { return printAlone(*copy, check.before.key); };
  recorder.texts = {recorder.print()};
  (void)pipeline.run(*copy, recorder);
  if (recorder.wrongPass) {
    result.afterPassText = recorder.texts.back();
    result.beforePassText = recorder.texts.end()[-2];
  }
}

/// An opt program cannot stop after each pattern, but it can be told to try
/// only the first so many. A conversion would then fail.
static Bisector followInOpt(const Pipeline &pipeline, ModuleOp module,
                            FunctionCheck &check, unsigned pass) {
  OwningOpRef<ModuleOp> copy = module.clone();
  Bisector bisector(*copy, check, findFunction(module, check.before.key));
  std::string input = printGeneric(module);
  size_t dump = pass - 1;
  auto isRightAfter = [&](size_t numAttempts) {
    PassDumps part = dumpPasses(pipeline.optCommand(), input, numAttempts);
    return part.dumps.size() <= dump ||
           failed(part.dumps[dump].replace(*copy)) || !bisector.isWrong();
  };

  PassDumps log = dumpPasses(pipeline.optCommand(), input);
  std::vector<size_t> own;
  for (auto [number, attempt] : llvm::enumerate(log.attempts))
    if (attempt.dump == dump && !attempt.isConversion)
      own.push_back(number);
    else if (attempt.dump == dump)
      if (auto location = dyn_cast_or_null<mlir::LocationAttr>(
              mlir::parseAttribute(attempt.location, module.getContext())))
        bisector.conversions[{
            location, mlir::OperationName(attempt.op, module.getContext())
                          .getStringRef()}] = attempt.pattern;
  if (own.empty() || !bisector.conversions.empty() || !isRightAfter(own[0]))
    return bisector;
  auto wrong = llvm::partition_point(
      own, [&](size_t number) { return isRightAfter(number + 1); });
  if (wrong != own.end())
    bisector.blame = {"", log.attempts[*wrong].pattern,
                      log.attempts[*wrong].op};
  return bisector;
}

StringRef isomer::findWrongFolder(ModuleOp module,
                                  llvm::function_ref<bool()> isWrong) {
  StringRef name;
  auto walked = module.walk([&](Operation *op) {
    name = op->getName().getStringRef();
    // A mask cannot be without its op, so the two go together.
    Operation *whole = isa_and_present<mlir::vector::MaskOp>(op->getParentOp())
                           ? op->getParentOp()
                           : op;
    SmallVector<mlir::Value> values;
    if (failed(mlir::OpBuilder(whole).tryFold(op, values)))
      return mlir::WalkResult::advance();
    if (!values.empty())
      whole->replaceAllUsesWith(values);
    if (!values.empty() && whole == op)
      op->erase();
    return isWrong() ? mlir::WalkResult::interrupt()
                     : mlir::WalkResult::advance();
  });
  return walked.wasInterrupted() ? name : "";
}

/// Those that a result may depend on. Another fault may have made others wrong.
static SmallVector<mlir::Value> valuesBehind(FunctionOpInterface function,
                                             size_t result) {
  SmallVector<mlir::Value> values = valuesOf(function);
  if (values.empty())
    return values;
  llvm::DenseSet<mlir::Value> needed{
      function.front().back().getOperand(result)};
  for (Operation &op : llvm::reverse(function.front().without_terminator()))
    if (!mlir::isMemoryEffectFree(&op) ||
        llvm::any_of(op.getResults(),
                     [&](mlir::Value own) { return needed.contains(own); }))
      op.walk([&](Operation *nested) {
        needed.insert_range(nested->getOperands());
      });
  llvm::erase_if(values,
                 [&](mlir::Value value) { return !needed.contains(value); });
  return values;
}

/// A conversion cannot be replayed halfway. Instead the function returns all
/// its values, and the first that is wrong leads to the op that made it.
static Operation *findFirstWrongValue(const Pipeline &pipeline, ModuleOp module,
                                      FunctionCheck &check, unsigned pass,
                                      size_t result) {
  OwningOpRef<ModuleOp> exposed = module.clone();
  FunctionOpInterface function = findFunction(*exposed, check.before.key);
  SmallVector<mlir::Value> values = valuesBehind(function, result);
  if (values.empty())
    return nullptr;
  function.front().getTerminator()->setOperands({});
  function.removeResAttrsAttr();
  // The others stay alive, since a pass may have used one of them.
  llvm::SetVector<mlir::Value> all(llvm::from_range, values);
  all.insert_range(valuesOf(function));
  appendResults(function, all.getArrayRef());
  Bisector detailed = follow(pipeline, *exposed, check, pass);
  const Difference &difference = detailed.difference;
  if (!detailed.wrongPass || difference.output >= values.size() ||
      difference.kind == Difference::Undefined ||
      difference.kind == Difference::Effect)
    return nullptr;
  return valuesBehind(findFunction(module, check.before.key),
                      result)[difference.output]
      .getDefiningOp();
}

/// What a pass makes of an op has that op's location.
static Operation *findOpAt(ModuleOp module, StringRef location) {
  Operation *found = nullptr;
  module.walk([&](Operation *op) {
    if (!location.empty() && locationOf(op) == location)
      found = op;
  });
  return found;
}

/// A wrong loop shows in whichever access or loop around it comes first.
static bool onlyShowsFaults(Operation *op) {
  return isa<mlir::RegionBranchOpInterface, mlir::LoopLikeOpInterface,
             FunctionOpInterface>(op) ||
         !mlir::isMemoryEffectFree(op);
}

static std::optional<Blame> bisect(const Pipeline &pipeline, ModuleOp module,
                                   FunctionCheck &check) {
  Bisector passes = follow(pipeline, module, check, std::nullopt);
  if (!passes.wrongPass)
    return std::nullopt;
  Bisector patterns =
      pipeline.isExternal()
          ? followInOpt(pipeline, module, check, *passes.wrongPass)
          : follow(pipeline, module, check, passes.wrongPass);
  Blame blame = patterns.blame;
  blame.pass = passes.blame.pass;
  auto blamesFolder = [&] {
    OwningOpRef<ModuleOp> copy = module.clone();
    Bisector judge(*copy, check, findFunction(module, check.before.key));
    blame.op = findWrongFolder(*copy, [&] { return judge.isWrong(); });
    return !blame.op.empty();
  };
  if (!blame.op.empty() || (patterns.conversions.empty() && blamesFolder()))
    return blame;

  Operation *op = findOpAt(module, passes.difference.location);
  // A wrong value may only have been loaded from the memory that is wrong.
  if (!op && passes.difference.output <
                 FunctionOpInterface(check.before.op).getNumResults())
    op = findFirstWrongValue(pipeline, module, check, *passes.wrongPass,
                             passes.difference.output);
  if (op)
    blame.pattern = patterns.conversions.lookup(
        {op->getLoc(), op->getName().getStringRef()});
  // A conversion folds too, also the ops that it leaves alone.
  if (blame.pattern.empty() && !patterns.conversions.empty() && blamesFolder())
    return blame;
  auto applied = llvm::make_second_range(patterns.conversions);
  if (!applied.empty() && llvm::all_equal(applied))
    blame.pattern = *applied.begin();
  if (op && !onlyShowsFaults(op))
    blame.op = op->getName().getStringRef();
  return blame;
}

void isomer::findBlame(Result &result, const Pipeline &pipeline,
                       ModuleOp module, FunctionCheck &check) {
  const Platform *platform = check.platformOf(result);
  // The opt program lacks the passes that make machine code.
  if (platform && pipeline.isExternal())
    return;
  result.blame = bisect(platform ? pipeline.followedBy(platform->passes(module))
                                 : pipeline,
                        module, check);
}
