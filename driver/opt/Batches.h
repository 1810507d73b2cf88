// Puts many chunks through the user's opt program, before they are checked.

#ifndef ISOMER_DRIVER_OPT_BATCHES_H
#define ISOMER_DRIVER_OPT_BATCHES_H

#include "driver/Pipeline.h"
#include "driver/opt/Opt.h"

namespace isomer {

/// Sets `generic` in each chunk whose pipeline is external. The program reads
/// those that isomer cannot, since it may have dialects of its own.
void readAhead(MutableArrayRef<Chunk> chunks,
               ArrayRef<const Pipeline *> pipelines, const Options &options);

/// Then sets `transformed`, unless something goes wrong with the chunk.
void transformAhead(MutableArrayRef<Chunk> chunks,
                    ArrayRef<const Pipeline *> pipelines,
                    const Options &options);

} // namespace isomer

#endif // ISOMER_DRIVER_OPT_BATCHES_H
