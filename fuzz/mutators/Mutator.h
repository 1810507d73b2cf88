// Makes new programs from old ones, on their IR.

#ifndef ISOMER_FUZZ_MUTATORS_MUTATOR_H
#define ISOMER_FUZZ_MUTATORS_MUTATOR_H

#include "fuzz/generators/ProgramGenerator.h"

namespace isomer {

/// The function that mutations change: the last that nothing calls. It may be
/// null.
mlir::func::FuncOp entryOf(mlir::ModuleOp module);

struct Mutant {
  std::string text;
  /// Null unless it verifies.
  mlir::OwningOpRef<mlir::ModuleOp> module = {};
};

class Mutator {
public:
  Mutator(const ProgramGenerator &generator, mlir::MLIRContext &context)
      : generator(generator), context(context) {}

  /// Gives a new program if `parent` is none, or no change to it verifies.
  Mutant mutate(llvm::StringRef parent, Random &random) const;
  /// The ops of `second`, fed by the values of `first`. Empty if they do not go
  /// together.
  Mutant crossOver(llvm::StringRef first, llvm::StringRef second,
                   Random &random) const;

private:
  void grow(Draft &d) const;
  void apply(weights::Mutation mutation, mlir::ModuleOp module,
             Random &random) const;
  /// Null if it is no program with an entry.
  mlir::OwningOpRef<mlir::ModuleOp> parse(llvm::StringRef text) const;

  const ProgramGenerator &generator;
  mlir::MLIRContext &context;
};

} // namespace isomer

#endif // ISOMER_FUZZ_MUTATORS_MUTATOR_H
