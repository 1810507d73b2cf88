// The choices that make one instance of a pattern. Each has a key, so one can
// be changed while the others stay.

#ifndef ISOMER_PATTERNS_INSTANCES_CHOICES_H
#define ISOMER_PATTERNS_INSTANCES_CHOICES_H

#include "mlir/IR/Builders.h"

#include <map>

namespace isomer::patterns {

// The core has classes of these names too.
using mlir::Builder;
using mlir::Type;
using mlir::Value;

using llvm::ArrayRef;
using llvm::StringRef;

enum class Aspect : uint8_t {
  /// Which op, where a pattern leaves that open, and its number of operands.
  Op,
  Elements,
  /// Scalar, tensor or vector.
  Container,
  Rank,
  Extent,
  /// Whether an operand has the shape of another.
  Relation,
  /// Which extents a type hides.
  Blur,
  Example,
  Attribute,
  FastMath,
  Number,
  /// Whether an operand is a constant, and whether a result has another use.
  Form,
};

struct Key {
  unsigned owner;
  Aspect aspect;
  unsigned index = 0;

  Key operator+(unsigned more) const { return {owner, aspect, index + more}; }
  auto operator<=>(const Key &) const = default;
};

struct Choices {
  /// Below `count`. 0 is the plainest choice. A draw is below `numCommon` with
  /// a chance of `percent`, or is uniform if that is 0.
  unsigned pick(Key key, size_t count, unsigned percent = 0,
                size_t numCommon = 1);
  template <typename T>
  T pickOf(Key key, std::initializer_list<T> options, unsigned percent = 0) {
    return options.begin()[pick(key, options.size(), percent)];
  }

  struct Made {
    Key key;
    unsigned value, count;
  };

  /// What is not fixed is drawn from this, and is 0 without it.
  std::optional<uint64_t> seed = std::nullopt;
  std::map<Key, unsigned> fixed = {};
  /// Constants that a counterexample has given.
  std::map<Key, mlir::Attribute> numbers = {};
  /// In order.
  std::vector<Made> made = {};
};

/// Visits every combination of the aspects in `limits`, each with at most so
/// many of its options, and the other choices as in `base`. `visit` makes the
/// choices, and returns whether to go on. Returns whether it came to the end.
bool sweep(Choices base, const std::map<Aspect, unsigned> &limits,
           llvm::function_ref<bool(Choices &)> visit);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_INSTANCES_CHOICES_H
