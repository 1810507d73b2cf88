#include "semantics/core/Replace.h"

using namespace isomer;

namespace {
struct Replacer {
  Replacer(Graph &graph, const Replacements &replacements, bool entersArrays)
      : graph(graph), entersArrays(entersArrays), done(replacements) {
    for (Term key : replacements.keys()) {
      oldest = std::min(oldest, key->id);
      depth = std::min(depth, key->depth);
    }
  }

  Term operator()(Term term) {
    if (term->id < oldest || term->depth < depth)
      return term;
    if (Term found = done.lookup(term))
      return found;
    if (!entersArrays &&
        (term->isArray() || term->op == Op::Index || term->op == Op::Counter))
      return term;
    Term result = graph.mapOperands(term, *this);
    return done[term] = result;
  }

  Graph &graph;
  bool entersArrays;
  Replacements done;
  unsigned oldest = UINT_MAX, depth = UINT_MAX;
};
} // namespace

Term isomer::replace(Graph &graph, Term term,
                     const Replacements &replacements) {
  return Replacer(graph, replacements, /*entersArrays=*/true)(term);
}

Term isomer::replaceOutsideArrays(Graph &graph, Term term,
                                  const Replacements &replacements) {
  return Replacer(graph, replacements, /*entersArrays=*/false)(term);
}

Term isomer::assuming(Graph &graph, Term term, Term atom, bool value) {
  return replaceOutsideArrays(graph, term, {{atom, graph.boolean(value)}});
}

bool isomer::contains(Term term, Term part) {
  bool isFound = false;
  walk(term, [&](Term own) {
    isFound |= own == part;
    return !isFound && own->id > part->id && own->depth >= part->depth;
  });
  return isFound;
}
