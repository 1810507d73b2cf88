#include "driver/input/Releases.h"
#include "driver/input/ReleaseTable.h"
#include "driver/input/Source.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Config/llvm-config.h"

using namespace isomer;
using namespace mlir;

OldOp::OldOp(Operation *op)
    : OpBuilder(op), loc(op->getLoc()), name(op->getName().getStringRef()),
      operands(op->getOperands()), results(op->getResultTypes()),
      properties(
          dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute())) {
}

void OldOp::rename(StringRef from, StringRef to) {
  if (Attribute value = take(from))
    properties.set(to, value);
}

Attribute OldOp::parse(const Twine &attribute) {
  return parseAttribute(attribute.str(), context);
}

Value OldOp::make(StringRef op, ValueRange inputs, mlir::Type type,
                  ArrayRef<NamedAttribute> own) {
  return create(OperationState(loc, op, inputs, type, own))->getResult(0);
}

/// Returns whether it has changed.
static bool upgradeOp(Operation *op, MLIRContext &own, std::string &missing) {
  Dialect *dialect = own.getOrLoadDialect(op->getName().getDialectNamespace());
  if (op->isRegistered() || !dialect || dialect->allowsUnknownOperations())
    return false;
  OldOp old(op);
  NamedAttrList original = old.properties,
                attributes(op->getRawDictionaryAttrs());
  applyReleaseTable(old);
  std::optional<RegisteredOperationName> known =
      RegisteredOperationName::lookup(old.name, &own);
  if (!known || old.isBeyondTable) {
    missing = old.name;
    return false;
  }
  // MLIR would drop these without a word. With a prefix they make the op
  // opaque.
  for (NamedAttribute property : old.properties.getDictionary(old.getContext()))
    if (StringRef name = property.getName();
        llvm::none_of(known->getAttributeNames(),
                      [&](StringAttr other) { return other == name; }) &&
        !name.ends_with("SegmentSizes") && !name.ends_with("_segment_sizes"))
      attributes.set((dialect->getNamespace() + "." + name).str(),
                     old.take(name));
  if (old.name == op->getName().getStringRef() && old.properties == original &&
      llvm::equal(old.operands, op->getOperands()) &&
      old.results.size() == op->getNumResults())
    return false;

  OperationState state(old.loc, old.name, old.operands, old.results, attributes,
                       op->getSuccessors());
  if (!old.properties.empty())
    state.propertiesAttr = old.properties.getDictionary(old.getContext());
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  op->replaceAllUsesWith(
      old.create(state)->getResults().take_front(op->getNumResults()));
  op->erase();
  return true;
}

llvm::Expected<std::string> isomer::upgrade(StringRef text, StringRef file,
                                            MLIRContext &own) {
  MLIRContext bare(MLIRContext::Threading::DISABLED);
  bare.allowUnregisteredDialects();
  ScopedDiagnosticHandler silence(&bare, [](Diagnostic &) {});
  auto module = parseSourceString<ModuleOp>(
      text, {&bare, /*verifyAfterParse=*/false}, file);
  if (!module)
    return "";
  bool hasChanged = false;
  std::string missing;
  module->walk(
      [&](Operation *op) { hasChanged |= upgradeOp(op, own, missing); });
  if (!missing.empty())
    return llvm::createStringError(
        "MLIR " + Twine(LLVM_VERSION_MAJOR) + " has no such '" + missing +
        "', and isomer's table of other releases does not cover it");
  return hasChanged ? printGeneric(*module) : "";
}
