// The ops that the specification defines by an equation, and not by its
// roundings. Each is computed by the textbook's method in f64. Its result may
// be any other, so it can be run and can be part of a proof, but never differs.

#include "semantics/dialects/stablehlo/StableHlo.h"

#include <numbers>

namespace isomer::stablehlo {

/// A matrix is solved for row by row, so it must be static and small.
static constexpr int64_t maxOrder = 64;

/// With both parts in f64.
static Number widened(Number x) {
  NumberType f64 = NumberType::of(NumberType::Float, Type::f64());
  return x.to(x.is(complexNumbers) ? NumberType{NumberType::Complex,
                                                Type::integer(128), f64.real}
                                   : f64);
}

static Array byAnyMethod(Translator &b, GenericOp &op, Index extents,
                         function_ref<Number(Index)> body) {
  mlir::Type type = op->getResult(0).getType();
  Array result = quantized(b, type, extents, [&](Index i) {
    return body(i).to(expressedTypeOf(b, type));
  });
  b.program.unmodelled.insert({"leaves open how " + b.origin.op + " rounds",
                               std::to_string(result.values->id)});
  return b.inAnyOrder(result);
}

/// The number of rows of a batch of square matrices.
static int64_t orderOf(Builder &b, const NumberArray &matrices) {
  Scalars extents = matrices.extents();
  if (!expect(b, extents.size() >= 2 && matrices.numberType.is(inexact),
              "its operand is no matrix of floats"))
    return 0;
  Term order = extents.back().value;
  b.require(extents.back() == extents.end()[-2], "the matrix is not square");
  return expect(b, order->isConstant() && order->range.high <= maxOrder,
                "its matrix is dynamic or too large")
             ? order->value.getSExtValue()
             : 0;
}

/// Entry `i` of a list of arrays, at one position.
static Number pickFrom(ArrayRef<NumberArray> all, Scalar i, Index position) {
  Scalars entries = llvm::map_to_vector<4>(
      all, [&](const NumberArray &array) { return array(position); });
  return {all[0].b, all[0].numberType, pick(entries, i)};
}

static Array cholesky(Translator &b, GenericOp &op) {
  NumberArray a = dequantized(b, op->getOperand(0));
  bool isLower = op.has("lower") && op.flag("lower");
  int64_t order = orderOf(b, a);
  if (b.failure || order == 0)
    return b[op->getOperand(0)];
  Scalars extents = a.extents();
  Index batchAndRows = Index(extents).drop_back();
  SmallVector<NumberArray> columns;
  for (int64_t column = 0; column < order; ++column) {
    Scalar j = b.size(column);
    NumberArray rest = tabulateNumbers(b, batchAndRows, [&](Index i) {
      Number x =
          widened(isLower ? a[joined(i, j)]
                          : conjugate(a[joined(i.drop_back(), j, i.back())]));
      for (const NumberArray &earlier : columns)
        x = x - earlier[i] * conjugate(earlier[joined(i.drop_back(), j)]);
      return x;
    });
    columns.push_back(tabulateNumbers(b, batchAndRows, [&](Index i) {
      Number pivot = rest[joined(i.drop_back(), j)];
      b.require(pivot.real() > 0, "the matrix is not positive definite");
      return rest[i] *
             pivot.like(pivot.real().like(1) / apply(Op::Sqrt, pivot.real()));
    }));
  }
  return byAnyMethod(b, op, extents, [&](Index i) {
    Scalar row = i.end()[isLower ? -2 : -1],
           column = i.end()[isLower ? -1 : -2];
    Number x = pickFrom(columns, column, joined(i.drop_back(2), row));
    return select(column <= row, isLower ? x : conjugate(x), x.like(0));
  });
}

static Array triangularSolve(Translator &b, GenericOp &op) {
  enum : uint8_t { AsItIs, Transposed, Adjoint };
  NumberArray a = dequantized(b, op->getOperand(0)),
              rhs = dequantized(b, op->getOperand(1));
  bool isLeft = op.flag("left_side"), isUnit = op.flag("unit_diagonal");
  size_t form = op.keyword("transpose_a", "stablehlo.transpose",
                           {"NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"});
  // On the right, it is the transposed system that is solved.
  bool isFlipped = (form != AsItIs) == isLeft;
  bool isForward = op.flag("lower") != isFlipped;
  int64_t order = orderOf(b, a);
  if (!expect(b, rhs.rank() == a.rank() && rhs.numberType == a.numberType,
              "the types of its operands differ") ||
      order == 0)
    return rhs;
  Scalars extents = rhs.extents(), own = a.extents();
  unsigned solved = extents.size() - (isLeft ? 2 : 1);
  b.require(isSamePosition(b,
                           joined(Index(extents).drop_back(2), extents[solved]),
                           Index(own).drop_back()),
            "the shapes of the operands do not fit");

  auto rowOf = [&](int64_t step) {
    return b.size(isForward ? step : order - 1 - step);
  };
  SmallVector<NumberArray> rows;
  for (int64_t step = 0; step < order; ++step)
    rows.push_back(
        tabulateNumbers(b, replaced(extents, solved, b.size(1)), [&](Index i) {
          auto entry = [&](int64_t other) {
            Scalars at{rowOf(step), rowOf(other)};
            Number x = widened(
                a[joined(i.drop_back(2), at[isFlipped], at[!isFlipped])]);
            return form == Adjoint ? conjugate(x) : x;
          };
          Number x = widened(rhs[replaced(i, solved, rowOf(step))]);
          for (auto [other, earlier] : llvm::enumerate(rows))
            x = x - entry(int64_t(other)) * earlier[i];
          return isUnit ? x : x / entry(step);
        }));
  return byAnyMethod(b, op, extents, [&](Index i) {
    return pickFrom(rows, isForward ? i[solved] : -i[solved] + (order - 1),
                    replaced(i, solved, b.size(0)));
  });
}

/// The transform of `length` elements along one dimension, of which the first
/// `count` are kept.
static NumberArray transform(Builder &b, Scalars extents, unsigned dim,
                             int64_t length, int64_t count, bool isInverse,
                             function_ref<Number(Index)> source) {
  extents[dim] = b.size(count);
  NumberType type{NumberType::Complex, Type::integer(128), Type::f64()};
  return tabulateNumbers(b, extents, [&](Index i) {
    Number sum = sumOver(b, type, b.size(length), [&](Index k) {
      Scalar turns = mod(k[0] * i[dim], b.size(length));
      Scalar angle = convert(convert(turns, Type::integer(64)), type.real) *
                     ((isInverse ? 2 : -2) * std::numbers::pi / double(length));
      Number x = source(replaced(i, dim, k[0])).to(type);
      return x * x.like(Complex{math(Cos, angle), math(Sin, angle)});
    });
    auto [re, im] = sum.parts();
    return sum.like(isInverse ? Complex{re / length, im / length}
                              : Complex{re, im});
  });
}

static Array fft(Translator &b, GenericOp &op) {
  enum : uint8_t { Forward, FromReal, Inverse, ToReal };
  size_t kind = op.keyword("fft_type", "stablehlo.fft_type",
                           {"FFT", "RFFT", "IFFT", "IRFFT"});
  SmallVector<int64_t> lengths = op.integers("fft_length");
  NumberArray x = dequantized(b, op->getOperand(0));
  if (!expect(b,
              !lengths.empty() && lengths.size() <= x.rank() &&
                  *llvm::min_element(lengths) > 0 &&
                  x.numberType.is(kind == FromReal ? floats : complexNumbers),
              "its fft_length or its fft_type does not fit its operand"))
    return {};
  unsigned last = x.rank() - 1;
  for (auto [number, length] : llvm::enumerate(lengths)) {
    unsigned dim = x.rank() - lengths.size() + number;
    // The spectrum of real numbers is symmetric, so half of it is left out.
    int64_t half = length / 2 + 1;
    bool isHalved = dim == last && kind == ToReal;
    b.require(x.extent(dim) == (isHalved ? half : length),
              "an extent is not its fft_length");
    x = transform(b, x.extents(), dim, length,
                  dim == last && kind == FromReal ? half : length,
                  kind >= Inverse, [&](Index i) {
                    if (!isHalved)
                      return x[i];
                    Scalar mirrored = -i[dim] + length;
                    return select(i[dim] < half, x[i],
                                  conjugate(x[replaced(i, dim, mirrored)]));
                  });
  }
  return byAnyMethod(b, op, x.extents(), [&](Index i) { return x[i]; });
}

void addLinearAlgebraRules(Rules &rules) {
  add(rules, "stablehlo.cholesky", {1}, cholesky);
  add(rules, "stablehlo.triangular_solve", {2}, triangularSolve);
  add(rules, "stablehlo.fft", {1}, fft);
}

} // namespace isomer::stablehlo
