// Puts many chunks through the user's opt program, before they are checked.

#ifndef ISOMER_DRIVER_OPT_BATCHES_H
#define ISOMER_DRIVER_OPT_BATCHES_H

#include "driver/opt/Opt.h"
#include "driver/pipeline/Job.h"

namespace isomer {

/// Sets `before` in each job whose pipeline is external. The program reads
/// those that isomer cannot, since it may have dialects of its own.
void readAhead(MutableArrayRef<Job> jobs, const Options &options);
/// Jobs that only have to be read, with `reader` if that is external.
std::vector<Job> readJobs(ArrayRef<Chunk> chunks, const Pipeline &reader,
                          const Options &options);

/// Then sets `after`, unless something goes wrong with the chunk.
void transformAhead(MutableArrayRef<Job> jobs, const Options &options);

} // namespace isomer

#endif // ISOMER_DRIVER_OPT_BATCHES_H
