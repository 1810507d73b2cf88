#include "fuzz/generators/directed/Sketch.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace isomer;
using namespace mlir;

/// One production may make any of many ops.
static constexpr unsigned maxDraws = 100;

static func::FuncOp addFunction(ModuleOp module) {
  auto b = ImplicitLocOpBuilder::atBlockEnd(module.getLoc(), module.getBody());
  auto function = func::FuncOp::create(b, "f", b.getFunctionType({}, {}));
  b.setInsertionPointToEnd(function.addEntryBlock());
  func::ReturnOp::create(b);
  return function;
}

Scratch::Scratch(MLIRContext *context, Random &random)
    : module(ModuleOp::create(UnknownLoc::get(context))),
      draft(addFunction(*module), random) {}

static OperationName loaded(StringRef name, MLIRContext *context) {
  context->getOrLoadDialect(name.split('.').first);
  return {name, context};
}

Sketch::Sketch(Draft &d, const Productions &table, StringRef name,
               size_t numOperands, size_t numResults)
    : d(d), name(loaded(name, d.getContext())) {
  auto makers = table.makers.find(name);
  // A constant is made on the way by other productions, if at all.
  if (makers == table.makers.end() ||
      this->name.hasTrait<OpTrait::ConstantLike>() || !borrow(makers->second))
    guess(numOperands, numResults);
}

static bool usesOuterValues(Operation *op) {
  SetVector<Value> outer;
  getUsedValuesDefinedAbove(op->getRegions(), outer);
  return !outer.empty();
}

bool Sketch::borrow(ArrayRef<Production> makers) {
  for (unsigned n = 0; n < maxDraws && !sample; ++n) {
    Draft &other = scratch.emplace(d.getContext(), d.random).draft;
    other.productions = {&makers[d.random.below(makers.size())]};
    other.grow(1);
    other.function.walk([&](Operation *op) {
      if (op->getName() == name && !usesOuterValues(op))
        sample = op;
    });
  }
  if (!sample)
    return false;
  llvm::append_range(operandTypes, sample->getOperandTypes());
  llvm::append_range(resultTypes, sample->getResultTypes());
  attributes = sample->getAttrDictionary();
  return true;
}

void Sketch::guess(size_t numOperands, size_t numResults) {
  Type type = d.random.oneIn(3) ? d.anyTensor() : d.maybeShaped(d.anyElement());
  operandTypes.assign(numOperands, type);
  resultTypes.assign(numResults, type);
  bool isConstant = name.hasTrait<OpTrait::ConstantLike>();
  Type choices[] = {getElementTypeOrSelf(type), d.getI32Type(), d.getI64Type()};
  for (StringAttr key : name.getAttributeNames())
    if (Attribute value =
            anyAttribute(isConstant ? type : choices[d.random.below(3)]))
      attributes.set(key, value);
}

Attribute Sketch::anyAttribute(Type type) const {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!getElementTypeOrSelf(type).isIntOrIndexOrFloat() ||
      (shaped && (!shaped.hasStaticShape() || isa<MemRefType>(type))))
    return {};
  return d.anyAttribute(type);
}

static Type bent(Type type, Type from, Type to) {
  auto shapeOf = [](Type any) {
    return withElement(any, IndexType::get(any.getContext()));
  };
  Type element = getElementTypeOrSelf(type);
  if (type == from || !getElementTypeOrSelf(to).isIntOrIndexOrFloat() ||
      !element.isIntOrIndexOrFloat())
    return type == from ? to : type;
  if (element == getElementTypeOrSelf(from))
    element = getElementTypeOrSelf(to);
  return withElement(shapeOf(type) == shapeOf(from) ? to : type, element);
}

void Sketch::bend(Type from, Type to) {
  if (!from || !to || from == to)
    return;
  for (Type &type : llvm::concat<Type>(operandTypes, resultTypes))
    type = bent(type, from, to);
  for (NamedAttribute old : llvm::to_vector(attributes)) {
    // An integer is more often an axis or a predicate than an element.
    auto typed = dyn_cast<TypedAttr>(old.getValue());
    bool isConstant = name.hasTrait<OpTrait::ConstantLike>();
    if (!typed || (!isConstant && isa<IntegerAttr>(typed) && d.random.oneIn(2)))
      continue;
    Type type = bent(typed.getType(), from, to);
    if (!isConstant && !isa<ShapedType>(typed.getType()))
      type = getElementTypeOrSelf(type);
    if (Attribute value =
            type == typed.getType() ? nullptr : anyAttribute(type))
      attributes.set(old.getName(), value);
  }
}

Operation *Sketch::create(ValueRange operands) {
  OperationState state(d.getLoc(), name, operands, resultTypes, attributes);
  IRMapping values;
  if (sample)
    for (Region &region : sample->getRegions())
      region.cloneInto(state.addRegion(), values);
  Operation *op = d.create(state);
  SmallVector<Type> inferred;
  if (auto infers = dyn_cast<InferTypeOpInterface>(op);
      infers && !sample && failed(verify(op)) &&
      succeeded(infers.inferReturnTypes(
          d.getContext(), std::nullopt, operands, op->getRawDictionaryAttrs(),
          op->getPropertiesStorage(), op->getRegions(), inferred)))
    for (auto [result, type] : llvm::zip(op->getResults(), inferred))
      result.setType(type);
  return succeeded(verify(op)) ? op : nullptr;
}
