#include "semantics/common/Slice.h"
#include "semantics/machine/Layout.h"

using namespace isomer;

void Slice::requireInside(Builder &b, Index whole) {
  for (Scalar &part : llvm::concat<Scalar>(offsets, sizes, strides))
    part = b.definite(part, "an operand of the slice");
  Scalar isEmpty = b.boolean(false);
  for (Scalar size : sizes) {
    b.require(size >= 0, "the size of a slice is negative");
    isEmpty = isEmpty | (size == 0);
  }
  for (auto [offset, size, stride, extent] :
       llvm::zip(offsets, sizes, strides, whole))
    b.require(isEmpty | (b.inBounds(offset, extent) &
                         b.inBounds(offset + (size - 1) * stride, extent)),
              "the slice is out of bounds");
}

Scalars Slice::withoutDropped(Index all) const {
  Scalars kept;
  for (auto [dim, entry] : llvm::enumerate(all))
    if (!dropped[dim])
      kept.push_back(entry);
  return kept;
}

SmallVector<Strided> Slice::map() const {
  SmallVector<Strided> axes;
  for (auto [dim, offset] : llvm::enumerate(offsets))
    axes.push_back({offset, withoutDropped(replaced(
                                Scalars(offsets.size(), offset.like(0)), dim,
                                strides[dim]))});
  return axes;
}

static View elementAt(Builder &b, const View &view, Index position) {
  Index inner = Index(view.sizes).drop_front(position.size());
  Scalars none(inner.size(), b.size(0));
  SmallVector<Strided> map;
  for (auto [i, extent] : llvm::zip(position, view.sizes)) {
    b.require(b.inBounds(i, extent), "an access is out of bounds");
    map.push_back({{b.graph, i.value}, none});
  }
  for (unsigned dim = 0; dim < inner.size(); ++dim)
    map.push_back({b.size(0), replaced(none, dim, b.size(1))});
  return view.remapped(inner, map);
}

Array isomer::loadElement(Machine &b, const View &view, Index position) {
  if (position.size() == view.rank())
    return b.load(view, position);
  return b.load(elementAt(b, view, position));
}

void isomer::storeElement(Machine &b, const View &view, Index position,
                          Array value) {
  if (position.size() == view.rank())
    return b.store(view, position, value());
  b.store(elementAt(b, view, position), value);
}

Scalar isomer::extentAt(Translator &b, Index extents, mlir::Value dim) {
  Scalar which = b.sizeOf(b.scalar(dim));
  b.require(b.inBounds(which, b.size(extents.size())),
            "the dimension does not exist");
  if (extents.empty())
    return b.poison(Type::integer(64));
  return convert(pick(extents, which), Type::integer(64));
}
