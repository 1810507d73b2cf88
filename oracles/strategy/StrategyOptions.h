// The limits of a check, and what the user wants to see of it.

#ifndef ISOMER_ORACLES_STRATEGY_STRATEGYOPTIONS_H
#define ISOMER_ORACLES_STRATEGY_STRATEGYOPTIONS_H

#include "oracles/smt/Solver.h"

#include "llvm/ADT/Twine.h"

namespace isomer {

class Executor;

/// What --dump-core, --trace and --dump-smt ask for.
struct Inspection {
  bool dumpsCore = false, traces = false;
  std::string smtDirectory = {};

  bool isOn() const { return dumpsCore || traces || !smtDirectory.empty(); }
};

struct StrategyOptions {
  /// The same, for a part of the check.
  StrategyOptions within(const llvm::Twine &part) const;
  /// Prints a line about the current part, under --trace.
  void trace(const llvm::Twine &line) const;
  SolverOptions solverOptions() const {
    return {secondSolver, inspection.smtDirectory, path};
  }

  Deadline deadline{30};
  unsigned memoryMiB = 4096;
  uint64_t seed = 0;
  /// The part of the remaining time that the solver gets.
  double solverShare = 0.5;
  /// What runs AFTER, if the interpreter does not.
  Executor *executor = nullptr;
  /// An input on which BEFORE has something to compare is known already.
  bool hasWitness = false;
  /// No verdict but a proof for all inputs is of use.
  bool needsProof = false;
  std::string secondSolver = {};
  Inspection inspection = {};
  /// The function, and the steps under way. It is kept only for an inspection.
  std::string path = {};
};

} // namespace isomer

#endif // ISOMER_ORACLES_STRATEGY_STRATEGYOPTIONS_H
