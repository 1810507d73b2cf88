#include "semantics/core/Unset.h"
#include "semantics/core/Fold.h"
#include "semantics/core/Problem.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace isomer;

static Scalar isAny(Scalar mask) {
  return mask.type().isBoolean() ? mask : mask != 0;
}

static Scalar isAll(Scalar mask) {
  return mask.type().isBoolean() ? mask : mask == -1;
}

/// The type in which masks of both types can be written.
static Type widest(Type a, Type b) { return a.isBoolean() ? b : a; }

static Scalar as(Type type, Scalar mask) { return convert(mask, type); }

static Scalar either(Scalar a, Scalar b) {
  Type type = widest(a.type(), b.type());
  return as(type, a) | as(type, b);
}

/// A carry may reach every bit above the lowest unset one.
static Scalar withCarries(Scalar mask) {
  return mask.type().isBoolean() ? mask : mask | -mask;
}

static Scalar elementOf(Graph &graph, Term array, ArrayRef<Term> extents) {
  return {graph, graph.element(array, graph.indices(extents))};
}

Term UnsetBits::valueOf(Term term) {
  if (!term->hasUnset)
    return term;
  if (Term found = values.lookup(term))
    return found;
  Term result =
      term->op == Op::Unset
          ? graph.zero(term->type)
          : graph.mapOperands(term, [&](Term t) { return valueOf(t); });
  return values[term] = result;
}

Term UnsetBits::maskOf(Term term) {
  if (!term->hasUnset && term->isArray())
    return graph.tabulate(term->extents(), graph.boolean(false));
  if (!term->hasUnset && (!term->accumulators || masksInFold.empty()))
    return graph.boolean(false);
  auto cache = [&] { return term->accumulators ? &masksInFold : &masks; };
  if (Term found = cache()->lookup(term))
    return found;
  Term result = term->isArray() ? maskOfArray(term) : computeMask(term);
  if (result->isZero())
    result = graph.boolean(false);
  return (*cache())[term] = result;
}

Scalar UnsetBits::isAnyUnset(ArrayRef<Term> terms) {
  Scalar any(graph, graph.boolean(false));
  for (Term term : terms)
    any = any | isAny(mask(term));
  return any;
}

Scalar UnsetBits::maskOfInteger(Term term) {
  Term first = term->operands.front(), last = term->operands.back();
  Scalar a = value(first), b = value(last);
  Scalar x = mask(first), y = mask(last), any = isAny(x) | isAny(y);
  if (any.value->isFalse())
    return any;
  Type type = first->type;
  switch (term->op) {
  case Op::And:
    return (as(type, x) & (as(type, y) | b)) | (as(type, y) & a);
  case Op::Or:
    return (as(type, x) & (as(type, y) | ~b)) | (as(type, y) & ~a);
  case Op::Xor:
    return either(x, y);
  case Op::Add:
  case Op::Sub:
    return withCarries(either(x, y));
  case Op::Mul:
    if (last->isConstant())
      return as(type, withCarries(x)) << last->value.countr_zero();
    return any & (isAny(x) | (a != 0)) & (isAny(y) | (b != 0));
  case Op::ShiftLeft:
  case Op::ShiftRight:
  case Op::ShiftRightUnsigned:
    return either(apply(term->op, {as(type, x), b}), isAny(y));
  case Op::Equal:
    if (x.type().isBoolean() && y.type().isBoolean())
      return any;
    return any & (((a ^ b) & ~either(x, y)) == 0);
  case Op::Convert:
  case Op::ConvertUnsigned:
    if (!term->type.isInteger() ||
        (x.type().isBoolean() && term->op == Op::Convert))
      return any;
    return apply(*term, as(type, x));
  default:
    return any;
  }
}

Term UnsetBits::computeMask(Term term) {
  ArrayRef<Term> operands = valueOperands(term);
  switch (term->op) {
  case Op::Unset:
    return graph.boolean(true);
  case Op::Index:
  case Op::Counter:
  case Op::Accumulator:
  case Op::Opaque: // It is told of unset operands as poison.
    return graph.boolean(false);
  case Op::Nondet:
  case Op::Bitcast:
    return maskOf(operands[0]);
  case Op::Element: {
    Terms position;
    for (Term at : operands.drop_front())
      position.push_back(valueOf(at));
    Scalar own(graph, graph.element(maskOf(operands[0]), position));
    return either(own, isAnyUnset(operands.drop_front())).value;
  }
  case Op::Select: {
    Scalar a = mask(operands[1]), b = mask(operands[2]);
    Type type = widest(a.type(), b.type());
    return either(select(value(operands[0]), as(type, a), as(type, b)),
                  mask(operands[0]))
        .value;
  }
  default:
    return (operands[0]->type.isInteger() ? maskOfInteger(term)
                                          : isAnyUnset(operands))
        .value;
  }
}

Term UnsetBits::maskOfArray(Term array) {
  if (array->op == Op::Fold)
    return maskOfFold(array);
  Terms extents;
  for (Term extent : array->extents())
    extents.push_back(valueOf(extent));
  ArrayRef<Term> rest = array->operands.drop_front(array->rank);
  switch (array->op) {
  case Op::Tabulate:
    return graph.tabulate(extents, maskOf(rest[0]));
  case Op::List: {
    Type type = Type::boolean();
    for (Term element : rest)
      type = widest(type, maskOf(element)->type);
    Terms elements;
    for (Term element : rest)
      elements.push_back(as(type, mask(element)).value);
    return graph.list(extents, elements);
  }
  case Op::Choose: {
    Scalar a = elementOf(graph, maskOf(rest[1]), extents);
    Scalar b = elementOf(graph, maskOf(rest[2]), extents);
    Type type = widest(a.type(), b.type());
    Scalar chosen = select(value(rest[0]), as(type, a), as(type, b));
    return graph.tabulate(extents, either(chosen, mask(rest[0])).value);
  }
  default:
    return graph.tabulate(extents, graph.boolean(false));
  }
}

/// Each accumulator gets another for its mask.
Term UnsetBits::maskOfFold(Term array) {
  const Fold fold(array);
  size_t count = fold.inits.size();
  Fold both = fold;
  for (Term &term :
       llvm::concat<Term>(both.outer, both.inner, both.inits, both.steps))
    term = valueOf(term);
  if (2 * count > Node::maxVariables)
    return graph.tabulate(both.outer, graph.boolean(true));

  llvm::SaveAndRestore scope(masksInFold);
  SmallVector<Type> types;
  for (Term init : fold.inits)
    types.push_back(maskOf(init)->type);
  for (bool hasWidened = true; std::exchange(hasWidened, false);) {
    masksInFold.clear();
    for (auto [slot, init, type] : llvm::enumerate(fold.inits, types))
      masksInFold[graph.accumulator(slot, init->type)] =
          graph.accumulator(count + slot, type);
    for (auto [step, type] : llvm::zip_equal(fold.steps, types)) {
      Type wider = widest(type, maskOf(step)->type);
      hasWidened |= std::exchange(type, wider) != wider;
    }
  }
  for (auto [init, step, type] :
       llvm::zip_equal(fold.inits, fold.steps, types)) {
    both.inits.push_back(as(type, mask(init)).value);
    both.steps.push_back(as(type, mask(step)).value);
  }
  return both.build(graph, count);
}

Scalar UnsetBits::asPoison(Scalar scalar) {
  Scalar isUnset = isAnyUnset({scalar.value, scalar.poison});
  return {graph, valueOf(scalar.value), (value(scalar.poison) | isUnset).value};
}

Array UnsetBits::asPoison(Array array) {
  if (!array.values->hasUnset && !array.poison->hasUnset)
    return array;
  Term known = valueOf(array.values);
  ArrayRef<Term> extents = known->extents();
  Scalar poison = elementOf(graph, valueOf(array.poison), extents);
  for (Term part : {array.values, array.poison})
    poison = poison | isAny(elementOf(graph, maskOf(part), extents));
  return {graph, known, graph.tabulate(extents, poison.value)};
}

/// It is undefined if unset bits decide what runs, or whether it is defined.
static void removeFromAllButOutputs(Graph &graph, UnsetBits &unset,
                                    Program &program) {
  std::vector<Requirement> requirements;
  auto decide = [&](Term &condition, const Origin &origin) {
    Term isSet = graph.logicalNot(unset.maskOf(condition));
    if (!isSet->isTrue())
      requirements.push_back({graph.boolean(true), graph.tabulate({}, isSet),
                              "the condition is uninitialised", origin});
    condition = unset.valueOf(condition);
  };
  for (Requirement requirement : program.requirements) {
    decide(requirement.guard, requirement.origin);
    Term holds = unset.valueOf(requirement.holds);
    if (requirement.holds->hasUnset && !requirement.isAssumption) {
      ArrayRef<Term> extents = holds->extents();
      Scalar isSet =
          !elementOf(graph, unset.maskOf(requirement.holds), extents);
      holds = graph.tabulate(extents,
                             (elementOf(graph, holds, extents) & isSet).value);
    }
    requirement.holds = holds;
    requirements.push_back(std::move(requirement));
  }
  for (Event &event : program.events)
    if (event.guard)
      decide(event.guard->value, {event.name, ""});
  program.requirements = std::move(requirements);

  for (Stage &stage : program.stages) {
    Array array = unset.asPoison(Array(graph, stage.values, stage.poison));
    stage.values = array.values;
    stage.poison = array.poison;
  }
  if (program.hasAborted)
    program.hasAborted = unset.valueOf(program.hasAborted);
}

void isomer::removeUnset(Graph &graph, Program &program) {
  UnsetBits unset(graph);
  removeFromAllButOutputs(graph, unset, program);
  for (Array *output : program.observed())
    *output = unset.asPoison(*output);
}

static void compareSetBits(Graph &graph, UnsetBits &unset, Array &before,
                           Array &after) {
  Term maskOfBefore = unset.maskOf(before.values);
  Term maskOfAfter = unset.maskOf(after.values);
  // A float is compared whole.
  if (Terms extents(maskOfBefore->extents()); before.type().isFloat())
    maskOfBefore = graph.tabulate(
        extents, isAny(elementOf(graph, maskOfBefore, extents)).value);
  // A value is taken for poison if unset bits decide whether it is.
  for (Array *side : {&before, &after})
    *side =
        unset.asPoison(Array(graph, unset.valueOf(side->values), side->poison));

  ArrayRef<Term> own = before.values->extents(),
                 other = after.values->extents();
  Scalar isFree = isAll(elementOf(graph, maskOfBefore, own)) &
                  !elementOf(graph, after.poison, own);
  before.poison = graph.tabulate(
      own, (elementOf(graph, before.poison, own) | isFree).value);

  Scalar isMissing = elementOf(graph, maskOfAfter, other);
  if (!maskOfBefore->type.isBoolean()) {
    isMissing =
        as(before.type(), isMissing) & ~elementOf(graph, maskOfBefore, other);
    for (Array *side : {&before, &after}) {
      ArrayRef<Term> extents = side->values->extents();
      Scalar setBits = elementOf(graph, side->values, extents) &
                       ~elementOf(graph, maskOfBefore, extents);
      side->values = graph.tabulate(extents, setBits.value);
    }
  }
  after.poison = graph.tabulate(
      other, (elementOf(graph, after.poison, other) | isAny(isMissing)).value);
}

void isomer::removeUnset(Graph &graph, Program &before, Program &after) {
  UnsetBits unset(graph);
  if (!Problem{graph, before, after, FloatPolicy::Exact}.firstMismatchedEvent())
    for (auto [x, y] : llvm::zip_equal(before.observed(), after.observed()))
      if (x->values->hasUnset && x->rank() == y->rank() &&
          x->type() == y->type())
        compareSetBits(graph, unset, *x, *y);
  for (Program *side : {&before, &after}) {
    removeFromAllButOutputs(graph, unset, *side);
    for (Array *output : side->observed())
      *output = unset.asPoison(*output);
  }
}
