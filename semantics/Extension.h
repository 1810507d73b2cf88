// How a dialect plugin gives its ops a meaning, without a change to isomer.

#ifndef ISOMER_SEMANTICS_EXTENSION_H
#define ISOMER_SEMANTICS_EXTENSION_H

#include "semantics/Rules.h"
#include "support/Version.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectInterface.h"

namespace isomer {

class SemanticsExtension
    : public mlir::DialectInterface::Base<SemanticsExtension> {
public:
  explicit SemanticsExtension(mlir::Dialect *dialect) : Base(dialect) {}

  static SemanticsExtension &of(mlir::Dialect *dialect) {
    auto *extension = dialect->getRegisteredInterface<SemanticsExtension>();
    return extension ? *extension : dialect->addInterface<SemanticsExtension>();
  }

  /// Rules use isomer's classes, whose layout may change with its version.
  bool isCompatible(StringRef own) const { return own == builtFor; }

  /// It comes first, where every version finds it.
  const char *builtFor = version;
  Rules rules;
};

/// Call it where the plugin registers `DialectT`, which may be one of MLIR's.
template <typename DialectT, void (*AddRules)(Rules &)>
void registerSemantics(mlir::DialectRegistry &registry) {
  registry.addExtension(+[](mlir::MLIRContext *, DialectT *dialect) {
    if (auto &extension = SemanticsExtension::of(dialect);
        extension.isCompatible(version))
      AddRules(extension.rules);
  });
}

/// The same for rules by name, of a dialect that is not in the build.
template <void (*AddRules)(Rules &)>
void registerSemantics(mlir::DialectRegistry &registry) {
  registerSemantics<mlir::BuiltinDialect, AddRules>(registry);
}

} // namespace isomer

#endif // ISOMER_SEMANTICS_EXTENSION_H
