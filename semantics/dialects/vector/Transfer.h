// Moving a vector to or from a box of a memref or a tensor.

#ifndef ISOMER_SEMANTICS_DIALECTS_VECTOR_TRANSFER_H
#define ISOMER_SEMANTICS_DIALECTS_VECTOR_TRANSFER_H

#include "semantics/translate/Translator.h"

namespace isomer::vector {

/// The element of a memref or a tensor, which is required to be in bounds.
Scalar readElement(Translator &b, mlir::Value base, Index position);

/// Only the lanes that are moved have to be in bounds.
class Transfer {
public:
  /// The vector lies along the last dimensions of `base`, from `indices` on.
  Transfer(Translator &b, mlir::Value base, mlir::ValueRange indices,
           mlir::VectorType type);

  /// Lays it along the results of `map` instead. Where `inBounds` is false,
  /// the lanes past the end are left out.
  Transfer &along(mlir::AffineMap map, ArrayRef<bool> inBounds);
  /// Adds a mask, unless it is null. Its dimensions are those of `base` that
  /// the vector lies along, in their own order.
  Transfer &masked(mlir::Value mask);

  /// Whether `mask` enables a lane of the vector.
  Scalar isEnabled(mlir::Value mask, Index lane) const;
  /// `padding` gives the lanes that are left out.
  Array read(function_ref<Scalar(Index)> padding) const;
  Array read() const;
  /// Returns the new tensor, or nothing for a memref.
  Arrays write(Array values) const;

private:
  /// A dimension of the vector that is not broadcast.
  struct Axis {
    unsigned inVector, inBase;
    bool isInBounds = true;
  };

  bool hasMeaning() const;
  void requireOtherIndicesInBounds() const;
  Scalars positionOf(Index lane) const;
  Scalar isMoved(Index lane) const;
  void store(Array values) const;
  Array insert(Array values) const;

  Translator &b;
  mlir::Value base;
  Type element;
  Scalars extents, baseExtents, start;
  /// In the order of the base's dimensions.
  SmallVector<Axis> axes;
  SmallVector<mlir::Value, 2> masks;
  bool hasMap = false;
};

} // namespace isomer::vector

#endif // ISOMER_SEMANTICS_DIALECTS_VECTOR_TRANSFER_H
