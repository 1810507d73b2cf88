// The types and attributes for an op of which only the name is known. They are
// borrowed from a generated one, and then bent to fit.

#ifndef ISOMER_FUZZ_GENERATORS_DIRECTED_SKETCH_H
#define ISOMER_FUZZ_GENERATORS_DIRECTED_SKETCH_H

#include "fuzz/generators/Productions.h"

namespace isomer {

/// A function of its own, to try things out in.
struct Scratch {
  Scratch(mlir::MLIRContext *context, Random &random);

  mlir::OwningOpRef<mlir::ModuleOp> module;
  Draft draft;
};

class Sketch {
public:
  /// For an op that no production makes, the counts are as given, and the rest
  /// is a guess.
  Sketch(Draft &d, const Productions &table, llvm::StringRef name,
         size_t numOperands, size_t numResults);

  /// Makes `to` of each `from`, and moves the shapes and the elements of other
  /// types along with it. A null type changes nothing.
  void bend(mlir::Type from, mlir::Type to);
  /// A hostile number, or null if there is none of that type.
  mlir::Attribute anyAttribute(mlir::Type type) const;
  /// Null unless it verifies.
  mlir::Operation *create(mlir::ValueRange operands);

  llvm::SmallVector<mlir::Type> operandTypes, resultTypes;
  mlir::NamedAttrList attributes;

private:
  bool borrow(llvm::ArrayRef<Production> makers);
  void guess(size_t numOperands, size_t numResults);

  Draft &d;
  mlir::OperationName name;
  std::optional<Scratch> scratch;
  mlir::Operation *sample = nullptr;
};

} // namespace isomer

#endif // ISOMER_FUZZ_GENERATORS_DIRECTED_SKETCH_H
