// Loops as loops. Under TranslationConfig::keepsLoops, a function's loops and
// stores become a list of statements, and its terms read memory through
// snapshots. Outside a loop a snapshot is an Op::Stored, and inside one it is
// an Op::State. Every term is total, so a statement needs no branch but its
// guard.

#ifndef ISOMER_SEMANTICS_CORE_PROCEDURE_H
#define ISOMER_SEMANTICS_CORE_PROCEDURE_H

#include "semantics/core/Term.h"

#include <optional>
#include <string>
#include <vector>

namespace isomer {

class Graph;

struct Statement {
  enum Kind : uint8_t {
    /// Runs its body for each value of the Op::Counter `value`.
    Loop,
    /// The arrays `value` and `poison` are what the buffer holds now.
    Snapshot,
    /// Sets the element at `position` to `value` and `poison`.
    Store,
    /// The array `value` is required to be true. `verdict` is an Op::Stored
    /// that says whether it has been, or null if it is only an assumption.
    Check,
  };
  /// All its terms but `verdict`.
  SmallVector<Term *> terms();
  Terms terms() const;

  Kind kind;
  /// The place of the innermost loop around it.
  std::optional<unsigned> loop = std::nullopt;
  Term guard = nullptr, value = nullptr, poison = nullptr, verdict = nullptr;
  unsigned buffer = 0;
  /// For a loop, the start and the step of its induction variable.
  Terms position = {};
  /// The source of a store. It and a loop's `position` only guide the search.
  std::string location = {};
};

struct Procedure {
  struct Buffer {
    Type type;
    Terms extents;
    /// What it holds at first. Both are null if the function has made it.
    Term values = nullptr, poison = nullptr;
    bool mayHoldPoison = true;
  };
  /// The attribute of an Op::Stored.
  struct Key {
    static Key of(Term stored);
    uint64_t encode() const;

    unsigned procedure, number;
    bool isNondeterministic;
  };

  /// The places of the loops around a statement, outermost first.
  SmallVector<unsigned, 4> loopsAround(unsigned place) const;
  /// Replaces the poison of each buffer that never holds any by false.
  void removeAbsentPoison(Graph &graph);

  /// In the order of the source. A loop comes before its body.
  std::vector<Statement> statements;
  /// By their numbers. One that no statement names has no type or extents.
  std::vector<Buffer> buffers;
  bool isNondeterministic = false;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_PROCEDURE_H
