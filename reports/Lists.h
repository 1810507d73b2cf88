// `isomer list`: what this build knows.

#ifndef ISOMER_REPORTS_LISTS_H
#define ISOMER_REPORTS_LISTS_H

#include "driver/Recipe.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace isomer {

void printRewrites(llvm::raw_ostream &out, bool asJSON);
void printGuards(llvm::raw_ostream &out, bool asJSON);
void printOps(llvm::raw_ostream &out, bool asJSON, const Toolchain &tools);

/// Generated programs, as a split file.
llvm::Error printPrograms(llvm::raw_ostream &out,
                          std::vector<std::string> topics, const Recipe &recipe,
                          uint64_t count, uint64_t seed);

} // namespace isomer

#endif // ISOMER_REPORTS_LISTS_H
