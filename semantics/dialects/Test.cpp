// The ops of MLIR's own test dialect that stand for a value.

#include "semantics/Rules.h"
#include "semantics/translate/Attributes.h"

using namespace isomer;

/// Any integer within its bounds. It has no effects, so two that are alike are
/// one.
static Arrays withBounds(Translator &b, GenericOp &op) {
  mlir::Type type = op->getResult(0).getType();
  std::string name = "test.with_bounds";
  SmallVector<APInt, 4> bounds;
  for (StringRef key : {"smin", "smax", "umin", "umax"}) {
    op.ignore(key);
    auto bound = dyn_cast_if_present<mlir::IntegerAttr>(
        attributeOf(op.getOperation(), key));
    if (!bound || !type.isIntOrIndex() ||
        bound.getValue().getBitWidth() != b.typeOf(type).width) {
      b.unsupported("it has no meaning without four bounds of its width");
      return {};
    }
    bounds.push_back(bound.getValue());
    name += " " + llvm::toString(bounds.back(), 10, key.starts_with("s"));
  }
  Scalar x = b.inputs.named(name, type)->array();
  b.require((x >= bounds[0]) & (x <= bounds[1]) &
                !lessUnsigned(x, x.like(bounds[2])) &
                !lessUnsigned(x.like(bounds[3]), x),
            "its value is outside its bounds");
  return {x};
}

/// Its attributes say what an analysis has found.
static Arrays reflectBounds(Translator &b, GenericOp &op) {
  for (StringRef key : {"smin", "smax", "umin", "umax"})
    op.ignore(key);
  return b[op->getOperands()];
}

static Arrays constant(Translator &b, GenericOp &op) {
  op.ignore("value");
  auto value = dyn_cast_if_present<mlir::TypedAttr>(
      attributeOf(op.getOperation(), "value"));
  if (value && value.getType() == op->getResult(0).getType())
    return {constantOf(b, value)};
  b.unsupported("it has no value of its type");
  return {};
}

void isomer::addTestRules(Rules &rules) {
  rules.add("test.with_bounds", {}, withBounds);
  rules.add("test.reflect_bounds", {1}, reflectBounds);
  rules.add("test.constant", {}, constant);
}
