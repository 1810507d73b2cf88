#include "driver/check/StoredInput.h"
#include "oracles/interpreter/Interpreter.h"
#include "oracles/testing/Generator.h"
#include "semantics/Rules.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Diagnostics.h"

using namespace isomer;

static std::optional<Tensor> parseTensor(StringRef text, FunctionPair &pair,
                                         mlir::MLIRContext *context) {
  mlir::ScopedDiagnosticHandler silence(context, [](mlir::Diagnostic &) {});
  mlir::Attribute attribute = mlir::parseAttribute(text, context);
  if (!attribute || !typeOfConstant(attribute) ||
      isa<mlir::DenseResourceElementsAttr>(attribute))
    return std::nullopt;
  Rules none;
  Translator b(none, pair.inputs, FloatPolicy::Exact);
  Array constant = constantOf(b, attribute);
  if (b.failure)
    return std::nullopt;
  Valuation nothing;
  Budget budget;
  return Interpreter(pair.graph, nothing, budget).array(constant.values);
}

Valuation isomer::valuationOf(const Evidence &evidence, FunctionPair &pair,
                              mlir::MLIRContext *context) {
  Valuation valuation = Generator(pair.problem, 0).uniform(1, 0);
  size_t numArguments = llvm::size(pair.inputs.arguments());
  for (auto [place, entry] : llvm::enumerate(pair.inputs.entries())) {
    // Arguments have other names once they are printed.
    size_t number =
        place < numArguments
            ? place
            : llvm::find(evidence.names, entry.name) - evidence.names.begin();
    Term input = entry.array.values;
    if (number >= evidence.inputs.size() || !input || input->op != Op::Input)
      continue;
    std::optional<Tensor> tensor =
        parseTensor(evidence.inputs[number], pair, context);
    if (!tensor || tensor->type != input->type ||
        tensor->shape.size() != input->rank)
      continue;
    for (auto [extent, size] : llvm::zip_equal(input->extents(), tensor->shape))
      if (extent->op == Op::Extent)
        valuation.extents[extent->attribute] = size;
    valuation.inputs[input->attribute] = std::move(*tensor);
  }
  for (auto [input, tensor] : llvm::zip(pair.graph.inputs(), valuation.inputs))
    if (Shape shape = valuation.shapeOf(input); shape != tensor.shape)
      tensor = Tensor(tensor.type, shape, {});
  return valuation;
}

TranslationConfig isomer::concretizedTo(const Valuation &valuation,
                                        FunctionPair &pair) {
  TranslationConfig config = pair.config;
  Budget budget;
  Interpreter interpreter(pair.graph, valuation, budget);
  for (const Variable &variable : pair.variables)
    if (std::optional<int64_t> number =
            interpreter.scalar(variable.term).trySExtValue())
      config.fixedInputs[variable.name] = *number;
  return config;
}
