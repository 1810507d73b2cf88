// A pass pipeline as a tree, in the syntax of --pass-pipeline.

#ifndef ISOMER_DRIVER_PIPELINE_PASSTREE_H
#define ISOMER_DRIVER_PIPELINE_PASSTREE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace isomer {

/// A pass with its options, or an op with the steps that run on it.
struct PassTree {
  /// A list with commas. A `builtin.module(…)` around all of it is opened.
  static llvm::Expected<std::vector<PassTree>> parse(llvm::StringRef text);
  static PassTree nest(llvm::StringRef op, std::vector<PassTree> steps) {
    return {op.str(), "", /*isNest=*/true, std::move(steps)};
  }

  std::string text() const;
  /// For a pass: its flag in an opt program.
  std::string flag() const;

  std::string name;
  std::string options = {};
  bool isNest = false;
  std::vector<PassTree> steps = {};
};

std::string pipelineText(llvm::ArrayRef<PassTree> steps);

/// Each pass on its own, under its ops.
std::vector<PassTree> eachPass(llvm::ArrayRef<PassTree> steps);
/// The list in each way that leaves out one pass, or one nest.
std::vector<std::vector<PassTree>> withoutOne(llvm::ArrayRef<PassTree> steps);

} // namespace isomer

#endif // ISOMER_DRIVER_PIPELINE_PASSTREE_H
