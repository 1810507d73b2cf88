#include "patterns/instances/Variants.h"
#include "patterns/instances/Ops.h"
#include "rewrites/predicates/Predicates.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace isomer::patterns {

static constexpr size_t maxFocus = 6;
/// The chance that one thing stays as it is.
static constexpr unsigned keeps = 60;

Variants::Variants(ModuleOp program, StringRef blamed)
    : program(program), domains(program.getContext()) {
  program.walk([&](Operation *op) {
    if (op->getParentOfType<FunctionOpInterface>())
      ops.push_back(op);
  });
  for (Operation *op : ops)
    if (focus.empty() && op->getName().getStringRef() == blamed)
      focus.insert(op);
  for (Operation *op : focus.empty() ? ArrayRef(ops) : ArrayRef<Operation *>())
    if (!op->hasTrait<OpTrait::IsTerminator>() && focus.size() < maxFocus)
      focus.insert(op);
  for (size_t i = 0; i < focus.size(); ++i)
    for (Value operand : focus[i]->getOperands())
      if (operand.getDefiningOp() && focus.size() < maxFocus)
        focus.insert(operand.getDefiningOp());
}

Type Variants::vary(Choices &choices, Type type) {
  Type element = getElementTypeOrSelf(type);
  if (!element.isIntOrIndexOrFloat())
    return type;
  auto numberOf = [](auto &list, auto entry) {
    list.insert(entry);
    return static_cast<unsigned>(llvm::find(list, entry) - list.begin());
  };
  // Most ops that take one kind of number refuse the other.
  auto others = llvm::filter_to_vector(domains.elements, [&](Type other) {
    return other.isIntOrIndexOrFloat();
  });
  unsigned owner = numberOf(elements, element);
  if (choices.pick({owner, Aspect::Elements, 1}, 2, 85) == 0)
    llvm::erase_if(others, [&](Type other) {
      return other.isFloat() != element.isFloat();
    });
  if (unsigned n =
          choices.pick({owner, Aspect::Elements}, others.size() + 1,
                       element.isIndex() || element.isInteger(1) ? 90 : 40))
    element = others[n - 1];
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped || !shaped.hasRank())
    return shaped ? shaped.clone(element) : element;
  SmallVector<int64_t> shape(shaped.getShape());
  for (int64_t &extent : shape)
    extent = choices.pickOf<int64_t>(
        {numberOf(extents, extent), Aspect::Extent},
        {extent, 1, 2, 3, 4, isa<VectorType>(type) ? 8 : ShapedType::kDynamic},
        keeps);
  if (auto memref = dyn_cast<MemRefType>(type))
    return MemRefType::get(shape, element, memref.getLayout(),
                           memref.getMemorySpace());
  return shaped.cloneWith(shape, element);
}

void Variants::varyAttributes(Choices &choices, unsigned owner, Operation *op,
                              Operation *original) {
  for (auto [i, attr] : llvm::enumerate(original->getAttrDictionary())) {
    Key key{owner, Aspect::Attribute, 100 * static_cast<unsigned>(i)};
    auto typed = dyn_cast<TypedAttr>(attr.getValue());
    bool isKept = choices.pick(key, 2, keeps) == 0;
    Attribute value = attr.getValue();
    Type result =
        op->getNumResults() == 1 ? op->getResult(0).getType() : Type();
    bool isConstant =
        attr.getName() == valueNameOf(op->getName()) && holdsNumbers(result);
    if (typed && (isConstant || attr.getName() == "min_val" ||
                  attr.getName() == "max_val")) {
      Type type = isConstant ? result : getElementTypeOrSelf(result);
      value = convertNumbers(value, getElementTypeOrSelf(type));
      if (auto splat = dyn_cast_if_present<SplatElementsAttr>(value);
          splat && predicates::hasStaticShape(type))
        value = splat.resizeSplat(cast<ShapedType>(type));
      if (!isKept || !value || cast<TypedAttr>(value).getType() != type)
        value =
            domains.number(choices, {owner, Aspect::Number, key.index}, type);
    } else if (SmallVector<Attribute> all = domains.valuesLike(attr);
               !isKept && !all.empty()) {
      value = all[choices.pick(key + 1, all.size())];
    } else if (auto integer = dyn_cast<IntegerAttr>(value);
               !isKept && integer && !isa<BoolAttr>(value)) {
      value = IntegerAttr::get(integer.getType(), choices.pick(key + 1, 4));
    }
    value ? op->setAttr(attr.getName(), value)
          : (void)op->removeAttr(attr.getName());
  }
}

std::optional<Instance> Variants::build(Choices &choices) {
  IRMapping copies;
  Instance instance{{}, cast<ModuleOp>(program->clone(copies))};
  instance.module->walk([&](Block *block) {
    for (Value value : block->getArguments())
      value.setType(vary(choices, value.getType()));
    for (Operation &op : *block)
      for (Value value : op.getResults())
        value.setType(vary(choices, value.getType()));
  });
  instance.module->walk([&](FunctionOpInterface function) {
    auto varied = [&](ArrayRef<Type> types) {
      return llvm::map_to_vector(
          types, [&](Type type) { return vary(choices, type); });
    };
    if (isa<FunctionType>(function.getFunctionType()))
      function.setType(
          function.cloneTypeWith(varied(function.getArgumentTypes()),
                                 varied(function.getResultTypes())));
  });
  for (auto [i, op] : llvm::enumerate(ops))
    varyAttributes(choices, i, copies.lookup(op), op);
  if (focus.empty() || !verifies(*instance.module))
    return std::nullopt;
  for (Operation *op : focus)
    instance.ops.push_back(copies.lookup(op));
  instance.root = instance.ops[0];
  instance.choices = choices;
  return instance;
}

std::vector<Variable> Variants::variables() {
  AsmState state(program);
  auto nameOf = [&](Value value) {
    std::string name;
    llvm::raw_string_ostream out(name);
    value.printAsOperand(out, state);
    return name;
  };
  std::vector<Variable> all;
  DenseSet<Value> seen;
  for (auto [i, op] : llvm::enumerate(focus)) {
    auto number = static_cast<unsigned>(i);
    for (OpOperand &operand : op->getOpOperands())
      if (!focus.contains(operand.get().getDefiningOp()) &&
          seen.insert(operand.get()).second)
        all.push_back({nameOf(operand.get()), number, Variable::Operand,
                       operand.getOperandNumber()});
    std::string name = op->getNumResults() > 0
                           ? nameOf(op->getResult(0))
                           : op->getName().getStringRef().str();
    if (op->getNumResults() > 0)
      all.push_back({name, number, Variable::Result});
    for (NamedAttribute attr : op->getAttrDictionary())
      all.push_back({attr.getName() == valueNameOf(op->getName())
                         ? name
                         : "the " + attr.getName().str() + " of " + name,
                     number, Variable::Attribute, 0, attr.getName()});
  }
  return all;
}

} // namespace isomer::patterns
