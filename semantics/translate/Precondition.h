// The conditions of --assume, such as `%m % 8 == 0 && dim(%a, 1) > 0`.

#ifndef ISOMER_SEMANTICS_TRANSLATE_PRECONDITION_H
#define ISOMER_SEMANTICS_TRANSLATE_PRECONDITION_H

#include "semantics/core/Scalar.h"

#include "llvm/Support/Error.h"

namespace isomer {

/// The value of an integer argument as a size, or of one of an argument's
/// extents. Nothing if the function has no such argument.
using FindValue = llvm::function_ref<std::optional<Scalar>(
    StringRef name, std::optional<unsigned> dimension)>;

/// Nothing if it names a value that is not found.
llvm::Expected<std::optional<Scalar>>
readPrecondition(Graph &graph, StringRef text, FindValue find);

/// Says what is wrong with the text, if anything is.
llvm::Error checkPrecondition(StringRef text);

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATE_PRECONDITION_H
