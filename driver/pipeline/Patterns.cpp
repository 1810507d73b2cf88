#include "driver/pipeline/Patterns.h"
#include "driver/input/Source.h"
#include "driver/pipeline/Toolchain.h"
#include "rewrites/predicates/Conditions.h"
#include "semantics/Rules.h"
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
using predicates::Condition;
using predicates::NativeExtension;

static constexpr double compileSeconds = 120;

std::vector<std::string> isomer::includePathOf(StringRef file,
                                               ArrayRef<std::string> includes) {
  using llvm::sys::path::parent_path;
  std::vector<std::string> path{parent_path(file).str()};
  llvm::append_range(path, includes);
  std::string program = llvm::sys::fs::getMainExecutable("isomer", nullptr);
  path.push_back((parent_path(parent_path(program)) + "/include/isomer").str());
  path.push_back(llvmHeaders.str());
  return path;
}

llvm::Expected<Patterns> Patterns::read(StringRef path,
                                        ArrayRef<std::string> includes) {
  if (llvm::sys::fs::is_directory(path))
    return createStringError(path + ": it is a directory, and no file");
  if (path.ends_with_insensitive(".td"))
    return createStringError(
        path + ": DRR runs only in a pass; `isomer prove` can read it");
  Chunk chunk = readFiles(path)[0];
  if (!chunk.error.empty())
    return createStringError(path + ": " + chunk.error);
  std::string file =
      absolutePath(path.contains('/') ? path.str() : "./" + path.str());
  if (!path.ends_with_insensitive(".pdll"))
    return Patterns{file, chunk.text.str()};

  // MLIR's library lacks the parser of PDLL.
  std::vector<std::string> words{(llvmTools + "/mlir-pdll").str(), "-x=mlir"};
  for (const std::string &directory : includePathOf(file, includes))
    words.push_back("-I" + directory);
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

StringRef isomer::calleeOf(Operation *op) {
  auto name = op->getAttrOfType<StringAttr>("name");
  return name && isa<pdl::ApplyNativeConstraintOp, pdl::ApplyNativeRewriteOp,
                     pdl::RewriteOp>(op)
             ? name.getValue()
             : "";
}

bool isomer::callsLibrary(Operation *op) {
  const Condition *condition = Condition::find(calleeOf(op));
  if (!condition || isa<pdl::RewriteOp>(op) ||
      NativeExtension::of(op->getContext()).has(condition->name))
    return false;
  auto isOfKind = [](mlir::Type type, Condition::Kind kind) {
    return kind == Condition::Type          ? isa<pdl::TypeType>(type)
           : kind <= Condition::TypeOfValue ? isa<pdl::ValueType>(type)
                                            : isa<pdl::AttributeType>(type);
  };
  return llvm::equal(op->getOperandTypes(), condition->parameters, isOfKind) &&
         llvm::equal(op->getResultTypes(),
                     ArrayRef(condition->result).drop_back(condition->isTest()),
                     isOfKind);
}

bool isomer::callsUnknown(Operation *op) {
  return !calleeOf(op).empty() && !callsLibrary(op) &&
         !NativeExtension::of(op->getContext()).has(calleeOf(op));
}

FrozenRewritePatternSet isomer::compile(pdl::PatternOp pattern) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(pattern.getLoc());
  module->push_back(pattern.clone());
  PDLPatternModule patterns(std::move(module));
  // The first function of a name stays.
  NativeExtension::of(pattern.getContext()).addTo(patterns);
  predicates::registerConditions(patterns);
  return RewritePatternSet(std::move(patterns));
}

llvm::Error Patterns::check(const Options &options,
                            bool allowsUnknownCalls) const {
  Source source({file, 1, text, ""}, options);
  if (Result error = source.takeErrors(Verdict::Invalid); !source.module())
    return createStringError(
        "cannot read the patterns:\n" +
        StringRef(error.diagnostics.empty() ? error.reason : error.diagnostics)
            .trim());
  std::string fault = "it holds no pdl.pattern";
  source.module().walk([&](pdl::PatternOp) { fault.clear(); });
  source.module().walk([&](Operation *op) {
    if (!allowsUnknownCalls && callsUnknown(op))
      fault = "a pattern calls '" + calleeOf(op).str() +
              "', which is C++; register it in a plugin, for "
              "--load-dialect-plugin";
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
        name(std::move(name)), inner(compile(pattern)) {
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

struct ChangeListener : RewriterBase::Listener {
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    change.created.push_back(op);
  }
  void notifyOperationErased(Operation *op) override {
    // If a pattern erases an op that is in use, the verifier is to see that.
    op->dropAllUses();
    change.erased.insert(op);
    std::ranges::replace(change.created, op, nullptr);
    orphans.remove(op);
    for (Value operand : op->getOperands())
      if (Operation *source = operand ? operand.getDefiningOp() : nullptr)
        orphans.insert(source);
  }

  Change change;
  llvm::SetVector<Operation *> orphans;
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
    PatternApplicator applicator(patterns);
    applicator.applyDefaultCostModel();
    DenseSet<Operation *> erased;
    for (Operation *op : llvm::reverse(ops))
      if (!erased.contains(op))
        erased.insert_range(applyOnce(applicator, op).erased);
  }

private:
  std::string text;
  FrozenRewritePatternSet patterns;
};
} // namespace

Change isomer::applyOnce(PatternApplicator &applicator, Operation *root) {
  ChangeListener listener;
  PatternRewriter rewriter(root->getContext());
  rewriter.setListener(&listener);
  listener.change.hasMatched =
      succeeded(applicator.matchAndRewrite(root, rewriter));
  while (!listener.orphans.empty())
    if (Operation *op = listener.orphans.pop_back_val();
        op->use_empty() && Rules::all().isPure(op))
      rewriter.eraseOp(op);
  return listener.change;
}

std::unique_ptr<Pass> isomer::createPatternsPass(std::string patterns) {
  return std::make_unique<PatternsPass>(std::move(patterns));
}
