// A Procedure in normal terms, for a proof by induction. A counter is a
// variable of its own, and a snapshot is an input: it may hold anything, until
// the proof relates it to the stores before it.

#ifndef ISOMER_ORACLES_PROVER_TRACE_H
#define ISOMER_ORACLES_PROVER_TRACE_H

#include "oracles/prover/Normalizer.h"
#include "semantics/core/Replace.h"

namespace isomer {

class Trace {
public:
  struct Loop {
    /// The counter is an Op::Extent. `start` and `step` only guide the search.
    Term counter, count, start, step;
  };
  /// A statement. With a value for each counter, it is a moment of a run.
  struct Point {
    Terms counters() const;
    bool isWithin(ArrayRef<Loop> outer) const;

    SmallVector<Loop, 4> loops;
    unsigned place = 0;
  };
  struct Version : Point {
    unsigned buffer = 0;
    Term values = nullptr, poison = nullptr;
  };
  struct Read {
    size_t version;
    /// A coordinate that may be any is null.
    Terms position;
  };
  /// A store, or a check that `value` is true.
  struct Step : Point {
    /// The part of its condition that reads no snapshot, and the rest.
    Term plainGuard = nullptr, guard = nullptr;
    unsigned buffer = 0;
    Terms position = {};
    Term value = nullptr, poison = nullptr;
    std::string location = {};
    std::vector<Read> reads = {};
    /// So many of a check's loops stand for the dimensions of its array.
    unsigned numLanes = 0;
  };

  /// Makes the variables. A Normalizer has to come after those of both sides.
  Trace(Graph &graph, const Program &program);
  void normalize(Normalizer &normalize);

  /// Whether its value may depend on the moment at which it is computed.
  bool readsMemory(Term term) const;
  std::vector<Read> readsOf(ArrayRef<Term> terms) const;
  /// `term` with `values` for the counters of `point`.
  Term at(const Point &point, ArrayRef<Term> values, Term term) const;
  /// The condition that a step runs there, as far as no snapshot decides that.
  Term covers(const Step &step, ArrayRef<Term> values) const;

  Graph &graph;
  const Procedure &procedure;
  std::vector<Version> versions;
  std::vector<Step> stores, checks;
  /// All but the procedure. It requires nothing of the loops.
  Program rest;
  /// Every counter.
  llvm::DenseSet<Term> counters;

private:
  Term renamed(Term term) const { return replace(graph, term, variables); }
  Term newCounter(int64_t largest);
  Point pointOf(unsigned place) const;
  void addVersion(unsigned place);
  void addStep(unsigned place);

  Replacements variables;
  llvm::DenseMap<Term, size_t> versionOf;
};

} // namespace isomer

#endif // ISOMER_ORACLES_PROVER_TRACE_H
