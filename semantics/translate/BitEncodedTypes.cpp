#include "semantics/translate/BitEncodedTypes.h"
#include "semantics/Rules.h"
#include "semantics/translate/Types.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace isomer;

bool isomer::isBitEncoded(mlir::Type type) {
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
  if (!format ||
      Rules::all().bitEncodedTypesOf(op->getName()) != BitEncodedTypes::InF32 ||
      hasFastMath(op))
    return false;
  // Only exact results have a value among powers of two, and a sum that f32 has
  // rounded would pass for one.
  return APFloat::semanticsPrecision(*format) > 1 ||
         !isa<mlir::arith::AddFOp, mlir::arith::SubFOp>(op);
}

mlir::Type isomer::findMisreadType(mlir::Operation *op) {
  auto isMisread = [&](mlir::Type type) {
    return isBitEncoded(type) && !computesInF32(op) &&
           Rules::all().bitEncodedTypesOf(op->getName()) !=
               BitEncodedTypes::AsBits;
  };
  for (mlir::TypeRange types : {mlir::TypeRange(op->getOperandTypes()),
                                mlir::TypeRange(op->getResultTypes())})
    if (auto found = llvm::find_if(types, isMisread); found != types.end())
      return *found;
  return {};
}
