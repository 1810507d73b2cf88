// Reads the C++ and the constants in DRR's records, as far as they are known.

#ifndef ISOMER_PATTERNS_INPUT_DRRCODE_H
#define ISOMER_PATTERNS_INPUT_DRRCODE_H

#include "llvm/ADT/StringMap.h"
#include "llvm/TableGen/Record.h"

namespace isomer::patterns {

/// A variable of the PDL that is being written.
struct Handle {
  enum Kind : uint8_t { Value, Values, Attribute, Type, Types, Operation };

  /// As PDL spells its type.
  llvm::StringRef type() const;

  std::string name;
  Kind kind = Value;
};

/// The text of one PDL pattern.
struct PdlWriter {
  /// `sourceName` is the variable's name in DRR, if it has one.
  Handle add(Handle::Kind kind, const llvm::Twine &op,
             llvm::StringRef sourceName = "");
  /// "(%a, %b : !pdl.value, !pdl.value)", or nothing for none.
  static std::string listOf(llvm::ArrayRef<Handle> handles);

  std::string text;
  unsigned count = 0;
  bool isInRewrite = false;
};

/// What `$0`, `$1` and `$_self` stand for, by what follows the `$`.
using Placeholders = llvm::StringMap<Handle>;

/// Adds a predicate. A part that is not of the library calls C++ of its own
/// text, on `root`.
void addPredicate(PdlWriter &writer, const llvm::Record &predicate,
                  const Placeholders &arguments, const Handle &root);
/// Nothing unless the code is calls of the library.
std::optional<Handle> addCode(PdlWriter &writer, llvm::StringRef code,
                              const Placeholders &arguments);

/// A ConstantAttr or a case of an enum, or a plain scalar type, as MLIR spells
/// it. Empty for any other record.
std::string spellAttribute(const llvm::Record &constant);
std::string spellType(const llvm::Record &type);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_INPUT_DRRCODE_H
