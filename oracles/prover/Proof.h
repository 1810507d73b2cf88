// That AFTER refines BEFORE. Nothing outside this directory can make one.

#ifndef ISOMER_ORACLES_PROVER_PROOF_H
#define ISOMER_ORACLES_PROVER_PROOF_H

#include "semantics/core/Problem.h"

namespace isomer {

class Guesser;
class Solver;
struct Model;
struct ProofAttempt;

class Proof {
public:
  /// The most that it took.
  enum Method : uint8_t { ByNormalizing, BySolving, ByEvaluating };

  Method method() const { return usedMethod; }
  bool isOf(const Problem &other) const { return problem == &other; }

private:
  Proof(const Problem &problem, Method method)
      : problem(&problem), usedMethod(method) {}

  friend class Prover;
  friend class ProverWorker;
  friend ProofAttempt proveByCases(const Problem &, Guesser &, Solver &);
  friend ProofAttempt
  proveByInduction(const Problem &, Guesser &, Solver &,
                   llvm::function_ref<void(const Model &, size_t)>);
  friend ProofAttempt proveByEvaluation(const Problem &, Deadline);

  const Problem *problem;
  Method usedMethod;
};

struct ProofAttempt {
  static ProofAttempt failure(std::string obstacle) {
    return {std::nullopt, std::move(obstacle)};
  }
  explicit operator bool() const { return proof.has_value(); }

  std::optional<Proof> proof;
  /// What could not be shown, if there is no proof.
  std::string obstacle = {};
};

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_PROOF_H
