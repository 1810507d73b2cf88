// Transforms and checks one program after another, in this process.

#ifndef ISOMER_FUZZ_ENGINE_INPROCESSCHECKER_H
#define ISOMER_FUZZ_ENGINE_INPROCESSCHECKER_H

#include "driver/Recipe.h"
#include "driver/opt/Opt.h"
#include "driver/pipeline/Transformer.h"
#include "fuzz/engine/Coverage.h"

namespace isomer {

struct CheckOutcome {
  /// BEFORE is, on some input.
  bool isDefined = false;
  /// The passes changed it.
  bool hasFired = false;
  /// The two sides were compared.
  bool isChecked = false;
  bool isNovel = false;
  /// The prover or the platform has had it.
  bool isCheckedFully = false;
  /// A `different` or a `crashed`, yet to be confirmed.
  std::optional<Result> suspect;
};

/// The seed for the inputs of a program.
uint64_t seedOf(StringRef program);

class InProcessChecker {
public:
  /// With a `channel`, this is a worker, and a hang ends it.
  InProcessChecker(const Setup &setup, const Channel *channel);

  mlir::MLIRContext &context() { return source.context; }

  /// `module` is the program's verified IR, or null.
  void load(StringRef program, mlir::OwningOpRef<mlir::ModuleOp> module);
  /// Null if it is not valid.
  mlir::ModuleOp program() const { return source.module(); }
  /// The next program gets passes that have not run before.
  void forgetPasses() { transformer.forgetPasses(); }
  /// Has the opt program transform the next few programs in one go.
  void transformAhead(ArrayRef<std::string> programs);
  bool isAhead() const { return numAhead > 0; }
  /// Only transforms that program, which sets the counters.
  CheckOutcome transform();
  /// Also checks it, and more fully if it adds to `coverage`.
  CheckOutcome transformAndCheck(Coverage &coverage);

private:
  /// Gives the next piece of work so long, in a worker.
  void allow(double seconds) const;
  /// Says what went wrong, if anything did.
  std::optional<Result> runPasses();
  void check(CheckOutcome &outcome, const Options &options, double seconds);

  const Setup &setup;
  const Channel *channel;
  Source source;
  CoverageObserver observer;
  Transformer transformer;
  /// Null unless the passes have changed the program.
  mlir::ModuleOp after;
  llvm::StringMap<OptOutput> ahead;
  /// How many of those are yet to be loaded.
  size_t numAhead = 0;
};

} // namespace isomer

#endif // ISOMER_FUZZ_ENGINE_INPROCESSCHECKER_H
