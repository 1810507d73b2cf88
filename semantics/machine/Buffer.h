// A piece of memory.

#ifndef ISOMER_SEMANTICS_MACHINE_BUFFER_H
#define ISOMER_SEMANTICS_MACHINE_BUFFER_H

#include "semantics/machine/View.h"

#include <map>

namespace isomer {

class Buffer {
public:
  /// Only one on the heap may be freed.
  enum Kind : uint8_t { Heap, Stack, Borrowed, Global, Constant };

  Buffer(Builder &b, Array contents, Kind kind)
      : kind(kind), isLive(b.boolean(true)), array(contents) {}

  Type type() const { return array.type(); }
  Scalars extents() const { return array.extents(); }
  bool isWritten() const { return numChanges > 0; }

  Scalar at(Builder &b, Index position);
  Array contents(Builder &b);
  void assign(Array contents);
  /// Sets one element, if `condition` holds.
  void set(Builder &b, Index position, Scalar value, Scalar condition);

  Kind kind;
  Scalar isLive;
  /// It was there before the function began.
  bool isShared = false;
  /// The address of each element, if that is not its place in row-major order.
  std::optional<Strided> layout;
  /// If it may overlap another, the number that both sides know it by.
  std::optional<unsigned> overlapId;
  bool isRead = false;
  /// How many stores and frees it has had.
  uint64_t numChanges = 0;
  /// What its first address is known to be a multiple of.
  uint64_t alignment = 1;
  /// It is a copy that an implementation may share with the original.
  bool mayBeItsSource = false;
  /// The condition under which it was made.
  Term birth = nullptr;
  /// The number of open summaries that it holds placeholders for, or was made
  /// in.
  unsigned depth = 0;

private:
  using Position = SmallVector<int64_t, 4>;

  Array array;
  /// Stores at constant positions, so that an unrolled loop takes linear time.
  /// Only the `pending` ones are not in `array` yet.
  std::map<Position, Scalar> cells;
  std::vector<Position> pending;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_MACHINE_BUFFER_H
