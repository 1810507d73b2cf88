// Results for a person to read.

#ifndef ISOMER_REPORTS_TERMINAL_H
#define ISOMER_REPORTS_TERMINAL_H

#include "driver/Result.h"
#include "reports/Tally.h"

namespace isomer {

/// One line, and then the counterexample or the diagnostics if there are any.
void print(llvm::raw_ostream &out, const Result &result);
void printWithoutPlace(llvm::raw_ostream &out, const Result &result);

/// "@f is different after cse". It is not yet fit to print.
std::string headline(const Result &result);
/// The inputs and both sides, as an indented table.
void printEvidence(llvm::raw_ostream &out, const Evidence &evidence);

/// One line about a seed that is of no use.
void printSkipped(llvm::raw_ostream &out, const Result &result);

/// On a terminal, a line that shows the counts so far while work goes on.
class Progress {
public:
  explicit Progress(llvm::raw_ostream &out) : out(out) {}
  ~Progress() { clear(); }

  void show(const llvm::Twine &status);
  void clear();

private:
  llvm::raw_ostream &out;
};

} // namespace isomer

#endif // ISOMER_REPORTS_TERMINAL_H
