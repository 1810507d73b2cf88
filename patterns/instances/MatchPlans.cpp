// The shapes, elements and attributes of one op of a match.

#include "patterns/instances/Frames.h"
#include "patterns/instances/MatchBuilder.h"
#include "patterns/instances/Ops.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace isomer::patterns {

/// No op has more attributes.
static constexpr unsigned numAttributeKeys = 64;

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

} // namespace isomer::patterns
