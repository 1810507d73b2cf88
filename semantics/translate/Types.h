// MLIR's types in terms of the core's.

#ifndef ISOMER_SEMANTICS_TRANSLATE_TYPES_H
#define ISOMER_SEMANTICS_TRANSLATE_TYPES_H

#include "semantics/core/Type.h"

#include "mlir/IR/Attributes.h"
#include "mlir/IR/TypeRange.h"

#include <optional>
#include <string>

namespace isomer {

struct ArrayType {
  Type element;
  bool isRanked = true;
  /// Holds ShapedType::kDynamic for a dynamic extent. The dimensions of a
  /// memref's element that is a vector come last.
  SmallVector<int64_t> shape;
  bool isScalable = false;
  /// The largest extents, if its encoding gives them.
  SmallVector<int64_t, 0> bounds = {};

  /// Nothing if `type` has no semantics.
  static std::optional<ArrayType> of(mlir::Type type, int64_t vscale = 1);
};

/// The builtin type that holds a dialect's type, or else `type`.
mlir::Type storageOf(mlir::Type type);
/// The stored type of the elements, or of theirs if they are vectors.
mlir::Type scalarTypeOf(mlir::Type type);

/// The format of those, if they are floats of at most 8 bits. Otherwise null.
const llvm::fltSemantics *smallFormatOf(mlir::Type type);

/// The type of their parts, if they are complex numbers that have semantics.
std::optional<Type> complexPartOf(mlir::Type type);

/// Null if it has none. Two floats of one type are a complex number.
mlir::Type typeOfConstant(mlir::Attribute attribute);

/// Whether the core holds the elements of `type`, which may be null, as these.
bool hasElements(mlir::Type type, Type elements);

/// With each tuple replaced by its members, and theirs.
SmallVector<mlir::Type> flatten(mlir::TypeRange types);

bool isMemRef(mlir::Type type);
/// A pointer, a vector of them, a struct or an array of the llvm dialect, other
/// than an array of vectors, which is a vector of higher rank.
bool isLlvmObject(mlir::Type type);
/// Such a tensor stands for the dense one with the same elements.
bool isSparse(mlir::Type type);

/// Not if the same bits are another number, under another scale or format.
bool keepsEncoding(mlir::Type before, mlir::Type after);
/// Whether a caller that passes or takes `before` can do so as `after`, if both
/// have the same bits. A tensor may become a memref, and an integer signless.
bool keepsMeaning(mlir::Type before, mlir::Type after);
/// An integer is signless.
mlir::Type toMlir(Type type, mlir::MLIRContext *context);

/// A type, an attribute or anything else that prints, as text.
std::string toText(const auto &printable) {
  std::string text;
  llvm::raw_string_ostream(text) << printable;
  return text;
}

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATE_TYPES_H
