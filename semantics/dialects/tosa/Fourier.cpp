// tosa.fft2d and tosa.rfft2d, as the sums that define them.

#include "semantics/dialects/tosa/Numerics.h"

#include <numbers>

namespace isomer::tosa {

/// The real and the imaginary part of the transform. With one
/// input, the columns that only mirror others are left out.
static Arrays transform(Translator &b, mlir::Operation *op, bool isInverse,
                        bool hasLocalBound) {
  Arrays inputs = b[op->getOperands()];
  Type type = inputs[0].type();
  bool isReal = inputs.size() == 1;
  if (!type.isFloat() || inputs.back().type() != type)
    b.unsupported("it has no meaning for " +
                  toText(op->getOperand(0).getType()));
  if (!hasRank(b, inputs[0], 3) || !hasRank(b, inputs.back(), 3))
    return {};
  requireValid(b, op->getOperands(), inputs);
  Scalars extents = inputs[0].extents(), image{extents[1], extents[2]};
  for (auto [own, other] : llvm::zip_equal(extents, inputs.back().extents()))
    b.require(own == other, "the shapes of the operands differ");
  for (Scalar extent : image)
    b.require(apply(Op::Ones, convert(extent, Type::integer(64))) == 1,
              "an extent is not a power of two");
  if (isReal)
    extents[2] = floorDiv(extents[2], b.size(2)) + 1;
  Scalar largest =
      max(largestMagnitude(b, inputs[0]), largestMagnitude(b, inputs.back()));

  auto element = [&](Index i, bool isImaginary) {
    auto turns = [&](Index k, size_t axis) {
      return convert(mod(i[axis + 1] * k[axis], max(image[axis], 1)),
                     Type::f64()) /
             convert(image[axis], Type::f64());
    };
    Scalar sum = b.reduce(image, b.constant(type, 0), [&](Index k, Scalar acc) {
      Scalar angle =
          (turns(k, 0) + turns(k, 1)) * (isInverse ? 2 : -2) * std::numbers::pi;
      Scalar cos = convert(math(Cos, angle), type),
             sin = convert(math(Sin, angle), type);
      Scalar term = inputs[0](i[0], k[0], k[1]) * (isImaginary ? sin : cos);
      return acc + (isReal ? term
                           : term + inputs[1](i[0], k[0], k[1]) *
                                        (isImaginary ? cos : -sin));
    });
    // Each factor of a term counts as 1, which is no tighter than TOSA.
    return dotProductBound(
        b, sum, type, {image[0], image[1], b.size(inputs.size())},
        [&](Index k) {
          return hasLocalBound ? max(magnitude(inputs[0](i[0], k[0], k[1])),
                                     magnitude(inputs.back()(i[0], k[0], k[1])))
                               : largest;
        });
  };
  return {b.tabulate(extents, [&](Index i) { return element(i, false); }),
          b.tabulate(extents, [&](Index i) { return element(i, true); })};
}

void addFourierRules(TosaRules &rules) {
  rules.rules.add<FFT2dOp>([](Translator &b, FFT2dOp op) {
    return transform(b, op, op.getInverse(), op.getLocalBound());
  });
  rules.rules.add<RFFT2dOp>([](Translator &b, RFFT2dOp op) {
    return transform(b, op, /*isInverse=*/false, op.getLocalBound());
  });
}

} // namespace isomer::tosa
