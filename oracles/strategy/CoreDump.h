// Core terms as text, for --dump-core. docs/proofs.md explains the form.

#ifndef ISOMER_ORACLES_STRATEGY_COREDUMP_H
#define ISOMER_ORACLES_STRATEGY_COREDUMP_H

#include "oracles/strategy/StrategyOptions.h"
#include "semantics/core/Instance.h"

namespace isomer {

/// The definitions that it needs, and then the term itself.
std::string printTerm(const Graph &graph, Term term);

/// Prints both sides to standard error, if the options ask for that.
void dumpCore(const Instance &instance, const StrategyOptions &options);

} // namespace isomer

#endif // ISOMER_ORACLES_STRATEGY_COREDUMP_H
