// Concrete arrays.

#ifndef ISOMER_ORACLES_INTERPRETER_TENSOR_H
#define ISOMER_ORACLES_INTERPRETER_TENSOR_H

#include "semantics/core/Graph.h"
#include "semantics/core/Shape.h"

#include <memory>
#include <optional>

namespace isomer {

/// A dimension along which nothing changes has stride 0 and takes no memory,
/// so a splat of any size is one element. Copies share their storage.
class Tensor {
public:
  /// A tensor with more elements than this is patched, not written out.
  static constexpr uint64_t maxDenseElements = uint64_t(1) << 25;

  Tensor() = default;
  /// Zeros. Only the dimensions in `stored`, outermost first, take memory.
  Tensor(Type type, ArrayRef<int64_t> shape, ArrayRef<unsigned> stored);
  /// Zeros, in row-major order.
  static Tensor dense(Type type, ArrayRef<int64_t> shape);
  static Tensor splat(Type type, ArrayRef<int64_t> shape, const APInt &bits);

  /// Zero out of bounds.
  APInt at(ArrayRef<int64_t> position) const;
  void set(ArrayRef<int64_t> position, const APInt &bits);

  /// Gives every element storage that no copy shares.
  void makeWritable();

  uint64_t numElements() const { return volume(shape); }
  bool isSplat() const;
  /// A position at which this boolean tensor has that value.
  std::optional<Shape> find(bool value) const;
  /// The share of this boolean tensor's elements that are true.
  double shareTrue() const;

  char *data() const { return storage->data(); }
  size_t numBytes() const { return storage->size(); }

  Type type;
  Shape shape;
  Shape strides; ///< In elements.
  /// Elements that differ from the storage.
  std::vector<std::pair<Shape, APInt>> patches;

private:
  char *address(ArrayRef<int64_t> position) const;

  std::shared_ptr<std::vector<char>> storage;
};

/// The values of sizes that depend on nothing but the dynamic extents.
Shape resolveExtents(ArrayRef<Term> terms, ArrayRef<int64_t> extents);

/// A value for each dynamic extent and each input of a graph.
struct Valuation {
  Shape extents;
  std::vector<Tensor> inputs;

  /// The shape that `extents` give an input.
  Shape shapeOf(const Input &input) const;
  size_t numBytes() const;
};

} // namespace isomer

#endif // ISOMER_ORACLES_INTERPRETER_TENSOR_H
