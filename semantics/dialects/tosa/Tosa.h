// What the rules of TOSA ops have in common. They follow the specification,
// version 1.0.2; both its errors and its unpredictable cases are undefined.

#ifndef ISOMER_SEMANTICS_DIALECTS_TOSA_TOSA_H
#define ISOMER_SEMANTICS_DIALECTS_TOSA_TOSA_H

#include "semantics/Rules.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace isomer::tosa {

using namespace mlir::tosa;

/// The elements for which an op has a meaning.
enum class Elements : uint8_t { Any, Booleans, Integers, Floats };

/// Checks the conditions on the operands or results of every TOSA op.
void requireValid(Translator &b, mlir::ValueRange names,
                  ArrayRef<Array> arrays);

/// Applies `body` at each position, stretching the extents that are 1.
Array broadcast(Translator &b, ArrayRef<Array> operands,
                function_ref<Scalar(ArrayRef<Scalar>)> body);

/// The element of a tensor that must have exactly one.
Scalar onlyElement(Builder &b, Array array);

/// Whether `array` has this rank, or this axis. If not, the op is unsupported.
bool hasRank(Builder &b, Array array, size_t rank);
bool hasAxis(Builder &b, Array array, unsigned axis);

/// Registers TOSA ops, with the conditions that they all share.
class TosaRules {
public:
  explicit TosaRules(Rules &rules) : rules(rules) {}

  /// `rule(b, op)` returns the op's result.
  template <typename OpT>
  void add(auto rule, Elements elements = Elements::Any) {
    rules.add<OpT>([=](Translator &b, OpT op) {
      if (!begin(b, op, elements))
        return Array();
      Array result = rule(b, op);
      if (!b.failure)
        requireValid(b, op->getResults(), result);
      return result;
    });
  }

  /// As Rules::elementwise. The first `Arity` operands are broadcast.
  template <typename OpT, unsigned Arity>
  void elementwise(auto body, Elements elements = Elements::Any) {
    auto rule = [=](Translator &b, OpT op) {
      return broadcast(
          b, b[op->getOperands().take_front(Arity)], [&](ArrayRef<Scalar> x) {
            return isomer::detail::callOnElements(body, b, op, x)[0];
          });
    };
    add<OpT>(rule, elements);
  }

  Rules &rules;

private:
  static bool begin(Translator &b, mlir::Operation *op, Elements elements);
};

void addControlRules(TosaRules &rules);
void addConvolutionRules(TosaRules &rules);
void addDataMovementRules(TosaRules &rules);
void addElementwiseRules(TosaRules &rules);
void addFourierRules(TosaRules &rules);
void addReductionRules(TosaRules &rules);
void addResizeRules(TosaRules &rules);
void addScalingRules(TosaRules &rules);
void addShapeRules(TosaRules &rules);

} // namespace isomer::tosa

#endif // ISOMER_SEMANTICS_DIALECTS_TOSA_TOSA_H
