// The programs that have the ops of a given one, with other types and numbers.

#ifndef ISOMER_PATTERNS_INSTANCES_VARIANTS_H
#define ISOMER_PATTERNS_INSTANCES_VARIANTS_H

#include "patterns/instances/Domains.h"
#include "patterns/instances/Instance.h"

namespace isomer::patterns {

class Variants : public Space {
public:
  /// The variables are those of the first op called `blamed`, and of the ops
  /// just before it. They are those of all ops if there is no such op.
  Variants(mlir::ModuleOp program, llvm::StringRef blamed);

  /// Choices of 0 give the program itself.
  std::optional<Instance> build(Choices &choices) override;
  std::vector<Variable> variables() override;

private:
  Type vary(Choices &choices, Type type);
  void varyAttributes(Choices &choices, unsigned owner, mlir::Operation *op,
                      mlir::Operation *original);

  mlir::ModuleOp program;
  Domains domains;
  llvm::SmallVector<mlir::Operation *> ops;
  llvm::SetVector<mlir::Operation *> focus;
  /// Each is changed in all of its places at once.
  llvm::SetVector<Type> elements;
  llvm::SetVector<int64_t> extents;
};

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_INSTANCES_VARIANTS_H
