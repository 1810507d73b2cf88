// Reductions.

#ifndef ISOMER_SEMANTICS_CORE_FOLD_H
#define ISOMER_SEMANTICS_CORE_FOLD_H

#include "semantics/core/Graph.h"

#include <optional>

namespace isomer {

/// The parts of an Op::Fold. At each position in `outer`, the accumulators
/// start from `inits` and take `steps` once for each position in `inner`, in
/// row-major order. The element is the last value of accumulator 0. The index
/// slots of `inner` follow those of `outer`.
struct Fold {
  Terms outer, inner, inits, steps;
  /// A float sum or product may combine its terms in any order.
  bool isOrderFree = false;

  Fold() = default;
  explicit Fold(Term fold);

  /// A first step of the form `accumulator op term`, where `op` is associative
  /// and commutative but for rounding.
  struct Combiner {
    Op op;
    Term term;
  };
  std::optional<Combiner> combiner(Graph &graph) const;

  /// `outer`, then `inner`.
  Terms domain() const;
  /// Renames or fixes index variables in the inits and the steps.
  void substitute(Graph &graph, ArrayRef<Term> indices);

  /// The array of the last values of accumulator `result`. It keeps only the
  /// accumulators that this one needs.
  Term build(Graph &graph, unsigned result = 0) const;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_FOLD_H
