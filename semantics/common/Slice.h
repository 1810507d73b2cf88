// Parts of tensors and of memrefs.

#ifndef ISOMER_SEMANTICS_COMMON_SLICE_H
#define ISOMER_SEMANTICS_COMMON_SLICE_H

#include "semantics/translate/Translator.h"

#include "llvm/ADT/SmallBitVector.h"

namespace isomer {

/// A strided box, less the unit dimensions that the op drops.
struct Slice {
  /// It is required to lie within `whole`.
  Slice(Translator &b, auto op, Index whole)
      : Slice(b, op, whole, op.getDroppedDims()) {}
  Slice(Translator &b, auto op, Index whole, llvm::SmallBitVector dropped)
      : offsets(b.sizesOf(op.getMixedOffsets())),
        sizes(b.sizesOf(op.getMixedSizes())),
        strides(b.sizesOf(op.getMixedStrides())), dropped(std::move(dropped)) {
    requireInside(b, whole);
  }

  Scalars withoutDropped(Index all) const;
  /// From a position in the slice to one in the whole.
  SmallVector<Strided> map() const;
  View of(const View &whole) const {
    return whole.remapped(withoutDropped(sizes), map());
  }

  Scalars offsets, sizes, strides;
  llvm::SmallBitVector dropped;

private:
  void requireInside(Builder &b, Index whole);
};

/// One element of a memref, which may be a vector. It must be in bounds.
Array loadElement(Machine &b, const View &view, Index position);
void storeElement(Machine &b, const View &view, Index position, Array value);

/// The extent whose number is `dim`, as an index. It must exist.
Scalar extentAt(Translator &b, Index extents, mlir::Value dim);

} // namespace isomer

#endif // ISOMER_SEMANTICS_COMMON_SLICE_H
