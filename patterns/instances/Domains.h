// The element types, numbers and flags that instances are made of.

#ifndef ISOMER_PATTERNS_INSTANCES_DOMAINS_H
#define ISOMER_PATTERNS_INSTANCES_DOMAINS_H

#include "patterns/instances/Choices.h"

namespace isomer::patterns {

class Domains {
public:
  explicit Domains(mlir::MLIRContext *context);

  /// Adds what is near a literal of the pattern.
  void learn(mlir::Attribute literal);
  void learnElement(Type element);

  /// A scalar, or a dense attribute for a static shape. Null if there is none.
  mlir::Attribute number(Choices &choices, Key key, Type type) const;
  /// The values of a flag or a predicate, the plainest first, where null leaves
  /// it out. None for an attribute of another kind.
  llvm::SmallVector<mlir::Attribute>
  valuesLike(mlir::NamedAttribute attr) const;

  llvm::SetVector<Type> elements;
  /// Those that the conditions of the pattern name.
  llvm::SetVector<int64_t> extents;

private:
  mlir::Attribute scalar(Choices &choices, Key key, Type element) const;

  llvm::SetVector<mlir::Attribute> numbers;
  /// The sets of fast-math flags that the pattern names.
  llvm::SetVector<uint32_t> fastMath;
};

/// Whether it has integers, floats or complex numbers as its elements.
bool holdsNumbers(Type type);
/// One that every framework has. Any other stands for those that are not tried.
bool isStandard(Type element);
/// Whether isomer may lack the arithmetic of that element, or that shape.
bool isExotic(Type type);
unsigned widthOf(Type element);
/// An attribute whose addition only gives an op more freedom.
bool isFlag(mlir::NamedAttribute attr);
/// The nearest numbers in another element type. Null if there are none.
mlir::Attribute convertNumbers(mlir::Attribute attr, Type element);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_INSTANCES_DOMAINS_H
