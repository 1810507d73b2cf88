#include "semantics/dialects/tosa/Tosa.h"
#include "semantics/dialects/tosa/Numerics.h"
#include "semantics/machine/Layout.h"

namespace isomer::tosa {

void requireValid(Translator &b, mlir::ValueRange names,
                  ArrayRef<Array> arrays) {
  for (auto [name, array] : llvm::zip(names, arrays))
    if (isa<mlir::TensorType>(name.getType()))
      for (Scalar extent : array.extents())
        b.require(extent >= 1, "a tensor is empty");
}

static bool isOneOf(Type type, Elements elements) {
  if (elements == Elements::Booleans)
    return type.isBoolean();
  return type.isFloat() == (elements == Elements::Floats);
}

bool TosaRules::begin(Translator &b, mlir::Operation *op, Elements elements) {
  if (elements != Elements::Any &&
      !isOneOf(b.typeOf(op->getOperand(0)), elements))
    b.unsupported("it has no meaning for " +
                  toText(op->getOperand(0).getType()));
  requireValid(b, op->getOperands(), b[op->getOperands()]);
  return !b.failure;
}

bool hasRank(Builder &b, Array array, size_t rank) {
  if (array.rank() != rank)
    b.unsupported("an operand has the wrong rank");
  return !b.failure;
}

bool hasAxis(Builder &b, Array array, unsigned axis) {
  if (axis >= array.rank())
    b.unsupported("its axis does not exist");
  return !b.failure;
}

Scalar onlyElement(Builder &b, Array array) {
  for (Scalar extent : array.extents())
    b.require(extent == 1, "a scalar operand has several elements");
  return array(Scalars(array.rank(), b.size(0)));
}

Array broadcast(Translator &b, ArrayRef<Array> operands,
                function_ref<Scalar(ArrayRef<Scalar>)> body) {
  Scalars extents = operands[0].extents();
  for (Array operand : operands.drop_front()) {
    if (!hasRank(b, operand, extents.size()))
      return {};
    extents = broadcastExtents(b, extents, operand.extents());
  }
  return b.tabulate(extents, [&](Index i) {
    Scalars elements;
    for (Array operand : operands)
      elements.push_back(flushable(
          b, operand(broadcastPosition(i, extents, operand.extents()))));
    return body(elements);
  });
}

} // namespace isomer::tosa

void isomer::addTosaRules(Rules &rules) {
  using namespace tosa;
  tosa::TosaRules tosaRules(rules);
  addControlRules(tosaRules);
  addConvolutionRules(tosaRules);
  addDataMovementRules(tosaRules);
  addElementwiseRules(tosaRules);
  addFourierRules(tosaRules);
  addReductionRules(tosaRules);
  addResizeRules(tosaRules);
  addScalingRules(tosaRules);
  addShapeRules(tosaRules);

  rules.readsInAll("tosa", "axis", "nan_mode", "acc_type", "local_bound",
                   "kernel", "pad", "stride", "dilation");
  rules.reads<ConstOp, ConstShapeOp>("values");
  rules.reads<TransposeOp>("perms");
  rules.reads<TransposeConv2DOp>("out_pad");
  rules.reads<ResizeOp>("mode");
  rules.reads<RescaleOp>("input_unsigned", "output_unsigned", "per_channel",
                         "rounding_mode", "scale32");
  rules.reads<ApplyScaleOp>("rounding_mode");
  rules.reads<FFT2dOp>("inverse");
  rules.reads<ClampOp>("min_val", "max_val");
  rules.reads<ArithmeticRightShiftOp>("round");

  rules.supports<ConcatOp, ConstOp, GatherOp, IdentityOp, PadOp, ReshapeOp,
                 ReverseOp, ScatterOp, SliceOp, TileOp, TransposeOp>(
      BitEncodedTypes::AsBits);
  rules.types("tosa", [](mlir::Type type) -> mlir::Type {
    auto shape = dyn_cast<shapeType>(type);
    return shape ? mlir::RankedTensorType::get(
                       shape.getRank(),
                       mlir::IntegerType::get(type.getContext(), 64))
                 : nullptr;
  });
}
