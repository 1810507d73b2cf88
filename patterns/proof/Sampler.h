// Tries a pattern on instances, and keeps those that it rewrites.

#ifndef ISOMER_PATTERNS_PROOF_SAMPLER_H
#define ISOMER_PATTERNS_PROOF_SAMPLER_H

#include "fuzz/generators/Random.h"
#include "patterns/proof/Subject.h"

#include <deque>

namespace isomer::patterns {

/// Compares two programs in this process, within one budget.
class Checker {
public:
  Checker(Source &source, const Options &options)
      : source(source), options(options),
        deadline(Deadline::ofWork(options.timeoutSeconds)) {}

  /// By a few runs.
  Result test(mlir::ModuleOp before, mlir::ModuleOp after);
  /// By the whole strategy, with so much work.
  Result decide(mlir::ModuleOp before, mlir::ModuleOp after, double seconds);

  Source &source;
  const Options options;
  Deadline deadline;

private:
  Result check(mlir::ModuleOp before, mlir::ModuleOp after, const Options &own,
               double seconds);
};

enum class Outcome : uint8_t {
  /// No difference has shown.
  Right,
  Different,
  /// See Rewritten.
  Broken,
  /// isomer can run BEFORE, but not AFTER.
  Unreadable,
  /// BEFORE has no semantics, or is never defined.
  Meaningless,
};

struct Trial {
  bool isWrong() const {
    return outcome == Outcome::Different || outcome == Outcome::Broken;
  }

  Instance instance;
  Outcome outcome = Outcome::Right;
  /// It has had more than a few runs.
  bool isDecided = false;
};

class Sampler {
public:
  using Test = std::function<bool(const Trial &)>;

  /// Without a checker, it only collects what the subject rewrites.
  Sampler(Space &space, Subject &subject, Checker *checker, uint64_t seed)
      : space(space), subject(subject), checker(checker), random(seed) {}

  /// Null unless the subject rewrites that instance. It may be an earlier
  /// trial.
  Trial *add(Choices choices) { return make(choices); }
  /// The same, and `choices` then has all that were made.
  Trial *make(Choices &choices);
  /// For a subject whose settings have changed.
  void judgeAgain(Trial &trial);
  /// Gives a trial the whole strategy, for a short time.
  void decide(Trial &trial);
  /// Adds up to `count` trials, of which half are near one that `isCentre`. It
  /// stops at one that `isEnough`.
  void explore(unsigned count, const Test &isCentre = {},
               const Test &isEnough = {});
  /// The plainest trial that it finds with that outcome, and that `isKept`.
  Trial &shrink(Trial &trial, const Test &isKept = {});

  Space &space;
  Subject &subject;
  /// Instances that fail this count as left alone.
  std::function<bool(const Instance &)> admits;
  std::deque<Trial> trials;
  /// Whether every trial is decided at once.
  bool isThorough = false;
  /// How many valid programs it has built.
  unsigned numBuilt = 0;

private:
  Outcome judge(const Instance &instance, mlir::ModuleOp after, bool isFull);
  Choices vary(const Choices &choices);

  Checker *checker;
  Random random;
  /// Null for an instance that is left alone.
  llvm::DenseMap<llvm::hash_code, Trial *> seen;
};

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_PROOF_SAMPLER_H
