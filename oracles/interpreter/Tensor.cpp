#include "oracles/interpreter/Tensor.h"
#include "semantics/core/Evaluate.h"

#include "llvm/ADT/Sequence.h"

#include <cstring>

using namespace isomer;

Tensor::Tensor(Type type, ArrayRef<int64_t> shape, ArrayRef<unsigned> stored)
    : type(type), shape(shape), strides(shape.size(), 0) {
  int64_t count = 1;
  if (numElements() != 0)
    for (unsigned dim : llvm::reverse(stored))
      if (shape[dim] > 1)
        strides[dim] = std::exchange(count, count * shape[dim]);
  storage = std::make_shared<std::vector<char>>(count * type.storageBytes());
}

Tensor Tensor::dense(Type type, ArrayRef<int64_t> shape) {
  return {type, shape, llvm::to_vector(llvm::seq<unsigned>(shape.size()))};
}

Tensor Tensor::splat(Type type, ArrayRef<int64_t> shape, const APInt &bits) {
  Tensor tensor(type, shape, {});
  type.store(bits, tensor.data());
  return tensor;
}

bool Tensor::isSplat() const {
  size_t size = type.storageBytes();
  return patches.empty() &&
         std::memcmp(data(), data() + size, numBytes() - size) == 0;
}

char *Tensor::address(ArrayRef<int64_t> position) const {
  int64_t offset = 0;
  for (auto [i, extent, stride] : llvm::zip_equal(position, shape, strides)) {
    if (stride != 0 && (i < 0 || i >= extent))
      return nullptr;
    offset += i * stride;
  }
  return data() + offset * type.storageBytes();
}

APInt Tensor::at(ArrayRef<int64_t> position) const {
  for (const auto &[patched, bits] : llvm::reverse(patches))
    if (ArrayRef(patched) == position)
      return bits;
  const char *element = address(position);
  return element ? type.load(element) : APInt(type.width, 0);
}

void Tensor::makeWritable() {
  size_t size = type.storageBytes();
  if (numBytes() / size == numElements()) {
    if (storage.use_count() > 1)
      storage = std::make_shared<std::vector<char>>(*storage);
    return;
  }
  Tensor copy = dense(type, shape);
  Shape at(shape.size(), 0);
  for (size_t offset = 0; offset < copy.numBytes(); offset += size) {
    std::memcpy(copy.data() + offset, address(at), size);
    nextPosition(at, shape);
  }
  *this = std::move(copy);
}

void Tensor::set(ArrayRef<int64_t> position, const APInt &bits) {
  if (numElements() > maxDenseElements) {
    patches.emplace_back(position, bits);
    return;
  }
  makeWritable();
  type.store(bits, address(position));
}

std::optional<Shape> Tensor::find(bool value) const {
  for (const auto &[position, bits] : patches)
    if (at(position).isOne() == value)
      return position;
  const void *found = std::memchr(data(), value ? 1 : 0, numBytes());
  if (!found || numElements() == 0)
    return std::nullopt;
  int64_t offset = static_cast<const char *>(found) - data();
  Shape position;
  for (auto [extent, stride] : llvm::zip_equal(shape, strides))
    position.push_back(stride == 0 ? 0 : offset / stride % extent);
  return position;
}

double Tensor::shareTrue() const {
  if (numElements() == 0)
    return 0;
  return static_cast<double>(llvm::count(*storage, 1)) /
         static_cast<double>(numBytes());
}

Shape isomer::resolveExtents(ArrayRef<Term> terms, ArrayRef<int64_t> extents) {
  auto valueOf = [&](auto &self, Term term) -> APInt {
    if (term->isConstant())
      return term->value;
    if (term->op == Op::Extent)
      return {64, static_cast<uint64_t>(extents[term->attribute])};
    SmallVector<APInt, 3> operands;
    for (Term operand : term->operands)
      operands.push_back(self(self, operand));
    return evaluate(*term, operands)
        .value_or(APInt::getSignedMaxValue(term->type.width));
  };
  Shape shape;
  for (Term term : terms)
    shape.push_back(valueOf(valueOf, term).getSExtValue());
  return shape;
}

Shape Valuation::shapeOf(const Input &input) const {
  return resolveExtents(input.array->extents(), extents);
}

size_t Valuation::numBytes() const {
  size_t total = 0;
  for (const Tensor &input : inputs)
    total += input.numBytes();
  return total;
}
