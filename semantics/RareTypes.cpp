#include "semantics/RareTypes.h"
#include "semantics/Types.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace isomer;
using llvm::StringLiteral;

// Each entry is an op, or a whole dialect.

/// These only move values, or take them as they are meant.
// clang-format off
static constexpr StringLiteral forRareTypes[] = {
    "affine.for", "affine.if", "affine.load", "affine.store",
    "arith.bitcast", "arith.constant", "arith.extf", "arith.negf",
    "arith.scaling_extf", "arith.scaling_truncf", "arith.select", "arith.truncf",
    "bufferization", "cf", "complex", "func", "linalg", "memref", "scf", "tensor",
    "ub.poison",
    "tosa.concat", "tosa.const", "tosa.gather", "tosa.identity", "tosa.pad",
    "tosa.reshape", "tosa.reverse", "tosa.scatter", "tosa.slice", "tosa.tile",
    "tosa.transpose",
    "vector.bitcast", "vector.broadcast", "vector.deinterleave",
    "vector.extract", "vector.extract_strided_slice", "vector.from_elements",
    "vector.insert", "vector.insert_strided_slice", "vector.interleave",
    "vector.load", "vector.maskedload", "vector.maskedstore",
    "vector.shape_cast", "vector.shuffle", "vector.store", "vector.to_elements",
    "vector.transfer_read", "vector.transfer_write", "vector.transpose"};

static constexpr StringLiteral inF32[] = {
    "arith.addf", "arith.cmpf", "arith.divf", "arith.fptosi", "arith.fptoui",
    "arith.maximumf", "arith.maxnumf", "arith.minimumf", "arith.minnumf",
    "arith.mulf", "arith.remf", "arith.subf",
    "math.ceil", "math.floor", "math.isfinite", "math.isinf", "math.isnan",
    "math.round", "math.roundeven", "math.sqrt", "math.trunc"};
// clang-format on

/// The ops of those dialects that compute without a body.
static constexpr StringLiteral computing[] = {"linalg.softmax",
                                              "memref.atomic_rmw"};

static bool isIn(mlir::Operation *op, ArrayRef<StringLiteral> list) {
  return llvm::is_contained(list, op->getName().getStringRef()) ||
         llvm::is_contained(list, op->getName().getDialectNamespace());
}

bool isomer::isRare(mlir::Type type) {
  return isa<mlir::ComplexType>(scalarTypeOf(type)) || smallFormatOf(type);
}

static bool hasFastMath(mlir::Operation *op) {
  auto flagged = dyn_cast<mlir::arith::ArithFastMathInterface>(op);
  auto flags = flagged ? flagged.getFastMathFlagsAttr() : nullptr;
  return flags && flags.getValue() != mlir::arith::FastMathFlags::none;
}

bool isomer::computesInF32(mlir::Operation *op) {
  const llvm::fltSemantics *format =
      op->getNumOperands() > 0 ? smallFormatOf(op->getOperand(0).getType())
                               : nullptr;
  if (!format || !isIn(op, inF32) || hasFastMath(op))
    return false;
  // Only exact results have a value among powers of two, and a sum that f32 has
  // rounded would pass for one.
  return APFloat::semanticsPrecision(*format) > 1 ||
         !isa<mlir::arith::AddFOp, mlir::arith::SubFOp>(op);
}

mlir::Type isomer::findMisreadType(mlir::Operation *op) {
  auto isMisread = [&](mlir::Type type) {
    return isRare(type) && !computesInF32(op) &&
           (!isIn(op, forRareTypes) || isIn(op, computing));
  };
  for (mlir::TypeRange types : {mlir::TypeRange(op->getOperandTypes()),
                                mlir::TypeRange(op->getResultTypes())})
    if (auto found = llvm::find_if(types, isMisread); found != types.end())
      return *found;
  return {};
}
