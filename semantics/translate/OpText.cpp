#include "semantics/translate/OpText.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

std::string isomer::digestOfResources(mlir::Operation *op) {
  std::string digest;
  op->walk([&](mlir::Operation *nested) {
    for (mlir::Attribute attribute :
         {mlir::Attribute(nested->getAttrDictionary()),
          nested->getPropertiesAsAttribute()})
      if (attribute)
        attribute.walk([&](mlir::DenseResourceElementsAttr resource) {
          digest +=
              llvm::toHex(llvm::BLAKE3::hash<16>(llvm::arrayRefFromStringRef(
                  llvm::toStringRef(resource.getData()))));
        });
  });
  return digest;
}

void isomer::printFully(mlir::Operation *op, llvm::raw_ostream &out,
                        bool withLocations) {
  // Left to itself, each global would number the values of the whole module.
  mlir::AsmState state(op, mlir::OpPrintingFlags()
                               .printGenericOpForm()
                               .useLocalScope()
                               .enableDebugInfo(withLocations));
  op->print(out, state);
  out << digestOfResources(op);
}

std::string isomer::fullTextOf(mlir::Operation *op) {
  std::string text;
  llvm::raw_string_ostream out(text);
  printFully(op, out);
  return text;
}
