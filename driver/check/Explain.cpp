#include "driver/check/Explain.h"
#include "driver/check/Values.h"
#include "semantics/translate/Outputs.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using llvm::formatv;

/// Where the elements of a memref are, if the programs can tell.
static std::string describeLayout(Interpreter &interpreter, const View &view,
                                  const llvm::DenseSet<Term> &used) {
  const Target &target = view.targets[0];
  Terms parts = valuesOf(view.layout.strides);
  parts.push_back(view.layout.offset.value);
  if (target.axes && llvm::none_of(parts, [&](Term part) {
        return part->op == Op::Extent && used.contains(part) &&
               !llvm::is_contained(valuesOf(view.sizes), part);
      }))
    return "";
  Shape numbers;
  for (Term part : parts)
    numbers.push_back(interpreter.scalar(part).getSExtValue());
  int64_t offset = numbers.pop_back_val();
  std::string text =
      formatv("offset {0}, strides {1}", offset, formatShape(numbers));
  if (int64_t base = interpreter.scalar(target.base.value).getSExtValue())
    text += formatv(", base {0}", base);
  return text;
}

static void addInputs(Evidence &evidence, Interpreter &interpreter,
                      const FunctionPair &pair) {
  llvm::DenseSet<Term> used;
  Terms roots;
  for (const Requirement &requirement : pair.after.requirements)
    roots.append({requirement.guard, requirement.holds});
  for (const Program *side : {&pair.before, &pair.after})
    for (Array output : side->outputs())
      roots.push_back(output.values);
  walk(roots, [&](Term term) { return used.insert(term).second; });

  for (const Inputs::Entry &entry : pair.inputs.entries()) {
    if (entry.isCopy)
      continue;
    ValueText text =
        formatValue(interpreter.array(entry.array.values),
                    interpreter.array(entry.array.poison), entry.type);
    std::string layout =
        entry.memory ? describeLayout(interpreter, entry.view, used) : "";
    evidence.names.push_back(entry.name);
    evidence.inputs.push_back(text.attribute);
    evidence.remarks.push_back(
        text.remark + (text.remark.empty() || layout.empty() ? "" : "; ") +
        layout);
  }
  if (pair.isScalable)
    evidence.vscale = pair.config.vscale;
}

/// The events of a program that happen on this input.
static SmallVector<const Event *> happening(Interpreter &interpreter,
                                            const Program &program) {
  SmallVector<const Event *> events;
  for (const Event &event : program.events)
    if (!event.guard || interpreter.isTrue(event.guard->value))
      events.push_back(&event);
  return events;
}

static void explainEffects(Result &result, Evidence &evidence,
                           Interpreter &interpreter, const FunctionPair &pair,
                           size_t number) {
  auto before = happening(interpreter, pair.before);
  auto after = happening(interpreter, pair.after);
  // All the events before the one that differs agree.
  size_t place = llvm::count_if(before, [&](const Event *event) {
    return event < pair.before.events.data() + number;
  });
  auto nameAt = [&](ArrayRef<const Event *> events) {
    return place < events.size() ? events[place]->name : "no call";
  };
  evidence.kind = "effect";
  evidence.before = nameAt(before);
  evidence.after = nameAt(after);
  result.reason = formatv("the effects differ at call {0}", place + 1);
}

void isomer::explain(Result &result, const Counterexample &counterexample,
                     const FunctionPair &pair,
                     ArrayRef<mlir::Type> resultTypes) {
  const Problem &problem = pair.problem;
  const Difference &difference = counterexample.difference;
  Evidence &evidence = result.counterexample.emplace();
  Budget budget;
  Interpreter interpreter(problem.graph, counterexample.valuation, budget);
  addInputs(evidence, interpreter, pair);

  if (difference.kind == Difference::Undefined) {
    evidence.kind = "undefined";
    evidence.before = "defined";
    evidence.after = "undefined";
    result.reason = "AFTER is undefined: " + difference.reason;
    return;
  }
  size_t output = difference.output;
  if (difference.kind == Difference::Effect)
    return explainEffects(result, evidence, interpreter, pair, output);

  bool isResult = output < resultTypes.size();
  std::string kindOfOther = output + problem.before.memoryOutputs.size() <
                                    problem.before.outputs().size()
                                ? "effect"
                                : "memory";
  std::string place = problem.before.nameOfOutput(output);
  if (isResult)
    evidence.result = output;
  if (difference.kind == Difference::Extents) {
    evidence.kind = isResult ? "shape" : kindOfOther;
    evidence.before = formatShape(difference.beforeShape);
    evidence.after = formatShape(difference.afterShape);
    result.reason = "a shape differs: " + place;
    return;
  }

  mlir::Type declared =
      typesOfOutputs(problem.before, pair.inputs, resultTypes)[output];
  auto format = [&](const APInt &bits) {
    return formatNumber(bits, problem.before.outputs()[output].type(),
                        declared);
  };
  bool isPoison = difference.kind == Difference::Poison;
  evidence.kind = !isResult ? kindOfOther : isPoison ? "poison" : "value";
  evidence.index.emplace(difference.position.begin(),
                         difference.position.end());
  evidence.picture = counterexample.picture;
  evidence.before = format(difference.before);
  evidence.after = isPoison ? "poison" : format(difference.after);
  result.reason = (isPoison ? "a value is poison or uninitialised: "
                   : evidence.kind == "memory" ? "memory differs: "
                                               : "a value differs: ") +
                  place;
  if (!difference.position.empty())
    result.reason += " at " + formatShape(difference.position);
}

bool isomer::isRounding(const Difference &difference, const Program &before) {
  constexpr uint64_t fewUnits = 16;
  return difference.kind == Difference::Value &&
         before.outputs()[difference.output].type().isFloat() &&
         (difference.before - difference.after).abs().ule(fewUnits);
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
