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
  /// Random values of the kind that a model's weights have, under which each
  /// layer has a say in the output. In GeneratorModels.cpp, as is the next.
  Valuation realistic();
  /// Weights that carry a change at `stage` to the outputs of a deep program,
  /// and keep its enclosure narrow. Each attempt is of another kind.
  Valuation aimedAt(const Program &program, const Stage &stage,
                    unsigned attempt);
  /// Small integers, some inputs dense and others mostly zero. Long sums are
  /// then exact, or round too little to hide a term.
  Valuation exact();
  /// Dynamic extents just past each landmark of the programs, the least first.
  std::vector<Shape> landmarkExtents(uint64_t maxElements) const;
  /// Values with no zero among them, so that each element counts.
  Valuation positive(const Shape &extents);
  /// One element, or one slice, of an input.
  struct Spot {
    size_t input;
    unsigned dim;
    int64_t position;
  };
  /// Those at the ends of long dimensions, and around each landmark.
  std::vector<Spot> spots() const;
  /// Ones at the spot and zeros around it, or the other way round.
  Valuation oneHot(Spot spot, bool isCold);
  /// Integers that are equal or multiples of each other, or just past a tie
  /// between two floats.
  Valuation related();
  /// Each input holds nothing but two neighbours, at an end of its type or at
  /// zero. A reduction that starts from a wrong value may show only there.
  Valuation extremes();
  /// From now on no float is a NaN, an infinity, huge or tiny.
  void keepOrdinary() { isOrdinary = true; }
  /// Zeros, but for the corners of each input. Long sums then round little, and
  /// a counterexample of any size can be read.
  Valuation corners();
  /// Each input changes along one dimension only, so it is small at any size.
  Valuation stripes();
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
  Shape usualExtents() const;
  Shape lengthened(const Shape &extents, uint64_t maxElements);
  /// Whether it is large, and neither side reads it. One stage of a model reads
  /// few of its weights.
  bool isIdle(const Input &input, ArrayRef<int64_t> shape) const;
  uint64_t numElements(const Valuation &valuation) const;
  APInt hostileValue(Type type);
  APInt nextValue(Type type, Style style);
  Tensor nextTensor(const Input &input, ArrayRef<int64_t> shape, Style style,
                    bool isSplat);

  Tensor drawFrom(ArrayRef<APInt> palette, Type type, ArrayRef<int64_t> shape);
  /// Uniform within `radius` of `centre`.
  Tensor around(double centre, double radius, Type type,
                ArrayRef<int64_t> shape);
  Valuation splatsAimedAt(const Program &program, const Stage &stage);
  Valuation meansAimedAt(const Program &program, const Stage &stage,
                         unsigned attempt);

  const Problem &problem;
  Graph &graph;
  bool isBlind, isOrdinary = false;
  /// Whether there is a transcendental.
  bool hasFunctions = false;
  Terms aliases;
  /// The constants of both programs.
  std::vector<std::pair<Type, APInt>> constants;
  llvm::DenseSet<Term> usedInputs;
  std::vector<int64_t> hostileExtents;
  std::set<int64_t> landmarks;
  std::vector<Valuation> defined;
  /// Its sequence is the same in every C++ library.
  std::mt19937_64 random;
};

} // namespace isomer

#endif // ISOMER_ORACLES_TESTING_GENERATOR_H
