#include "semantics/Translator.h"
#include "semantics/Rules.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace isomer;

std::string isomer::locationOf(mlir::Operation *op) {
  auto at = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>();
  if (!at)
    return "";
  return llvm::formatv("{0}:{1}:{2}", at.getFilename().getValue(), at.getLine(),
                       at.getColumn());
}

llvm::Expected<Program> isomer::translate(mlir::func::FuncOp function,
                                          ArrayRef<Array> arguments,
                                          Inputs &inputs, FloatPolicy policy) {
  Rules rules = Rules::all();
  Translator b(rules, inputs, policy);
  b.origin = {"func.func", locationOf(function)};
  b.graph.freedomUsed = 0;
  b.program.results = b.run(function.getBody(), arguments);
  b.program.freedom = b.graph.freedomUsed;
  if (b.failure)
    return llvm::createStringError(*b.failure);

  llvm::DenseSet<std::tuple<Term, Term, unsigned>> seen;
  llvm::erase_if(b.program.requirements, [&](const Requirement &r) {
    return !seen.insert({r.guard, r.holds, r.isAssumption}).second;
  });
  return std::move(b.program);
}

Arrays Translator::operator[](mlir::ValueRange range) const {
  Arrays arrays;
  for (mlir::Value value : range)
    arrays.push_back((*this)[value]);
  return arrays;
}

Scalars Translator::sizesOf(mlir::ValueRange range) const {
  Scalars result;
  for (mlir::Value value : range)
    result.push_back(convert(scalar(value), Type::size()));
  return result;
}

Scalars Translator::sizesOf(ArrayRef<mlir::OpFoldResult> mixed) {
  Scalars result;
  for (mlir::OpFoldResult entry : mixed)
    if (auto value = dyn_cast<mlir::Value>(entry))
      result.append(sizesOf(mlir::ValueRange(value)));
    else
      result.push_back(
          size(cast<mlir::IntegerAttr>(cast<mlir::Attribute>(entry)).getInt()));
  return result;
}

Type Translator::typeOf(mlir::Type type) {
  if (std::optional<ArrayType> known = ArrayType::of(type))
    return known->element;
  unsupported("the type " + toText(type) + " has no semantics yet");
  return Type::f32();
}

Array Translator::conform(Array array, mlir::Type type) {
  if (typeOf(type) != array.type())
    unsupported("it has no meaning for the type " + toText(type));
  std::optional<ArrayType> declared = ArrayType::of(type);
  if (failure || !declared || !declared->isRanked)
    return array;

  Scalars extents;
  bool hasRank = declared->shape.size() == array.rank();
  require(boolean(hasRank), "the rank is not the declared one");
  for (auto [dim, extent] : llvm::enumerate(declared->shape)) {
    Scalar actual = hasRank ? array.extent(dim) : size(1);
    extents.push_back(mlir::ShapedType::isDynamic(extent) ? actual
                                                          : size(extent));
    require(actual == extents.back(), "an extent is not the declared one");
  }
  if (!hasRank)
    return splat(extents, poison(array.type()));
  if (array.values->extents() == ArrayRef(valuesOf(extents)))
    return array;
  return tabulate(extents, array);
}

Arrays Translator::run(mlir::Region &region, ArrayRef<Array> arguments) {
  if (!region.hasOneBlock())
    unsupported("branches between blocks have no semantics yet");
  if (llvm::is_contained(activeRegions, &region))
    unsupported("recursion has no semantics yet");
  if (failure)
    return {};

  llvm::SaveAndRestore scope(activeRegions);
  activeRegions.push_back(&region);
  mlir::Block &block = region.front();
  for (auto [name, array] : llvm::zip_first(block.getArguments(), arguments))
    values[name] = conform(array, name.getType());
  for (mlir::Operation &op : block) {
    if (failure)
      break;
    if (rules.isYield(op.getName()))
      return (*this)[op.getOperands()];
    translate(&op);
  }
  unsupported("a region ends without a yield");
  return {};
}

Scalar Translator::runAt(mlir::Region &region, Index position) {
  Arrays arguments;
  for (Scalar i : position)
    arguments.push_back(convert(i, Type::integer(64)));
  Arrays yielded = run(region, arguments);
  return failure ? poison(typeOf(region.getParentOp()->getResult(0)))
                 : yielded[0]();
}

Arrays Translator::mapElements(mlir::Operation *op,
                               function_ref<Scalars(ArrayRef<Scalar>)> body) {
  Arrays operands = (*this)[op->getOperands()];
  std::optional<Scalars> common;
  for (auto [operand, type] : llvm::zip(operands, op->getOperandTypes())) {
    if (!isa<mlir::ShapedType>(type))
      continue;
    common = common.value_or(operand.extents());
    if (operand.rank() != common->size()) {
      unsupported("the ranks of its operands differ");
      return {};
    }
    for (auto [own, other] : llvm::zip(operand.extents(), *common))
      require(own == other, "the shapes of the operands differ");
  }
  Scalars extents = common.value_or(Scalars());
  Arrays results;
  for (unsigned result = 0; result < op->getNumResults(); ++result)
    results.push_back(tabulate(extents, [&](Index i) {
      Scalars elements;
      for (Array operand : operands)
        elements.push_back(operand(i.take_front(operand.rank())));
      return body(elements)[result];
    }));
  return results;
}

Arrays Translator::event(StringRef name, mlir::Operation *op) {
  if (!isUnconditional() || loopPosition)
    unsupported("an effect under a condition or in a body has no semantics "
                "yet");
  program.events.push_back({name.str(), (*this)[op->getOperands()]});
  Arrays results;
  for (mlir::OpResult result : op->getResults()) {
    std::string label =
        llvm::formatv("result {0} of call {1}, {2}", result.getResultNumber(),
                      program.events.size(), name);
    if (std::optional<Array> input = inputs.named(label, result.getType()))
      results.push_back(*input);
    else
      unsupported("it returns an unranked tensor");
  }
  return results;
}

/// All that the op is, but for its operands.
static std::string nameOfUnregistered(mlir::Operation *op) {
  std::string name = toText(op->getName());
  if (mlir::Attribute properties = op->getPropertiesAsAttribute())
    name += " <" + toText(properties) + ">";
  if (!op->getAttrs().empty())
    name += " " + toText(op->getAttrDictionary());
  return name + digestOfResources(op);
}

Arrays Translator::applyRule(mlir::Operation *op) {
  const Rules::Rule *rule = rules.find(op->getName());
  bool isEvent = !op->isRegistered() && op->getNumRegions() == 0 &&
                 op != &op->getBlock()->back();
  if (!rule && !isEvent)
    unsupported("it has no semantics yet");
  for (mlir::Type type : op->getResultTypes())
    typeOf(type);
  if (failure)
    return {};

  Arrays results =
      rule ? (*rule)(*this, op) : event(nameOfUnregistered(op), op);
  if (std::exchange(graph.hasTypeError, false))
    unsupported("it has no meaning for the types of its operands");
  for (auto [array, type] : llvm::zip(results, op->getResultTypes()))
    if (!failure)
      array = conform(array, type);
  return results;
}

void Translator::translate(mlir::Operation *op) {
  llvm::SaveAndRestore charged(
      origin, {op->getName().getStringRef().str(), locationOf(op)});
  size_t numRequirements = program.requirements.size();
  Arrays results = applyRule(op);

  if (failure) {
    std::string reason =
        isFailureLocated ? *failure : origin.op + ": " + *failure;
    failure.reset();
    program.requirements.resize(numRequirements);
    std::optional<Arrays> unknown = opaqueResults(*this, op);
    isFailureLocated = !unknown || failure;
    if (!unknown || failure) {
      failure = reason;
      return;
    }
    program.opaque.push_back(reason);
    results = *unknown;
  }
  for (auto [name, array] : llvm::zip_equal(op->getResults(), results)) {
    values[name] = array;
    if (isUnconditional() && array.rank() > 0)
      program.stages.push_back({array.values, origin});
  }
}
