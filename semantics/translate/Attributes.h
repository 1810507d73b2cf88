// No attribute is skipped: a rule accounts for it, or it is known to be
// harmless, or it weakens the verdict.

#ifndef ISOMER_SEMANTICS_TRANSLATE_ATTRIBUTES_H
#define ISOMER_SEMANTICS_TRANSLATE_ATTRIBUTES_H

#include "semantics/translate/Translator.h"

namespace isomer {

/// Why an attribute of that name cannot change what `op` computes, or nothing.
std::optional<StringRef> whyHarmless(mlir::OperationName op, StringRef name);

/// The op's own attributes and properties, and then the discardable ones.
SmallVector<mlir::NamedAttribute> attributesOf(mlir::Operation *op);
/// The one of that name, or null.
mlir::Attribute attributeOf(mlir::Operation *op, StringRef name);

/// Whether the op, or one in its regions, names a symbol.
bool refersToSymbol(mlir::Operation *op);
/// Calls `visit` on each symbol that the op itself names. MLIR's symbol tables
/// miss those in the properties of an unregistered op.
void forEachSymbol(mlir::Operation *op,
                   function_ref<void(mlir::SymbolRefAttr)> visit);

/// MLIR gives a discardable attribute a meaning only under a dialect's prefix.
/// One without is a label, which a pass may drop. It may still steer a later
/// pass, so AFTER may have no new one.
void noteLabel(Translator &b, mlir::NamedAttribute label);

/// Gives up on an op with a rule if it has an attribute that may mean more.
void accountForAttributes(Translator &b, mlir::Operation *op);

/// Those of the modules around a function that may have a meaning.
SmallVector<mlir::NamedAttribute>
attributesAround(mlir::FunctionOpInterface function);
/// Demands that both sides have the same of those.
void accountForModule(Translator &b, mlir::FunctionOpInterface function);

/// These apply what the attributes of a function, of its arguments and of its
/// results promise. `isBoundary` says that its caller or its body is outside.
Arrays enterFunction(Translator &b, mlir::FunctionOpInterface function,
                     Arrays arguments, bool isBoundary);
Arrays leaveFunction(Translator &b, mlir::FunctionOpInterface function,
                     ArrayRef<Array> arguments, Arrays results,
                     bool isBoundary);

/// Whether the function promises to leave a tensor argument's buffer alone.
bool isReadOnly(mlir::FunctionOpInterface function, unsigned argument);

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATE_ATTRIBUTES_H
