#include "oracles/interpreter/Load.h"
#include "oracles/interpreter/LaneOps.h"

#include <cstring>

using namespace isomer;

Load::Load(Tensor tensor, ArrayRef<Axis> axes)
    : tensor(std::move(tensor)), axes(axes),
      elementSize(this->tensor.type.storageBytes()),
      isStrided(this->tensor.patches.empty() &&
                llvm::none_of(axes, [](const Axis &axis) {
                  return axis.position->isVarying;
                })) {}

/// Unsigned, so that one comparison finds both ends of the bounds.
static uint64_t coordinate(const Load::Axis &axis, size_t lane) {
  const auto *values = reinterpret_cast<const uint64_t *>(axis.position->data);
  return axis.position->isVarying ? values[lane]
                                  : values[0] + axis.slope * lane;
}

bool Load::runStrided(Register &result, size_t count) const {
  int64_t offset = 0, stride = 0;
  for (const Axis &axis : axes) {
    uint64_t first = coordinate(axis, 0), extent = tensor.shape[axis.dim];
    if (first >= extent || coordinate(axis, count - 1) >= extent)
      return false;
    offset += static_cast<int64_t>(first) * tensor.strides[axis.dim];
    stride += axis.slope * tensor.strides[axis.dim];
  }
  const char *first = tensor.data() + offset * elementSize;
  if (stride == 1 || count == 1) {
    result.data = first;
    return true;
  }
  auto copy = [&]<typename T>(T) {
    const auto *from = reinterpret_cast<const T *>(first);
    auto *to = reinterpret_cast<T *>(result.buffer);
    for (int64_t lane = 0; lane < static_cast<int64_t>(count); ++lane)
      to[lane] = from[lane * stride];
    return true;
  };
  return withStorage(elementSize, copy, false);
}

void Load::run(Register &result, size_t count) const {
  result.data = result.buffer;
  if (isStrided && runStrided(result, count))
    return;

  Shape position(tensor.shape.size(), 0);
  for (size_t lane = 0; lane < count; ++lane) {
    uint64_t offset = 0;
    bool isInside = true;
    for (const Axis &axis : axes) {
      uint64_t at = coordinate(axis, lane);
      position[axis.dim] = static_cast<int64_t>(at);
      isInside &= at < static_cast<uint64_t>(tensor.shape[axis.dim]);
      offset += at * tensor.strides[axis.dim];
    }
    char *to = result.buffer + lane * elementSize;
    if (!tensor.patches.empty())
      tensor.type.store(tensor.at(position), to);
    else if (isInside)
      std::memcpy(to, tensor.data() + offset * elementSize, elementSize);
    else
      std::memset(to, 0, elementSize);
  }
}
