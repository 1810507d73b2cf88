// Replaces terms inside other terms.

#ifndef ISOMER_SEMANTICS_CORE_REPLACE_H
#define ISOMER_SEMANTICS_CORE_REPLACE_H

#include "semantics/core/Graph.h"

#include "llvm/ADT/DenseMap.h"

namespace isomer {

using Replacements = llvm::SmallDenseMap<Term, Term, 8>;

/// Replaces terms by closed ones, all at once, inside arrays too.
Term replace(Graph &graph, Term term, const Replacements &replacements);
/// The same outside arrays, where the new terms may have free variables.
Term replaceOutsideArrays(Graph &graph, Term term,
                          const Replacements &replacements);
/// `term` where the boolean `atom` is `value`, as far as that is plain.
Term assuming(Graph &graph, Term term, Term atom, bool value);

bool contains(Term term, Term part);

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_REPLACE_H
