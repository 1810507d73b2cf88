// tosa.resize, and the Fourier transforms.

#include "fuzz/generators/tosa/Tosa.h"

#include "mlir/Dialect/Tosa/Utils/ConversionUtils.h"

using namespace mlir;

namespace isomer::model::tosa {

static Value resize(Draft &d, Value x) {
  Extents scale, offset, border, shape = shapeOf(x);
  for (int64_t &extent : MutableArrayRef(shape).slice(1, 2)) {
    int64_t n = d.random.anyOf({1, 1, 2, 3, 4}),
            shift = d.random.between(-n, 0);
    int64_t denominator = extent == dynamic ? 1 : d.random.between(1, 3);
    int64_t span = extent == dynamic ? 0 : (extent - 1) * n - shift;
    scale.append({n, denominator});
    offset.push_back(shift);
    border.push_back(-(span % denominator));
    extent = extent == dynamic ? dynamic : span / denominator + 1;
  }
  bool isNearest = d.random.oneIn(2);
  Type element = isNearest || elementOf(x).isFloat()
                     ? elementOf(x)
                     : accumulatorOf(d, elementOf(x));
  Value scales = getTosaConstShape(d, scale),
        offsets = getTosaConstShape(d, offset);
  return ResizeOp::create(d, RankedTensorType::get(shape, element), x, scales,
                          offsets, getTosaConstShape(d, border),
                          isNearest ? ResizeMode::NEAREST_NEIGHBOR
                                    : ResizeMode::BILINEAR);
}

static void fourier(Draft &d) {
  Extents shape{anyFactor(d), d.random.anyOf({1, 2, 4}),
                d.random.anyOf({1, 2, 4})};
  auto type = RankedTensorType::get(shape, d.getF32Type());
  Value real = tosaDialect.of(d, type);
  bool hasLocalBound = d.random.oneIn(2);
  if (d.random.oneIn(2)) {
    Value imaginary = tosaDialect.of(d, type);
    FFT2dOp::create(d, type, type, real, imaginary, d.random.oneIn(2),
                    hasLocalBound);
    return;
  }
  shape[2] = shape[2] / 2 + 1;
  RFFT2dOp::create(d, type.clone(shape), type.clone(shape), real,
                   hasLocalBound);
}

void addImages(Productions &table) {
  table.add<ResizeOp>(Family::TosaWindow,
                      tosaDialect.chain({isFactor, 4, 4}, {resize}));
  table.add<FFT2dOp, RFFT2dOp>(Family::TosaWindow, fourier);
}

} // namespace isomer::model::tosa
