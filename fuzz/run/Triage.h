// From a suspect to a small finding, under the id of its cause.

#ifndef ISOMER_FUZZ_RUN_TRIAGE_H
#define ISOMER_FUZZ_RUN_TRIAGE_H

#include "fuzz/reducer/Reducer.h"
#include "fuzz/run/Campaign.h"

namespace isomer {

struct Triage {
  /// Nothing if `verify` finds nothing in the program. It forks many workers.
  static std::optional<Triage> run(const std::string &program,
                                   const Campaign &campaign, size_t target,
                                   Deadline deadline);

  Result result;
  /// The target that it is filed under, and what is left of its passes.
  size_t target = 0;
  std::optional<std::string> passes;
  /// The names of the ops of the reduced program, but for its constants.
  std::vector<std::string> ops;
};

llvm::json::Value toJSON(const Triage &triage);
bool fromJSON(const llvm::json::Value &value, Triage &triage,
              llvm::json::Path path);

} // namespace isomer

#endif // ISOMER_FUZZ_RUN_TRIAGE_H
