// Sorting, without a loop: an element goes where the number of those before it
// says.

#ifndef ISOMER_SEMANTICS_COMMON_SORT_H
#define ISOMER_SEMANTICS_COMMON_SORT_H

#include "semantics/common/Dimensions.h"

namespace isomer {

/// `isLess(x, y)` compares the elements of all the `inputs` at two positions.
Arrays sorted(Translator &b, ArrayRef<Array> inputs, unsigned dimension,
              bool isStable, function_ref<Scalar(Index, Index)> isLess);

/// The first `count` elements in a stable order, and where each was.
Arrays topK(Translator &b, Array input, unsigned dimension, Scalar count,
            Type positionType, function_ref<Scalar(Index, Index)> isLess);

} // namespace isomer

#endif // ISOMER_SEMANTICS_COMMON_SORT_H
