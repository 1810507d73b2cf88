// An opt program makes a new context for each chunk, which costs several times
// what a small function does. So the fuzzer sends many functions in one module.
// A suspect is confirmed on its own, as ever.

#ifndef ISOMER_DRIVER_OPT_BUNDLES_H
#define ISOMER_DRIVER_OPT_BUNDLES_H

#include "driver/opt/Opt.h"

namespace isomer {

/// As runOptOnEach. An input whose bundle fails is run again by itself.
std::vector<OptOutput> runOptInBundles(const OptCommand &command,
                                       ArrayRef<std::string> inputs,
                                       const Options &options);

} // namespace isomer

#endif // ISOMER_DRIVER_OPT_BUNDLES_H
