#include "driver/pipeline/Patterns.h"
#include "driver/input/Source.h"
#include "driver/pipeline/Toolchain.h"
#include "semantics/translate/Types.h"
#include "support/Command.h"
#include "support/Version.h"

#include "mlir/Dialect/PDL/IR/PDLOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace isomer;
using namespace mlir;
using llvm::createStringError;

static constexpr double compileSeconds = 120;

llvm::Expected<Patterns> Patterns::read(StringRef path,
                                        ArrayRef<std::string> includes) {
  if (llvm::sys::fs::is_directory(path))
    return createStringError(path + ": it is a directory, and no file");
  Chunk chunk = readFiles(path)[0];
  if (!chunk.error.empty())
    return createStringError(path + ": " + chunk.error);
  std::string file =
      absolutePath(path.contains('/') ? path.str() : "./" + path.str());
  if (!path.ends_with_insensitive(".pdll"))
    return Patterns{file, chunk.text.str()};

  // MLIR's library lacks the parser of PDLL.
  std::vector<std::string> words{(llvmTools + "/mlir-pdll").str(), "-x=mlir"};
  words.push_back(("-I" + llvm::sys::path::parent_path(file)).str());
  for (const std::string &directory : includes)
    words.push_back("-I" + directory);
  words.push_back(("-I" + llvmHeaders).str());
  CommandOutcome outcome =
      runCommand(words, chunk.text.str(), {compileSeconds});
  // It goes on after an attribute that it cannot read, and leaves that out.
  if (outcome.ending.status == 0 && outcome.errors.empty())
    return Patterns{file, outcome.output};
  return createStringError(
      "cannot compile " + path + ":\n" +
      llvm::join(llvm::split(StringRef(outcome.errors).trim(), "<stdin>"),
                 path));
}

/// Loads the dialect of an op that a pattern names, and says if it has the op.
static bool loadOp(MLIRContext *context, StringRef name) {
  Dialect *dialect = context->getOrLoadDialect(name.split('.').first);
  return context->isOperationRegistered(name) ||
         (dialect ? dialect->allowsUnknownOperations()
                  : context->allowsUnregisteredDialects());
}

llvm::Error Patterns::check(const Options &options) const {
  Source source({file, 1, text, ""}, options);
  if (Result error = source.takeErrors(Verdict::Invalid); !source.module())
    return createStringError(
        "cannot read the patterns:\n" +
        StringRef(error.diagnostics.empty() ? error.reason : error.diagnostics)
            .trim());
  std::string fault = "it holds no pdl.pattern";
  source.module().walk([&](pdl::PatternOp) { fault.clear(); });
  source.module().walk([&](Operation *op) {
    auto native = op->getAttrOfType<StringAttr>("name");
    if (native && isa<pdl::ApplyNativeConstraintOp, pdl::ApplyNativeRewriteOp,
                      pdl::RewriteOp>(op))
      fault = "a pattern calls '" + native.str() +
              "', which is C++; build it into a pass, for --opt or "
              "--load-pass-plugin";
    if (auto named = dyn_cast<pdl::OperationOp>(op);
        named && named.getOpName() &&
        !loadOp(&source.context, *named.getOpName()))
      fault = "there is no op '" + named.getOpName()->str() + "'";
  });
  return fault.empty() ? llvm::Error::success()
                       : createStringError(file + ": " + fault);
}

static std::string nameOfPattern(pdl::PatternOp pattern, size_t number) {
  return pattern.getSymName() ? pattern.getSymName()->str()
                              : "#" + std::to_string(number + 1);
}

std::vector<std::pair<std::string, Patterns>>
Patterns::split(const Options &options) const {
  Source source({file, 1, text, ""}, options);
  std::vector<std::pair<std::string, Patterns>> all;
  source.module().walk([&](pdl::PatternOp pattern) {
    std::string name = nameOfPattern(pattern, all.size());
    OwningOpRef<pdl::PatternOp> alone = pattern.clone();
    alone->setSymName(name);
    all.emplace_back(name, Patterns{file, toText(*alone)});
  });
  return all;
}

namespace {
/// MLIR forgets the name of a PDL pattern, and blame needs it.
class NamedPattern : public RewritePattern {
public:
  NamedPattern(pdl::PatternOp pattern, std::string name)
      : RewritePattern(MatchAnyOpTypeTag(), pattern.getBenefit(),
                       pattern.getContext()),
        name(std::move(name)) {
    OwningOpRef<ModuleOp> module = ModuleOp::create(pattern.getLoc());
    module->push_back(pattern.clone());
    inner = RewritePatternSet(PDLPatternModule(std::move(module)));
    setDebugName(this->name);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    PatternApplicator applicator(inner);
    applicator.applyDefaultCostModel();
    return applicator.matchAndRewrite(op, rewriter);
  }

private:
  std::string name;
  FrozenRewritePatternSet inner;
};

struct ErasureListener : RewriterBase::Listener {
  void notifyOperationErased(Operation *op) override { erased.insert(op); }
  DenseSet<Operation *> erased;
};

class PatternsPass : public PassWrapper<PatternsPass, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PatternsPass)
  explicit PatternsPass(std::string text) : text(std::move(text)) {}

  StringRef getArgument() const override { return "pdl"; }

  LogicalResult initialize(MLIRContext *context) override {
    auto module = parseSourceString<ModuleOp>(text, context);
    if (!module)
      return failure();
    module->walk([&](pdl::OperationOp op) {
      loadOp(context, op.getOpName().value_or(""));
    });
    RewritePatternSet all(context);
    module->walk([&](pdl::PatternOp pattern) {
      all.add<NamedPattern>(
          pattern, nameOfPattern(pattern, all.getNativePatterns().size()));
    });
    patterns = std::move(all);
    return success();
  }

  // The greedy driver would not end on a pattern that swaps two operands, and
  // its erasing of dead ops would look as if a pattern had fired.
  void runOnOperation() override {
    std::vector<Operation *> ops;
    getOperation().getBody()->walk([&](Operation *op) { ops.push_back(op); });
    ErasureListener listener;
    PatternRewriter rewriter(&getContext());
    rewriter.setListener(&listener);
    PatternApplicator applicator(patterns);
    applicator.applyDefaultCostModel();
    for (Operation *op : llvm::reverse(ops))
      if (!listener.erased.contains(op))
        (void)applicator.matchAndRewrite(op, rewriter);
  }

private:
  std::string text;
  FrozenRewritePatternSet patterns;
};
} // namespace

std::unique_ptr<Pass> isomer::createPatternsPass(std::string patterns) {
  return std::make_unique<PatternsPass>(std::move(patterns));
}
