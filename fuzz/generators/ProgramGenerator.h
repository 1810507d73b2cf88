// Builds programs that are valid and well defined.

#ifndef ISOMER_FUZZ_GENERATORS_PROGRAMGENERATOR_H
#define ISOMER_FUZZ_GENERATORS_PROGRAMGENERATOR_H

#include "fuzz/generators/Productions.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace isomer {

class ProgramGenerator {
public:
  /// A topic is a dialect or a rewrite. None stands for every dialect, or
  /// for what the PDL in `patterns` matches, if there is any.
  static llvm::Expected<ProgramGenerator>
  create(llvm::ArrayRef<std::string> topics, llvm::StringRef patterns = "");

  /// Loads the dialects of all that can be generated.
  static void loadDialects(mlir::MLIRContext &context);

  /// A module with a public function @f.
  mlir::OwningOpRef<mlir::ModuleOp> generate(mlir::MLIRContext &context,
                                             Random &random) const;
  /// Gives `draft` a few related productions. Returns how many steps to take.
  unsigned chooseProductions(Draft &draft) const;

private:
  Productions table = Productions::all();
  std::vector<weights::OfFamily> families;
};

} // namespace isomer

#endif // ISOMER_FUZZ_GENERATORS_PROGRAMGENERATOR_H
