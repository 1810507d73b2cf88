// Queries as SMT-LIB 2.6, for any solver to answer.

#ifndef ISOMER_ORACLES_SMT_SMTLIB_H
#define ISOMER_ORACLES_SMT_SMTLIB_H

#include "oracles/smt/Query.h"
#include "oracles/smt/Solver.h"

#include "llvm/Support/Error.h"

namespace isomer {

class SmtLibScript {
public:
  /// With `maxExtent`, it asks for a small model.
  SmtLibScript(Graph &graph, const Query &query, Encoding encoding,
               std::optional<int64_t> maxExtent = std::nullopt);

  /// Writes it as `SUBJECT-HASH.smt2`. Only an answer replaces such a file.
  void dump(const SolverOptions &options, Answer status) const;
  /// Anything but a plain answer from a program that ends well is an error.
  llvm::Expected<Answer> askProgram(const std::string &path,
                                    double seconds) const;

private:
  std::string text(Answer status) const;

  /// The declarations and the assertions.
  std::string body;
};

} // namespace isomer

#endif // ISOMER_ORACLES_SMT_SMTLIB_H
