#include "oracles/strategy/StrategyOptions.h"
#include "support/Text.h"

using namespace isomer;

StrategyOptions StrategyOptions::within(const llvm::Twine &part) const {
  StrategyOptions own = *this;
  if (inspection.isOn())
    own.path += ((path.empty() ? "" : " > ") + part).str();
  return own;
}

void StrategyOptions::trace(const llvm::Twine &line) const {
  // One write, so that the lines of several workers do not mix.
  if (inspection.traces)
    llvm::errs() << "trace: " + printable((path + ": " + line).str()) + "\n";
}
