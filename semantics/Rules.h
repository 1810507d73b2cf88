// The table that gives each op its meaning.

#ifndef ISOMER_SEMANTICS_RULES_H
#define ISOMER_SEMANTICS_RULES_H

#include "semantics/translate/GenericOp.h"

#include "llvm/ADT/StringSet.h"

namespace isomer {

namespace detail {
inline Arrays toArrays(Array array) { return {array}; }
inline Arrays toArrays(Arrays arrays) { return arrays; }
inline Scalars toScalars(Scalar scalar) { return {scalar}; }
inline Scalars toScalars(Scalars scalars) { return scalars; }

/// What `rule()` returns, as the results of an op.
Arrays resultsOf(Translator &b, const auto &rule) {
  using Result = decltype(rule());
  if constexpr (std::is_void_v<Result>)
    return rule(), Arrays();
  else if constexpr (std::is_same_v<Result, View>)
    return Arrays{b.handleOf(rule())};
  else
    return toArrays(rule());
}

/// Calls `body(b, op, x...)` or `body(x...)`, with as many elements as it
/// takes.
template <typename OpT, typename Body, typename... Taken>
Scalars callOnElements(const Body &body, Translator &b, OpT &op,
                       ArrayRef<Scalar> elements, Taken... taken) {
  if constexpr (std::invocable<Body, Translator &, OpT &, Taken...>)
    return toScalars(body(b, op, taken...));
  else if constexpr (std::invocable<Body, Taken...>)
    return toScalars(body(taken...));
  else
    return callOnElements(body, b, op, elements, taken...,
                          elements[sizeof...(Taken)]);
}
} // namespace detail

/// What a rule makes of small floats and complex numbers, which the core holds
/// as the integers of their bits.
enum class BitEncodedTypes : uint8_t {
  /// It would take them for integers, so the op is `unsupported` on them.
  None,
  /// It only moves them, or takes them apart by itself.
  AsBits,
  /// It is elementwise, and serves small floats once they are widened to f32:
  /// its result is exact there, or has digits enough to be rounded again.
  InF32,
};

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
      return detail::resultsOf(b, [&] { return rule(b, cast<OpT>(op)); });
    };
  }
  /// The same for an op whose class is not in the build. `op` is a GenericOp.
  void add(StringRef name, Arity arity, auto rule) {
    byName.insert(name);
    rules[name] = [=](Translator &b, mlir::Operation *operation) {
      return GenericOp::translate(
          b, operation, arity, [&](Translator &, GenericOp &op) {
            return detail::resultsOf(b, [&] { return rule(b, op); });
          });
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

  void elementwise(StringRef name, unsigned numOperands, auto body) {
    add(name, {numOperands}, [=](Translator &b, GenericOp &op) {
      op.expectOneShape();
      return b.mapElements(op.getOperation(), [&](ArrayRef<Scalar> elements) {
        return detail::callOnElements(body, b, op, elements);
      });
    });
  }

  /// The rule of each `func.call` of the external function of that name.
  void callee(StringRef name, Rule rule) { callees[name] = std::move(rule); }

  /// The op ends a region, whose results are its operands.
  template <typename OpT>
  void yield() {
    yields.insert(OpT::getOperationName());
  }
  void yield(StringRef name) {
    byName.insert(name);
    yields.insert(name);
  }

  /// The op has its meaning from another op, or from the region that it is in.
  template <typename OpT>
  void part() {
    part(OpT::getOperationName());
  }
  void part(StringRef name) { parts.insert(name); }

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

  /// Which bit-encoded types the rules of these ops support.
  template <typename... OpTs>
  void supports(BitEncodedTypes types) {
    (supports(OpTs::getOperationName(), types), ...);
  }
  /// The same by the name of an op, or of a dialect for all its other ops.
  void supports(StringRef name, BitEncodedTypes types) {
    bitEncoded[name] = types;
  }
  /// `storage(type)` is the builtin scalar, vector or tensor type that holds
  /// the values of a type of that dialect, or null if the type has no
  /// semantics.
  using Storage = std::function<mlir::Type(mlir::Type)>;
  void types(StringRef dialect, Storage storage) {
    storages[dialect] = std::move(storage);
  }

  /// `limits(encoding)` gives the largest extents of a tensor with an encoding
  /// of that dialect, if it says no more than that.
  using Bounds =
      std::function<std::optional<SmallVector<int64_t>>(mlir::Attribute)>;
  void bounds(StringRef dialect, Bounds limits) {
    encodings[dialect] = std::move(limits);
  }

  /// The op of that name, or each of that dialect, has no effects but those of
  /// its regions. So without a meaning it is an unknown function, and no event.
  void pure(StringRef name) { pureOps.insert(name); }
  /// An exception to that.
  void mayHaveEffects(StringRef name) { effects.insert(name); }
  /// The op is an event, as an external call is.
  void effect(StringRef name) {
    add(name, {Arity::any, Arity::any, Arity::any}, effectRule);
    mayHaveEffects(name);
  }
  /// The dialect keeps its ops' own attributes in `<{...}>`. So one in `{...}`
  /// that a rule by name does not read is judged as on an op of MLIR's.
  void usesProperties(StringRef dialect) { withProperties.insert(dialect); }

  // The rest is for the Translator.

  /// A plugin's rule accounts for all that its op declares.
  bool accountsFor(mlir::OperationName op, StringRef attribute) const;

  /// The op's rule, or null.
  const Rule *find(mlir::OperationName name) const;
  /// The same without the rules of plugins, and only if it goes by name.
  const Rule *findOwnByName(StringRef name) const;
  const Rule *findCallee(mlir::MLIRContext *context, StringRef name) const;
  bool isYield(mlir::OperationName name) const;
  bool hasSemantics(mlir::OperationName name) const;
  /// Whether its rule checks the attributes by itself.
  bool isByName(mlir::OperationName name) const;
  bool isPure(mlir::Operation *op) const;
  bool hasProperties(mlir::OperationName name) const;
  std::optional<SmallVector<int64_t>> boundsOf(mlir::Attribute encoding) const;
  BitEncodedTypes bitEncodedTypesOf(mlir::OperationName name) const;
  /// Null unless a dialect has said how the type is held.
  mlir::Type storageOf(mlir::Type type) const;
  const llvm::StringSet<> &opsByName() const { return byName; }

  /// The rule of every op that implements the LinalgOp interface.
  Rule structured;

private:
  /// These, or those of a plugin that has the op.
  const Rules &tableOf(mlir::OperationName name) const;
  bool contains(StringRef name) const;

  llvm::StringMap<Rule> rules, callees;
  llvm::StringSet<> yields, parts, byName, pureOps, effects, withProperties;
  /// By the name of an op or of a dialect.
  llvm::StringMap<SmallVector<StringRef, 2>> attributes;
  llvm::StringMap<BitEncodedTypes> bitEncoded;
  llvm::StringMap<Storage> storages;
  llvm::StringMap<Bounds> encodings;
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
void addMathRules(Rules &rules);
void addMemRefRules(Rules &rules);
void addMemRefViewRules(Rules &rules);
void addOnnxRules(Rules &rules);
void addQuantRules(Rules &rules);
void addScfRules(Rules &rules);
void addShapeRules(Rules &rules);
void addStableHloRules(Rules &rules);
void addTensorRules(Rules &rules);
void addTestRules(Rules &rules);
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
