// Decides a pair of functions from the programs that they become: one for each
// vector length, and more where a loop needs a bound.

#ifndef ISOMER_ORACLES_SURVEY_H
#define ISOMER_ORACLES_SURVEY_H

#include "oracles/Ladder.h"

namespace isomer {

using Instantiate =
    llvm::function_ref<std::shared_ptr<Instance>(const Setting &)>;

Decision survey(Instantiate instantiate, const LadderOptions &options);

} // namespace isomer

#endif // ISOMER_ORACLES_SURVEY_H
