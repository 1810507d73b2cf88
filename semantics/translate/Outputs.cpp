#include "semantics/translate/Outputs.h"
#include "semantics/common/ComplexParts.h"
#include "semantics/common/SmallFloats.h"

using namespace isomer;

SmallVector<mlir::Type> isomer::typesOfOutputs(const Program &program,
                                               const Inputs &inputs,
                                               mlir::TypeRange results) {
  SmallVector<mlir::Type> types(results.take_front(program.results.size()));
  for (const Event &event : program.events) {
    if (event.guard)
      types.emplace_back();
    size_t end = types.size() + event.arguments.size();
    llvm::append_range(types, inputs.typesOfCall(event.name));
    types.resize(end);
  }
  for (const MemoryOutput &memoryOutput : program.memoryOutputs)
    types.push_back(inputs.typeOfMemory(memoryOutput.name));
  return types;
}

static void readAs(Builder &b, mlir::Type type, Array &x, Array &y) {
  // A call's arguments may have changed type, which is a difference of its own.
  if (!hasElements(type, x.type()) || !hasElements(type, y.type()))
    return;
  for (Array *side : {&x, &y})
    if (const llvm::fltSemantics *format = smallFormatOf(type))
      *side = withOneNaN(b, *side, *format);
    else if (std::optional<Type> part = complexPartOf(type))
      *side = splitParts(b, *side, *part);
}

void isomer::makeComparable(Builder &b, Program &before, Program &after,
                            const Inputs &inputs, mlir::TypeRange results) {
  for (auto [x, y, type] : llvm::zip(before.results, after.results, results))
    readAs(b, type, x, y);
  for (auto [first, second] : llvm::zip(before.events, after.events))
    for (auto [x, y, type] : llvm::zip(first.arguments, second.arguments,
                                       inputs.typesOfCall(first.name)))
      readAs(b, type, x, y);
  for (auto [x, y] : llvm::zip_equal(before.memoryOutputs, after.memoryOutputs))
    readAs(b, inputs.typeOfMemory(x.name), x.contents, y.contents);
}
