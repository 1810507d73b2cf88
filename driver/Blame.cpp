#include "driver/Blame.h"
#include "semantics/Translator.h"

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

StringRef isomer::findWrongFolder(ModuleOp module,
                                  llvm::function_ref<bool()> isWrong) {
  StringRef name;
  auto walked = module.walk([&](Operation *op) {
    name = op->getName().getStringRef();
    SmallVector<mlir::Value> values;
    if (failed(mlir::OpBuilder(op).tryFold(op, values)))
      return mlir::WalkResult::advance();
    if (!values.empty()) {
      op->replaceAllUsesWith(values);
      op->erase();
    }
    return isWrong() ? mlir::WalkResult::interrupt()
                     : mlir::WalkResult::advance();
  });
  return walked.wasInterrupted() ? name : "";
}

/// A conversion cannot be replayed halfway. Instead the function returns all
/// its values, and the first that is wrong leads to the op that made it.
static Operation *findFirstWrongValue(const Pipeline &pipeline, ModuleOp module,
                                      FunctionCheck &check, unsigned pass) {
  OwningOpRef<ModuleOp> exposed = module.clone();
  FunctionOpInterface function = findFunction(*exposed, check.before.key);
  SmallVector<mlir::Value> values = valuesOf(function);
  if (values.empty())
    return nullptr;
  function.front().getTerminator()->setOperands({});
  function.removeResAttrsAttr();
  appendResults(function, values);
  Bisector detailed = follow(pipeline, *exposed, check, pass);
  const Difference &difference = detailed.difference;
  if (!detailed.wrongPass || difference.output >= values.size() ||
      difference.kind == Difference::Undefined ||
      difference.kind == Difference::Effect)
    return nullptr;
  return valuesOf(findFunction(module, check.before.key))[difference.output]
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
  Bisector patterns = follow(pipeline, module, check, passes.wrongPass);
  Blame blame = patterns.blame;
  blame.pass = passes.blame.pass;
  if (blame.op.empty() && patterns.conversions.empty()) {
    OwningOpRef<ModuleOp> copy = module.clone();
    Bisector judge(*copy, check, findFunction(module, check.before.key));
    blame.op = findWrongFolder(*copy, [&] { return judge.isWrong(); });
  }
  if (!blame.op.empty())
    return blame;

  Operation *op = findOpAt(module, passes.difference.location);
  // A wrong value may only have been loaded from the memory that is wrong.
  if (!op && passes.difference.output <
                 FunctionOpInterface(check.before.op).getNumResults())
    op = findFirstWrongValue(pipeline, module, check, *passes.wrongPass);
  if (op)
    blame.pattern = patterns.conversions.lookup(
        {op->getLoc(), op->getName().getStringRef()});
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
  result.blame = bisect(platform ? pipeline.followedBy(platform->passes(module))
                                 : pipeline,
                        module, check);
}
