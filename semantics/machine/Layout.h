// Data movement that several dialects share.

#ifndef ISOMER_SEMANTICS_MACHINE_LAYOUT_H
#define ISOMER_SEMANTICS_MACHINE_LAYOUT_H

#include "semantics/core/Builder.h"

namespace isomer {

/// Row-major offsets.
Scalar linearize(Builder &b, Index position, Index extents);
Scalars delinearize(Scalar offset, Index extents);
Scalar product(Builder &b, Index extents);

Scalar isSamePosition(Builder &b, Index x, Index y);
/// `position` with `value` at `dim`.
Scalars replaced(Index position, unsigned dim, Scalar value);
/// Entry `i` of `scalars`, or the nearest if there is none.
Scalar pick(ArrayRef<Scalar> scalars, Scalar i);
/// The integers in a rank-1 array of static length, as sizes.
Scalars entriesOf(Builder &b, Array list);

/// The extents that both stretch to. They are aligned at the right, and an
/// extent that is 1 or missing takes the other.
Scalars broadcastExtents(Builder &b, Index x, Index y);
/// Where an array of the extents `own` is read for a position within `common`.
Scalars broadcastPosition(Index position, Index common, Index own);

Array reshape(Builder &b, Array source, Index extents);
Array concat(Builder &b, ArrayRef<Array> parts, unsigned axis);
/// `padding` gives the element at each position outside `source`.
Array pad(Builder &b, Array source, Index low, Index high,
          function_ref<Scalar(Index)> padding);

} // namespace isomer

#endif // ISOMER_SEMANTICS_MACHINE_LAYOUT_H
