// Quantized tensors, by the specification's `quantize` and `dequantize`.

#include "semantics/dialects/stablehlo/StableHlo.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace isomer::stablehlo {
namespace quant = mlir::quant;

static quant::QuantizedType quantizationOf(mlir::Type type) {
  return dyn_cast<quant::QuantizedType>(mlir::getElementTypeOrSelf(type));
}

NumberType expressedTypeOf(Translator &b, mlir::Type type) {
  quant::QuantizedType quantization = quantizationOf(type);
  if (!quantization)
    return NumberType::of(b, type);
  bool isUniform =
      isa<quant::UniformQuantizedType, quant::UniformQuantizedPerAxisType>(
          quantization);
  if (expect(b, isUniform && quantization.getStorageTypeIntegralWidth() <= 32,
             "the type " + toText(quantization) + " has no semantics yet"))
    return NumberType::of(b, quantization.getExpressedType());
  return NumberType::of(NumberType::Float, Type::f32());
}

namespace {
struct Parameters {
  Number scale, zeroPoint;
};
} // namespace

/// Wide enough for the difference of two stored integers.
static NumberType wideTypeOf(quant::QuantizedType type) {
  return NumberType::of(
      NumberType::Signed,
      Type::integer(type.getStorageTypeIntegralWidth() < 32 ? 32 : 64));
}

static Parameters parametersAt(Translator &b, quant::QuantizedType type,
                               Index extents, Index position) {
  NumberType expressed = expressedTypeOf(b, type), wide = wideTypeOf(type);
  auto scaleOf = [&](double scale) { return Number::of(b, expressed, scale); };
  auto zeroOf = [&](int64_t zero) { return Number::of(b, wide, double(zero)); };
  if (auto whole = dyn_cast<quant::UniformQuantizedType>(type))
    return {scaleOf(whole.getScale()), zeroOf(whole.getZeroPoint())};

  auto perAxis = dyn_cast<quant::UniformQuantizedPerAxisType>(type);
  if (!expect(b,
              perAxis &&
                  size_t(perAxis.getQuantizedDimension()) < extents.size(),
              "the quantized dimension does not exist"))
    return {scaleOf(1), zeroOf(0)};
  unsigned dim = perAxis.getQuantizedDimension();
  b.require(extents[dim] == perAxis.getScales().size(),
            "the number of scales is not the extent");
  auto entryOf = [&](NumberType own, auto list, auto numberOf) {
    std::string bytes(list.size() * own.stored.storageBytes(), 0);
    for (auto [i, entry] : llvm::enumerate(list))
      own.stored.store(numberOf(entry).bits.value->value,
                       &bytes[i * own.stored.storageBytes()]);
    Term table = b.graph.table(own.stored, {std::ssize(list)}, bytes);
    return Number{
        &b, own, {b.graph, b.graph.element(table, position[dim].value)}};
  };
  return {entryOf(expressed, perAxis.getScales(), scaleOf),
          entryOf(wide, perAxis.getZeroPoints(), zeroOf)};
}

NumberArray dequantized(Translator &b, mlir::Value tensor) {
  NumberArray stored(b, b[tensor], NumberType::of(b, tensor.getType()));
  quant::QuantizedType type = quantizationOf(tensor.getType());
  NumberType expressed = expressedTypeOf(b, tensor.getType());
  if (!type || b.failure)
    return stored;
  Array numbers = b.tabulate(stored.extents(), [&](Index i) {
    auto [scale, zeroPoint] = parametersAt(b, type, stored.extents(), i);
    Number centered = stored[i].to(zeroPoint.type) - zeroPoint;
    // The specification subtracts in the storage type.
    if (type.getStorageTypeIntegralWidth() == 32)
      b.leaveOpen(Portability::OfValues, "a zero point makes it overflow", [&] {
        b.require(abs(centered.bits) <= INT32_MAX, "it overflows");
      });
    return (centered.to(expressed) * scale).bits;
  });
  return {b, numbers, expressed};
}

Array quantized(Translator &b, mlir::Type tensorType, Index extents,
                function_ref<Number(Index)> body) {
  quant::QuantizedType type = quantizationOf(tensorType);
  NumberType expressed = expressedTypeOf(b, tensorType);
  return b.tabulate(extents, [&](Index i) {
    Number x = body(i);
    if (!expect(b, x.type == expressed,
                "it has no meaning for the type " + toText(tensorType)) ||
        !type)
      return x.bits;
    auto [scale, zeroPoint] = parametersAt(b, type, extents, i);
    x = minimum(maximum(x / scale + zeroPoint.to(expressed),
                        x.like(double(type.getStorageTypeMin()))),
                x.like(double(type.getStorageTypeMax())));
    Scalar own = x.real(), whole = round(own, NearestEven);
    Scalar stored = x.like(whole).to(NumberType::of(b, tensorType)).bits;
    // A lowering to integers alone cannot follow each rounding of the floats.
    if (b.origin.op != "stablehlo.uniform_quantize")
      b.leaveOpen(Portability::OfValues, "a result is near a tie", [&] {
        Scalar error = abs(own) * (4 * own.type().epsilon());
        stored = anyWhere(abs(own - whole) + error >= 0.49, stored);
      });
    return stored;
  });
}

Array converted(Translator &b, mlir::Value tensor, mlir::Type type) {
  if (mlir::getElementTypeOrSelf(tensor) == mlir::getElementTypeOrSelf(type))
    return b[tensor];
  NumberArray numbers = dequantized(b, tensor);
  return quantized(b, type, numbers.extents(), [&](Index i) {
    return numbers[i].to(expressedTypeOf(b, type));
  });
}

} // namespace isomer::stablehlo
