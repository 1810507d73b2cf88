#include "patterns/instances/MatchBuilder.h"
#include "patterns/instances/Frames.h"
#include "patterns/instances/Ops.h"

using namespace mlir;

namespace isomer::patterns {

MatchBuilder::MatchBuilder(Matches &matches, Choices &choices)
    : matches(matches), choices(choices), domains(matches.catalog.domains),
      instance{{},
               ModuleOp::create(UnknownLoc::get(matches.pattern.getContext()))},
      builder(instance.module->getBodyRegion()),
      function(func::FuncOp::create(builder, builder.getUnknownLoc(),
                                    matches.pattern.getSymName().value_or("f"),
                                    builder.getFunctionType({}, {}))) {
  builder.setInsertionPointToEnd(function.addEntryBlock());
}

Type MatchBuilder::typeOf(Slot typeVariable) const {
  Type literal = literalTypeOf(typeVariable);
  return literal ? literal : types.lookup(typeVariable);
}

Attribute MatchBuilder::valueOf(pdl::OperationOp node, StringAttr key) const {
  for (auto [name, variable] : llvm::zip_equal(node.getAttributeValueNames(),
                                               node.getAttributeValues()))
    if (auto asked = variable.getDefiningOp<pdl::AttributeOp>();
        asked && name == key)
      return asked.getValue().value_or(attributes.lookup(variable));
  return {};
}

Type MatchBuilder::typeOfOperand(Slot slot) const {
  if (Value value = values.lookup(slot))
    return value.getType();
  auto [producer, number] = producerOf(slot);
  if (!producer)
    return typeOf({typeVariableOf(slot.first), slot.second});
  if (Operation *op = built.lookup(producer);
      op && number < op->getNumResults())
    return op->getResult(number).getType();
  std::optional<OperationName> name = matches.nameOf(producer);
  if (auto value = dyn_cast_if_present<TypedAttr>(
          name ? valueOf(producer, valueNameOf(*name)) : nullptr);
      value && name->getStringRef() != "tosa.const_shape")
    return value.getType();
  return number < producer.getTypeValues().size()
             ? typeOf({producer.getTypeValues()[number], 0})
             : Type();
}

bool MatchBuilder::bind(Slot typeVariable, Type type) {
  if (typeVariable.first && !typeOf(typeVariable))
    types[typeVariable] = type;
  return !typeVariable.first || typeOf(typeVariable) == type;
}

bool MatchBuilder::bind(pdl::OperationOp node, NamedAttrList &own) {
  for (auto [key, variable] :
       llvm::zip_equal(node.getAttributeValueNames().getAsRange<StringAttr>(),
                       node.getAttributeValues())) {
    Attribute value = valueOf(node, key) ? valueOf(node, key) : own.get(key);
    if (!value)
      return false;
    own.set(key, attributes[variable] = value);
    auto asked = variable.getDefiningOp<pdl::AttributeOp>();
    if (asked && asked.getValueType() &&
        (!isa<TypedAttr>(value) ||
         !bind({asked.getValueType(), 0}, cast<TypedAttr>(value).getType())))
      return false;
  }
  return true;
}

Operation *MatchBuilder::create(Plan &plan) {
  SmallVector<Value> operands;
  for (unsigned i : llvm::seq(plan.operands.size())) {
    Wish wish{plan.frames[i], plan.elements[i], nullptr,
              plan.examples.isParameter(i)};
    if (Operation *source = plan.example->getOperand(i).getDefiningOp();
        source && source->getNumOperands() == 0 &&
        (wish.isParameter || !wish.element))
      wish.given = source;
    Value value = operandOf(plan, i, wish);
    if (!value || frames[value] != wish.frame ||
        (wish.element && getElementTypeOrSelf(value) != wish.element))
      return nullptr;
    operands.push_back(value);
  }
  SmallVector<Type> results;
  for (auto [i, slot] : llvm::enumerate(plan.results)) {
    Type type = declare(plan, operands.size() + i, slot);
    Type element = plan.elements[operands.size() + i];
    if (!type || (element && getElementTypeOrSelf(type) != element))
      return nullptr;
    results.push_back(type);
  }

  // Their verifiers let `?` pass for any extent, but their syntax does not.
  if (isPointwise(plan.name) && !isOfTensorDialect(plan.name) &&
      llvm::any_of(TypeRange(operands), [&](Type type) {
        return isa<ShapedType>(type) && frameOf(type) != frameOf(results[0]);
      }))
    return nullptr;

  SmallVector<std::pair<StringAttr, Key>> bounds;
  for (auto [i, name] :
       llvm::enumerate(llvm::make_first_range(plan.examples.attributes)))
    if (plan.examples.isBound(name) && !valueOf(plan.node, name))
      bounds.emplace_back(
          name, Key{plan.owner, Aspect::Number, 4 * static_cast<unsigned>(i)});
  std::optional<NamedAttrList> own = chooseAttributes(plan);
  Operation *op =
      own ? createOp(builder, plan.name, operands, results, *own, plan.example)
          : nullptr;
  if (!op)
    return nullptr;
  for (auto [name, key] : bounds)
    instance.numbers.insert({{op, name}, key});
  for (OpResult value : op->getResults())
    frames[value] = plan.frames[operands.size() + value.getResultNumber()];
  return op;
}

Operation *MatchBuilder::build(pdl::OperationOp node, unsigned number,
                               Wish wish) {
  if (Operation *op = built.lookup(node))
    return op;
  OperationName name = chooseName(node);
  Operation *op = nullptr;
  if (valueNameOf(name)) {
    op = buildConstant(node, name, wish);
  } else if (std::optional<Plan> plan = startPlan(node, name);
             plan && (number == 0 || number < plan->results.size())) {
    if (Type known =
            plan->results.empty() ? nullptr : typeOf(plan->results[number])) {
      wish.element =
          holdsNumbers(known) ? getElementTypeOrSelf(known) : nullptr;
      wish.frame =
          spellsOutExtents(name) ? frameOf(known) : frameFor(known, wish.frame);
    }
    unsigned result = plan->operands.size() + number;
    if ((isPointwise(name) ? framePointwise(*plan, result, wish)
                           : frameByExample(*plan, result, wish)) &&
        chooseElements(*plan, result, wish))
      op = create(*plan);
  }
  return built[node] = op;
}

void MatchBuilder::finish() {
  Location loc = builder.getUnknownLoc();
  // A rewrite may replace or erase an op that something else uses.
  auto mindsUses = [&](pdl::OperationOp node) {
    bool isConstant = bool(valueNameOf(built[node]->getName()));
    return (matches.insight != Insight::Declared && !isConstant) ||
           matches.asks(node, "HasOneUse") ||
           llvm::any_of(node->getUsers(),
                        llvm::IsaPred<pdl::ReplaceOp, pdl::EraseOp>);
  };
  SmallVector<Value> results, memory;
  for (auto [node, op] : llvm::zip_equal(matches.nodes, instance.ops))
    for (Value result : op->getResults())
      if (result.use_empty() ||
          (mindsUses(node) &&
           choices.pick({ownerOf(node), Aspect::Form}, 2, 90) == 1))
        results.push_back(result);
  for (auto [node, op] : llvm::zip_equal(matches.nodes, instance.ops))
    for (auto [i, variable] : llvm::enumerate(node.getOperandValues()))
      if (Value value = instance.operands.lookup(variable);
          value && matches.asks(variable, "HasOneUse") &&
          choices.pick(
              {ownerOf(node), Aspect::Form, 2 + static_cast<unsigned>(i)}, 2) ==
              1)
        results.push_back(value);
  func::ReturnOp::create(builder, loc, results);
  function.setType(builder.getFunctionType(function.front().getArgumentTypes(),
                                           TypeRange(results)));

  // The ops of a match need not be neighbours.
  llvm::copy_if(
      function.getArguments(), std::back_inserter(memory),
      [](Value value) { return isa<BaseMemRefType>(value.getType()); });
  if (!memory.empty() && matches.nodes.size() > 1 &&
      choices.pick({ownerOf(matches.root), Aspect::Form, 1}, 2) == 1) {
    builder.setInsertionPoint(function);
    auto other =
        func::FuncOp::create(builder, loc, "between",
                             builder.getFunctionType(TypeRange(memory), {}));
    other.setPrivate();
    builder.setInsertionPoint(instance.root);
    func::CallOp::create(builder, loc, other, memory);
  }
}

std::optional<Instance> MatchBuilder::run() {
  if (!build(matches.root, 0, {}))
    return std::nullopt;
  for (pdl::OperationOp node : matches.nodes)
    instance.ops.push_back(build(node, 0, {}));
  if (llvm::is_contained(instance.ops, nullptr))
    return std::nullopt;
  instance.root = built[matches.root];
  finish();
  for (Value value : llvm::make_first_range(frames))
    instance.isExotic |= isExotic(value.getType());
  instance.choices = choices;
  return std::move(instance);
}

} // namespace isomer::patterns
