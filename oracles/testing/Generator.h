// Inputs for testing.

#ifndef ISOMER_ORACLES_TESTING_GENERATOR_H
#define ISOMER_ORACLES_TESTING_GENERATOR_H

#include "oracles/interpreter/Tensor.h"
#include "semantics/core/Problem.h"

#include "llvm/ADT/DenseSet.h"

#include <random>

namespace isomer {

/// The values of a type at which programs go wrong: zeros of both signs, NaN,
/// infinities, subnormals, extremes and ties.
std::vector<APInt> hostileValues(Type type);
/// The one of them that a random `choice` stands for.
APInt anyHostileValue(Type type, uint64_t choice);

class Generator {
public:
  /// `isBlind` says that AFTER's constants are not to be seen, so it may work
  /// in blocks of any size.
  Generator(const Problem &problem, uint64_t seed, bool isBlind = false);

  /// Small extents, and one number in every element.
  Valuation uniform(int64_t extent, int64_t number);
  /// An input larger than `maxElements` is a splat.
  Valuation next(uint64_t maxElements);
  /// Random values of the kind that a model's weights have.
  Valuation realistic();
  /// Splats that keep the enclosure of a deep program narrow: zeros before
  /// `stage`, small integers at it, and positive weights after it.
  Valuation aimedAt(const Program &program, const Stage &stage);
  /// Zeros, but for the corners of each input. Long sums then round little, and
  /// a counterexample of any size can be read.
  Valuation corners();
  /// A position in a corner of `shape`, which must not be empty.
  Shape cornerOf(ArrayRef<int64_t> shape);
  /// BEFORE is defined on `valuation`, so later inputs may stay near it.
  void remember(const Valuation &valuation);

private:
  enum Style : uint8_t {
    Small,
    Positive,
    Binary,
    Fraction,
    RandomBits,
    Hostile,
    FewHostile,
    NumStyles
  };

  uint64_t below(uint64_t limit) { return random() % limit; }
  bool oneIn(uint64_t n) { return below(n) == 0; }
  template <typename T>
  const T &anyOf(const std::vector<T> &choices) {
    return choices[below(choices.size())];
  }

  Shape nextExtents();
  Shape lengthened(const Shape &extents, uint64_t maxElements);
  uint64_t numElements(const Valuation &valuation) const;
  APInt hostileValue(Type type);
  APInt nextValue(Type type, Style style);
  Tensor nextTensor(const Input &input, ArrayRef<int64_t> shape, Style style,
                    bool isSplat);

  Graph &graph;
  bool isBlind;
  Terms aliases;
  /// The constants of both programs.
  std::vector<std::pair<Type, APInt>> constants;
  llvm::DenseSet<uint64_t> usedInputs;
  std::vector<int64_t> hostileExtents;
  std::vector<Valuation> defined;
  /// Its sequence is the same in every C++ library.
  std::mt19937_64 random;
};

} // namespace isomer

#endif // ISOMER_ORACLES_TESTING_GENERATOR_H
