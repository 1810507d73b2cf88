// Decides a pair of functions from the programs that they become: one for each
// vector length, and more where a loop needs a bound.

#ifndef ISOMER_ORACLES_SURVEY_H
#define ISOMER_ORACLES_SURVEY_H

#include "oracles/Ladder.h"

namespace isomer {

using Instantiate =
    llvm::function_ref<std::shared_ptr<Instance>(const Setting &)>;

/// The decision on an instance that has no programs.
Decision failureOf(const Instance &instance);

/// The weaker of two verdicts that pass or are vacuous.
Decision weaker(Decision a, const Decision &b);
/// The reason of a verdict with these bounds.
std::string describe(ArrayRef<Bound> bounds);

/// The weakest of the decisions at each vector length. One is enough unless
/// `isScalable` holds once it is made.
Decision acrossLengths(llvm::function_ref<Decision(int64_t vscale)> decideAt,
                       const bool &isScalable);

Decision survey(Instantiate instantiate, const LadderOptions &options);

} // namespace isomer

#endif // ISOMER_ORACLES_SURVEY_H
