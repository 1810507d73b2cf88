// The checking commands.

#ifndef ISOMER_DRIVER_CHECK_CHECK_H
#define ISOMER_DRIVER_CHECK_CHECK_H

#include "driver/Options.h"
#include "driver/input/Source.h"
#include "driver/pipeline/Job.h"

namespace isomer {

/// Does each function of one file refine its namesake in the other?
void checkFiles(StringRef beforePath, StringRef afterPath,
                const Options &options, Report report,
                const Pipeline &reader = {});
void checkChunks(ArrayRef<Chunk> before, ArrayRef<Chunk> after,
                 const Options &options, Report report,
                 const Pipeline &reader = {});

/// Does each function still do the same after the pipeline?
void verifyFiles(ArrayRef<std::string> paths, const Pipeline &pipeline,
                 const Options &options, Report report);
void verifyChunks(ArrayRef<Chunk> chunks, const Pipeline &pipeline,
                  const Options &options, Report report);
/// Each has a pipeline, unless it has its result.
void verifyJobs(std::vector<Job> jobs, const Options &options, Report report);

/// Parses the chunk of each job in a worker, where `process` gets it, valid or
/// not, with its share of the workers. A file without a function to check is
/// reported as invalid.
void forEachJob(
    ArrayRef<Job> jobs, const Options &options, Report report,
    llvm::function_ref<void(size_t, Source &, const Options &, Report)>
        process);

} // namespace isomer

#endif // ISOMER_DRIVER_CHECK_CHECK_H
