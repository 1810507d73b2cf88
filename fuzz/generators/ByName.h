// Makes ops whose classes are not in the build. Their tensors are static, so
// that each production can work out the type of its result.

#ifndef ISOMER_FUZZ_GENERATORS_BYNAME_H
#define ISOMER_FUZZ_GENERATORS_BYNAME_H

#include "fuzz/generators/Model.h"

namespace isomer::model {

/// `attributes` is the inside of a dictionary, as MLIR prints it.
mlir::Operation *makeOp(Draft &d, const llvm::Twine &name,
                        mlir::ValueRange operands, mlir::TypeRange results,
                        const llvm::Twine &attributes = "",
                        unsigned numRegions = 0);
inline mlir::Value make(Draft &d, const llvm::Twine &name,
                        mlir::ValueRange operands, mlir::Type result,
                        const llvm::Twine &attributes = "") {
  return makeOp(d, name, operands, result, attributes)->getResult(0);
}

/// As `[1, 2]`, and as `array<i64: 1, 2>`.
std::string listText(llvm::ArrayRef<int64_t> entries);
std::string arrayText(llvm::ArrayRef<int64_t> entries);

/// An earlier value of static shape, or a fresh one.
mlir::Value anyStatic(Draft &d, const Dialect &dialect, Input input);
/// Some of the axes below `rank`, in order.
Extents someAxes(Draft &d, int64_t rank);

} // namespace isomer::model

#endif // ISOMER_FUZZ_GENERATORS_BYNAME_H
