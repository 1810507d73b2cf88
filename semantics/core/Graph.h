// The arena that owns terms. Both sides of a check share one.

#ifndef ISOMER_SEMANTICS_CORE_GRAPH_H
#define ISOMER_SEMANTICS_CORE_GRAPH_H

#include "semantics/core/Procedure.h"
#include "support/Deadline.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

#include <array>
#include <deque>
#include <string>
#include <vector>

namespace isomer {

/// An array whose value the checker may choose.
struct Input {
  Term array = nullptr;
  /// As the source calls it, if it does.
  std::string name = {};
  bool isFinite = false; ///< Holds no NaN and no infinity.
  bool isPoison = false; ///< Says which elements of another input are poison.
};

class Graph {
public:
  Graph();

  /// The simplest term known to equal `head` applied to `operands`.
  Term make(const Head &head, ArrayRef<Term> operands);
  /// The same for an op whose type follows from its operands.
  Term make(Op op, ArrayRef<Term> operands);
  /// That very term, not simplified.
  Term intern(const Head &head, ArrayRef<Term> operands);

  Term constant(Type type, const APInt &bits);
  Term zero(Type type) { return constant(type, APInt(type.width, 0)); }
  Term size(int64_t value);
  Terms sizes(ArrayRef<int64_t> values);
  Term boolean(bool value) const { return booleans[value ? 1 : 0]; }

  Term index(unsigned slot, Term extent);
  /// One variable for each extent, in the slots from `first`.
  Terms indices(ArrayRef<Term> extents, unsigned first = 0);
  Term accumulator(unsigned slot, Type type);

  /// Placeholders of the loop at `depth`, which starts from 1.
  Term newCounter(unsigned depth, Term count);
  Term newState(unsigned depth, Type type, ArrayRef<Term> extents);

  Term newExtent(int64_t largest = INT64_MAX);
  Term newInput(Type type, ArrayRef<Term> extents, Input properties = {});
  Term table(Type type, ArrayRef<int64_t> shape, StringRef elements);
  Term list(ArrayRef<Term> extents, ArrayRef<Term> elements);
  Term tabulate(ArrayRef<Term> extents, Term body);
  Term element(Term array, ArrayRef<Term> position);
  Term opaque(Type type, StringRef name, ArrayRef<Term> operands);

  Term logicalNot(Term a) { return make(Op::Xor, {a, boolean(true)}); }
  Term implies(Term a, Term b) { return make(Op::Or, {logicalNot(a), b}); }
  Term inBounds(ArrayRef<Term> position, ArrayRef<Term> extents);
  /// Entry `i` of `terms`, or the nearest if there is none.
  Term pick(ArrayRef<Term> terms, Term i);

  /// Replaces variables, all at once, by the entry at their slot. One that has
  /// no entry, or a null one, stays.
  Term substitute(Term term, ArrayRef<Term> indices,
                  ArrayRef<Term> accumulators = {});
  /// Makes `term` again from what `map` returns for its operands.
  Term mapOperands(Term term, llvm::function_ref<Term(Term)> map);

  ArrayRef<Input> inputs() const { return inputList; }
  ArrayRef<Term> extents() const { return extentList; }
  unsigned numExtents() const { return extentList.size(); }
  size_t numTerms() const { return nodes.size(); }
  StringRef blob(Term term) const { return blobs[term->attribute]; }

  /// Those that the Op::Stored terms are of.
  std::deque<Procedure> procedures;

  /// Set when an op is applied to types that it has no meaning for, which
  /// TOSA's verifier lets through.
  bool hasTypeError = false;
  /// The freedom of the nondets made since this was last cleared, even of those
  /// that simplification has since removed from a term.
  unsigned freedomUsed = 0;
  /// Making terms and running them is charged to this.
  Deadline budget{0};

private:
  /// The hash is kept beside the term, so that a probe seldom has to follow it.
  struct Key {
    Term term;
    unsigned hash;

    static Key getEmptyKey() { return {nullptr, 0}; }
    static Key getTombstoneKey() { return {nullptr, 1}; }
    static unsigned getHashValue(Key key) { return key.hash; }
    static bool isEqual(Key a, Key b);
  };

  Term intern(Node node);
  uint64_t internBlob(StringRef bytes);

  std::deque<Node> nodes;
  llvm::DenseSet<Key, Key> unique;
  llvm::BumpPtrAllocator operandStorage;
  llvm::StringMap<uint64_t> blobNumbers;
  std::vector<StringRef> blobs;
  std::vector<Input> inputList;
  std::vector<Term> extentList;
  /// An unrolled loop asks for these all the time.
  std::array<Term, 2> booleans{};
  std::array<Term, 256> smallSizes{};
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_GRAPH_H
