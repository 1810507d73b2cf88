#include "rewrites/Rewrite.h"

#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace isomer;
using namespace mlir;

namespace {
class RewritePass : public Pass {
public:
  explicit RewritePass(const Rewrite &rewrite)
      : Pass(TypeID::getFromOpaquePointer(&rewrite)), rewrite(rewrite) {}

  StringRef getName() const override { return rewrite.name; }
  StringRef getArgument() const override { return rewrite.name; }
  StringRef getDescription() const override { return rewrite.summary; }
  void getDependentDialects(DialectRegistry &registry) const override {
    rewrite.addDialects(registry);
  }

  LogicalResult
  initializeOptions(StringRef options,
                    function_ref<LogicalResult(const Twine &)> fail) override {
    if (failed(Pass::initializeOptions(options, fail)))
      return failure();
    for (const std::string &name : droppedGuards)
      if (!rewrite.findGuard(name))
        return fail(rewrite.name + " has no guard '" + name + "'");
    for (const std::string &name :
         llvm::concat<std::string>(*enabledRules, *disabledRules))
      if (std::ranges::count(rewrite.rules, StringRef(name),
                             &RewriteRule::name) == 0)
        return fail(rewrite.name + " has no rule '" + name + "'");
    return success();
  }

protected:
  bool canScheduleOn(RegisteredOperationName op) const override {
    return !rewrite.addsSymbols || op.hasTrait<OpTrait::SymbolTable>();
  }
  std::unique_ptr<Pass> clonePass() const override {
    auto copy = std::make_unique<RewritePass>(rewrite);
    copy->patterns = patterns;
    return copy;
  }

  LogicalResult initialize(MLIRContext *context) override {
    Guards guards;
    for (const Guard &guard : rewrite.guards)
      if (llvm::is_contained(droppedGuards, guard.name) ||
          (isAsPublished && !guard.isPublished))
        guards.drop(guard);
    for (const RewriteRule &rule : rewrite.rules)
      if (llvm::is_contained(disabledRules, rule.name) ||
          (!rule.isDefault && !llvm::is_contained(enabledRules, rule.name)))
        guards.disable(rule);
    RewritePatternSet all(context);
    rewrite.populate(all, guards);
    patterns = std::move(all);
    return success();
  }

  void runOnOperation() override {
    // MLIR's folders are no part of the rewrite, and some of them are wrong.
    auto config =
        GreedyRewriteConfig()
            .enableFolding(false)
            .enableConstantCSE(false)
            .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled);
    if (failed(applyPatternsGreedily(getOperation(), patterns, config)))
      signalPassFailure();
  }

private:
  const Rewrite &rewrite;
  FrozenRewritePatternSet patterns;
  ListOption<std::string> droppedGuards{
      *this, "drop-guard", llvm::cl::desc("Guards to leave out (unsound)")};
  Option<bool> isAsPublished{
      *this, "as-published",
      llvm::cl::desc("Keep only the published pattern's guards (unsound)")};
  ListOption<std::string> enabledRules{
      *this, "enable", llvm::cl::desc("Rules to run beside the default ones")};
  ListOption<std::string> disabledRules{*this, "disable",
                                        llvm::cl::desc("Rules to leave out")};
};

struct GuardedRewriter : PatternRewriter {
  /// Has the insertion point and the listener of `outer`.
  GuardedRewriter(const OpBuilder &outer, const Guards &guards)
      : PatternRewriter(outer), guards(guards) {}

  const Guards &guards;
};

class GuardedPattern : public RewritePattern {
public:
  GuardedPattern(std::unique_ptr<RewritePattern> pattern, Guards guards)
      : RewritePattern(pattern->getRootKind()->getStringRef(),
                       pattern->getBenefit(), pattern->getContext()),
        inner(std::move(pattern)), guards(std::move(guards)) {
    setDebugName(inner->getDebugName());
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    // Generated code casts its root without a check.
    if (!op->isRegistered())
      return rewriter.notifyMatchFailure(op, "its dialect is not loaded");
    GuardedRewriter guarded(rewriter, guards);
    return inner->matchAndRewrite(op, guarded);
  }

private:
  std::unique_ptr<RewritePattern> inner;
  Guards guards;
};
} // namespace

void isomer::addGuarded(RewritePatternSet &patterns, const Guards &guards,
                        void (*populateWithGenerated)(RewritePatternSet &)) {
  RewritePatternSet generated(patterns.getContext());
  populateWithGenerated(generated);
  for (std::unique_ptr<RewritePattern> &pattern : generated.getNativePatterns())
    patterns.add<GuardedPattern>(std::move(pattern), guards);
}

const Guards &isomer::guardsOf(const PatternRewriter &rewriter) {
  static const Guards all;
  const auto *guarded = dynamic_cast<const GuardedRewriter *>(&rewriter);
  return guarded ? guarded->guards : all;
}

const Guard *Rewrite::findGuard(StringRef guard) const {
  const Guard *found = std::ranges::find(guards, guard, &Guard::name);
  return found == guards.end() ? nullptr : found;
}

std::unique_ptr<Pass> Rewrite::createPass() const {
  return std::make_unique<RewritePass>(*this);
}
