// What the rules of ONNX's ops have in common. They go by name, so they serve
// isomer's own dialect, onnx-mlir's, and ops that no dialect has. docs/onnx.md
// has the points that the specification leaves open.

#ifndef ISOMER_SEMANTICS_DIALECTS_ONNX_ONNX_H
#define ISOMER_SEMANTICS_DIALECTS_ONNX_ONNX_H

#include "semantics/Rules.h"
#include "semantics/common/Dimensions.h"

namespace isomer::onnx {

/// An op as its rule reads it: with optional operands, and with attributes that
/// have defaults.
struct GraphNode {
  /// Whether an optional operand is there.
  bool has(unsigned operand) const;
  NumberArray operator[](unsigned operand) const;
  /// An operand that has one element.
  Number scalar(unsigned operand) const;
  /// The entries of a list operand, which must have `length` of them.
  Scalars sizes(unsigned operand, size_t length) const;
  /// The same if its type says how many it has.
  Scalars sizes(unsigned operand) const;
  std::optional<size_t> lengthOf(unsigned operand) const;

  int64_t integer(StringRef name, int64_t absent) const {
    return op.has(name) ? op.integer(name) : absent;
  }
  bool flag(StringRef name, bool absent = false) const {
    return integer(name, absent) != 0;
  }
  /// The defaults are f32 too.
  double real(StringRef name, float absent) const {
    return op.has(name) ? op.real(name) : absent;
  }
  /// The place of a string among `cases`, of which the first is the default.
  size_t choice(StringRef name, ArrayRef<StringRef> cases) const;
  /// A list of `count` sizes, which are all `absent` by default.
  Scalars list(StringRef name, size_t count, int64_t absent) const;
  /// An axis counts from the end if it is negative.
  unsigned axis(int64_t absent, unsigned rank, StringRef name = "axis") const;
  /// Those in the attribute `axes`, or in a constant operand.
  std::optional<Dimensions> axes(unsigned operand, unsigned rank) const;

  NumberType resultType(unsigned result = 0) const;
  /// Gives up on the op unless these operands have one type, of those kinds.
  bool takes(unsigned kinds, ArrayRef<unsigned> operands = 0) const;
  /// The result of an op that the specification calls invalid, which an
  /// unranked type can hide from a verifier. It is undefined.
  Array invalid(StringRef reason) const;

  Translator &b;
  GenericOp &op;
};

struct Operands {
  unsigned required, most = required;
};

/// `rule` gives every result that the op may have. Each of `names` is an op, or
/// a version of one, without the dialect.
void addRule(Rules &rules, ArrayRef<StringRef> names, Operands operands,
             const std::function<Arrays(GraphNode)> &rule, unsigned numRegions);
void add(Rules &rules, ArrayRef<StringRef> names, Operands operands,
         const auto &rule, unsigned numRegions = 0) {
  addRule(
      rules, names, operands,
      [rule = std::decay_t<decltype(rule)>(rule)](GraphNode node) {
        return isomer::detail::toArrays(rule(node));
      },
      numRegions);
}

/// `body` of the elements of `operands`, which are broadcast to one shape.
NumberArray mapped(Builder &b, ArrayRef<NumberArray> operands,
                   function_ref<Number(Numbers)> body);
/// The element for a position in `extents`, to which the operand must stretch.
Number stretched(const NumberArray &operand, Index extents, Index position);
/// A float attribute as an element. An integer wraps.
Number elementOf(Builder &b, double attribute, NumberType type);
/// A count as an element.
Number elementOf(Builder &b, Scalar size, NumberType type);

/// The result of a formula that the specification gives without its roundings.
Number roughly(Number x);
/// Max or Min. The specification says nothing of NaNs or of the sign of zero.
Number extremum(Translator &b, Op op, Number x, Number y);
/// The value from which that starts.
Number identityOf(Builder &b, Op op, NumberType type);

/// Some axes of a tensor, along which it is reduced. They keep an extent of 1.
struct Reduction {
  Reduction(Translator &b, Scalars extents, Dimensions axes);

  /// `op` is Add, Mul, Max or Min.
  NumberArray of(Op op, NumberType type,
                 function_ref<Number(Index)> term) const;
  NumberArray mean(NumberType type, function_ref<Number(Index)> term) const;
  /// The element of such a result for a position in the tensor.
  Number at(const NumberArray &result, Index position) const;
  /// Such a result without those axes.
  Array dropped(Array result) const;

  Translator &b;
  Scalars extents;
  Dimensions axes, kept;
};

// In Quantization.cpp. `axis` has the entries of a scale or a zero point that
// is a list.

/// The integers less their zero point, if there is one, as i32.
NumberArray centered(GraphNode node, unsigned operand, unsigned zeroPoint,
                     int64_t axis);
NumberArray dequantized(GraphNode node, unsigned operand, int64_t axis);
Array quantized(GraphNode node, const NumberArray &x, unsigned scale,
                int64_t axis);

void addActivationRules(Rules &rules);
void addControlRules(Rules &rules);
void addDataMovementRules(Rules &rules);
void addElementwiseRules(Rules &rules);
void addIndexingRules(Rules &rules);
void addNormalizationRules(Rules &rules);
void addProductRules(Rules &rules);
void addQuantizationRules(Rules &rules);
void addReductionRules(Rules &rules);
void addResizeRules(Rules &rules);
void addShapeRules(Rules &rules);
void addWindowRules(Rules &rules);

} // namespace isomer::onnx

#endif // ISOMER_SEMANTICS_DIALECTS_ONNX_ONNX_H
