// The part of a FunctionCheck that says which option would help.

#include "driver/check/Explain.h"
#include "driver/check/FunctionCheck.h"

using namespace isomer;

static constexpr double hintSeconds = 2;

void FunctionCheck::addHint(Result &result, mlir::ModuleOp after,
                            Deadline deadline) {
  if (!counterexample || !result.hint.empty())
    return;
  Options other = options;
  other.wantsHints = false;
  other.inspection = {};
  if (!platformOf(result))
    other.platform = nullptr;
  auto passes = [&] {
    Deadline brief =
        deadline.after(std::min(hintSeconds, deadline.remaining() / 2));
    return FunctionCheck(source, before, other, isTransformed)
               .run(after, brief)
               .verdict <= Verdict::Tested;
  };
  std::string special = findSpecialInput(counterexample->valuation);
  if (!special.empty() && !options.assumesFinite) {
    other.assumesFinite = true;
    if (passes())
      result.hint =
          "it needs " + special + " input: --assume-finite would pass";
  } else if (isRounding(counterexample->difference, refuted->before) &&
             options.policy != FloatPolicy::Relaxed) {
    other.policy = FloatPolicy::Relaxed;
    if (passes())
      result.hint = "it is a matter of rounding: --fp=relaxed would pass";
  }
}

static bool hasFloats(mlir::ModuleOp module) {
  bool isFound = false;
  module.walk([&](mlir::Operation *op) {
    for (mlir::Type type : op->getResultTypes())
      isFound |= isa<mlir::FloatType>(mlir::getElementTypeOrSelf(type));
  });
  return isFound;
}

/// Whether the host has lowerings for all its dialects.
static bool isLowerable(mlir::FunctionOpInterface function) {
  static constexpr StringRef dialects[] = {
      "affine", "arith",  "bufferization", "builtin", "cf",    "complex",
      "func",   "index",  "linalg",        "llvm",    "math",  "memref",
      "scf",    "tensor", "tosa",          "ub",      "vector"};
  bool isKnown = true;
  for (mlir::Operation *symbol : closureOf(function))
    symbol->walk([&](mlir::Operation *op) {
      isKnown &=
          op->isRegistered() &&
          llvm::is_contained(dialects, op->getName().getDialectNamespace());
    });
  return isKnown;
}

void FunctionCheck::suggestOption(Result &result, mlir::ModuleOp after) {
  if (options.platform || !result.hint.empty())
    return;
  Deadline brief =
      Deadline::ofWork(std::min(hintSeconds, options.timeoutSeconds / 5));
  if (result.verdict != Verdict::Unsupported &&
      options.policy != FloatPolicy::Relaxed && hasFloats(after)) {
    Options other = options;
    other.effort = ProofOnly();
    other.policy = FloatPolicy::Relaxed;
    other.wantsHints = false;
    other.inspection = {};
    if (FunctionCheck(source, before, other, isTransformed)
            .run(after, brief)
            .verdict == Verdict::Proved) {
      result.hint = "--fp=relaxed would prove it";
      return;
    }
  }
  // Machine code is compared with the interpreter's run of BEFORE.
  mlir::FunctionOpInterface given = findFunction(after, before.key);
  if (result.verdict == Verdict::Tested || !isAfterAtFault ||
      !isLowerable(given))
    return;
  result.hint =
      "--exec=host may give an answer, as it runs AFTER as machine code";
}
