// The operands of a match: arguments, constants, and the results of its other
// ops.

#include "patterns/instances/Frames.h"
#include "patterns/instances/MatchBuilder.h"
#include "patterns/instances/Ops.h"

using namespace mlir;

namespace isomer::patterns {

Value MatchBuilder::constant(OperationName name, unsigned owner, Wish wish,
                             Attribute value) {
  Key key{owner, Aspect::Number};
  Type type = wish.element ? withElement(wish.frame, wish.element) : wish.frame;
  bool isChosen = !value;
  if (isChosen && wish.given && !choices.numbers.contains(key) &&
      (!wish.element || choices.pick({owner, Aspect::Example}, 2, 80) == 0)) {
    if (wish.given->getResult(0).getType() == type &&
        (wish.given->getName() == name || !wish.element)) {
      Operation *op = builder.clone(*wish.given);
      if (StringAttr own = valueNameOf(op->getName()))
        instance.numbers.insert({{op, own}, key});
      return op->getResult(0);
    }
    StringAttr own = valueNameOf(wish.given->getName());
    if (Attribute old = own ? wish.given->getAttr(own) : nullptr)
      value = convertNumbers(old, wish.element);
  }
  if (!value)
    value = domains.number(choices, key, type);
  if (!value)
    return {};
  NamedAttrList own;
  own.set(valueNameOf(name), value);
  Operation *op = createOp(builder, name, {}, type, own);
  if (!op || (wish.element && !op->isRegistered() &&
              cast<TypedAttr>(value).getType() != type))
    return {};
  if (isChosen)
    instance.numbers.insert({{op, valueNameOf(name)}, key});
  return op->getResult(0);
}

Value MatchBuilder::computed(OperationName user, unsigned owner, Wish wish) {
  auto names = llvm::filter_to_vector(
      matches.catalog.neighbours, [&](OperationName name) {
        return name.getDialectNamespace() == user.getDialectNamespace() &&
               !valueNameOf(name);
      });
  if (names.empty())
    return {};
  OperationName name = names[choices.pick({owner, Aspect::Op}, names.size())];
  ArrayRef<Operation *> any = matches.catalog.of(name, std::nullopt).all;
  unsigned count = any.empty() ? 0 : any[0]->getNumOperands();
  Examples &examples = matches.catalog.of(name, count);
  std::optional<Fit> fit =
      count == 0 || any[0]->getNumResults() != 1 || examples.all.empty()
          ? std::nullopt
          : examples.fit(count, wish.frame,
                         choices.pick({owner, Aspect::Example, 1},
                                      Examples::numPerShape));
  if (!fit)
    return {};
  Examples::Signature elements = signatureOf(fit->example);
  std::ranges::replace(elements, Type(elements.back()), wish.element);
  if (!llvm::is_contained(examples.signatures, elements))
    return {};
  SmallVector<Value> operands;
  for (auto [i, operand] : llvm::enumerate(fit->example->getOperands()))
    if (Operation *given = operand.getDefiningOp();
        given && given->getNumOperands() == 0 &&
        (examples.isParameter(i) || !elements[i]))
      operands.push_back(builder.clone(*given)->getResult(0));
    else
      operands.push_back(function.front().addArgument(
          elements[i] ? withElement(fit->frameAt(i), elements[i])
                      : operand.getType(),
          builder.getUnknownLoc()));
  Operation *op =
      createOp(builder, name, operands, withElement(wish.frame, wish.element),
               examples.attributesFor(fit->example, elements[0]), fit->example);
  instance.isSampled = true;
  return op ? op->getResult(0) : Value();
}

Operation *MatchBuilder::buildConstant(pdl::OperationOp node,
                                       OperationName name, Wish wish) {
  unsigned owner = ownerOf(node);
  SmallVector<Slot> results = slotsOf(node.getTypeValues(), 1);
  if (results.size() != 1 || !slotsOf(node.getOperandValues(), 0).empty())
    return nullptr;
  Attribute value = valueOf(node, valueNameOf(name));
  auto typed = dyn_cast_if_present<TypedAttr>(value);
  Type known = typeOf(results[0]) ? typeOf(results[0])
               : typed            ? typed.getType()
                                  : Type();
  if (known && holdsNumbers(known) && (!wish.frame || wish.element)) {
    wish.frame = frameFor(known, wish.frame);
    wish.element = getElementTypeOrSelf(known);
  }
  if (!wish.frame)
    wish.frame = anyFrame(choices, domains, owner, name);
  if (!wish.element && holdsNumbers(wish.frame))
    wish.element = domains.elements[choices.pick({owner, Aspect::Elements},
                                                 domains.elements.size())];
  Value result = constant(name, owner, wish, value);
  if (!result || result.getDefiningOp()->getName() != name)
    return nullptr;
  Operation *op = result.getDefiningOp();
  NamedAttrList own = attributesOf(op);
  frames[result] = wish.frame;
  return bind(results[0], result.getType()) && bind(node, own) ? op : nullptr;
}

Type MatchBuilder::declare(Plan &plan, unsigned position, Slot typeVariable) {
  Type frame = plan.frames[position];
  if (Type known = typeOf(typeVariable))
    return mayHave(known, frame) ? known : nullptr;
  SmallVector<std::pair<Type, Type>> others;
  for (auto [i, slot] : llvm::enumerate(plan.operands))
    if (Type known = typeOfOperand(slot);
        known && !plan.examples.isParameter(i))
      others.emplace_back(plan.frames[i], known);
  Type type = naturalType(frame, others);
  bool mustBeAlike = isPointwise(plan.name) && !isOfTensorDialect(plan.name);
  if (!plan.examples.isParameter(position) && (others.empty() || !mustBeAlike))
    type = blur(choices, plan.ownerAt(position), frame, type,
                others.empty() ? 50 : 75);

  // Other verifiers ask such a type for its shape, and get whatever is in
  // memory.
  if (isa<UnrankedTensorType>(type) && !isOfTensorDialect(plan.name))
    return {};

  auto ranked = dyn_cast<RankedTensorType>(type);
  if (matches.insight == Insight::Anything &&
      position >= plan.operands.size() && ranked && ranked.getRank() > 0 &&
      choices.pick({plan.ownerAt(position), Aspect::Form}, 2, 92) == 1) {
    Extents shape(ranked.getShape());
    shape.back() = 5;
    type = ranked.clone(shape);
    instance.isMisdeclared = true;
  }
  if (plan.elements[position])
    type = withElement(type, plan.elements[position]);
  bind(typeVariable, type);
  return type;
}

Value MatchBuilder::freeOperand(Plan &plan, unsigned position, Wish wish) {
  enum Form : uint8_t { Argument, Constant, Repeated, Computed };
  Slot slot = plan.operands[position];
  Slot typeVariable{typeVariableOf(slot.first), slot.second};
  Key key{plan.ownerAt(position), Aspect::Form};
  Form form = Argument;
  if (!wish.element)
    form = wish.given ? Constant : Argument;
  else if (wish.isParameter || matches.asks(slot.first, "GetConstantAttr") ||
           matches.asks(slot.first, "IsConstantLike"))
    form = choices.pickOf(key, {Constant, Argument}, 85);
  else if (matches.insight != Insight::Declared ||
           matches.asks(slot.first, "IsSameValue"))
    form = choices.pickOf(
        key, {Argument, Constant, Constant, Constant, Repeated, Computed}, 55);

  Value value;
  if (form == Constant) {
    value = constant(constantFor(plan.name), key.owner, wish);
  } else if (form == Computed) {
    value = computed(plan.name, key.owner, wish);
  } else if (form == Repeated) {
    for (Value earlier : function.getArguments())
      if (frames.lookup(earlier) == wish.frame &&
          getElementTypeOrSelf(earlier) == wish.element)
        value = earlier;
  } else if (Type type = declare(plan, position, typeVariable)) {
    value = function.front().addArgument(type, builder.getUnknownLoc());
    instance.isExotic |= wish.isParameter;
  }
  if (!value || !bind(typeVariable, value.getType()))
    return {};
  frames[value] = wish.frame;
  return instance.operands[slot.first] = value;
}

Value MatchBuilder::operandOf(Plan &plan, unsigned position, Wish wish) {
  Slot slot = plan.operands[position];
  if (Value value = values.lookup(slot))
    return value;
  Value value;
  if (auto [producer, number] = producerOf(slot); !producer)
    value = freeOperand(plan, position, wish);
  else if (Operation *op = build(producer, number, wish);
           op && number < op->getNumResults())
    value = op->getResult(number);
  return values[slot] = value;
}

} // namespace isomer::patterns
