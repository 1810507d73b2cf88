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

bool UnmodelledBehavior::isAmong(
    const std::set<UnmodelledBehavior> &granted) const {
  auto isAlike = [&](const UnmodelledBehavior &other) {
    return other.what == what && other.subject == subject;
  };
  for (auto other = granted.lower_bound({what, subject});
       other != granted.end() && isAlike(*other); ++other)
    if (other->condition == condition || other->condition->isTrue())
      return true;
  return false;
}

Arrays Program::outputs() const {
  Arrays all = results;
  for (const Event &event : events) {
    if (event.guard)
      all.push_back(*event.guard);
    all.append(event.arguments);
  }
  for (const MemoryOutput &memoryOutput : memoryOutputs)
    all.push_back(memoryOutput.contents);
  return all;
}

SmallVector<Array *> Program::observed() {
  SmallVector<Array *> all(llvm::make_pointer_range(results));
  for (Event &event : events)
    llvm::append_range(all, llvm::make_pointer_range(event.arguments));
  for (MemoryOutput &memoryOutput : memoryOutputs)
    all.push_back(&memoryOutput.contents);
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
  return memoryOutputs[output].name;
}

void Program::mapTerms(llvm::function_ref<Term(Term)> map) {
  for (Array *output : observed())
    *output = {*output->graph, map(output->values), map(output->poison)};
  for (Event &event : events)
    if (event.guard)
      event.guard->value = map(event.guard->value);
  for (Requirement &requirement : requirements) {
    requirement.guard = map(requirement.guard);
    requirement.holds = map(requirement.holds);
  }
}
