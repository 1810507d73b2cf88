// The passes that `verify` runs.

#ifndef ISOMER_DRIVER_PIPELINE_PIPELINE_H
#define ISOMER_DRIVER_PIPELINE_PIPELINE_H

#include "driver/pipeline/PassTree.h"
#include "driver/pipeline/Toolchain.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/Error.h"

namespace isomer {

struct OptCommand;

/// Watches a pipeline run.
class PipelineObserver {
public:
  virtual ~PipelineObserver() = default;
  virtual void beforePass(llvm::StringRef /*pass*/) {}
  /// The pass has not failed, but what it left in `op` is not verified.
  virtual void afterPass(llvm::StringRef /*pass*/, mlir::Operation * /*op*/) {}
  /// `attempt` tries the pattern on `root`, and must be called. In a dialect
  /// conversion, the replacements take effect only at the end.
  virtual void aroundPattern(llvm::StringRef /*pattern*/,
                             mlir::Operation * /*root*/, bool /*isConversion*/,
                             llvm::function_ref<void()> attempt) {
    attempt();
  }
};

class Pipeline {
public:
  /// From flags of mlir-opt, or from a bare pipeline.
  static llvm::Expected<Pipeline> parse(llvm::StringRef passes,
                                        const Toolchain &tools = {});
  /// The same, but its passes need not exist.
  static llvm::Expected<Pipeline> read(llvm::StringRef passes,
                                       const Toolchain &tools);
  /// No passes. The opt program only reads.
  static Pipeline ofReader(const Toolchain &tools) {
    Pipeline pipeline;
    pipeline.tools = tools;
    return pipeline;
  }
  /// From a module of PDL.
  static Pipeline ofPatterns(std::string patterns);
  static llvm::Expected<Pipeline>
  ofRewrite(llvm::StringRef name, llvm::ArrayRef<std::string> droppedGuards,
            bool isAsPublished);

  /// These passes, and then those of a bare pipeline.
  Pipeline followedBy(llvm::ArrayRef<llvm::StringRef> passes) const;

  /// Bare pipelines that lack one pass, or one nested pipeline, of this one.
  std::vector<std::string> shorterOnes() const;

  /// Each of its passes on its own.
  std::vector<Pipeline> steps() const;

  /// As a bare pipeline, and as flags of mlir-opt.
  std::string text() const;
  std::vector<std::string> flags() const;

  bool hasPasses() const { return !stages.empty(); }
  /// Whether the passes run in the user's opt program.
  bool isExternal() const { return tools.opt.has_value(); }
  /// How to call that program for them, and how for no pass at all.
  OptCommand optCommand() const;
  OptCommand optReadCommand() const;

  /// Passes can crash and hang, so call this in a worker. An opt program shows
  /// the observer no patterns.
  mlir::LogicalResult run(mlir::ModuleOp module,
                          PipelineObserver &observer) const;

  /// Whether the flags hold --allow-unregistered-dialect.
  bool allowsUnregisteredDialects = false;
  /// Patterns that are never tried, unless the passes run in an opt program.
  std::vector<std::string> disabledPatterns;

  llvm::Error addTo(mlir::OpPassManager &manager) const;

private:
  llvm::Error addFlags(llvm::StringRef flags);
  /// Asks the opt program about the passes that isomer knows nothing of.
  llvm::Error placeForeignPasses();
  llvm::Error check() const;
  /// Whether the passes cannot be given as flags of their own.
  bool needsTextualPipeline() const;

  Toolchain tools;
  /// PDL, to apply first.
  std::string patterns;
  /// Flags of the opt program that are no passes.
  std::vector<std::string> settings;
  /// Passes and nested pipelines, to run in turn.
  std::vector<PassTree> stages;
};

/// A pipeline that is set up once, for many modules.
class PipelineRunner {
public:
  PipelineRunner(const Pipeline &pipeline, mlir::MLIRContext *context,
                 PipelineObserver &observer);
  mlir::LogicalResult run(mlir::ModuleOp module);

private:
  mlir::PassManager manager;
  PipelineObserver &observer;
  std::vector<std::string> disabledPatterns;
};

/// The pattern's C++ name without namespaces, from the text of its action.
std::string patternName(llvm::StringRef action);

/// Changes whenever the IR in `op` does. It is much quicker than MLIR's
/// fingerprint, and as little use in another process.
llvm::hash_code quickHash(mlir::Operation *op);

/// Makes MLIR's passes and the rewrites known by name. Call it once.
void registerPasses();

} // namespace isomer

#endif // ISOMER_DRIVER_PIPELINE_PIPELINE_H
