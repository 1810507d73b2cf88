// Seeded random terms, and values to run them on, for the property tests.

#ifndef ISOMER_TEST_RANDOMTERMS_H
#define ISOMER_TEST_RANDOMTERMS_H

#include "oracles/interpreter/Interpreter.h"

#include <random>

namespace isomer {

/// An op with the types of its operands.
struct Signature {
  Head head;
  SmallVector<Type, 3> operands;
};

inline unsigned arityOf(const Head &head) {
  using enum Op;
  if (head.op == Select || head.op == Fma)
    return 3;
  if (head.op == Math)
    return head.attribute == Pow || head.attribute == Atan2 ? 2 : 1;
  bool isUnary = llvm::is_contained(
      {LeadingZeros, TrailingZeros, Ones, Wrap, Neg, Abs, Sqrt, Round},
      head.op);
  return isUnary ? 1 : 2;
}

/// Every op that is not a conversion, on `type`.
inline std::vector<Signature> signaturesOn(Type type) {
  std::vector<Signature> all;
  for (auto code = static_cast<int>(Op::Select);
       code <= static_cast<int>(Op::Math); ++code) {
    auto op = static_cast<Op>(code);
    bool compares = op == Op::Equal || op == Op::Less || op == Op::LessUnsigned;
    uint64_t last = op == Op::Math ? Tanh : op == Op::Round ? NearestAway : 0;
    for (uint64_t attribute = 0; attribute <= last; ++attribute) {
      Signature signature{{op, compares ? Type::boolean() : type, attribute},
                          {}};
      signature.operands.assign(arityOf(signature.head), type);
      if (op == Op::Select)
        signature.operands[0] = Type::boolean();
      Graph graph;
      graph.make(signature.head,
                 llvm::map_to_vector(signature.operands, [&](Type operand) {
                   return graph.accumulator(0, operand);
                 }));
      if (!graph.hasTypeError)
        all.push_back(signature);
    }
  }
  return all;
}

/// Every conversion between two types.
inline std::vector<Signature> conversions(Type from, Type to) {
  std::vector<Signature> all{{{Op::Convert, to}, {from}}};
  if (from.isFloat() && to.isFloat())
    for (Rounding rounding : {Down, Up, TowardZero, NearestAway})
      all.push_back({{Op::Convert, to, rounding}, {from}});
  else if (!from.isSize() && !to.isSize())
    all.push_back({{Op::ConvertUnsigned, to}, {from}});
  if (from.width == to.width && from.isFloat() != to.isFloat())
    all.push_back({{Op::Bitcast, to}, {from}});
  return all;
}

inline bool isSameValue(Type type, const APInt &a, const APInt &b) {
  return a == b || (type.isFloat() && std::isnan(type.decode(a)) &&
                    std::isnan(type.decode(b)));
}

/// Grows terms from leaves, one random op at a time.
class RandomTerms {
public:
  RandomTerms(std::vector<Signature> signatures, uint64_t seed)
      : random(seed), signatures(std::move(signatures)) {}

  size_t below(size_t limit) { return random() % limit; }

  /// An op and the places in `pool` of its operands. The pool must hold a term
  /// of each type.
  std::pair<Head, SmallVector<size_t, 3>> next(ArrayRef<Term> pool) {
    const Signature &signature = signatures[below(signatures.size())];
    SmallVector<size_t, 3> operands;
    for (Type type : signature.operands) {
      size_t at = 0;
      // The later of two, so that terms grow deep.
      do
        at = std::max(below(pool.size()), below(pool.size()));
      while (pool[at]->type != type);
      operands.push_back(at);
    }
    return {signature.head, operands};
  }

  std::mt19937_64 random;

private:
  std::vector<Signature> signatures;
};

inline Terms pickFrom(ArrayRef<Term> pool, ArrayRef<size_t> places) {
  return llvm::map_to_vector<4>(places, [&](size_t at) { return pool[at]; });
}

} // namespace isomer

#endif // ISOMER_TEST_RANDOMTERMS_H
