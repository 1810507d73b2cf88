// Z3 can overrun its limits and can crash, so it runs in a process of its own.
// A proof comes back from there as a message, which only the kernel may trust.

#ifndef ISOMER_ORACLES_PROVER_PROVERWORKER_H
#define ISOMER_ORACLES_PROVER_PROVERWORKER_H

#include "oracles/prover/Prover.h"

namespace isomer {

class ProverWorker {
public:
  /// Sees, in this process, each model with the output that it is about.
  using WantsMore = llvm::function_ref<bool(const Model &, size_t output)>;

  ProverWorker(Deadline deadline, WantsMore wantsMore)
      : deadline(deadline), wantsMore(wantsMore) {}

  ProofAttempt prove(const Problem &problem,
                     llvm::function_ref<ProofAttempt(Prover::OnModel)> attempt);
  /// The same for a question whose answer is no Proof.
  bool ask(llvm::function_ref<bool(Prover::OnModel)> question);

  /// A model, or else the answer.
  struct Message {
    std::optional<Model> model = std::nullopt;
    uint64_t output = 0;
    bool holds = false;
    std::string obstacle = {};
  };

private:
  Message run(llvm::function_ref<Message(Prover::OnModel)> task);

  Deadline deadline;
  WantsMore wantsMore;
};

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_PROVERWORKER_H
