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
  for (const Event &event : events) {
    if (event.guard)
      all.push_back(*event.guard);
    all.append(event.arguments);
  }
  for (const Trace &trace : traces)
    all.push_back(trace.contents);
  return all;
}

std::string Program::nameOfOutput(size_t output) const {
  if (output < results.size())
    return "result " + std::to_string(output);
  output -= results.size();
  for (auto [number, event] : llvm::enumerate(events)) {
    if (event.guard && output-- == 0)
      return "the sequence of effects";
    std::string call = event.guard
                           ? "a call of "
                           : "call " + std::to_string(number + 1) + ", ";
    if (output < event.arguments.size())
      return "argument " + std::to_string(output) + " of " + call + event.name;
    output -= event.arguments.size();
  }
  return traces[output].name;
}
