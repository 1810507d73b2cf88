// The checking commands.

#ifndef ISOMER_DRIVER_CHECK_H
#define ISOMER_DRIVER_CHECK_H

#include "driver/Options.h"
#include "driver/Pipeline.h"
#include "driver/Source.h"

namespace isomer {

/// Does each function of one file refine its namesake in the other?
void checkFiles(StringRef beforePath, StringRef afterPath,
                const Options &options, Report report);
void checkChunks(ArrayRef<Chunk> before, ArrayRef<Chunk> after,
                 const Options &options, Report report);

/// Does each function still do the same after the pipeline?
void verifyFiles(ArrayRef<std::string> paths, const Pipeline &pipeline,
                 const Options &options, Report report);
void verifyChunks(ArrayRef<Chunk> chunks, const Pipeline &pipeline,
                  const Options &options, Report report);
/// Each chunk has its own pipeline, or null if it has an error.
void verifyChunks(std::vector<Chunk> chunks,
                  ArrayRef<const Pipeline *> pipelines, const Options &options,
                  Report report);

/// Parses each chunk in a worker, where `process` gets it, valid or not, with
/// its share of the jobs. A file without a function to check is reported as
/// invalid.
/// `cachedAs` names what `process` does, if the chunk and that decide the
/// results.
void forEachChunk(
    ArrayRef<Chunk> chunks, const Options &options, Report report,
    llvm::function_ref<void(size_t, Source &, const Options &, Report)> process,
    llvm::function_ref<std::string(size_t)> cachedAs = {});

} // namespace isomer

#endif // ISOMER_DRIVER_CHECK_H
