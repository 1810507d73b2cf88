#include "semantics/RareTypes.h"
#include "semantics/Types.h"

using namespace isomer;
using llvm::StringLiteral;

// Each entry is an op, or a whole dialect.

/// These hand on whole values.
static constexpr StringLiteral forAnyValue[] = {
    "arith.select",       "cf",        "func",
    "scf.execute_region", "scf.for",   "scf.if",
    "scf.index_switch",   "scf.while", "ub.poison"};

/// These convert small floats, or only move them.
// clang-format off
static constexpr StringLiteral forSmallFloats[] = {
    "affine.for", "affine.if", "affine.load", "affine.store",
    "arith.bitcast", "arith.constant", "arith.extf", "arith.scaling_extf",
    "arith.scaling_truncf", "arith.truncf",
    "bufferization", "linalg", "memref", "scf", "tensor",
    "tosa.concat", "tosa.const", "tosa.gather", "tosa.identity", "tosa.pad",
    "tosa.reshape", "tosa.reverse", "tosa.scatter", "tosa.slice", "tosa.tile",
    "tosa.transpose",
    "vector.bitcast", "vector.broadcast", "vector.deinterleave",
    "vector.extract", "vector.extract_strided_slice", "vector.from_elements",
    "vector.insert", "vector.insert_strided_slice", "vector.interleave",
    "vector.load", "vector.maskedload", "vector.maskedstore",
    "vector.shape_cast", "vector.shuffle", "vector.store", "vector.to_elements",
    "vector.transfer_read", "vector.transfer_write", "vector.transpose"};
// clang-format on

/// The ops of those dialects that compute without a body.
static constexpr StringLiteral computing[] = {"linalg.softmax",
                                              "memref.atomic_rmw"};

static bool isIn(mlir::Operation *op, ArrayRef<StringLiteral> list) {
  return llvm::is_contained(list, op->getName().getStringRef()) ||
         llvm::is_contained(list, op->getName().getDialectNamespace());
}

bool isomer::isRare(mlir::Type type) {
  return isa<mlir::ComplexType>(type) || smallFormatOf(type);
}

mlir::Type isomer::findMisreadType(mlir::Operation *op) {
  auto isMisread = [&](mlir::Type type) {
    if (isa<mlir::ComplexType>(type))
      return !isIn(op, forAnyValue) && !isIn(op, {"complex"});
    return smallFormatOf(type) && !isIn(op, forAnyValue) &&
           (!isIn(op, forSmallFloats) || isIn(op, computing));
  };
  for (mlir::TypeRange types : {mlir::TypeRange(op->getOperandTypes()),
                                mlir::TypeRange(op->getResultTypes())})
    if (auto found = llvm::find_if(types, isMisread); found != types.end())
      return *found;
  return {};
}
