// Lists of dimensions and of sizes, for rules by name, which have to check
// them.

#ifndef ISOMER_SEMANTICS_COMMON_DIMENSIONS_H
#define ISOMER_SEMANTICS_COMMON_DIMENSIONS_H

#include "semantics/common/Number.h"
#include "semantics/machine/Layout.h"

namespace isomer {

using Dimensions = SmallVector<int64_t>;

/// Gives up on the op unless `holds`. Returns whether to go on with it.
bool expect(Builder &b, bool holds, const llvm::Twine &otherwise);

/// The entries at those places.
Scalars selected(Index all, ArrayRef<int64_t> places);
/// Puts `entries` at those places.
void assign(Scalars &all, ArrayRef<int64_t> places, Index entries);
Scalars joined(Index first, Index second, Index third = {});
/// The dimensions below `rank` that are in neither list. The lists must not
/// meet.
Dimensions otherDimensions(Builder &b, unsigned rank, ArrayRef<int64_t> first,
                           ArrayRef<int64_t> second = {});

/// An integer as a size. It is required not to be poison.
Scalar sizeOf(Translator &b, Number integer);
void requireSameShape(Builder &b, ArrayRef<Array> arrays);

} // namespace isomer

#endif // ISOMER_SEMANTICS_COMMON_DIMENSIONS_H
