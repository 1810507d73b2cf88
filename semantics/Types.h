// MLIR's types in terms of the core's.

#ifndef ISOMER_SEMANTICS_TYPES_H
#define ISOMER_SEMANTICS_TYPES_H

#include "semantics/core/Type.h"

#include "mlir/IR/Types.h"

#include <optional>
#include <string>

namespace isomer {

struct ArrayType {
  Type element;
  bool isRanked = true;
  /// Holds ShapedType::kDynamic for a dynamic extent.
  SmallVector<int64_t> shape;

  /// Nothing if `type` has no semantics.
  static std::optional<ArrayType> of(mlir::Type type);
};

/// A type, an attribute or anything else that prints, as text.
std::string toText(const auto &printable) {
  std::string text;
  llvm::raw_string_ostream(text) << printable;
  return text;
}

} // namespace isomer

#endif // ISOMER_SEMANTICS_TYPES_H
