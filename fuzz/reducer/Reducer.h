// Makes a finding small while it stays the same fault.

#ifndef ISOMER_FUZZ_REDUCER_REDUCER_H
#define ISOMER_FUZZ_REDUCER_REDUCER_H

#include "driver/findings/Finding.h"
#include "driver/input/Source.h"

namespace isomer {

/// How often the interpreter runs a program that may show a known fault.
inline constexpr unsigned runsForCandidate = 300;

/// Under the name that it will have in a finding.
inline Chunk chunkOf(std::string program) {
  return {"before.mlir", 1, std::move(program), ""};
}

struct Reduction {
  /// That of the smallest program and pipeline, with its programs as text.
  Result result;
  Recipe recipe;
  size_t opsBefore = 0, opsAfter = 0;
};

/// Reduces a stored finding in place, with the libraries and the emulator of
/// `own`.
llvm::Expected<Reduction> reduceFinding(StringRef directory, const Recipe &own,
                                        Deadline deadline);

/// Checks and reduces a program that a fuzzer suspects. Its id may change on
/// the way, to that of the op at fault.
llvm::Expected<Reduction> reduceFresh(const std::string &program,
                                      const Setup &setup, const Recipe &recipe,
                                      Deadline deadline);

/// The id of a finding. One whose blame is vague has that of its reduced
/// program.
std::string identify(const Result &finding, const Recipe &recipe,
                     const Options &options);

} // namespace isomer

#endif // ISOMER_FUZZ_REDUCER_REDUCER_H
