// The differences between the releases of MLIR from 19 on.

#ifndef ISOMER_DRIVER_INPUT_RELEASETABLE_H
#define ISOMER_DRIVER_INPUT_RELEASETABLE_H

#include "mlir/IR/Builders.h"

namespace isomer {

/// An op of another release, taken apart. New ops go before it.
struct OldOp : mlir::OpBuilder {
  explicit OldOp(mlir::Operation *op);

  /// Removes a property, and gives it if it is of that class.
  template <typename AttrT = mlir::Attribute>
  AttrT take(llvm::StringRef property) {
    auto value = llvm::dyn_cast_if_present<AttrT>(properties.get(property));
    if (value)
      properties.erase(property);
    return value;
  }
  void rename(llvm::StringRef from, llvm::StringRef to);
  mlir::Attribute parse(const llvm::Twine &attribute);
  mlir::Value make(llvm::StringRef op, mlir::ValueRange inputs, mlir::Type type,
                   llvm::ArrayRef<mlir::NamedAttribute> own = {});

  mlir::Location loc;
  llvm::StringRef name;
  llvm::SmallVector<mlir::Value> operands;
  llvm::SmallVector<mlir::Type> results;
  mlir::NamedAttrList properties;
  /// It has a form that the newer op cannot express.
  bool isBeyondTable = false;
};

/// Rewrites the op if it has an old form. Each entry of the table tells that by
/// the op's name, operands and properties, so no version number is needed.
void applyReleaseTable(OldOp &op);

} // namespace isomer

#endif // ISOMER_DRIVER_INPUT_RELEASETABLE_H
