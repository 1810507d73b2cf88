#include "fuzz/generators/Onnx.h"
#include "dialects/onnx/Shapes.h"
#include "fuzz/generators/Productions.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;

const isomer::model::Dialect isomer::model::onnxDialect{
    [](Draft &d, ElementsAttr values) -> Value {
      return onnx::ConstantOp::create(d, values);
    },
    /*hasEmptyTensors=*/true, /*broadcastsRanks=*/true};

namespace isomer::model::onnx {

static Value none(Draft &d) {
  return NoValueOp::create(d, d.getNoneType(), true);
}

/// A constant, in any of the attributes that can hold it.
static Value listOf(Draft &d, ArrayRef<int64_t> entries) {
  DenseIntElementsAttr dense = d.getI64TensorAttr(entries);
  if (entries.empty() || !d.random.percent(weights::hasRareForm))
    return onnxDialect.constant(d, dense);
  if (!d.random.oneIn(3))
    return ConstantOp::create(
        d, dense.getType(), ValueRange(),
        d.getNamedAttr(d.random.anyOf({"value", "value_ints"}),
                       d.getI64ArrayAttr(entries)));
  int64_t length = std::ssize(entries);
  DenseElementsAttr indices =
      d.getI64TensorAttr(llvm::to_vector(llvm::seq(length)))
          .reshape(dense.getType().clone({length, 1}));
  return onnxDialect.constant(
      d, SparseElementsAttr::get(dense.getType(), indices, dense));
}

//===----------------------------------------------------------------------===//
// Data movement
//===----------------------------------------------------------------------===//

static Value transposeBy(Draft &d, Value x, ArrayRef<int64_t> order) {
  // An absent `perm` is the reversal.
  bool isAbsent =
      std::ranges::is_sorted(order, std::greater()) && d.random.oneIn(3);
  return TransposeOp::create(
      d, typeOf(x).clone(applyPermutation(shapeOf(x), order)), x,
      isAbsent ? ArrayAttr() : d.getI64ArrayAttr(order));
}

Value transpose(Draft &d, Value x) {
  return transposeBy(d, x, anyPermutation(d, rankOf(x)));
}

Value reshape(Draft &d, Value x) {
  Extents shape = anyReshaping(d, shapeOf(x));
  Extents entries = toShapeOperand(d, shape);
  bool allowsZero = llvm::is_contained(shape, 0);
  // Otherwise a 0 copies an extent.
  for (auto [entry, extent] : llvm::zip(entries, typeOf(x).getShape()))
    if (!allowsZero && entry == extent && d.random.oneIn(4))
      entry = 0;
  return ReshapeOp::create(d, typeOf(x).clone(shape), x, listOf(d, entries),
                           allowsZero ? 1 : 0);
}

Value slice(Draft &d, Value x) {
  auto isBitEncoded = [&] { return d.random.percent(weights::hasRareBound); };
  Extents shape = shapeOf(x), starts, ends, steps;
  Extents inOrder = llvm::to_vector(llvm::seq(rankOf(x))), axes = inOrder;
  if (d.random.percent(weights::hasRareForm)) {
    d.random.shuffle(axes);
    axes.resize(d.random.oneIn(3) ? 1 : axes.size());
  }
  for (int64_t &axis : axes) {
    int64_t &extent = shape[axis];
    int64_t known = extent == dynamic ? 2 : extent;
    int64_t start = d.random.between(0, std::max<int64_t>(known - 1, 0));
    int64_t end = known == 0 || isBitEncoded()
                      ? start
                      : d.random.between(start + 1, known);
    starts.push_back(isBitEncoded() ? start - known : start);
    ends.push_back(isBitEncoded() ? d.random.anyOf<int64_t>(
                                        {-1, known + 1, 1000, INT64_MAX})
                                  : end);
    steps.push_back(isBitEncoded() ? d.random.anyOf({2, 2, 3, -1}) : 1);
    bool isPlain = extent != dynamic && starts.back() == start &&
                   ends.back() == end && steps.back() == 1;
    extent = isPlain ? end - start : dynamic;
    if (isBitEncoded())
      axis -= rankOf(x);
  }
  auto optional = [&](ArrayRef<int64_t> list, bool isDefault) {
    return isDefault && d.random.oneIn(2) ? none(d) : listOf(d, list);
  };
  Values lists{listOf(d, starts), listOf(d, ends),
               optional(axes, axes == inOrder),
               optional(steps, steps == Extents(steps.size(), 1))};
  return SliceOp::create(d, typeOf(x).clone(shape), x, lists[0], lists[1],
                         lists[2], lists[3]);
}

/// Every begin, and then every end.
static Extents anyPads(Draft &d, Value x, bool mayCrop) {
  Extents shape = shapeOf(x), pads;
  for (int side = 0; side < 2; ++side)
    for (int64_t &extent : shape)
      if (mayCrop && extent > 1 && d.random.percent(weights::hasRareBound)) {
        pads.push_back(-1);
        --extent;
      } else {
        pads.push_back(d.random.anyOf({0, 0, 0, 1, 2}));
      }
  return pads;
}

static StringRef anyMode(Draft &d, Value x) {
  return llvm::is_contained(shapeOf(x), 0) || d.random.oneIn(2)
             ? "constant"
             : d.random.anyOf({"edge", "reflect", "wrap"});
}

/// For an attribute that must be whole if the elements are integers.
static APFloat anyScalar(Draft &d, Value x) {
  return APFloat(elementOf(x).isFloat()
                     ? d.random.anyOf({0.0F, -0.0F, 1.0F, 0.5F, -2.0F})
                     : d.random.anyOf({0.0F, 1.0F, 2.0F}));
}

static Value pad(Draft &d, Value x) {
  Extents pads = anyPads(d, x, /*mayCrop=*/true);
  Values operands{listOf(d, pads),
                  d.random.oneIn(3)
                      ? none(d)
                      : onnxDialect.of(d, typeOf(x).clone(Extents())),
                  none(d)};
  return PadOp::create(d, paddedType(typeOf(x), pads), x, operands[0],
                       operands[1], operands[2], anyMode(d, x));
}

Value padConstantValue(Draft &d, Value x) {
  Extents pads = anyPads(d, x, /*mayCrop=*/true);
  Value list = listOf(d, pads);
  APFloat fill = anyScalar(d, x);
  return PadConstantValueOp::create(d, paddedType(typeOf(x), pads), x, list,
                                    fill, anyMode(d, x));
}

static Value padConstantValuePad(Draft &d, Value x) {
  Extents pads = anyPads(d, x, /*mayCrop=*/false);
  APFloat fill = anyScalar(d, x);
  return PadConstantValuePadOp::create(d, paddedType(typeOf(x), pads), x,
                                       d.getI64ArrayAttr(pads), fill,
                                       anyMode(d, x));
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

static Value divide(Draft &d, Value x) {
  return binary<DivOp>(d, x, onnxDialect.divisor(d, x));
}

Value plain(Draft &d, RankedTensorType type) { return onnxDialect.of(d, type); }

Value transposed(Draft &d, RankedTensorType type) {
  Extents order = anyPermutation(d, type.getRank());
  Extents shape =
      applyPermutation(type.getShape(), invertPermutationVector(order));
  return transposeBy(d, plain(d, type.clone(shape)), order);
}

Value matMulBy(Draft &d, Value x, Operand second) {
  Extents shape{shapeOf(x).back(), anyFactor(d)};
  if (d.random.percent(weights::hasRareBound))
    shape.pop_back();
  else if (rankOf(x) != 2 && d.random.oneIn(2))
    shape.insert(shape.begin(), rankOf(x) > 2 ? shapeOf(x).end()[-3] : 2);
  Value y = second(d, typeOf(x).clone(shape));
  return MatMulOp::create(d, matMulType(typeOf(x), typeOf(y)), x, y);
}

Value gemmBy(Draft &d, Value x, Operand second) {
  bool flipsA = d.random.oneIn(5), flipsB = d.random.oneIn(5);
  Extents shape{shapeOf(x)[flipsA], anyFactor(d)};
  Extents right{shapeOf(x)[!flipsA], shape[1]};
  if (flipsB)
    std::swap(right[0], right[1]);
  Value y = second(d, typeOf(x).clone(right));
  Extents biases(ArrayRef(shape).take_back(d.random.below(3)));
  for (int64_t &extent : biases)
    extent = d.random.oneIn(4) ? 1 : extent;
  Value bias = d.random.oneIn(4) ? plain(d, typeOf(x).clone(biases)) : none(d);
  APFloat alpha = d.random.oneIn(4) ? anyScalar(d, x) : APFloat(1.0F);
  APFloat beta = d.random.oneIn(2) ? anyScalar(d, x) : APFloat(1.0F);
  return GemmOp::create(d, typeOf(x).clone(shape), x, y, bias, alpha, beta,
                        flipsA, flipsB);
}

static bool isSigned(Type element) {
  return isTerm(element) && !element.isUnsignedInteger();
}

template <typename OpT>
static void add(Productions &table, Input input, Step step) {
  table.add<OpT, ConstantOp, NoValueOp>(Family::Onnx,
                                        onnxDialect.chain(input, {step}));
}

static void addAll(Productions &table) {
  add<AddOp>(table, {isTerm}, with<AddOp>);
  add<SubOp>(table, {isTerm}, with<SubOp>);
  add<MulOp>(table, {isTerm}, with<MulOp>);
  add<DivOp>(table, {isTerm}, divide);
  add<ReluOp>(table, {isSigned}, unary<ReluOp>);
  add<MatMulOp>(table, {isFactor, 1}, matMul<>);
  add<GemmOp>(table, {isFactor, 2, 2}, gemm<>);
  add<IdentityOp>(table, {isData}, unary<IdentityOp>);
  add<TransposeOp>(table, {isData}, transpose);
  add<ReshapeOp>(table, {isData}, reshape);
  add<SliceOp>(table, {isData, 1}, slice);
  add<PadOp>(table, {isData, 1}, pad);
  add<PadConstantValueOp>(table, {isTerm, 1}, padConstantValue);
  add<PadConstantValuePadOp>(table, {isTerm, 1}, padConstantValuePad);
}

} // namespace isomer::model::onnx

void isomer::addOnnxProductions(Productions &table) {
  model::onnx::addAll(table);
}
