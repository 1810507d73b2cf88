// The identities that Graph::make applies. Each is an exact equality, and a
// test has the solver check each at small widths.

#ifndef ISOMER_SEMANTICS_CORE_SIMPLIFY_H
#define ISOMER_SEMANTICS_CORE_SIMPLIFY_H

#include "semantics/core/Graph.h"

namespace isomer {

bool isCommutative(Op op);
/// The order of commutative operands: oldest first, and constants last.
bool comesBefore(Term a, Term b);

/// Whether `term` is that float constant. The zeros differ.
bool isFloatOf(Term term, double number);
bool isAllOnes(Term term);
bool isNot(Term term);
/// Equal terms with unset bits may have been read from different places.
inline bool areOneValue(Term a, Term b) { return a == b && !a->hasUnset; }

/// A node that an identity may rewrite, with its first and last operand.
struct Redex {
  Redex(Graph &graph, const Node &node)
      : graph(graph), node(node), a(node.operands.front()),
        b(node.operands.back()) {}

  Term make(Op op, ArrayRef<Term> operands) const {
    return graph.make(op, operands);
  }
  Term zero() const { return graph.zero(node.type); }

  Graph &graph;
  const Node &node;
  Term a, b;
};

class OpSet {
public:
  constexpr OpSet(std::initializer_list<Op> ops) {
    for (Op op : ops)
      bits |= uint64_t(1) << static_cast<unsigned>(op);
  }
  bool contains(Op op) const { return bits >> static_cast<unsigned>(op) & 1; }

private:
  uint64_t bits = 0;
};

struct Identity {
  llvm::StringLiteral name;
  /// The ops that its left side may have at the top.
  OpSet ops;
  /// Its right side, or null if the node is not its left side.
  Term (*apply)(const Redex &);
};

ArrayRef<Identity> arrayIdentities();
ArrayRef<Identity> selectIdentities();
ArrayRef<Identity> conversionIdentities();
ArrayRef<Identity> integerIdentities();
ArrayRef<Identity> sizeIdentities();
ArrayRef<Identity> floatIdentities();
/// The one of those tables that is for this node.
ArrayRef<Identity> identitiesFor(const Node &node);

/// The right side of the first identity that applies, or null.
Term applyFirst(ArrayRef<Identity> identities, Graph &graph, const Node &node);
/// A simpler term that equals `node`, or null.
Term simplify(Graph &graph, const Node &node);

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_SIMPLIFY_H
