// Concrete values as text.

#ifndef ISOMER_DRIVER_CHECK_VALUES_H
#define ISOMER_DRIVER_CHECK_VALUES_H

#include "oracles/interpreter/Tensor.h"
#include "semantics/translate/Types.h"

#include "mlir/IR/Types.h"

namespace isomer {

/// As a person would write it: `-3`, `true`, `0.1`, `nan`. `declared` is the
/// type of the value that it is part of, or null.
std::string formatNumber(const APInt &bits, Type type, mlir::Type declared);
/// `[1, 2]`.
std::string formatShape(ArrayRef<int64_t> shape);

struct ValueText {
  /// An attribute, which `isomer run --input` reads back.
  std::string attribute;
  /// What the attribute hides or cannot say. Often empty.
  std::string remark;
};

ValueText formatValue(const Tensor &values, const Tensor &poison,
                      mlir::Type type);

} // namespace isomer

#endif // ISOMER_DRIVER_CHECK_VALUES_H
