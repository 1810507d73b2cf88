#include "driver/Blame.h"

#include "mlir/IR/Verifier.h"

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
  /// The first output that was wrong after that pass.
  size_t wrongOutput = 0;
  /// The conversion patterns that the suspect pass applied, by their root.
  llvm::DenseMap<mlir::Location, std::string> conversions;

  void beforePass(StringRef) override { ++numPasses; }

  void afterPass(StringRef pass, Operation *) override {
    if (isDone || (suspectPass && numPasses != suspectPass))
      return;
    std::optional<size_t> output = replay();
    isDone = output && output != FunctionCheck::noDifference;
    // After a state that cannot be run, nobody knows which pass it was.
    if (isDone && wasRight) {
      wrongPass = numPasses;
      blame.pass = pass.str();
      wrongOutput = *output;
    }
    wasRight = output.has_value();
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
      conversions.try_emplace(location, pattern);
    } else if (isWrong()) {
      isPatternDone = true;
      blame.pattern = pattern.str();
      blame.op = op.str();
    }
    checked.emplace(module);
  }

private:
  std::optional<size_t> replay() {
    FunctionOpInterface function = findFunction(module, check.before.key);
    if (!function)
      return 0;
    if (failed(mlir::verify(function)))
      return std::nullopt;
    return check.replay(reference, function);
  }
  bool isWrong() {
    return replay().value_or(FunctionCheck::noDifference) !=
           FunctionCheck::noDifference;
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

/// A conversion cannot be replayed halfway, and a folder is no pattern. Instead
/// the function returns all its values, and the first that is wrong leads to
/// the op that made it.
static void blameFirstWrongValue(Blame &blame, const Pipeline &pipeline,
                                 ModuleOp module, FunctionCheck &check,
                                 unsigned pass) {
  OwningOpRef<ModuleOp> exposed = module.clone();
  FunctionOpInterface function = findFunction(*exposed, check.before.key);
  SmallVector<mlir::Value> values = valuesOf(function);
  if (values.empty())
    return;
  function.front().getTerminator()->setOperands({});
  function.removeResAttrsAttr();
  appendResults(function, values);
  Bisector detailed = follow(pipeline, *exposed, check, pass);
  if (!detailed.wrongPass || detailed.wrongOutput >= values.size())
    return;
  Operation *op = values[detailed.wrongOutput].getDefiningOp();
  blame.op = op->getName().getStringRef().str();
  blame.pattern = detailed.conversions.lookup(op->getLoc());
}

static std::optional<Blame> bisect(const Pipeline &pipeline, ModuleOp module,
                                   FunctionCheck &check) {
  Bisector passes = follow(pipeline, module, check, std::nullopt);
  if (!passes.wrongPass)
    return std::nullopt;
  Bisector patterns = follow(pipeline, module, check, passes.wrongPass);
  Blame blame = patterns.blame;
  blame.pass = passes.blame.pass;
  if (!blame.pattern.empty())
    return blame;
  blameFirstWrongValue(blame, pipeline, module, check, *passes.wrongPass);
  auto applied = llvm::make_second_range(patterns.conversions);
  if (!applied.empty() && llvm::all_equal(applied))
    blame.pattern = *applied.begin();
  return blame;
}

void isomer::findBlame(Result &result, const Pipeline &pipeline,
                       ModuleOp module, FunctionCheck &check) {
  const Platform *platform = check.platformOf(result);
  result.blame = bisect(platform ? pipeline.followedBy(platform->passes(module))
                                 : pipeline,
                        module, check);
}

namespace {
struct BreakWatcher : PipelineObserver {
  explicit BreakWatcher(ModuleOp module) : module(module) {}

  void beforePass(StringRef name) override { pass = name; }
  void afterPass(StringRef, Operation *) override {
    isDone |= failed(mlir::verify(module));
  }
  void aroundPattern(StringRef pattern, Operation *root, bool isConversion,
                     llvm::function_ref<void()> attempt) override {
    // Halfway through a conversion the IR is broken anyway.
    if (isDone || isConversion)
      return attempt();
    StringRef op = root->getName().getStringRef();
    bool wasValid = isValid();
    attempt();
    if (isValid())
      blame.reset();
    else if (wasValid)
      blame = {pass, pattern.str(), op.str()};
  }
  bool isValid() {
    if (llvm::hash_code hash = quickHash(module); hash != verified) {
      verified = hash;
      wasVerified = succeeded(mlir::verify(module));
    }
    return wasVerified;
  }

  ModuleOp module;
  std::string pass;
  std::optional<Blame> blame;
  llvm::hash_code verified{0};
  bool wasVerified = true, isDone = false;
};
} // namespace

std::optional<Blame> isomer::findBreaker(const Pipeline &pipeline,
                                         ModuleOp module) {
  OwningOpRef<ModuleOp> copy = module.clone();
  BreakWatcher watcher(*copy);
  (void)pipeline.run(*copy, watcher);
  return watcher.blame;
}
