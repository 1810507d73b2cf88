// Programs on disk: those that brought new coverage, and the seeds.

#ifndef ISOMER_FUZZ_RUN_CORPUS_H
#define ISOMER_FUZZ_RUN_CORPUS_H

#include "driver/Recipe.h"
#include "driver/Result.h"
#include "fuzz/generators/Random.h"

namespace isomer {

/// The file appears whole or not at all, under a name that its text decides.
llvm::Error storeProgram(const llvm::Twine &directory, StringRef program);

/// At most `limit` of the programs in `directory`, in a random order.
std::vector<std::string> sampleCorpus(const llvm::Twine &directory,
                                      size_t limit, Random &random);

/// Each function under `paths` as a program of its own, in which it is @f.
/// `skip` hears of the chunks that are of no use.
std::vector<std::string> readSeeds(ArrayRef<std::string> paths,
                                   const Setup &setup, Deadline deadline,
                                   Report skip);

} // namespace isomer

#endif // ISOMER_FUZZ_RUN_CORPUS_H
