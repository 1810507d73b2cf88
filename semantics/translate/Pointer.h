// A pointer of the llvm dialect is a block and an offset, as in Alive2. It has
// no address, so it travels as a handle, as a memref does.

#ifndef ISOMER_SEMANTICS_TRANSLATE_POINTER_H
#define ISOMER_SEMANTICS_TRANSLATE_POINTER_H

#include "semantics/machine/View.h"

namespace isomer {

struct Pointer {
  /// Of the two pointers in a memref's descriptor, one may only be freed and
  /// the other only be used.
  enum Role : uint8_t { Any, Allocated, Aligned };
  /// A step of `getelementptr` that has flags.
  struct Promise {
    /// The index, its scale, and the offset after it if that is in bounds.
    Scalar index;
    int64_t scale;
    std::optional<Scalar> inside;
    bool isUnsigned;
  };

  /// The memory that it may reach. A null pointer has none.
  std::optional<View> block;
  /// In bytes from the block's address 0, before it wraps.
  Scalar offset;
  /// What each element of the block takes. A vector packs its booleans.
  unsigned cellBits = 8;
  /// What the block's address 0 is a multiple of.
  uint64_t alignment = 1;
  Role role = Any;
  SmallVector<Promise, 1> promises = {};
  /// A vector of pointers adds one of these, times `laneScale`, in each lane.
  std::optional<Array> lanes = std::nullopt;
  int64_t laneScale = 0;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATE_POINTER_H
