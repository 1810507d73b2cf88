#include "oracles/native/Frame.h"

#include <cstring>

using namespace isomer;
using guest::Block;

/// Two pointers and the offset come before the sizes and the strides.
static constexpr size_t headWords = 3;

static uint64_t bytesOf(Type type, ArrayRef<int64_t> shape) {
  return llvm::SaturatingMultiply<uint64_t>(volume(shape), type.storageBytes());
}

static Tensor readTensor(const char *data, Type type, ArrayRef<int64_t> shape) {
  Tensor tensor = Tensor::dense(type, shape);
  uint64_t bytes = bytesOf(type, shape);
  std::memcpy(tensor.data(), data, bytes);
  // LLVM leaves anything in the bits past an odd width.
  unsigned size = type.storageBytes();
  if (type.width != size * 8)
    for (char *at = tensor.data(); at < tensor.data() + bytes; at += size)
      type.store(Type::integer(size * 8).load(at).trunc(type.width), at);
  return tensor;
}

static Shape rowMajorStrides(ArrayRef<int64_t> shape) {
  Shape strides(shape.size());
  uint64_t stride = 1;
  for (size_t dim = shape.size(); dim-- > 0; stride *= shape[dim])
    strides[dim] = static_cast<int64_t>(stride);
  return strides;
}

const Frame::Placed *Frame::find(const Inputs::Memory &memory) const {
  auto found = std::ranges::find(buffers, &memory, &Placed::memory);
  return found == buffers.end() ? nullptr : &*found;
}

const Frame::Placed *Frame::place(Tensor tensor, StringRef name,
                                  const Inputs::Memory *memory) {
  uint64_t bytes = bytesOf(tensor.type, tensor.shape);
  char *data = tensor.patches.empty() ? arena.allocate(bytes) : nullptr;
  if (!data)
    return nullptr;
  if (tensor.numBytes() < bytes)
    tensor.makeWritable();
  std::memcpy(data, tensor.data(), bytes);
  return &buffers.emplace_back(Placed{name.str(), memory, data, tensor});
}

bool Frame::fill(Interpreter &interpreter) {
  auto valueOf = [&](Scalar size) {
    return interpreter.scalar(size.value).getSExtValue();
  };
  std::vector<int64_t> words;
  for (const Inputs::Entry &entry : inputs.entries()) {
    const Inputs::Memory *memory = entry.memory;
    const Placed *buffer = memory ? find(*memory) : nullptr;
    if (!buffer)
      buffer = place(
          interpreter.array((memory ? memory->contents : entry.array).values),
          memory ? memory->name : entry.name, memory);
    if (!buffer)
      return false;

    auto base = reinterpret_cast<int64_t>(buffer->data);
    if (memory) {
      const View &view = entry.view;
      base +=
          valueOf(view.targets[0].base) * buffer->tensor.type.storageBytes();
      words.insert(words.end(), {base, base, valueOf(view.layout.offset)});
      for (Scalar size :
           llvm::concat<const Scalar>(view.sizes, view.layout.strides))
        words.push_back(valueOf(size));
    } else {
      words.insert(words.end(), {base, base, 0});
      llvm::append_range(words, buffer->tensor.shape);
      llvm::append_range(words, rowMajorStrides(buffer->tensor.shape));
    }
  }

  size_t numInputWords = words.size();
  for (const Harness::Output &output : outputs)
    words.resize(words.size() + headWords + 2 * output.rank);
  arena.frame = arena.allocate(words.size() * sizeof(int64_t));
  if (!arena.frame)
    return false;
  llvm::copy(words, static_cast<int64_t *>(arena.frame));
  descriptors = static_cast<int64_t *>(arena.frame) + numInputWords;
  return !interpreter.hasStopped();
}

std::optional<std::string> Frame::findStrayWrite() const {
  size_t number = 0;
  for (Block *block = arena.begin(); block != arena.end;
       block = block->next(), ++number) {
    std::string name =
        number < buffers.size() ? buffers[number].name : "a buffer";
    auto isPattern = [&](const void *from, const void *to) {
      return std::all_of(static_cast<const uint8_t *>(from),
                         static_cast<const uint8_t *>(to),
                         [&](uint8_t byte) { return byte == block->pattern; });
    };
    if (block->size > limit ||
        reinterpret_cast<uintptr_t>(block->next()) >
            guest::Arena::address + std::min(limit, arena.used()) ||
        !isPattern(block + 1, block->data()))
      return "writes before the start of " + name;
    if (!isPattern(block->data() + block->size, block->next()))
      return "writes past the end of " + name;
  }
  for (const auto &[name, memory, data, tensor] : buffers)
    if (!memory && std::memcmp(data, tensor.data(),
                               bytesOf(tensor.type, tensor.shape)) != 0)
      return "writes over " + name + ", which is a value";
  return std::nullopt;
}

std::optional<std::vector<Tensor>> Frame::results() const {
  std::vector<Tensor> tensors;
  const int64_t *words = descriptors;
  for (const Harness::Output &output : outputs) {
    ArrayRef<int64_t> shape(words + headWords, output.rank);
    uint64_t offset = words[1] - guest::Arena::address;
    if (offset > limit || bytesOf(output.element, shape) > limit - offset ||
        llvm::any_of(shape, [](int64_t extent) { return extent < 0; }))
      return std::nullopt;
    tensors.push_back(readTensor(reinterpret_cast<char *>(&arena) + offset,
                                 output.element, shape));
    words += headWords + 2 * output.rank;
  }
  return tensors;
}

Tensor Frame::contentsOf(const Inputs::Memory &memory) const {
  const Placed &buffer = *find(memory);
  return readTensor(buffer.data, buffer.tensor.type, buffer.tensor.shape);
}
