#include "semantics/Inputs.h"

#include "mlir/IR/BuiltinTypes.h"

using namespace isomer;

std::optional<Array> Inputs::argument(mlir::BlockArgument argument,
                                      StringRef name, bool mayBePoison) {
  return get(std::to_string(argument.getArgNumber()), name, argument.getType(),
             mayBePoison);
}

std::optional<Array> Inputs::named(StringRef name, mlir::Type type) {
  return get(name.str() + " : " + toText(type), name, type,
             /*mayBePoison=*/false);
}

std::optional<Array> Inputs::get(StringRef key, StringRef name, mlir::Type type,
                                 bool mayBePoison) {
  std::optional<ArrayType> layout = ArrayType::of(type);
  if (!layout || !layout->isRanked)
    return std::nullopt;
  auto [entry, isNew] = byKey.try_emplace(key);
  if (!isNew)
    return entry->second;

  Terms extents;
  for (int64_t extent : layout->shape)
    extents.push_back(mlir::ShapedType::isDynamic(extent) ? graph.newExtent()
                                                          : graph.size(extent));
  Term values =
      graph.newInput(layout->element, extents,
                     {.isFinite = areFinite && layout->element.isFloat()});
  Term poison =
      mayBePoison ? graph.newInput(Type::boolean(), extents, {.isPoison = true})
                  : graph.tabulate(extents, graph.boolean(false));
  entry->second = Array(graph, values, poison);
  list.push_back({name.str(), type, entry->second});
  return entry->second;
}
