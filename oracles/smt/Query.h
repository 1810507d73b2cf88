// A question to a solver: can these terms all be true?

#ifndef ISOMER_ORACLES_SMT_QUERY_H
#define ISOMER_ORACLES_SMT_QUERY_H

#include "oracles/smt/Encoder.h"

namespace isomer {

/// Without exceptions, an error would pass for a null expression.
inline void abortOnError(z3::context &context) {
  Z3_set_error_handler(context, [](Z3_context, Z3_error_code) { abort(); });
}

/// What a formula holds, which decides how to encode it.
struct Query {
  explicit Query(ArrayRef<Term> conjuncts);

  /// The widths to try for sizes, with 0 for integers, and the share of the
  /// remaining time for each. They lead to different engines of Z3, and the
  /// less promising one is often quick where the other is stuck.
  SmallVector<std::pair<unsigned, double>> schedule(bool isIEEE) const;

  z3::expr formula(Encoder &encoder) const;
  /// What keeps a model of that formula small enough to be replayed.
  std::vector<z3::expr> limits(Encoder &encoder, Graph &graph,
                               int64_t maxExtent) const;

  ArrayRef<Term> conjuncts;
  /// The integers that serve as sizes, such as the bounds of loops.
  Terms indices;
  unsigned numTerms = 0, numFloatOps = 0;
  bool isLinear = true;

private:
  void note(Term term);

  unsigned sizeWidth = 65;
  bool hasHardSizes = false, hasBitArithmetic = false, convertsSizes = false;
};

} // namespace isomer

#endif // ISOMER_ORACLES_SMT_QUERY_H
