// The rules that Graph::make applies. Each is an exact equality.

#ifndef ISOMER_SEMANTICS_CORE_SIMPLIFY_H
#define ISOMER_SEMANTICS_CORE_SIMPLIFY_H

#include "semantics/core/Graph.h"

namespace isomer {

bool isCommutative(Op op);
/// The order of commutative operands: oldest first, and constants last.
bool comesBefore(Term a, Term b);

/// Whether `term` is that float constant. The zeros differ.
bool isFloatOf(Term term, double number);

/// A simpler term that equals `node`, or null.
Term simplify(Graph &graph, const Node &node);
/// The same for arithmetic on sizes and comparisons of them.
Term simplifySize(Graph &graph, const Node &node);

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_SIMPLIFY_H
