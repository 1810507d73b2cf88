// One chunk, with what is to be done with it.

#ifndef ISOMER_DRIVER_PIPELINE_JOB_H
#define ISOMER_DRIVER_PIPELINE_JOB_H

#include "driver/input/Chunk.h"
#include "driver/pipeline/Pipeline.h"

namespace isomer {

/// What a lit test says of one of its chunks.
struct LitContext {
  std::optional<RunLine> run = std::nullopt;
  bool expectsErrors = false;
  /// Its own lines say that it is not to be run, or will fail.
  bool isExempt = false;
};

struct Job {
  Chunk chunk;
  /// Null unless passes make AFTER.
  const Pipeline *pipeline = nullptr;
  /// Set if it is known that there is nothing to check.
  std::optional<Result> result = std::nullopt;
  /// BEFORE and AFTER as another program has printed them, if one has: in the
  /// generic form, with locations in the chunk.
  SharedText before = {}, after = {};
  LitContext lit = {};
};

inline std::vector<Job> jobsFor(ArrayRef<Chunk> chunks,
                                const Pipeline *pipeline = nullptr) {
  std::vector<Job> jobs;
  for (const Chunk &chunk : chunks)
    jobs.push_back({chunk, pipeline});
  return jobs;
}

} // namespace isomer

#endif // ISOMER_DRIVER_PIPELINE_JOB_H
