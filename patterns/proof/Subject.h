// What rewrites the instances: a PDL pattern, or a pass that has the pattern.

#ifndef ISOMER_PATTERNS_PROOF_SUBJECT_H
#define ISOMER_PATTERNS_PROOF_SUBJECT_H

#include "driver/pipeline/Patterns.h"
#include "driver/pipeline/Transformer.h"
#include "patterns/instances/Instance.h"

#include "mlir/Dialect/PDL/IR/PDLOps.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace isomer::patterns {

struct Rewritten {
  /// Null if the pattern has crashed, never ends, or has broken the IR. It
  /// lives until the next rewrite.
  mlir::ModuleOp after;
};

class Subject {
public:
  virtual ~Subject() = default;
  /// Nothing if it leaves the instance alone.
  virtual std::optional<Rewritten> rewrite(const Instance &instance) = 0;

  /// Whether a pass that goes round in circles is at fault only for the
  /// instances on the circle. Those are what a guard has to exclude.
  bool excusesWayIn = false;
};

class PdlSubject : public Subject {
public:
  explicit PdlSubject(mlir::pdl::PatternOp pattern);
  std::optional<Rewritten> rewrite(const Instance &instance) override;

  /// Nothing if it has crashed.
  std::optional<Change> applyTo(mlir::Operation *root) const;

private:
  mlir::FrozenRewritePatternSet compiled;
  mlir::OwningOpRef<mlir::ModuleOp> last;
};

class PassSubject : public Subject {
public:
  /// With a `pattern`, only the instances that it has changed count.
  PassSubject(const Pipeline &pipeline, const Options &options, Source &source,
              std::string pattern);
  std::optional<Rewritten> rewrite(const Instance &instance) override;

private:
  struct Watcher : Supervisor {
    using Supervisor::Supervisor;
    void aroundPattern(StringRef name, mlir::Operation *root, bool,
                       llvm::function_ref<void()> attempt) override;

    std::string pattern;
    /// The programs that it has made.
    llvm::DenseSet<llvm::hash_code> states;
    unsigned numRepeats = 0;
    bool hasFired = false, isInPattern = false;
  };

  const Pipeline &pipeline;
  Watcher watcher;
  const Options &options;
  Source &source;
  std::unique_ptr<Transformer> transformer;
};

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_PROOF_SUBJECT_H
