#include "oracles/smt/Model.h"

#include "llvm/ADT/StringExtras.h"

using namespace isomer;
namespace json = llvm::json;

Valuation Model::complete(const Graph &graph, ArrayRef<Term> aliases,
                          bool copiesChosen) const {
  Valuation valuation{resolveExtents(aliases, extents), {}};
  for (auto [number, input] : llvm::enumerate(graph.inputs())) {
    auto own = llvm::make_filter_range(
        elements, [number](const Element &e) { return e.input == number; });
    Type type = input.array->type;
    Shape shape = valuation.shapeOf(input);
    Tensor tensor =
        Tensor::splat(type, shape,
                      copiesChosen && !own.empty() ? own.begin()->value
                                                   : APInt(type.width, 0));
    for (const Element &element : own)
      if (isInside(element.position, shape) &&
          tensor.at(element.position) != element.value)
        tensor.set(element.position, element.value);
    valuation.inputs.push_back(std::move(tensor));
  }
  return valuation;
}

json::Value isomer::toJSON(const Model &model) {
  json::Array elements;
  for (const Model::Element &element : model.elements)
    elements.push_back(json::Array{element.input, json::Array(element.position),
                                   llvm::toString(element.value, 16, false)});
  return json::Object{{"extents", json::Array(model.extents)},
                      {"position", json::Array(model.position)},
                      {"elements", std::move(elements)}};
}

Model isomer::modelFromJSON(const Graph &graph, const json::Object &object) {
  auto shapeOf = [](const json::Value &list) {
    Shape shape;
    for (const json::Value &entry : *list.getAsArray())
      shape.push_back(entry.getAsInteger().value_or(0));
    return shape;
  };
  Model model{
      shapeOf(*object.get("extents")), {}, shapeOf(*object.get("position"))};
  for (const json::Value &element : *object.getArray("elements")) {
    const json::Array &parts = *element.getAsArray();
    uint64_t input = parts[0].getAsUINT64().value_or(0);
    model.elements.push_back({input, shapeOf(parts[1]),
                              APInt(graph.inputs()[input].array->type.width,
                                    parts[2].getAsString().value_or("0"), 16)});
  }
  return model;
}
