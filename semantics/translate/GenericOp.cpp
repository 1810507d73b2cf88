#include "semantics/translate/GenericOp.h"
#include "semantics/Rules.h"
#include "semantics/translate/Attributes.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;

GenericOp::GenericOp(Translator &b, mlir::Operation *op)
    : AttributeReader(b, attributesOf(op)), op(op) {}

void GenericOp::expectOneShape() {
  auto shaped = llvm::filter_to_vector(op->getOperandTypes(),
                                       llvm::IsaPred<mlir::ShapedType>);
  if (failed(mlir::verifyCompatibleShapes(shaped)))
    b.unsupported("the shapes of its operands differ");
}

static bool mayHaveShape(Array array, const std::optional<ArrayType> &type) {
  return !type || !type->isRanked ||
         llvm::equal(array.extents(), type->shape,
                     [](Scalar extent, int64_t declared) {
                       return mlir::ShapedType::isDynamic(declared) ||
                              !(extent == declared).value->isFalse();
                     });
}

Arrays GenericOp::translate(Translator &b, mlir::Operation *op, Arity arity,
                            Rule rule) {
  auto expect = [&](unsigned wanted, unsigned actual, StringRef what) {
    if (wanted != Arity::any && wanted != actual)
      b.unsupported(llvm::formatv("it has {0} {1}, and its rule is for {2}",
                                  actual, what, wanted));
  };
  expect(arity.operands, op->getNumOperands(), "operands");
  expect(arity.results, op->getNumResults(), "results");
  expect(arity.regions, op->getNumRegions(), "regions");
  if (mlir::Attribute properties = op->getPropertiesAsAttribute();
      properties && !isa<mlir::DictionaryAttr>(properties))
    b.unsupported("its properties have no names");
  expect(0, op->getNumSuccessors(), "successors");
  if (llvm::any_of(op->getOperandTypes(), isMemRef) ||
      llvm::any_of(op->getResultTypes(), isMemRef))
    b.unsupported("a rule by name takes no memrefs");
  if (b.failure)
    return {};

  GenericOp generic(b, op);
  Arrays results = rule(b, generic);
  for (mlir::NamedAttribute attribute : attributesOf(op))
    if (whyHarmless(op->getName(), attribute.getName()))
      generic.ignore(attribute.getName());
  if (Rules::all().hasProperties(op->getName()))
    for (mlir::NamedAttribute attribute : op->getRawDictionaryAttrs())
      if (StringRef name = attribute.getName();
          !name.contains('.') && !generic.wasRead(name)) {
        noteLabel(b, attribute);
        generic.ignore(name);
      }
  generic.refuseUnread();
  expect(results.size(), op->getNumResults(), "results");
  // If a verifier has seen the op, it is the values that are wrong.
  for (auto [array, type] : llvm::zip(results, op->getResultTypes()))
    if (!b.failure && !op->isRegistered() &&
        !mayHaveShape(array, b.inputs.typeOf(type)))
      b.unsupported("its result does not have the shape of " + toText(type));
  return results;
}

Arrays isomer::effectRule(Translator &b, GenericOp &op) {
  op.ignoreAll();
  (b.config.isForRunning() ? b.program.opaque : b.program.guesses)
      .push_back(b.origin.op + ": it has no semantics yet");
  return unknownEffect(b, op.getOperation());
}
