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
  /// Not zero if it may do so only within each tile of so many steps. With
  /// `irregular`, the number just tells different tilings apart.
  uint32_t tiling = 0;
  static constexpr uint32_t irregular = uint32_t(1) << 31;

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

  /// The element at a closed position, as a fold of rank 0.
  Fold at(Graph &graph, ArrayRef<Term> position) const;

  /// The array of the last values of accumulator `result`. It keeps only the
  /// accumulators that this one needs.
  Term build(Graph &graph, unsigned result = 0) const;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_FOLD_H
