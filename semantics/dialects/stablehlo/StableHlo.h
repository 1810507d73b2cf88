// What the rules of StableHLO's ops have in common. They go by name, so no
// verifier has seen an op: one that breaks a static constraint of the
// specification is `unsupported`. docs/stablehlo.md has the points that the
// specification leaves open.

#ifndef ISOMER_SEMANTICS_DIALECTS_STABLEHLO_STABLEHLO_H
#define ISOMER_SEMANTICS_DIALECTS_STABLEHLO_STABLEHLO_H

#include "semantics/Rules.h"
#include "semantics/common/Dimensions.h"

namespace isomer::stablehlo {

/// Adds the rule of an op that has no effects but those of its regions.
void add(Rules &rules, StringRef name, Arity arity, auto rule) {
  rules.add(name, arity, rule);
  rules.pure(name);
}

/// An attribute with `count` entries, which are all `absent` if it is not
/// there.
Scalars sizesOr(Builder &b, GenericOp &op, StringRef name, size_t count,
                std::optional<int64_t> absent = std::nullopt);
/// The entries of an operand that is a list of `count` sizes.
Scalars sizesIn(Translator &b, mlir::Value list, size_t count);
/// The shape that the type of the op's result declares.
SmallVector<int64_t> shapeOfResult(Translator &b, GenericOp &op);

/// Runs a region on scalars. It has to yield scalars of the types of `like`,
/// which stand in for them if it does not.
Scalars runOnScalars(Translator &b, mlir::Region &region, Index arguments,
                     Index like);

// In Quantization.cpp. An op on quantized tensors dequantizes its operands,
// computes on floats, and quantizes its result.

/// The type of the numbers that the elements of `type` stand for.
NumberType expressedTypeOf(Translator &b, mlir::Type type);
NumberArray dequantized(Translator &b, mlir::Value tensor);
/// The tensor of type `type` whose elements stand for `body`'s numbers.
Array quantized(Translator &b, mlir::Type type, Index extents,
                function_ref<Number(Index)> body);
/// The tensor with the elements of `type`, as a region takes them.
Array converted(Translator &b, mlir::Value tensor, mlir::Type type);

// In Elementwise.cpp, for the ops of CHLO too.

using ElementRule = Number (*)(Translator &, GenericOp &, Numbers);
struct ElementwiseOp {
  StringRef name;
  unsigned numOperands;
  /// The kinds of numbers that it takes.
  unsigned kinds;
  ElementRule rule;
};
ArrayRef<ElementwiseOp> elementwiseOps();
/// The rule on operands that must have one shape, but for those of rank 0.
Array mapNumbers(Translator &b, GenericOp &op, const ElementwiseOp &how,
                 ArrayRef<NumberArray> operands);
void addElementwise(Rules &rules, StringRef dialect, const ElementwiseOp &how);
/// An integer whose order is IEEE's total order of the float.
Scalar totalOrderKey(Number x);
/// `x op y`, where `op` is Add, Sub or Mul.
Number arithmetic(Translator &b, Op op, Number x, Number y);

// In DataMovement.cpp.

Array broadcast(Builder &b, Array operand, Index extents,
                ArrayRef<int64_t> dimensions);
/// The edges may be negative.
Array padded(Builder &b, Array operand, Scalar fill, Index low, Index high,
             Index interior);

/// How a window slides over the spatial dimensions of an operand.
struct Window {
  /// Reads `window_strides` and, if the op has one, `padding`.
  Window(Builder &b, GenericOp &op, Scalars sizes, StringRef baseDilations = "",
         StringRef windowDilations = "");

  /// The number of its places along each of these extents.
  Scalars count(Index extents) const;
  /// Where an element of the window lies in the padded operand.
  Scalars at(Index place, Index offset) const;

  Scalars sizes, strides, dilations, low, high, interior;
};

void addBatchNormRules(Rules &rules);
void addCheckRules(Rules &rules);
void addChloRules(Rules &rules);
void addControlRules(Rules &rules);
void addConvolutionRules(Rules &rules);
void addDataMovementRules(Rules &rules);
void addDotRules(Rules &rules);
void addElementwiseRules(Rules &rules);
void addIndexingRules(Rules &rules);
void addLinearAlgebraRules(Rules &rules);
void addReductionRules(Rules &rules);
void addSortRules(Rules &rules);

/// In Check.cpp. Whether a custom call is one of the assertions, which it then
/// makes.
bool callAssertion(Translator &b, GenericOp &op, StringRef target);

/// In Dot.cpp. The sum of the products that `factors` gives at each position in
/// `steps`, in `type`.
Number sumOfProducts(Translator &b, NumberType type, Index steps,
                     function_ref<std::pair<Number, Number>(Index)> factors);
/// `result`, which holds such sums, with their free order.
Array withFreeOrder(Translator &b, GenericOp &op, Array result);

} // namespace isomer::stablehlo

#endif // ISOMER_SEMANTICS_DIALECTS_STABLEHLO_STABLEHLO_H
