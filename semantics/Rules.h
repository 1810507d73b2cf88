// The table that gives each op its meaning.

#ifndef ISOMER_SEMANTICS_RULES_H
#define ISOMER_SEMANTICS_RULES_H

#include "semantics/Translator.h"

#include "llvm/ADT/StringSet.h"

namespace isomer {

namespace detail {
inline Arrays toArrays(Array array) { return {array}; }
inline Arrays toArrays(Arrays arrays) { return arrays; }
inline Scalars toScalars(Scalar scalar) { return {scalar}; }
inline Scalars toScalars(Scalars scalars) { return scalars; }

/// Calls `body(b, op, x...)` or `body(x...)`, with as many elements as it
/// takes.
template <typename OpT, typename Body, typename... Taken>
Scalars callOnElements(const Body &body, Translator &b, OpT op,
                       ArrayRef<Scalar> elements, Taken... taken) {
  if constexpr (std::invocable<Body, Translator &, OpT, Taken...>)
    return toScalars(body(b, op, taken...));
  else if constexpr (std::invocable<Body, Taken...>)
    return toScalars(body(taken...));
  else
    return callOnElements(body, b, op, elements, taken...,
                          elements[sizeof...(Taken)]);
}
} // namespace detail

class Rules {
public:
  using Rule = std::function<Arrays(Translator &, mlir::Operation *)>;

  /// The rules of every dialect.
  static const Rules &all();

  /// `rule(b, op)` returns the op's results: a Scalar, an Array, Arrays, the
  /// View of a memref, or nothing.
  template <typename OpT>
  void add(auto rule) {
    rules[OpT::getOperationName()] = [=](Translator &b, mlir::Operation *op) {
      using Result = decltype(rule(b, cast<OpT>(op)));
      if constexpr (std::is_void_v<Result>)
        return rule(b, cast<OpT>(op)), Arrays();
      else if constexpr (std::is_same_v<Result, View>)
        return Arrays{b.handleOf(rule(b, cast<OpT>(op)))};
      else
        return detail::toArrays(rule(b, cast<OpT>(op)));
    };
  }

  /// `body(b, op, x...)`, or just `body(x...)`, gives the results at one
  /// position from the operands there.
  template <typename OpT>
  void elementwise(auto body) {
    add<OpT>([=](Translator &b, OpT op) {
      return b.mapElements(op, [&](ArrayRef<Scalar> elements) {
        return detail::callOnElements(body, b, op, elements);
      });
    });
  }

  /// The op ends a region, whose results are its operands.
  template <typename OpT>
  void yield() {
    yields.insert(OpT::getOperationName());
  }

  /// The op has its meaning from another op, or from the region that it is in.
  template <typename OpT>
  void part() {
    parts.insert(OpT::getOperationName());
  }

  /// The rules of these ops account for the attributes of these names. Any
  /// other makes an op opaque, unless Attributes.cpp calls it harmless.
  template <typename... OpTs>
  void reads(std::same_as<const char *> auto... names) {
    for (StringRef op : {StringRef(OpTs::getOperationName())...})
      attributes[op].append({names...});
  }
  /// The same for each op of a dialect that has such an attribute.
  void readsInAll(StringRef dialect, std::same_as<const char *> auto... names) {
    attributes[dialect].append({names...});
  }
  /// A plugin's rule accounts for all that its op declares.
  bool accountsFor(mlir::OperationName op, StringRef attribute) const;

  /// The op's rule, or null.
  const Rule *find(mlir::OperationName name) const;
  bool isYield(mlir::OperationName name) const;
  bool hasSemantics(mlir::OperationName name) const;

  /// The rule of every op that implements the LinalgOp interface.
  Rule structured;

private:
  /// These, or those that a plugin has given the op's dialect.
  const Rules &tableOf(mlir::OperationName name) const;
  bool contains(StringRef name) const;

  llvm::StringMap<Rule> rules;
  llvm::StringSet<> yields, parts;
  /// By the name of an op or of a dialect.
  llvm::StringMap<SmallVector<StringRef, 2>> attributes;
};

void addAffineRules(Rules &rules);
void addArithRules(Rules &rules);
void addArmSMERules(Rules &rules);
void addBranchRules(Rules &rules);
void addBufferizationRules(Rules &rules);
void addComplexRules(Rules &rules);
void addComplexFunctionRules(Rules &rules);
void addFuncRules(Rules &rules);
void addIndexRules(Rules &rules);
void addLinalgRules(Rules &rules);
void addLinalgAggregateRules(Rules &rules);
void addLlvmRules(Rules &rules);
void addLlvmIntrinsicRules(Rules &rules);
void addMathRules(Rules &rules);
void addMemRefRules(Rules &rules);
void addMemRefViewRules(Rules &rules);
void addOnnxRules(Rules &rules);
void addScfRules(Rules &rules);
void addTensorRules(Rules &rules);
void addTosaRules(Rules &rules);
void addVectorRules(Rules &rules);

struct OpCoverage {
  StringRef name;
  bool hasSemantics;
};

/// Every op of the dialects that have semantics, sorted by name.
std::vector<OpCoverage> listOps(mlir::MLIRContext &context);

} // namespace isomer

#endif // ISOMER_SEMANTICS_RULES_H
