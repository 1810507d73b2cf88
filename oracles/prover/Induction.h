// Proves loops for any number of trips. Each store that AFTER makes is paired
// with one that BEFORE makes. If both store the same when their loads give the
// same, and every dependence keeps its order, then by induction on BEFORE's
// time each load does give the same.

#ifndef ISOMER_ORACLES_PROVER_INDUCTION_H
#define ISOMER_ORACLES_PROVER_INDUCTION_H

#include "oracles/prover/Prover.h"
#include "oracles/prover/Trace.h"

namespace isomer {

/// How AFTER follows BEFORE. All that is here is numbered as in their Traces.
struct Simulation {
  /// A store of BEFORE, with its counters in terms of those of a step of AFTER.
  struct Moment {
    size_t store;
    Terms counters;
  };
  /// For each of AFTER's versions that is read, the one that BEFORE reads.
  using Versions = std::map<size_t, size_t>;
  struct OfStore {
    Moment moment;
    /// The other way round: AFTER's counters in terms of BEFORE's.
    Terms inverse;
    Versions versions;
  };
  struct OfCheck {
    /// Where BEFORE requires as much. The versions are those at the first.
    std::vector<Moment> moments;
    Versions versions;
  };

  /// For each of AFTER's buffers, BEFORE's.
  std::map<unsigned, unsigned> buffers;
  std::vector<OfStore> stores;
  std::vector<OfCheck> checks;
  /// For what AFTER reads outside its statements.
  Versions rest;
};

/// Both sides must have a Procedure. It adds variables to the graph.
ProofAttempt proveByInduction(const Problem &problem, Guesser &guesser,
                              Solver &solver, Prover::OnModel onModel = {});

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_INDUCTION_H
