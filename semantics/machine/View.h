// The value of a memref: which elements of which buffer it names.

#ifndef ISOMER_SEMANTICS_MACHINE_VIEW_H
#define ISOMER_SEMANTICS_MACHINE_VIEW_H

#include "semantics/core/Builder.h"

namespace isomer {

/// `offset + position · strides`.
struct Strided {
  Scalar offset;
  Scalars strides;

  static Strided rowMajor(Builder &b, Index sizes);
  Scalar operator()(Index position) const;
};

/// A buffer that a view may point into. A buffer keeps the shape that it was
/// made with, because proofs are far easier on positions than on addresses.
struct Target {
  /// Exactly one target of a view applies.
  Scalar applies;
  unsigned buffer = 0;
  /// The coordinate along each dimension of the buffer. Without them, an
  /// element's address counts from `base`, in the buffer's row-major order.
  std::optional<SmallVector<Strided, 2>> axes;
  Scalar base;
};

struct View {
  Type element;
  /// The dimensions of an element that is a vector come last.
  Scalars sizes;
  /// What the program sees of the offset and the strides.
  Strided layout;
  SmallVector<Target, 1> targets;
  /// It stands for the whole buffer, of which it names only the first element.
  bool isBase = false;

  /// All of a buffer with these extents.
  static View whole(Builder &b, unsigned buffer, Type element, Index sizes,
                    Strided layout);
  /// The elements of a buffer at the addresses that `layout` gives.
  static View flat(Builder &b, unsigned buffer, Scalar base, Type element,
                   Index sizes, Strided layout);
  static View select(Scalar condition, const View &a, const View &b);

  /// Position i of the result is position `map[d](i)` here, for each d.
  View remapped(Index newSizes, ArrayRef<Strided> map) const;
  /// The same base, with other addresses.
  View reinterpreted(Index newSizes, Strided newLayout) const;

  unsigned rank() const { return sizes.size(); }
  /// Whether both plainly name the same elements.
  bool isPlainly(const View &other) const;
};

/// Whether both point into one buffer.
Scalar shareBuffer(Builder &b, const View &x, const View &y);

/// The address in its buffer of its first element.
Scalar startOf(Builder &b, const View &view);

/// Whether its constant strides may name an element twice, as a window's do.
bool overlapsItself(const View &view);

/// One more than the largest address, or 0 if there is none. No stride may be
/// negative.
Scalar spanOf(Builder &b, Index sizes, const Strided &layout);

} // namespace isomer

#endif // ISOMER_SEMANTICS_MACHINE_VIEW_H
