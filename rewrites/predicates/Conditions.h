// The predicate library as a table, for PDL and for the prover of patterns.

#ifndef ISOMER_REWRITES_PREDICATES_CONDITIONS_H
#define ISOMER_REWRITES_PREDICATES_CONDITIONS_H

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectInterface.h"
#include "mlir/IR/PatternMatch.h"

namespace isomer::predicates {

/// A test, or a builder of an attribute or a type.
struct Condition {
  enum Kind : uint8_t {
    Value,
    /// A value, of which the function sees only the type.
    TypeOfValue,
    Attribute,
    /// An attribute, which the function sees as a number or a string.
    Literal,
    /// Only a result can be one of these two.
    Type,
    Truth,
  };

  /// Null if there is none of that name.
  static const Condition *find(llvm::StringRef name);
  static llvm::ArrayRef<Condition> all();

  bool isTest() const { return result == Truth; }
  /// In words, with those of its arguments.
  std::string describe(llvm::ArrayRef<std::string> arguments,
                       bool isNegated = false) const;

  /// In PDLL, and in C++.
  llvm::StringLiteral name, function;
  /// `[so|not so]` has the words for either outcome.
  llvm::StringLiteral words;
  llvm::SmallVector<Kind, 3> parameters;
  Kind result;
  /// Its first parameter in C++ is `$_builder`.
  bool takesBuilder;
  /// Null for false, or for no result.
  mlir::PDLValue (*evaluate)(llvm::ArrayRef<mlir::PDLValue> arguments);
};

/// What stands in PDL for the attribute of a value that is no constant.
mlir::Attribute noConstant(mlir::MLIRContext *context);

/// Lets the patterns call what Predicates.pdll declares.
void registerConditions(mlir::PDLPatternModule &patterns);

/// The C++ that a plugin has for its patterns.
class NativeExtension : public mlir::DialectInterface::Base<NativeExtension> {
public:
  explicit NativeExtension(mlir::Dialect *dialect) : Base(dialect) {}

  static NativeExtension &of(mlir::MLIRContext *context) {
    auto *dialect = context->getLoadedDialect<mlir::BuiltinDialect>();
    auto *extension = dialect->getRegisteredInterface<NativeExtension>();
    return extension ? *extension : dialect->addInterface<NativeExtension>();
  }

  void addTo(mlir::PDLPatternModule &patterns) const {
    for (auto add : adders)
      add(patterns);
  }
  bool has(llvm::StringRef name) const {
    mlir::PDLPatternModule patterns;
    addTo(patterns);
    return patterns.getConstraintFunctions().contains(name) ||
           patterns.getRewriteFunctions().contains(name);
  }

  std::vector<void (*)(mlir::PDLPatternModule &)> adders;
};

/// Call it in a dialect plugin. `Add` registers constraints and rewrites, as it
/// does in a compiler. They take the place of the library's of the same names.
template <void (*Add)(mlir::PDLPatternModule &)>
void registerNatives(mlir::DialectRegistry &registry) {
  registry.addExtension(
      +[](mlir::MLIRContext *context, mlir::BuiltinDialect *) {
        NativeExtension::of(context).adders.push_back(Add);
      });
}

} // namespace isomer::predicates

#endif // ISOMER_REWRITES_PREDICATES_CONDITIONS_H
