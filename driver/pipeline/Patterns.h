// The user's PDL or PDLL patterns, as a pass.

#ifndef ISOMER_DRIVER_PIPELINE_PATTERNS_H
#define ISOMER_DRIVER_PIPELINE_PATTERNS_H

#include "driver/Options.h"

#include "mlir/Pass/Pass.h"

namespace mlir {
class FrozenRewritePatternSet;
class PatternApplicator;
namespace pdl {
class PatternOp;
} // namespace pdl
} // namespace mlir

namespace isomer {

struct Patterns {
  /// `includes` are directories for the `#include`s of PDLL.
  static llvm::Expected<Patterns> read(StringRef path,
                                       ArrayRef<std::string> includes);
  /// The error says why they cannot be applied.
  llvm::Error check(const Options &options,
                    bool allowsUnknownCalls = false) const;
  /// Once they are checked: each on its own, with its name.
  std::vector<std::pair<std::string, Patterns>>
  split(const Options &options) const;

  std::string file;
  /// A module of PDL.
  std::string text;
};

/// Where the includes of a file of patterns are looked up: beside it, in
/// `includes`, and among isomer's headers and MLIR's.
std::vector<std::string> includePathOf(StringRef file,
                                       ArrayRef<std::string> includes);

/// The name of the C++ that an op of PDL calls, or nothing.
StringRef calleeOf(mlir::Operation *op);
/// Whether that is in the predicate library, with such arguments and results.
bool callsLibrary(mlir::Operation *op);
/// Whether it is in neither the library nor a plugin.
bool callsUnknown(mlir::Operation *op);

/// A copy of the pattern that can run.
mlir::FrozenRewritePatternSet compile(mlir::pdl::PatternOp pattern);

/// What one application of a pattern has done.
struct Change {
  bool hasMatched = false;
  /// In order, with null for those that are gone again.
  llvm::SmallVector<mlir::Operation *> created;
  llvm::DenseSet<mlir::Operation *> erased;
};

/// It also erases the ops that only an erased op used, as MLIR's drivers do.
Change applyOnce(mlir::PatternApplicator &applicator, mlir::Operation *root);

/// Applies the patterns, and no constant folder, to each op of the input at
/// most once.
std::unique_ptr<mlir::Pass> createPatternsPass(std::string patterns);

} // namespace isomer

#endif // ISOMER_DRIVER_PIPELINE_PATTERNS_H
