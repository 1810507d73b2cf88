// The checks that a fuzzer can afford for every program. Neither proves a
// thing.

#ifndef ISOMER_ORACLES_GLANCE_H
#define ISOMER_ORACLES_GLANCE_H

#include "oracles/Survey.h"

namespace isomer {

/// A few runs at a vector length or two: `different`, `tested`, or why there
/// were none.
Decision glance(Instantiate instantiate, const LadderOptions &options,
                unsigned runs);

/// Gives the prover a pair that the interpreter refutes with all loops
/// unrolled. It is `different` only if the prover then proves it.
Decision compareOracles(Instantiate instantiate, const LadderOptions &options,
                        unsigned runs);

} // namespace isomer

#endif // ISOMER_ORACLES_GLANCE_H
