// Transposes, products, arithmetic with a splat, and ONNX that TOSA can say.

#include "fuzz/generators/Onnx.h"
#include "fuzz/generators/directed/Directed.h"
#include "fuzz/generators/tosa/Tosa.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace isomer::model {

/// An op with a splat that is mostly `Number`, on either side.
template <const Dialect &Of, Combine Op, int Number>
static Value withSplat(Draft &d, Value x) {
  double number = Number == 0 ? d.random.anyOf({-0.0, -0.0, 0.0}) : Number;
  if (misses(d))
    number += d.random.anyOf({1.0, -1.0, 0x1p-23});
  Value splat = Of.splat(d, Of.partnerType(d, x, /*isStatic=*/true), number);
  Value result = d.random.oneIn(3) ? Op(d, splat, x) : Op(d, x, splat);
  // With the type of `x`, the result hides that a `?` may have been stretched.
  if (succeeded(verifyCompatibleShape(x.getType(), result.getType())))
    result.setType(typeOf(x).clone(elementOf(result)));
  return result;
}

/// A result of a known rank would refuse a wrong rewrite all by itself.
static Value forgetRank(Draft &, Value result) {
  result.setType(UnrankedTensorType::get(elementOf(result)));
  return result;
}

/// A splat that stretches an axis, if `x` has one that can be.
static Value mulByLargerOne(Draft &d, Value x) {
  Extents shape = shapeOf(x);
  shape[d.random.below(shape.size())] = 1;
  if (shape != shapeOf(x))
    x = d.argument(typeOf(x).clone(shape));
  for (int64_t &extent : shape)
    extent = extent == 1 || extent == dynamic ? anyFactor(d) : extent;
  return tosa::mul(d, x, tosaDialect.splat(d, typeOf(x).clone(shape), 1));
}

template <Combine Op>
static Value withItself(Draft &d, Value x) {
  return Op(d, x, x);
}

static void aimAtTosa(const Aim &aim) {
  using namespace tosa;
  constexpr const Dialect &of = tosaDialect;
  aim({isAny, 1, 4}, {maybe<transpose>, transpose});
  aim({isAny, 1, 3}, {transpose, oneOf<transpose, reshape>});
  aim({isNumber}, {withSplat<of, mul, 1>});
  aim({isNumber, 1}, {mulByLargerOne});
  aim({isNumber},
      {oneOf<withSplat<of, mul, 0>, withSplat<of, binary<AddOp>, 0>,
             withSplat<of, binary<SubOp>, 1>, withItself<binary<AddOp>>,
             withSplat<of, compare<EqualOp>, 1>>});
}

static bool isIntegerTerm(Type element) {
  return onnx::isTerm(element) && element.isInteger();
}

static void aimAtOnnx(const Aim &aim) {
  using namespace onnx;
  constexpr const Dialect &of = onnxDialect;
  aim({isData, 1, 3}, {maybe<transpose>, transpose});
  aim({isData, 1, 3}, {transpose, oneOf<transpose, reshape>});
  aim({isFactor, 2, 2}, {maybe<transpose>, gemm<transposed>});
  aim({isFactor, 2, 2}, {gemm<>, with<AddOp>, maybe<forgetRank>});
  aim({isFactor, 1, 3}, {matMul<transposed>});
  aim({isFactor, 2, 3}, {matMul<>, transpose});
  aim({isTerm},
      {oneOf<withSplat<of, binary<MulOp>, 0>, withSplat<of, binary<MulOp>, 1>,
             withSplat<of, binary<AddOp>, 0>>});
  aim({isTerm, 1},
      {oneOf<withSplat<of, binary<SubOp>, 2>, withSplat<of, binary<DivOp>, 2>,
             withItself<binary<AddOp>>>});
  aim({isIntegerTerm, 1}, {with<AddOp>});
  aim({isData, 1, 3}, {slice, maybe<forgetRank>});
  aim.table.add(aim.family, [](Draft &d) {
    slice(d, d.argument(
                 RankedTensorType::get(4, ComplexType::get(d.getF32Type()))));
  });
}

void aimAtTensorSimplify(Productions &table) {
  aimAtTosa({table, Family::AtTensorSimplify, tosaDialect});
  aimAtOnnx({table, Family::AtTensorSimplify, onnxDialect});
}

} // namespace isomer::model
