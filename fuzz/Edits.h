// The small steps by which a function is made simpler.

#ifndef ISOMER_FUZZ_EDITS_H
#define ISOMER_FUZZ_EDITS_H

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace isomer {

/// Makes change `number` of one kind, or returns false if there are not so
/// many. It may change nothing, or leave IR that does not verify.
using Edit = bool (*)(mlir::FunctionOpInterface function, size_t number);

/// Those that can remove the most come first.
llvm::ArrayRef<Edit> allEdits();

} // namespace isomer

#endif // ISOMER_FUZZ_EDITS_H
