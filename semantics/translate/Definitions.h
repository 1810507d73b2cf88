// Semantics without C++: an op or an external function means what a function
// computes, or what a PDL pattern makes of it. docs/your-compiler.md has the
// format.

#ifndef ISOMER_SEMANTICS_TRANSLATE_DEFINITIONS_H
#define ISOMER_SEMANTICS_TRANSLATE_DEFINITIONS_H

#include "semantics/Rules.h"

#include "llvm/Support/Error.h"

namespace isomer {

/// A module of definitions. It is kept as text, as each check has a context of
/// its own.
struct Definitions {
  /// `module` is `text`, parsed. The error says which definition is wrong.
  static llvm::Expected<Definitions> read(std::string text,
                                          mlir::ModuleOp module);
  void addTo(Rules &rules) const;

  std::shared_ptr<const std::string> text;
  std::set<std::string> ops = {}, callees = {};
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATE_DEFINITIONS_H
