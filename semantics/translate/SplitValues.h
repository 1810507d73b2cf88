// How a pass splits a value of a function's signature: a wide integer into its
// halves, or a scalable vector into SME tiles.

#ifndef ISOMER_SEMANTICS_TRANSLATE_SPLITVALUES_H
#define ISOMER_SEMANTICS_TRANSLATE_SPLITVALUES_H

#include "semantics/translate/Translator.h"

namespace isomer {

class SplitValue {
public:
  /// Nothing unless `types` begin with the pieces of a `whole`.
  static std::optional<SplitValue> of(mlir::Type whole, mlir::TypeRange types);

  /// How many values stand for the whole.
  size_t count() const { return numRows * numColumns; }
  Arrays split(Builder &b, Array whole) const;
  Array join(Builder &b, ArrayRef<Array> pieces) const;

private:
  /// The halves are a new last dimension, with the low one first.
  bool areHalves = false;
  /// Of tiles, which come in row-major order.
  int64_t numRows = 1, numColumns = 1;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATE_SPLITVALUES_H
