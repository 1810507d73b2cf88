// The checks that a fuzzer can afford for every program.

#ifndef ISOMER_ORACLES_STRATEGY_QUICKCHECK_H
#define ISOMER_ORACLES_STRATEGY_QUICKCHECK_H

#include "oracles/strategy/Vscales.h"

namespace isomer {

/// A few runs at a vector length or two: `different`, `tested`, or why there
/// were none.
Decision quickCheck(Instantiate instantiate, const StrategyOptions &options,
                    unsigned runs);

/// Gives the prover a pair that the interpreter refutes with all loops
/// unrolled. It is `different` only if the prover then proves it. With
/// `provesAll` the prover has the other pairs too, which may then be `proved`.
Decision compareOracles(Instantiate instantiate, const StrategyOptions &options,
                        unsigned runs, bool provesAll = false);

} // namespace isomer

#endif // ISOMER_ORACLES_STRATEGY_QUICKCHECK_H
