#include "semantics/core/Program.h"

using namespace isomer;

Array::Array(Scalar scalar)
    : graph(scalar.graph), values(graph->tabulate({}, scalar.value)),
      poison(graph->tabulate({}, scalar.poison)) {}

Scalars Array::extents() const {
  Scalars result;
  for (Term extent : values->extents())
    result.emplace_back(*graph, extent);
  return result;
}

Scalar Array::operator()(Index position) const {
  Terms at = valuesOf(position);
  return {*graph, graph->element(values, at), graph->element(poison, at)};
}

Arrays Program::outputs() const {
  Arrays all = results;
  for (const Event &event : events)
    all.append(event.arguments);
  return all;
}
