// ONNX's arithmetic, and the ops that hold a model together.

#include "semantics/dialects/onnx/Onnx.h"
#include "semantics/common/Arithmetic.h"
#include "semantics/machine/Layout.h"

namespace isomer::onnx {

Array invalid(Translator &b, mlir::Operation *op, StringRef reason) {
  b.require(b.boolean(false), reason);
  return b.poison(b.typeOf(op->getResult(0)));
}

Scalar elementOf(Builder &b, const APFloat &attribute, Type type) {
  if (type.isFloat())
    return b.constant(type, attribute.convertToDouble());
  // Wide enough for every f32.
  llvm::APSInt whole(130, /*isUnsigned=*/false);
  bool isExact = false;
  attribute.convertToInteger(whole, APFloat::rmTowardZero, &isExact);
  if (!attribute.isInteger())
    b.unsupported("it has a fraction for an integer");
  return b.constant(type, whole.sextOrTrunc(type.width));
}

/// `x op y`. Integers wrap.
static Scalar compute(Builder &b, Op op, Scalar x, Scalar y) {
  return nondet(apply(op, {x, y}), x.type().isFloat() ? relaxation(b) : 0);
}

static Array binary(Translator &b, mlir::Operation *op,
                    function_ref<Scalar(Scalar, Scalar)> body) {
  Array x = b[op->getOperand(0)], y = b[op->getOperand(1)];
  Scalars extents = broadcastExtents(b, x.extents(), y.extents());
  return b.tabulate(extents, [&](Index i) {
    return body(x(broadcastPosition(i, extents, x.extents())),
                y(broadcastPosition(i, extents, y.extents())));
  });
}

template <Op CoreOp>
static Array arithmetic(Translator &b, mlir::Operation *op) {
  return binary(b, op,
                [&](Scalar x, Scalar y) { return compute(b, CoreOp, x, y); });
}

static Array divide(Translator &b, DivOp op) {
  return binary(b, op, [&](Scalar x, Scalar y) {
    if (x.type().isFloat())
      return compute(b, Op::Div, x, y);
    return op.getType().getElementType().isUnsignedInteger()
               ? divideUnsigned(b, x, y)
               : divideSigned(b, x, y);
  });
}

using Vector = function_ref<Scalar(Scalar)>;

static Scalar dot(Builder &b, Type type, Scalar length, Vector x, Vector y) {
  return b.reduce(length, b.constant(type, 0), [&](Index k, Scalar sum) {
    return compute(b, Op::Add, sum, compute(b, Op::Mul, x(k[0]), y(k[0])));
  });
}

static Scalars join(Index first, Index second, Index third) {
  return llvm::to_vector<4>(llvm::concat<const Scalar>(first, second, third));
}

static Array matMul(Translator &b, MatMulOp op) {
  Array lhs = b[op.getA()], rhs = b[op.getB()];
  if (lhs.rank() == 0 || rhs.rank() == 0)
    return invalid(b, op, "a factor has rank 0");

  // Each has a batch, and then a matrix or a vector. A vector has the inner
  // axis alone, so it gives the result no rows, or no columns.
  Scalars lhsExtents = lhs.extents(), rhsExtents = rhs.extents();
  Index left = Index(lhsExtents).take_back(2);
  Index right = Index(rhsExtents).take_back(2);
  Index lhsBatch = Index(lhsExtents).drop_back(left.size());
  Index rhsBatch = Index(rhsExtents).drop_back(right.size());
  Index rows = left.drop_back(), columns = right.drop_front();
  b.require(left.back() == right.front(), "the inner extents differ");

  Scalars batch = broadcastExtents(b, lhsBatch, rhsBatch);
  return b.tabulate(join(batch, rows, columns), [&](Index i) {
    Index which = i.take_front(batch.size());
    Index row = i.slice(batch.size(), rows.size());
    Index column = i.take_back(columns.size());
    auto x = [&](Scalar k) {
      return lhs(join(broadcastPosition(which, batch, lhsBatch), row, k));
    };
    auto y = [&](Scalar k) {
      return rhs(join(broadcastPosition(which, batch, rhsBatch), k, column));
    };
    return dot(b, lhs.type(), left.back(), x, y);
  });
}

static Array gemm(Translator &b, GemmOp op) {
  Array lhs = b[op.getA()], rhs = b[op.getB()], bias = b[op.getC()];
  if (lhs.rank() != 2 || rhs.rank() != 2)
    return invalid(b, op, "a factor is not a matrix");
  if (bias.rank() > 2)
    return invalid(b, op, "the bias has more than two axes");

  bool flipsA = op.getTransA() != 0, flipsB = op.getTransB() != 0;
  Scalars extents{lhs.extent(flipsA), rhs.extent(!flipsB)};
  Scalar length = lhs.extent(!flipsA);
  b.require(length == rhs.extent(flipsB), "the inner extents differ");
  for (auto [own, wanted] :
       llvm::zip(bias.extents(), Index(extents).take_back(bias.rank())))
    b.require((own == wanted) | (own == 1),
              "the bias cannot be broadcast to the product");

  // A factor of 1 changes nothing, and proofs are shorter without it.
  auto scale = [&](const APFloat &factor, Scalar x) {
    return factor.isExactlyValue(1.0)
               ? x
               : compute(b, Op::Mul, elementOf(b, factor, x.type()), x);
  };
  return b.tabulate(extents, [&](Index i) {
    auto x = [&](Scalar k) { return flipsA ? lhs(k, i[0]) : lhs(i[0], k); };
    auto y = [&](Scalar k) { return flipsB ? rhs(i[1], k) : rhs(k, i[1]); };
    Scalar product = scale(op.getAlpha(), dot(b, lhs.type(), length, x, y));
    if (!isGiven(op.getC()))
      return product;
    Scalar term = bias(broadcastPosition(i, extents, bias.extents()));
    return compute(b, Op::Add, product, scale(op.getBeta(), term));
  });
}

} // namespace isomer::onnx

void isomer::addOnnxRules(Rules &rules) {
  using namespace onnx;
  rules.add<AddOp>(arithmetic<Op::Add>);
  rules.add<SubOp>(arithmetic<Op::Sub>);
  rules.add<MulOp>(arithmetic<Op::Mul>);
  rules.add<DivOp>(divide);
  rules.elementwise<ReluOp>([](Scalar x) { return max(x, 0); });
  rules.add<MatMulOp>(matMul);
  rules.add<GemmOp>(gemm);
  addDataMovementRules(rules);

  rules.add<ConstantOp>([](Translator &b, ConstantOp op) {
    return constantOf(b, op.getElements());
  });
  rules.add<NoValueOp>(
      [](Translator &b, NoValueOp) { return b.boolean(false); });
  rules.yield<ReturnOp>();
  rules.part<EntryPointOp>();

  rules.reads<GemmOp>("alpha", "beta", "transA", "transB");
  rules.reads<ConstantOp, NoValueOp>("value", "sparse_value", "value_float",
                                     "value_floats", "value_int", "value_ints");
  rules.reads<TransposeOp>("perm");
  rules.reads<ReshapeOp>("allowzero");
  rules.reads<PadOp, PadConstantValueOp, PadConstantValuePadOp>(
      "mode", "constant_value", "pads");
}
