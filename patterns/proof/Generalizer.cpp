#include "patterns/proof/Generalizer.h"
#include "driver/pipeline/Patterns.h"
#include "patterns/instances/Ops.h"
#include "patterns/proof/Meanings.h"
#include "rewrites/predicates/Conditions.h"
#include "rewrites/predicates/Predicates.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace isomer::patterns {

using predicates::Condition;
using predicates::scalarOf;

/// Whether an op can be written with a value in place of that attribute.
static bool isLiftable(OperationName op, StringAttr attribute) {
  return op.getStringRef() == "tosa.clamp"
             ? attribute == "min_val" || attribute == "max_val"
             : attribute == valueNameOf(op) &&
                   op.getStringRef() != "tosa.const_shape";
}

static auto attributesIn(pdl::OperationOp node) {
  return llvm::zip_equal(node.getAttributeValueNames().getAsRange<StringAttr>(),
                         node.getAttributeValues());
}

Generalizer::Generalizer(Matches &matches, bool isWanted) : matches(matches) {
  if (!isWanted)
    return;
  auto canLift = [&](pdl::OperationOp node, StringAttr key) {
    std::optional<OperationName> name = matches.nameOf(node);
    return name && isLiftable(*name, key);
  };
  for (pdl::OperationOp node : matches.nodes)
    for (auto [key, variable] : attributesIn(node))
      if (auto asked = variable.getDefiningOp<pdl::AttributeOp>();
          asked && !asked.getValue() && canLift(node, key))
        symbolic.insert(variable);

  bool isClear = true;
  IRMapping copies;
  OwningOpRef<pdl::PatternOp> copy =
      cast<pdl::PatternOp>(matches.pattern->clone(copies));
  matches.pattern.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto node = dyn_cast<pdl::OperationOp>(op))
      for (auto [key, variable] : attributesIn(node))
        isClear &= !symbolic.contains(variable) || canLift(node, key);
    if (calleeOf(op).empty())
      return;
    isClear &= callsLibrary(op);
    bool isSymbolic = llvm::any_of(
        op->getOperands(), [&](Value x) { return symbolic.contains(x); });
    isClear &= !isSymbolic || hasMeaning(calleeOf(op));
    if (isSymbolic || calleeOf(op) == "GetConstantAttr")
      symbolic.insert_range(op->getResults());
    if (auto test = dyn_cast<pdl::ApplyNativeConstraintOp>(op);
        test && isSymbolic && op->getNumResults() == 0) {
      assumed.push_back(test);
      copies.lookup(op)->erase();
    }
  });
  if (isClear)
    relaxed.emplace(*copy);
}

namespace {
/// The elements of an attribute. There is one for a scalar or a splat.
struct Symbolic {
  SmallVector<Symbol, 1> elements;
  Type type;
};

class Lifter {
public:
  Lifter(Matches &matches, const Instance &instance);

  void liftConstants(const DenseSet<Value> &symbolic);
  void assume(pdl::ApplyNativeConstraintOp test);
  /// Returns whether the result verifies.
  bool rewrite(const PdlSubject &relaxed);

  General general;

private:
  /// What a variable stands for in the instance, and where that is an
  /// attribute.
  PDLValue valueOf(Value variable) const;
  Site siteOf(Value variable) const;
  /// Nothing if it is no number.
  std::optional<Symbolic> symbolicOf(Value variable);
  Symbolic addArguments(Key key, TypedAttr value);
  void replace(Operation *op,
               function_ref<std::optional<Symbolic>(StringAttr)> find,
               const IRMapping &values);

  Matches &matches;
  const Instance &instance;
  IRMapping copies;
  func::FuncOp function;
  ImplicitLocOpBuilder builder;
  DenseMap<Site, Symbolic> sites;
};
} // namespace

Lifter::Lifter(Matches &matches, const Instance &instance)
    : matches(matches), instance(instance),
      builder(instance.root->getLoc(), instance.root->getContext()) {
  general.before = cast<ModuleOp>(instance.module.get()->clone(copies));
  function = copies.lookup(instance.root)->getParentOfType<func::FuncOp>();
  builder.setInsertionPointToStart(&function.front());
}

Site Lifter::siteOf(Value variable) const {
  if (Operation *call = variable.getDefiningOp();
      calleeOf(call) == "GetConstantAttr") {
    Value value = valueOf(call->getOperand(0)).dyn_cast<Value>();
    Operation *op = value ? value.getDefiningOp() : nullptr;
    return {op, op ? valueNameOf(op->getName()) : nullptr};
  }
  for (auto [node, op] : llvm::zip_equal(matches.nodes, instance.ops))
    for (auto [key, own] : attributesIn(node))
      if (own == variable && instance.numbers.contains({op, key}))
        return {op, key};
  return {};
}

PDLValue Lifter::valueOf(Value variable) const {
  if (Value operand = instance.operands.lookup(variable))
    return operand;
  auto [producer, number] = producerOf({variable, 0});
  for (auto [node, op] : llvm::zip_equal(matches.nodes, instance.ops)) {
    if (node == producer)
      return Value(op->getResult(number));
    for (auto [key, own] : attributesIn(node))
      if (own == variable)
        return op->getAttr(key);
  }
  Operation *op = variable.getDefiningOp();
  if (!callsLibrary(op))
    return op->getAttr("value");
  auto arguments = llvm::map_to_vector(op->getOperands(),
                                       [&](Value x) { return valueOf(x); });
  return llvm::all_of(arguments, [](PDLValue x) { return bool(x); })
             ? Condition::find(calleeOf(op))->evaluate(arguments)
             : PDLValue();
}

Symbolic Lifter::addArguments(Key key, TypedAttr value) {
  Type element = getElementTypeOrSelf(value.getType());
  auto count = static_cast<unsigned>(
      scalarOf(value) ? 1 : cast<ElementsAttr>(value).size());
  general.lifted.push_back(
      {key, value.getType(), function.getNumArguments(), count});
  Symbolic symbolic{{}, value.getType()};
  while (symbolic.elements.size() < count) {
    unsigned last = function.getNumArguments();
    std::ignore = function.insertArgument(last, bitsTypeOf(element), {},
                                          builder.getLoc());
    Symbol symbol{function.getArgument(last), element};
    // This is true of every constant, and of no poison.
    LLVM::AssumeOp::create(
        builder, element.isFloat()
                     ? arith::CmpFOp::create(builder, arith::CmpFPredicate::UEQ,
                                             symbol.bits, symbol.bits)
                     : meaningOf(builder, "AreEqual", {symbol, symbol}));
    symbolic.elements.push_back(symbol);
  }
  return symbolic;
}

void Lifter::liftConstants(const DenseSet<Value> &symbolic) {
  DenseSet<Site> wanted;
  for (Value variable : symbolic)
    wanted.insert(siteOf(variable));
  for (auto [site, key] : instance.numbers) {
    Attribute value = site.first->getAttr(site.second);
    auto dense = dyn_cast_if_present<DenseIntOrFPElementsAttr>(value);
    if ((wanted.contains(site) ||
         llvm::is_contained(instance.ops, site.first)) &&
        isLiftable(site.first->getName(), site.second) &&
        (scalarOf(value) || (dense && !dense.empty() &&
                             dense.getElementType().isIntOrIndexOrFloat())) &&
        !isExotic(
            bitsTypeOf(getElementTypeOrSelf(cast<TypedAttr>(value).getType()))))
      sites[site] = addArguments(key, cast<TypedAttr>(value));
    else
      general.isSampled = true;
  }
  // The same variable may stand at several places.
  for (auto [node, op] : llvm::zip_equal(matches.nodes, instance.ops))
    for (auto [key, variable] : attributesIn(node))
      if (auto first = sites.find(siteOf(variable)); first != sites.end())
        sites.try_emplace({op, key}, Symbolic(first->second));
}

std::optional<Symbolic> Lifter::symbolicOf(Value variable) {
  if (auto found = sites.find(siteOf(variable)); found != sites.end())
    return found->second;
  Attribute value = valueOf(variable).dyn_cast<Attribute>();
  if (!scalarOf(value))
    return std::nullopt;
  Symbolic result{{}, cast<TypedAttr>(value).getType()};
  Operation *op = variable.getDefiningOp();
  if (!hasMeaning(calleeOf(op))) {
    result.elements = {symbolOf(builder, scalarOf(value))};
    return result;
  }
  // It has a result, so its arguments are numbers.
  auto arguments = llvm::map_to_vector(
      op->getOperands(), [&](Value x) { return symbolicOf(x)->elements[0]; });
  result.elements = {
      {meaningOf(builder, calleeOf(op), arguments), arguments[0].element}};
  return result;
}

void Lifter::assume(pdl::ApplyNativeConstraintOp test) {
  SmallVector<PDLValue> values;
  SmallVector<Symbol> symbols;
  for (Value argument : test.getArgs()) {
    values.push_back(valueOf(argument));
    if (std::optional<Symbolic> own = symbolicOf(argument);
        own && own->elements.size() == 1)
      symbols.push_back(own->elements[0]);
  }
  Value holds = symbols.size() == values.size()
                    ? meaningOf(builder, test.getName(), symbols)
                    : Value();
  if (!holds) {
    general.isVacuous |=
        bool(Condition::find(test.getName())->evaluate(values)) ==
        test.getIsNegated();
    return;
  }
  if (test.getIsNegated())
    holds = arith::XOrIOp::create(
        builder, holds,
        symbolOf(builder, builder.getIntegerAttr(builder.getI1Type(), 1)).bits);
  LLVM::AssumeOp::create(builder, holds);
}

/// A value of `type` with these elements.
static Value materialize(ImplicitLocOpBuilder &builder,
                         ArrayRef<Symbol> elements, Type type) {
  Type element = getElementTypeOrSelf(type);
  SmallVector<Value> scalars;
  for (const Symbol &symbol : elements)
    scalars.push_back(element.isIndex() ? arith::IndexCastOp::create(
                                              builder, element, symbol.bits)
                                        : symbol.bits);
  Type own = withElement(type, scalars[0].getType());
  Value value = scalars[0];
  if (isa<TensorType>(type))
    value =
        scalars.size() == 1
            ? Value(tensor::SplatOp::create(builder, own, value, ValueRange()))
            : tensor::FromElementsOp::create(builder, own, scalars);
  else if (isa<VectorType>(type))
    value = scalars.size() == 1
                ? Value(vector::BroadcastOp::create(builder, own, value))
                : vector::FromElementsOp::create(builder, own, scalars);
  return own == type ? value
                     : UnrealizedConversionCastOp::create(builder, type, value)
                           .getResult(0);
}

/// As TOSA defines it. Bounds in the wrong order, which would not verify, are
/// undefined.
static Value clampBetween(ImplicitLocOpBuilder &builder, tosa::ClampOp op,
                          Symbol low, Symbol high) {
  Value isOrdered =
      low.element.isFloat()
          ? arith::CmpFOp::create(builder, arith::CmpFPredicate::OLE, low.bits,
                                  high.bits)
          : meaningOf(builder, "IsAtMost", {low, high});
  LLVM::AssumeOp::create(builder, isOrdered);
  int64_t rank = std::max({int64_t(0), predicates::rankOf(op.getType()),
                           predicates::rankOf(op.getInput().getType())});
  auto unit = RankedTensorType::get(Extents(rank, 1), low.element);
  Value above =
      tosa::MaximumOp::create(builder, op.getInput().getType(), op.getInput(),
                              materialize(builder, low, unit), op.getNanMode());
  return tosa::MinimumOp::create(builder, op.getType(), above,
                                 materialize(builder, high, unit),
                                 op.getNanMode());
}

void Lifter::replace(Operation *op,
                     function_ref<std::optional<Symbolic>(StringAttr)> find,
                     const IRMapping &values) {
  ImplicitLocOpBuilder here(op->getLoc(), op);
  auto elementsOf = [&](StringAttr key) {
    SmallVector<Symbol, 1> elements = find(key).value_or(Symbolic()).elements;
    for (Symbol &symbol : elements)
      symbol.bits = values.lookupOrDefault(symbol.bits);
    return elements;
  };
  Value value;
  if (auto clamp = dyn_cast<tosa::ClampOp>(op)) {
    auto low = elementsOf(clamp.getMinValAttrName()),
         high = elementsOf(clamp.getMaxValAttrName());
    if (low.empty() && high.empty())
      return;
    value = clampBetween(
        here, clamp,
        low.empty() ? symbolOf(here, scalarOf(clamp.getMinVal())) : low[0],
        high.empty() ? symbolOf(here, scalarOf(clamp.getMaxVal())) : high[0]);
  } else if (auto elements = elementsOf(valueNameOf(op->getName()));
             !elements.empty()) {
    Type type = op->getResult(0).getType();
    value = materialize(here, elements, find(valueNameOf(op->getName()))->type);
    if (value.getType() != type)
      value = tensor::CastOp::create(here, type, value);
  }
  if (!value)
    return;
  op->getResult(0).replaceAllUsesWith(value);
  op->erase();
}

bool Lifter::rewrite(const PdlSubject &relaxed) {
  SmallVector<DenseMap<StringAttr, Symbolic>> made;
  for (auto node : matches.pattern.getRewriter().getOps<pdl::OperationOp>()) {
    made.emplace_back();
    for (auto [key, variable] : attributesIn(node))
      if (isLiftable(*matches.nameOf(node), key))
        if (std::optional<Symbolic> own = symbolicOf(variable))
          made.back()[key] = *own;
  }
  IRMapping inAfter;
  general.after = cast<ModuleOp>(general.before.get()->clone(inAfter));
  std::optional<Change> change =
      relaxed.applyTo(inAfter.lookup(copies.lookup(instance.root)));
  if (!change)
    general.after.release();
  if (!change || !change->hasMatched || change->created.size() != made.size() ||
      !verifies(*general.after))
    return false;

  auto in = [](const auto &map, auto key) {
    auto found = map.find(key);
    return found == map.end() ? std::nullopt : std::optional(found->second);
  };
  for (auto [op, own] : llvm::zip_equal(change->created, made))
    if (op)
      replace(op, [&](StringAttr key) { return in(own, key); }, inAfter);
  for (Operation &op : *instance.root->getBlock()) {
    auto find = [&](StringAttr key) { return in(sites, Site(&op, key)); };
    if (Operation *kept = inAfter.lookup(copies.lookup(&op));
        !change->erased.contains(kept))
      replace(kept, find, inAfter);
    replace(copies.lookup(&op), find, {});
  }
  return verifies(*general.before) && verifies(*general.after);
}

std::optional<General> Generalizer::generalize(const Instance &instance) {
  Lifter lifter(matches, instance);
  lifter.liftConstants(symbolic);
  for (pdl::ApplyNativeConstraintOp test : assumed)
    lifter.assume(test);
  if (!lifter.general.isVacuous && !lifter.rewrite(*relaxed))
    return std::nullopt;
  return std::move(lifter.general);
}

Choices General::choicesFor(const Instance &instance,
                            const Evidence &evidence) const {
  Choices choices = instance.choices;
  for (const Lifted &one : lifted) {
    SmallVector<Attribute> elements;
    for (const std::string &input :
         ArrayRef(evidence.inputs).slice(one.first, one.count)) {
      Attribute bits = parseAttribute(input, one.type.getContext());
      elements.push_back(
          bits ? convertNumbers(bits, getElementTypeOrSelf(one.type))
               : nullptr);
    }
    auto shaped = dyn_cast<ShapedType>(one.type);
    if (!llvm::is_contained(elements, nullptr))
      choices.numbers[one.key] =
          shaped ? DenseElementsAttr::get(shaped, elements) : elements[0];
  }
  return choices;
}

} // namespace isomer::patterns
