#include "driver/input/ForeignFunctions.h"
#include "semantics/translate/Attributes.h"

using namespace isomer;
using namespace mlir;

/// The op's own name, and then those of its properties that `func` lacks. Each
/// of those is kept with its dialect as a prefix.
static constexpr llvm::StringLiteral spellingKey = "isomer.spelling";

static Operation *respell(Operation *op, StringRef name,
                          ArrayRef<NamedAttribute> attributes) {
  OperationState state(op->getLoc(), name, op->getOperands(),
                       op->getResultTypes(), attributes);
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  Operation *other = OpBuilder(op).create(state);
  op->replaceAllUsesWith(other);
  op->erase();
  return other;
}

static Operation *adopt(Operation *op, StringRef name) {
  mlir::Builder builder(op->getContext());
  ArrayRef<StringAttr> known =
      OperationName(name, op->getContext()).getAttributeNames();
  SmallVector<StringRef> spelling{op->getName().getStringRef()};
  SmallVector<NamedAttribute> attributes = attributesOf(op);
  for (NamedAttribute &attribute : attributes)
    if (!llvm::is_contained(known, attribute.getName()) &&
        !op->getRawDictionaryAttrs().contains(attribute.getName())) {
      spelling.push_back(attribute.getName());
      attribute.setName(builder.getStringAttr(
          op->getName().getDialectNamespace() + "." + spelling.back()));
    }
  attributes.push_back(
      builder.getNamedAttr(spellingKey, builder.getStrArrayAttr(spelling)));
  return respell(op, name, attributes);
}

template <typename AttrT>
static AttrT attributeAs(Operation *op, StringRef name) {
  return dyn_cast_if_present<AttrT>(attributeOf(op, name));
}

static bool isCalled(Operation &op, StringRef mnemonic) {
  return !op.isRegistered() && op.getName().stripDialect() == mnemonic &&
         op.getNumRegions() == 0 && op.getNumSuccessors() == 0;
}

/// Its type, if it has a name and a body that takes and returns what that says.
static FunctionType typeAsFunction(Operation *op) {
  auto typed = attributeAs<TypeAttr>(op, "function_type");
  auto type = typed ? dyn_cast<FunctionType>(typed.getValue()) : nullptr;
  if (op->isRegistered() || !type || !attributeAs<StringAttr>(op, "sym_name") ||
      op->getNumRegions() != 1 ||
      op->getNumOperands() + op->getNumResults() > 0)
    return {};
  Region &body = op->getRegion(0);
  auto endsWell = [&](Block &block) {
    return !block.empty() &&
           (!isCalled(block.back(), "return") ||
            (block.back().getOperandTypes() == type.getResults() &&
             block.back().getNumResults() == 0));
  };
  return body.empty() ||
                 (llvm::equal(body.getArgumentTypes(), type.getInputs()) &&
                  llvm::all_of(body, endsWell))
             ? type
             : nullptr;
}

static bool isAdopted(Operation *op) {
  auto spelling = op->getRawDictionaryAttrs().getAs<ArrayAttr>(spellingKey);
  return spelling && !spelling.empty() &&
         llvm::all_of(spelling, llvm::IsaPred<StringAttr>);
}

/// That in which the user has written the function.
static StringRef dialectOf(Operation *function) {
  if (!isAdopted(function))
    return "";
  auto spelling = function->getAttrOfType<ArrayAttr>(spellingKey);
  return cast<StringAttr>(spelling[0]).strref().split('.').first;
}

void isomer::adoptForeignFunctions(ModuleOp module) {
  bool hasAny = false;
  module.walk<WalkOrder::PreOrder>([&](Operation *parent) {
    if (!isa<ModuleOp>(parent))
      return WalkResult::skip();
    for (Operation &op :
         llvm::make_early_inc_range(cast<ModuleOp>(parent).getOps())) {
      if (op.isRegistered() || !typeAsFunction(&op))
        continue;
      hasAny = true;
      module.getContext()->loadDialect<func::FuncDialect>();
      Operation *function = adopt(&op, "func.func");
      for (Block &block : function->getRegion(0))
        if (isCalled(block.back(), "return") &&
            block.back().getName().getDialectNamespace() == dialectOf(function))
          adopt(&block.back(), "func.return");
    }
    return WalkResult::advance();
  });
  if (hasAny)
    module.walk([](Operation *op) {
      auto name = isCalled(*op, "call")
                      ? attributeAs<FlatSymbolRefAttr>(op, "callee")
                      : nullptr;
      auto callee =
          name ? SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(op, name)
               : nullptr;
      if (callee && dialectOf(callee) == op->getName().getDialectNamespace() &&
          op->getOperandTypes() == callee.getArgumentTypes() &&
          op->getResultTypes() == callee.getResultTypes())
        adopt(op, "func.call");
    });
}

OwningOpRef<Operation *> isomer::withForeignFunctions(Operation *op) {
  auto stopAtOne = [](Operation *own) {
    return isAdopted(own) ? WalkResult::interrupt() : WalkResult::advance();
  };
  if (!isa<ModuleOp>(op) || !op->walk(stopAtOne).wasInterrupted())
    return nullptr;
  OwningOpRef<Operation *> copy = op->clone();
  (*copy)->walk([&](Operation *own) {
    if (!isAdopted(own) || own == *copy)
      return;
    NamedAttrList attributes(attributesOf(own));
    auto spelling =
        llvm::to_vector(cast<ArrayAttr>(attributes.erase(spellingKey))
                            .getAsValueRange<StringAttr>());
    for (StringRef name : llvm::drop_begin(spelling))
      if (Attribute value = attributes.erase(
              (spelling[0].split('.').first + "." + name).str()))
        attributes.set(name, value);
    respell(own, spelling[0], attributes);
  });
  return copy;
}
