#include "driver/findings/LookPast.h"
#include "driver/check/Check.h"
#include "driver/findings/Finding.h"
#include "driver/input/Functions.h"
#include "semantics/translate/Types.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/RegionUtils.h"

#include <deque>

using namespace isomer;
using mlir::func::FuncOp;

/// Makes each value that such an op computes an argument.
static void cutOut(FuncOp function, StringRef name) {
  function.walk([&](mlir::Operation *op) {
    if (op->getName().getStringRef() != name || !mlir::isMemoryEffectFree(op) ||
        llvm::any_of(op->getResultTypes(), isMemRef))
      return;
    for (mlir::Value value : op->getResults())
      if (unsigned last = function.getNumArguments();
          !value.use_empty() && succeeded(function.insertArgument(
                                    last, value.getType(), {}, op->getLoc())))
        value.replaceAllUsesWith(function.getArgument(last));
  });
}

/// With a `number` past the last result, only its effects are left.
static void keepResult(FuncOp function, unsigned number) {
  llvm::BitVector others(function.getNumResults(), true);
  if (number < others.size())
    others.reset(number);
  if (failed(function.eraseResults(others)))
    return;
  for (mlir::Block &block : function.getBody())
    if (isa<mlir::func::ReturnOp>(block.back()))
      block.back().eraseOperands(others);
}

/// The function without the blamed op, and with each result on its own.
static std::vector<std::string> partsOf(const Result &finding,
                                        const Options &options) {
  Source source({"before.mlir", 1, finding.beforeText, ""}, options);
  std::vector<Function> found;
  if (source.module())
    found = functionsOf(source.module(), finding.function);
  if (found.empty() || !isa<FuncOp>(*found[0].op) || hasCallers(found[0].op))
    return {};
  std::vector<std::string> parts;
  auto add = [&](llvm::function_ref<void(FuncOp)> change) {
    mlir::OwningOpRef<mlir::ModuleOp> copy = source.module().clone();
    auto function = cast<FuncOp>(*findFunction(*copy, found[0].key));
    change(function);
    mlir::IRRewriter rewriter(&source.context);
    (void)mlir::runRegionDCE(rewriter, function.getBody());
    if (succeeded(mlir::verify(*copy)))
      parts.push_back(printWhole(*copy));
  };
  if (finding.blame && !finding.blame->op.empty())
    add([&](FuncOp function) { cutOut(function, finding.blame->op); });
  for (unsigned number = 0; number <= found[0].op.getNumResults(); ++number)
    add([&](FuncOp function) { keepResult(function, number); });
  return parts;
}

/// The function's result, or one about the whole program.
static std::optional<Result> checkAgain(const Recipe &recipe,
                                        const Options &options,
                                        const std::string &program) {
  std::optional<Result> last;
  if (std::optional<Setup> setup =
          llvm::expectedToOptional(recipe.setUp(options)))
    verifyChunks(Chunk{"before.mlir", 1, program}, setup->pipeline,
                 setup->options, [&](const Result &result) {
                   if (!last || !isFinding(last->verdict))
                     last = result;
                 });
  return last;
}

void isomer::lookPast(
    const Result &finding, const Recipe &recipe, Options options,
    llvm::function_ref<bool(Result &, const Recipe &)> goesOn) {
  // There, an id stands for the whole pair.
  if (recipe.isCheck)
    return;
  options.function = finding.function;
  options.progress = std::nullopt;
  options.dialects = recipe.tools.dialects;
  options.allowsDialectsOfOpt = recipe.tools.opt.has_value();

  std::deque<std::pair<Result, Recipe>> pending{{finding, recipe}};
  llvm::StringSet<> seen{finding.beforeText};
  auto note = [&](std::optional<Result> next, const Recipe &own) {
    if (!next || !isFinding(next->verdict))
      return;
    next->file = finding.file;
    next->line = finding.line;
    next->column = finding.column;
    next->run = finding.run;
    if (goesOn(*next, own))
      pending.emplace_back(*next, own);
  };
  for (; !pending.empty(); pending.pop_front()) {
    const auto &[known, own] = pending.front();
    if (known.blame && !known.blame->pattern.empty() && !own.tools.opt &&
        !llvm::is_contained(own.disabledPatterns, known.blame->pattern)) {
      Recipe without = own;
      without.disabledPatterns.push_back(known.blame->pattern);
      // A conversion cannot do without its pattern.
      if (std::optional<Result> next =
              checkAgain(without, options, known.beforeText);
          next && next->verdict != Verdict::Rejected) {
        note(next, without);
        continue;
      }
    }
    for (const std::string &part : partsOf(known, options))
      if (seen.insert(part).second)
        note(checkAgain(own, options, part), own);
  }
}
