#include "semantics/core/Shape.h"

using namespace isomer;

uint64_t isomer::volume(ArrayRef<int64_t> shape) {
  uint64_t count = 1;
  for (int64_t extent : shape)
    count = llvm::SaturatingMultiply<uint64_t>(count, extent);
  return count;
}

bool isomer::isInside(ArrayRef<int64_t> position, ArrayRef<int64_t> shape) {
  return llvm::equal(position, shape,
                     [](int64_t i, int64_t n) { return i >= 0 && i < n; });
}

bool isomer::nextPosition(llvm::MutableArrayRef<int64_t> position,
                          ArrayRef<int64_t> shape) {
  for (size_t dim = shape.size(); dim-- > 0;) {
    if (++position[dim] < shape[dim])
      return true;
    position[dim] = 0;
  }
  return false;
}

Shape isomer::positionAt(uint64_t offset, ArrayRef<int64_t> shape) {
  Shape position(shape.size());
  for (size_t dim = shape.size(); dim-- > 0; offset /= shape[dim])
    position[dim] = static_cast<int64_t>(offset % shape[dim]);
  return position;
}
