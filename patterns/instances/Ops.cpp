#include "patterns/instances/Ops.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace mlir;

namespace isomer::patterns {

bool isAmong(StringRef word, StringRef words) {
  return llvm::is_contained(llvm::split(words, ' '), word);
}

bool isOfTensorDialect(OperationName name) {
  return isAmong(name.getDialectNamespace(), "tosa onnx stablehlo chlo");
}

namespace {
struct PointwiseOps {
  StringLiteral dialect;
  /// Booleans, signed and unsigned integers, and floats.
  StringLiteral kinds;
  StringLiteral names;
};
} // namespace

/// As their specifications have them.
static constexpr PointwiseOps pointwiseOps[] = {
    {"onnx", "bsuf", "Equal Identity Where"},
    {"onnx", "suf",
     "Abs Add Div Greater GreaterOrEqual Less LessOrEqual Max Min Mul Sign "
     "Sub"},
    {"onnx", "sf", "Neg Relu"},
    {"onnx", "su", "BitwiseAnd BitwiseNot BitwiseOr BitwiseXor"},
    {"onnx", "b", "And Not Or Xor"},
    {"onnx", "f",
     "Ceil Cos Erf Exp Floor Log Pow Reciprocal Round Sigmoid Sin Sqrt Sum "
     "Tanh"},
    {"stablehlo", "bsuf",
     "add clamp compare convert maximum minimum multiply select"},
    {"stablehlo", "suf", "divide negate power remainder subtract"},
    {"stablehlo", "sf", "abs sign"},
    {"stablehlo", "bsu", "and not or xor"},
    {"stablehlo", "su",
     "count_leading_zeros popcnt shift_left shift_right_arithmetic "
     "shift_right_logical"},
    {"stablehlo", "f",
     "atan2 cbrt ceil cosine exponential exponential_minus_one floor is_finite "
     "log "
     "log_plus_one logistic round_nearest_afz round_nearest_even rsqrt sine "
     "sqrt tan tanh"},
};

char kindOf(Type element) {
  return element.isInteger(1)          ? 'b'
         : element.isUnsignedInteger() ? 'u'
         : element.isIntOrIndex()      ? 's'
                                       : 'f';
}

StringRef kindsOf(OperationName name) {
  for (const PointwiseOps &ops : pointwiseOps)
    if (ops.dialect == name.getDialectNamespace() &&
        isAmong(name.stripDialect(), ops.names))
      return ops.kinds;
  return "";
}

bool isPointwise(OperationName name) {
  if (name.getDialectNamespace() == "tosa")
    return (name.hasTrait<OpTrait::tosa::TosaElementwiseOperator>() &&
            name.stripDialect() != "table") ||
           isAmong(name.stripDialect(), "cast identity mul negate");
  return !kindsOf(name).empty() ||
         (name.hasTrait<OpTrait::Elementwise>() && !valueNameOf(name));
}

bool broadcasts(OperationName name) {
  return isAmong(name.getDialectNamespace(), "tosa onnx");
}

bool takesScalarAt(OperationName name, unsigned position) {
  return name.stripDialect() == "select"
             ? position == 0
             : name.getStringRef() == "stablehlo.clamp" && position != 1;
}

bool isVariadic(OperationName name) {
  return isAmong(name.getStringRef(), "onnx.Max onnx.Min onnx.Sum");
}

bool spellsOutExtents(OperationName name) {
  return !isOfTensorDialect(name) && !isPointwise(name);
}

StringAttr valueNameOf(OperationName name) {
  StringRef op = name.getStringRef();
  if (isAmong(op, "tosa.const tosa.const_shape"))
    return StringAttr::get(name.getContext(), "values");
  return isAmong(op, "arith.constant index.constant llvm.mlir.constant "
                     "onnx.Constant stablehlo.constant")
             ? StringAttr::get(name.getContext(), "value")
             : nullptr;
}

OperationName constantFor(OperationName user) {
  StringRef dialect = user.getDialectNamespace();
  return {dialect == "tosa"         ? "tosa.const"
          : dialect == "onnx"       ? "onnx.Constant"
          : isOfTensorDialect(user) ? "stablehlo.constant"
                                    : "arith.constant",
          user.getContext()};
}

NamedAttrList attributesOf(Operation *op) {
  NamedAttrList all(op->getRawDictionaryAttrs());
  if (auto own =
          dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute()))
    all.append(own.getValue());
  return all;
}

bool verifies(Operation *op) {
  bool isValid = false;
  llvm::CrashRecoveryContext().RunSafely(
      [&] { isValid = succeeded(verify(op)); });
  return isValid;
}

static bool setAttributes(Operation *op, const NamedAttrList &attributes) {
  if (op->isRegistered() && op->getPropertiesStorageSize() > 0 &&
      failed(op->setPropertiesFromAttribute(
          attributes.getDictionary(op->getContext()),
          [&] { return op->emitError(); })))
    return false;
  NamedAttrList own = attributesOf(op);
  return llvm::all_of(attributes, [&](NamedAttribute attr) {
    if (own.get(attr.getName()) == attr.getValue())
      return true;
    op->setAttr(attr.getName(), attr.getValue());
    return op->getAttr(attr.getName()) == attr.getValue();
  });
}

Operation *createOp(OpBuilder &builder, OperationName name, ValueRange operands,
                    TypeRange results, const NamedAttrList &attributes,
                    Operation *example) {
  OperationState state(builder.getUnknownLoc(), name, operands, results);
  IRMapping values;
  if (example)
    for (Region &region : example->getRegions())
      region.cloneInto(state.addRegion(), values);
  Operation *op = builder.create(state);
  if (setAttributes(op, attributes) && verifies(op))
    return op;
  op->erase();
  return nullptr;
}

} // namespace isomer::patterns
