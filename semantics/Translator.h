// Translates a function into the core language, one op at a time.

#ifndef ISOMER_SEMANTICS_TRANSLATOR_H
#define ISOMER_SEMANTICS_TRANSLATOR_H

#include "semantics/Inputs.h"
#include "semantics/core/Builder.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/Error.h"

namespace isomer {

class Rules;

/// The meaning of `function` on `arguments`. The error says what has no
/// semantics.
llvm::Expected<Program> translate(mlir::func::FuncOp function,
                                  ArrayRef<Array> arguments, Inputs &inputs,
                                  FloatPolicy policy);

/// A Builder that knows the value of each SSA name. Rules receive it as `b`.
class Translator : public Builder {
public:
  Translator(const Rules &rules, Inputs &inputs, FloatPolicy policy)
      : Builder(inputs.graph, policy), inputs(inputs), rules(rules) {}

  Array operator[](mlir::Value value) const { return values.lookup(value); }
  Arrays operator[](mlir::ValueRange range) const;
  Scalar scalar(mlir::Value value) const { return (*this)[value](); }
  /// Integers as sizes.
  Scalars sizesOf(mlir::ValueRange range) const;
  Scalars sizesOf(ArrayRef<mlir::OpFoldResult> mixed);

  /// The element type of a value or type that an op's rule is given.
  Type typeOf(mlir::Type type);
  Type typeOf(mlir::Value value) { return typeOf(value.getType()); }

  /// Runs a region of one block, and returns what it yields.
  Arrays run(mlir::Region &region, ArrayRef<Array> arguments);
  /// The same for a region that maps positions to one scalar.
  Scalar runAt(mlir::Region &region, Index position);

  /// Applies `body` at each position of operands that must agree in shape. A
  /// scalar operand is used at every position.
  Arrays mapElements(mlir::Operation *op,
                     function_ref<Scalars(ArrayRef<Scalar>)> body);

  /// Records a call that leaves the program. Its results are inputs.
  Arrays event(StringRef name, mlir::Operation *op);

  Inputs &inputs;
  /// In the body of a linalg op, the positions of its loops.
  std::optional<Scalars> loopPosition;

private:
  void translate(mlir::Operation *op);
  Arrays applyRule(mlir::Operation *op);
  /// `array` as a value of `type`, whose static extents it must have.
  Array conform(Array array, mlir::Type type);

  const Rules &rules;
  llvm::DenseMap<mlir::Value, Array> values;
  SmallVector<mlir::Region *> activeRegions;
  /// Whether `failure` already names the op that it is about.
  bool isFailureLocated = false;
};

/// The value of a constant's attribute.
Array constantOf(Translator &b, mlir::Attribute attribute);

/// The results of a pure op as unknown functions of all that it reads. Nothing
/// if the op may depend on more.
std::optional<Arrays> opaqueResults(Translator &b, mlir::Operation *op);

/// A digest of the resources in `op` and its regions, of which printed IR holds
/// only the names. Empty if there are none.
std::string digestOfResources(mlir::Operation *op);

/// `file:line:column`, or nothing.
std::string locationOf(mlir::Operation *op);

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATOR_H
