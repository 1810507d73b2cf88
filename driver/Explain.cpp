#include "driver/Explain.h"
#include "driver/Values.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using llvm::formatv;

static void addInputs(Evidence &evidence, const Valuation &valuation,
                      const Inputs &inputs) {
  Budget budget;
  Interpreter interpreter(inputs.graph, valuation, budget);
  for (const Inputs::Entry &entry : inputs.entries()) {
    ValueText text =
        formatValue(interpreter.array(entry.array.values),
                    interpreter.array(entry.array.poison), entry.type);
    evidence.names.push_back(entry.name);
    evidence.inputs.push_back(text.attribute);
    evidence.remarks.push_back(text.remark);
  }
}

static std::string nameOfOutput(const Program &program, size_t output) {
  if (output < program.results.size())
    return formatv("result {0}", output);
  output -= program.results.size();
  for (auto [number, event] : llvm::enumerate(program.events)) {
    if (output < event.arguments.size())
      return formatv("argument {0} of call {1}, {2}", output, number + 1,
                     event.name);
    output -= event.arguments.size();
  }
  llvm_unreachable("an output is a result or an argument");
}

static std::string nameOfEvent(const Program &program, size_t number) {
  return number < program.events.size() ? program.events[number].name
                                        : "no call";
}

void isomer::explain(Result &result, const Counterexample &counterexample,
                     const Problem &problem, const Inputs &inputs,
                     ArrayRef<mlir::Type> resultTypes) {
  const Difference &difference = counterexample.difference;
  Evidence &evidence = result.counterexample.emplace();
  addInputs(evidence, counterexample.valuation, inputs);

  if (difference.kind == Difference::Undefined) {
    evidence.kind = "undefined";
    evidence.before = "defined";
    evidence.after = "undefined";
    result.reason = "AFTER is undefined: " + difference.reason;
    return;
  }
  size_t output = difference.output;
  if (difference.kind == Difference::Effect) {
    evidence.kind = "effect";
    evidence.before = nameOfEvent(problem.before, output);
    evidence.after = nameOfEvent(problem.after, output);
    result.reason = formatv("the effects differ at call {0}", output + 1);
    return;
  }

  bool isResult = output < resultTypes.size();
  std::string place = nameOfOutput(problem.before, output);
  if (isResult)
    evidence.result = output;
  if (difference.kind == Difference::Extents) {
    evidence.kind = isResult ? "shape" : "effect";
    evidence.before = formatShape(difference.beforeShape);
    evidence.after = formatShape(difference.afterShape);
    result.reason = "a shape differs: " + place;
    return;
  }

  auto format = [&](const APInt &bits) {
    return formatNumber(bits, problem.before.outputs()[output].type(),
                        isResult && hasUnsignedElements(resultTypes[output]));
  };
  bool isPoison = difference.kind == Difference::Poison;
  evidence.kind = !isResult ? "effect" : isPoison ? "poison" : "value";
  evidence.index.emplace(difference.position.begin(),
                         difference.position.end());
  evidence.before = format(difference.before);
  evidence.after = isPoison ? "poison" : format(difference.after);
  result.reason = (isPoison ? "a value is poison or uninitialised: "
                            : "a value differs: ") +
                  place;
  if (!difference.position.empty())
    result.reason += " at " + formatShape(difference.position);
}

std::string isomer::findSpecialInput(const Valuation &valuation) {
  bool hasNaN = false, hasInfinity = false;
  for (const Tensor &tensor : valuation.inputs) {
    Type type = tensor.type;
    for (size_t at = 0; type.isFloat() && at < tensor.numBytes();
         at += type.storageBytes()) {
      double number = type.decode(type.load(tensor.data() + at));
      hasNaN |= std::isnan(number);
      hasInfinity |= std::isinf(number);
    }
  }
  if (hasNaN)
    return hasInfinity ? "a NaN or infinite" : "a NaN";
  return hasInfinity ? "an infinite" : "";
}
