// Builds what a PDL pattern matches.

#include "fuzz/generators/directed/Sketch.h"
#include "fuzz/generators/directed/Slots.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/Parser/Parser.h"

using namespace isomer;
using namespace mlir;

static constexpr unsigned maxAttempts = 30;

namespace {
/// One attempt, which gives each variable of the pattern a value.
class Match {
public:
  Match(Draft &d, const Productions &table) : d(d), table(table) {}

  bool build(pdl::PatternOp pattern);

private:
  /// Result `number` is to have the `wanted` type. Null if that went wrong.
  Operation *build(pdl::OperationOp node, size_t number, Type wanted);
  void fitAttributes(pdl::OperationOp node, Sketch &sketch);
  Value operandOf(Slot slot, Type wanted);
  /// What is known so far, or null.
  Type typeOf(Slot slot) const;
  Type typeOfOperand(Slot slot) const;

  Draft &d;
  const Productions &table;
  DenseMap<Slot, Type> types;
  DenseMap<Slot, Value> values;
  DenseMap<Value, Attribute> attributes;
  DenseMap<Operation *, Operation *> built;
  /// For the ops that the pattern leaves open.
  StringRef dialect = "arith";
};
} // namespace

Type Match::typeOf(Slot slot) const {
  Type literal = literalTypeOf(slot);
  return literal ? literal : types.lookup(slot);
}

Type Match::typeOfOperand(Slot slot) const {
  if (Value value = values.lookup(slot))
    return value.getType();
  auto [producer, number] = producerOf(slot);
  if (!producer)
    return typeOf({typeVariableOf(slot.first), slot.second});
  return number < producer.getTypeValues().size()
             ? typeOf({producer.getTypeValues()[number], 0})
             : Type();
}

Value Match::operandOf(Slot slot, Type wanted) {
  if (Value value = values.lookup(slot))
    return value;
  Value value;
  if (auto [producer, number] = producerOf(slot); !producer)
    value = d.of(wanted);
  else if (Operation *op = build(producer, number, wanted);
           op && number < op->getNumResults())
    value = op->getResult(number);
  if (Value variable = typeVariableOf(slot.first))
    types.try_emplace({variable, slot.second}, wanted);
  return values[slot] = value;
}

static Type typeOfAttribute(Attribute attribute) {
  auto typed = dyn_cast_or_null<TypedAttr>(attribute);
  return typed ? typed.getType() : Type();
}

void Match::fitAttributes(pdl::OperationOp node, Sketch &sketch) {
  for (auto [key, variable] :
       llvm::zip_equal(node.getAttributeValueNames().getAsRange<StringAttr>(),
                       node.getAttributeValues())) {
    auto asked = variable.getDefiningOp<pdl::AttributeOp>();
    Attribute value = asked.getValue().value_or(attributes.lookup(variable));
    Type type =
        value ? typeOfAttribute(value) : typeOf({asked.getValueType(), 0});
    sketch.bend(typeOfAttribute(sketch.attributes.get(key)), type);
    if (!value)
      value = sketch.attributes.get(key);
    if (!value)
      value = sketch.anyAttribute(type ? type : d.anyElement());
    if (!value)
      continue;
    sketch.attributes.set(key, attributes[variable] = value);
    if (asked.getValueType())
      types.try_emplace({asked.getValueType(), 0}, typeOfAttribute(value));
  }
}

Operation *Match::build(pdl::OperationOp node, size_t number, Type wanted) {
  if (Operation *op = built.lookup(node))
    return op;
  SmallVector<StringRef> names;
  if (node.getOpName())
    names.push_back(*node.getOpName());
  else
    llvm::copy_if(
        llvm::make_first_range(table.makers), std::back_inserter(names),
        [&](StringRef name) { return name.split('.').first == dialect; });
  ValueRange variables = node.getOperandValues();
  size_t guess = variables.size();
  if (llvm::any_of(variables, isRange))
    guess += d.random.below(3) - 1;
  Sketch sketch(d, table, d.random.anyOf(names), guess,
                node.getTypeValues().size());
  auto operandSlots = slotsOf(variables, sketch.operandTypes.size());
  auto resultSlots = slotsOf(node.getTypeValues(), sketch.resultTypes.size());
  if (operandSlots.size() != sketch.operandTypes.size() ||
      resultSlots.size() != sketch.resultTypes.size())
    return nullptr;

  if (number < resultSlots.size())
    sketch.bend(sketch.resultTypes[number], wanted);
  for (auto [slot, type] : llvm::zip_equal(resultSlots, sketch.resultTypes))
    sketch.bend(type, typeOf(slot));
  for (auto [slot, type] : llvm::zip_equal(operandSlots, sketch.operandTypes))
    sketch.bend(type, typeOfOperand(slot));
  fitAttributes(node, sketch);
  for (auto [slot, type] : llvm::zip_equal(resultSlots, sketch.resultTypes))
    types.try_emplace(slot, type);

  Values operands;
  for (auto [slot, type] : llvm::zip_equal(operandSlots, sketch.operandTypes)) {
    operands.push_back(operandOf(slot, type));
    if (!operands.back())
      return nullptr;
    // A constant in the pattern may have had its own way.
    sketch.bend(type, operands.back().getType());
  }
  return built[node] = sketch.create(operands);
}

bool Match::build(pdl::PatternOp pattern) {
  auto nodes = llvm::to_vector(pattern.getOps<pdl::OperationOp>());
  for (pdl::OperationOp node : nodes)
    if (node.getOpName() && table.makers.contains(*node.getOpName()))
      dialect = node.getOpName()->split('.').first;
  return llvm::all_of(llvm::reverse(nodes), [&](pdl::OperationOp node) {
    return build(node, 0, Type()) != nullptr;
  });
}

static void addMatch(Draft &d, const Productions &table, StringRef text) {
  ScopedDiagnosticHandler silence(d.getContext(), [](Diagnostic &) {});
  auto module = parseSourceString<ModuleOp>(text, d.getContext());
  SmallVector<pdl::PatternOp> patterns;
  module->walk([&](pdl::PatternOp pattern) { patterns.push_back(pattern); });
  pdl::PatternOp pattern = d.random.anyOf(patterns);
  for (unsigned n = 0; n < maxAttempts; ++n) {
    Scratch scratch(d.getContext(), d.random);
    if (!Match(scratch.draft, table).build(pattern))
      continue;
    IRMapping values;
    Block &body = scratch.draft.function.front();
    for (BlockArgument argument : body.getArguments())
      values.map(argument, argument.getArgNumber() == 0
                               ? d.chain(argument.getType())
                               : d.argument(argument.getType()));
    for (Operation &op : body.without_terminator())
      d.clone(op, values);
    return;
  }
  // A generator goes on until it has an op.
  d.index(0);
}

void isomer::addPatternProductions(Productions &table, std::string patterns) {
  table.add(Family::AtPatterns, [others = std::make_shared<Productions>(table),
                                 patterns = std::move(patterns)](Draft &d) {
    addMatch(d, *others, patterns);
  });
}
