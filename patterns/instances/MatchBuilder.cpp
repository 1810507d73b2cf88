#include "patterns/instances/MatchBuilder.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "patterns/instances/Frames.h"
#include "patterns/instances/Ops.h"

using namespace mlir;

namespace isomer::patterns {

/// No op has more attributes.
static constexpr unsigned numAttributeKeys = 64;

namespace {
/// What the user of a value needs of it. Each part may be null.
struct Wish {
  Type frame = {}, element = {};
  /// What made that operand of the example, if the operand is a parameter.
  Operation *given = nullptr;
  bool isParameter = false;
};

/// An op that is being built.
struct Plan {
  pdl::OperationOp node;
  OperationName name;
  Examples &examples;
  /// The variables of its operands, and those of its results' types.
  SmallVector<Slot> operands, results;
  unsigned owner;
  Operation *example = nullptr;
  SmallVector<Type> frames = {};
  Examples::Signature elements = {};

  unsigned ownerAt(unsigned position) const { return owner + 1 + position; }
};

class MatchBuilder {
public:
  MatchBuilder(Matches &matches, Choices &choices);
  std::optional<Instance> run();

private:
  /// `wish` is about the result of that number. Null if it cannot be built.
  Operation *build(pdl::OperationOp node, unsigned number, Wish wish);
  Operation *buildConstant(pdl::OperationOp node, OperationName name,
                           Wish wish);
  std::optional<Plan> startPlan(pdl::OperationOp node, OperationName name);
  OperationName chooseName(pdl::OperationOp node);
  /// The first operand whose frame is settled, and that frame.
  std::optional<std::pair<unsigned, Type>>
  findAnchor(Plan &plan, unsigned result, Wish wish);
  bool framePointwise(Plan &plan, unsigned result, Wish wish);
  bool frameByExample(Plan &plan, unsigned result, Wish wish);
  bool chooseElements(Plan &plan, unsigned result, Wish wish);
  std::optional<NamedAttrList> chooseAttributes(Plan &plan);
  Operation *create(Plan &plan);

  Value operandOf(Plan &plan, unsigned position, Wish wish);
  Value freeOperand(Plan &plan, unsigned position, Wish wish);
  Value constant(OperationName name, unsigned owner, Wish wish,
                 Attribute value = {});
  /// The result of an op that is no part of the match.
  Value computed(OperationName user, unsigned owner, Wish wish);
  /// Null if the pattern asks for a type that does not fit.
  Type declare(Plan &plan, unsigned position, Slot typeVariable);
  bool bind(Slot typeVariable, Type type);
  /// Gives an op the attributes that the pattern has fixed, and binds the rest.
  bool bind(pdl::OperationOp node, NamedAttrList &attributes);
  void finish();

  // What is known so far, or null.
  Type typeOf(Slot typeVariable) const;
  Type typeOfOperand(Slot slot) const;
  Attribute valueOf(pdl::OperationOp node, StringAttr key) const;

  unsigned ownerOf(pdl::OperationOp node) const {
    return 64 * (llvm::find(matches.nodes, node) - matches.nodes.begin());
  }

  Matches &matches;
  Choices &choices;
  const Domains &domains;
  Instance instance;
  OpBuilder builder;
  func::FuncOp function;
  DenseMap<Slot, Type> types;
  DenseMap<Slot, Value> values;
  DenseMap<Value, Attribute> attributes;
  DenseMap<Operation *, Operation *> built;
  DenseMap<Value, Type> frames;
  /// The last example of each op, since its twin often has to be like it.
  DenseMap<OperationName, Fit> lastFits;
};
} // namespace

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

//===----------------------------------------------------------------------===//
// The pattern's variables
//===----------------------------------------------------------------------===//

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

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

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

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

OperationName MatchBuilder::chooseName(pdl::OperationOp node) {
  if (std::optional<OperationName> name = matches.nameOf(node))
    return *name;
  StringRef dialect = "arith";
  for (pdl::OperationOp other : matches.nodes)
    if (other.getOpName() &&
        matches.catalog.table.makers.contains(*other.getOpName()))
      dialect = other.getOpName()->split('.').first;
  SmallVector<StringRef> names;
  for (StringRef name : llvm::make_first_range(matches.catalog.table.makers))
    if (name.split('.').first == dialect)
      names.push_back(name);
  instance.isSampled = true;
  return {names[choices.pick({ownerOf(node), Aspect::Op}, names.size())],
          node.getContext()};
}

std::optional<Plan> MatchBuilder::startPlan(pdl::OperationOp node,
                                            OperationName name) {
  unsigned owner = ownerOf(node), count = node.getOperandValues().size();
  if (llvm::any_of(node.getOperandValues(), isRange)) {
    std::set<unsigned> counts;
    for (Operation *example : matches.catalog.of(name, std::nullopt).all)
      counts.insert(example->getNumOperands());
    if (counts.empty())
      return std::nullopt;
    count = *std::next(counts.begin(),
                       choices.pick({owner, Aspect::Op, 1}, counts.size()));
    instance.isSampled |= counts.size() > 1;
  }
  Examples &examples = matches.catalog.of(name, count);
  if (examples.all.empty())
    return std::nullopt;
  unsigned numResults = examples.all[0]->getNumResults();
  Plan plan{node,
            name,
            examples,
            slotsOf(node.getOperandValues(), count),
            slotsOf(node.getTypeValues(), numResults),
            owner};
  if (plan.operands.size() != count || plan.results.size() != numResults)
    return std::nullopt;
  return plan;
}

std::optional<std::pair<unsigned, Type>>
MatchBuilder::findAnchor(Plan &plan, unsigned result, Wish wish) {
  SmallVector<unsigned> data;
  for (unsigned i : llvm::seq(plan.operands.size()))
    if (!plan.examples.isParameter(i))
      data.push_back(i);
  for (unsigned i : data)
    if (Value value = values.lookup(plan.operands[i]))
      return std::pair(i, frames[value]);
  if (wish.frame && !isPointwise(plan.name))
    return std::pair(result, wish.frame);

  for (unsigned i : data) {
    pdl::OperationOp producer = producerOf(plan.operands[i]).first;
    if (!producer || valueNameOf(chooseName(producer)))
      continue;
    bool keepsElement =
        wish.element && llvm::all_of(plan.examples.signatures,
                                     [&](const Examples::Signature &own) {
                                       return own[i] == own[result];
                                     });
    Value value = operandOf(plan, i,
                            {isPointwise(plan.name) ? wish.frame : nullptr,
                             keepsElement ? wish.element : nullptr});
    return std::pair(i, value ? frames[value] : nullptr);
  }
  for (unsigned i : data)
    if (Type known = typeOfOperand(plan.operands[i]))
      return std::pair(i, spellsOutExtents(plan.name)
                              ? frameOf(known)
                              : frameFor(known, wish.frame));
  return std::nullopt;
}

bool MatchBuilder::framePointwise(Plan &plan, unsigned result, Wish wish) {
  auto [anchor, base] =
      findAnchor(plan, result, wish).value_or(std::pair(UINT_MAX, wish.frame));
  if (anchor != UINT_MAX && !base)
    return false;
  if (anchor == UINT_MAX)
    anchor = takesScalarAt(plan.name, 0) ? 1 : 0;
  if (!base)
    base = anyFrame(choices, domains, plan.owner, plan.name);
  bool hasParameters = plan.examples.isParameter(plan.operands.size() - 1);
  plan.example =
      plan.examples
          .all[hasParameters ? choices.pick({plan.owner, Aspect::Example},
                                            plan.examples.all.size())
                             : 0];

  SmallVector<Type> data;
  for (auto [i, slot] : llvm::enumerate(plan.operands)) {
    Key key{plan.ownerAt(i), Aspect::Relation};
    bool mayDiffer = broadcasts(plan.name) || takesScalarAt(plan.name, i) ||
                     takesScalarAt(plan.name, anchor);
    Type frame = base;
    if (plan.examples.isParameter(i))
      frame = frameOf(typeAt(plan.example, i));
    else if (Value value = values.lookup(slot))
      frame = frames[value];
    else if (unsigned relation =
                 i == anchor || !mayDiffer
                     ? 0
                     : choices.pick(key, broadcasts(plan.name) ? 5 : 2, 55))
      frame = relation == 1 ? anyFrame(choices, domains, key.owner, plan.name)
                            : partnerFrame(choices, key.owner, plan.name, base);
    if (Type known = typeOfOperand(slot); known && !values.contains(slot))
      frame = frameFor(known, frame);
    plan.frames.push_back(frame);
    if (!plan.examples.isParameter(i))
      data.push_back(frame);
  }
  plan.frames.append(plan.results.size(), pointwiseFrame(plan.name, data));
  return bool(plan.frames.back());
}

bool MatchBuilder::frameByExample(Plan &plan, unsigned result, Wish wish) {
  std::optional<std::pair<unsigned, Type>> anchor =
      findAnchor(plan, result, wish);
  if (anchor && !anchor->second)
    return false;
  Key key{plan.owner, Aspect::Example};
  unsigned number = choices.pick(key, plan.examples.all.size());
  std::optional<Fit> fit;
  auto last = lastFits.find(plan.name);
  if (anchor && last != lastFits.end() &&
      last->second.example->getNumOperands() == plan.operands.size() &&
      last->second.frameAt(anchor->first) == anchor->second &&
      choices.pick(key + 1, 2, 75) == 1)
    fit = last->second;
  if (!anchor && !plan.operands.empty() && choices.pick(key + 2, 2, 65) == 0)
    fit = plan.examples.fit(
        0, anyFrame(choices, domains, plan.owner, plan.name), number);
  if (!anchor && !fit)
    fit = {plan.examples.all[number]};

  // An example with the attributes that are fixed has the right result.
  auto agrees = [&](const Fit &other) {
    return llvm::all_of(other.example->getAttrDictionary(),
                        [&](NamedAttribute attr) {
                          Attribute fixed = valueOf(plan.node, attr.getName());
                          return !fixed || fixed == attr.getValue() ||
                                 plan.examples.isBound(attr.getName());
                        });
  };
  for (unsigned n = 0;
       anchor && n < Examples::numPerShape && !(fit && agrees(*fit)); ++n)
    fit = plan.examples.fit(anchor->first, anchor->second, number + n);
  for (unsigned n = 0; !anchor && n < plan.examples.all.size() && !agrees(*fit);
       ++n)
    fit = {plan.examples.all[(number + n) % plan.examples.all.size()]};
  if (!fit)
    return false;
  lastFits[plan.name] = *fit;
  plan.example = fit->example;
  for (unsigned i : llvm::seq(plan.operands.size() + plan.results.size()))
    plan.frames.push_back(plan.examples.isParameter(i)
                              ? frameOf(typeAt(plan.example, i))
                              : fit->frameAt(i));
  instance.isSampled = true;
  return true;
}

bool MatchBuilder::chooseElements(Plan &plan, unsigned result, Wish wish) {
  Examples::Signature own = signatureOf(plan.example), known;
  for (Slot slot : plan.operands)
    known.push_back(typeOfOperand(slot));
  for (Slot slot : plan.results)
    known.push_back(typeOf(slot));
  if (wish.element)
    known[result] = wish.element;
  auto fits = [&](const Examples::Signature &signature) {
    return llvm::all_of(llvm::seq(own.size()), [&](size_t i) {
      return !own[i] ? !signature[i]
                     : signature[i] &&
                           (!known[i] ||
                            getElementTypeOrSelf(known[i]) == signature[i]);
    });
  };
  SmallVector<const Examples::Signature *> options;
  size_t numCommon = 0;
  if (plan.example->getNumRegions() > 0) {
    options.resize(fits(own), &own);
  } else {
    for (auto [i, signature] : llvm::enumerate(plan.examples.signatures))
      if (fits(signature)) {
        options.push_back(&signature);
        numCommon += i < plan.examples.numCommon;
      }
  }
  if (options.empty())
    return false;
  plan.elements = *options[choices.pick({plan.owner, Aspect::Elements},
                                        options.size(), 70, numCommon)];
  return true;
}

std::optional<NamedAttrList> MatchBuilder::chooseAttributes(Plan &plan) {
  NamedAttrList own = attributesOf(plan.example);
  for (auto [i, entry] : llvm::enumerate(plan.examples.attributes)) {
    auto &[name, seen] = entry;
    Key key{plan.owner, Aspect::Attribute, static_cast<unsigned>(i)};
    if (valueOf(plan.node, name))
      continue;
    Attribute value = own.get(name);
    NamedAttribute usual(name, seen[0] ? seen[0] : seen[1]);
    SmallVector<Attribute> all = domains.valuesLike(usual);
    if (isa<arith::FastMathFlagsAttr>(usual.getValue()))
      key.aspect = Aspect::FastMath;
    Key number{plan.owner, Aspect::Number, 4 * key.index};
    if (plan.examples.isBound(name)) {
      value = domains.number(choices, number, plan.elements[0]);
    } else if (!all.empty()) {
      value = all[choices.pick(key, all.size(), isFlag(usual) ? 40 : 0)];
    } else if (auto real = dyn_cast<FloatAttr>(usual.getValue());
               real && choices.pick(key + numAttributeKeys, 2, 60) == 1) {
      value = domains.number(choices, number, real.getType());
    } else if (isPointwise(plan.name) || plan.examples.unset.contains(name)) {
      value = seen[choices.pick(key, seen.size(), seen[0] ? 0 : 60)];
    }
    instance.isSampled |= all.empty() && !plan.examples.isBound(name);
    value ? own.set(name, value) : own.erase(name);
  }
  for (StringAttr name : plan.examples.unset)
    instance.isSampled |= !plan.examples.attributes.contains(name);
  return bind(plan.node, own) ? std::optional(own) : std::nullopt;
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

std::optional<Instance> buildMatch(Matches &matches, Choices &choices) {
  return MatchBuilder(matches, choices).run();
}

} // namespace isomer::patterns
