// `isomer list`: what this build knows.

#ifndef ISOMER_REPORTS_LISTS_H
#define ISOMER_REPORTS_LISTS_H

#include "llvm/Support/raw_ostream.h"

namespace isomer {

void printRewrites(llvm::raw_ostream &out, bool asJSON);
void printGuards(llvm::raw_ostream &out, bool asJSON);
void printOps(llvm::raw_ostream &out, bool asJSON);

} // namespace isomer

#endif // ISOMER_REPORTS_LISTS_H
