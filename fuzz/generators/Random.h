// Seeded choices, which are the same in every C++ library.

#ifndef ISOMER_FUZZ_GENERATORS_RANDOM_H
#define ISOMER_FUZZ_GENERATORS_RANDOM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVector.h"

#include <random>

namespace isomer {

class Random {
public:
  explicit Random(uint64_t seed) : engine(seed) {}

  uint64_t bits() { return engine(); }
  uint64_t below(uint64_t limit) { return engine() % limit; }
  /// Both ends are included.
  int64_t between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(below(high - low + 1));
  }
  bool oneIn(uint64_t n) { return below(n) == 0; }
  bool percent(unsigned chance) { return below(100) < chance; }

  template <typename T>
  T anyOf(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  auto anyOf(const auto &choices) {
    return *std::next(std::begin(choices), below(std::size(choices)));
  }
  /// One of `choices`, in proportion to their member `weight`.
  const auto &weighted(const auto &choices) {
    uint64_t total = 0;
    for (const auto &choice : choices)
      total += choice.weight;
    auto choice = std::begin(choices);
    for (uint64_t left = below(total); left >= choice->weight; ++choice)
      left -= choice->weight;
    return *choice;
  }

  void shuffle(auto &values) {
    llvm::shuffle(std::begin(values), std::end(values), engine);
  }
  llvm::SmallVector<int64_t> permutation(int64_t size) {
    auto order = llvm::to_vector(llvm::seq(size));
    shuffle(order);
    return order;
  }

private:
  std::mt19937_64 engine;
};

} // namespace isomer

#endif // ISOMER_FUZZ_GENERATORS_RANDOM_H
