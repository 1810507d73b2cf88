// The ONNX ops that isomer's dialect has no class for.

#include "fuzz/generators/ByName.h"
#include "fuzz/generators/Productions.h"
#include "semantics/translate/Types.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using llvm::formatv;

namespace isomer::model {

/// At times an axis is counted from the end.
static int64_t written(Draft &d, int64_t axis, int64_t rank) {
  return d.random.oneIn(3) ? axis - rank : axis;
}

static std::string integer(StringRef name, int64_t value) {
  return formatv("{0} = {1} : si64", name, value);
}

static Value listOf(Draft &d, ArrayRef<int64_t> entries) {
  return onnxDialect.constant(d, d.getI64TensorAttr(entries));
}

static Value like(Draft &d, Value x, ArrayRef<int64_t> shape) {
  return onnxDialect.of(d, typeOf(x).clone(shape));
}

static Value partner(Draft &d, Value x) {
  return onnxDialect.of(d, onnxDialect.partnerType(d, x, /*isStatic=*/true));
}

static void castOp(Draft &d, StringRef name, Value x) {
  mlir::Type to = d.random.anyOf<mlir::Type>({d.getI1Type(), d.getI8Type(),
                                              d.getI32Type(), d.getI64Type(),
                                              d.getF16Type(), d.getF32Type()});
  make(d, name, x, typeOf(x).clone(to), "to = " + toText(to));
}

static void where(Draft &d, StringRef name, Value x) {
  Values operands{onnxDialect.of(d, typeOf(x).clone(d.getI1Type())), x,
                  partner(d, x)};
  make(d, name, operands, broadcastType({x, operands[2]}));
}

static void concat(Draft &d, StringRef name, Value x) {
  int64_t axis = d.random.between(0, rankOf(x) - 1);
  Extents shape = shapeOf(x), other = shape;
  shape[axis] += other[axis] = d.random.between(0, 2);
  Value y = like(d, x, other);
  make(d, name, {x, y}, typeOf(x).clone(shape),
       integer("axis", written(d, axis, rankOf(x))));
}

static void unsqueeze(Draft &d, StringRef name, Value x) {
  Extents shape = shapeOf(x);
  int64_t axis = d.random.between(0, rankOf(x));
  shape.insert(shape.begin() + axis, 1);
  Value axes = listOf(d, written(d, axis, rankOf(x) + 1));
  Value y = make(d, "onnx.Unsqueeze", {x, axes}, typeOf(x).clone(shape));
  if (name == "onnx.Squeeze")
    make(d, name, {y, axes}, x.getType());
}

static void expand(Draft &d, StringRef name, Value x) {
  Extents shape = shapeOf(x);
  llvm::replace(shape, int64_t(1), anyFactor(d));
  shape.insert(shape.begin(), d.random.below(2), 2);
  make(d, name, {x, listOf(d, shape)}, typeOf(x).clone(shape));
}

static void gather(Draft &d, StringRef name, Value x) {
  int64_t axis = d.random.between(0, rankOf(x) - 1);
  Extents shape = shapeOf(x), indices(shape[axis] == 0 ? 0 : anyFactor(d));
  std::ranges::generate(
      indices, [&] { return d.random.between(-shape[axis], shape[axis] - 1); });
  shape[axis] = std::ssize(indices);
  Value list = listOf(d, indices);
  make(d, name, {x, list}, typeOf(x).clone(shape),
       integer("axis", written(d, axis, rankOf(x))));
}

static void reduce(Draft &d, StringRef name, Value x) {
  int64_t axis = d.random.between(0, rankOf(x) - 1);
  bool keepsAxis = d.random.oneIn(2);
  Extents shape = shapeOf(x);
  shape[axis] = 1;
  if (!keepsAxis)
    shape.erase(shape.begin() + axis);
  make(d, name, {x, listOf(d, written(d, axis, rankOf(x)))},
       typeOf(x).clone(shape), integer("keepdims", keepsAxis));
}

/// A convolution or a pool.
static void window(Draft &d, StringRef name, Value x) {
  Extents shape = shapeOf(x), kernel, strides, pads(2 * (rankOf(x) - 2));
  if (llvm::is_contained(shape, 0))
    return;
  for (auto [i, extent] : llvm::enumerate(llvm::drop_begin(shape, 2))) {
    kernel.push_back(d.random.between(1, extent));
    strides.push_back(d.random.between(1, 2));
    for (size_t end : {i, i + pads.size() / 2})
      extent += pads[end] = d.random.between(0, kernel.back() > 1);
    extent = (extent - kernel.back()) / strides.back() + 1;
  }
  Values operands{x};
  if (name == "onnx.Conv") {
    Extents weights{anyFactor(d), shape[1]};
    weights.append(kernel);
    shape[1] = weights[0];
    operands.append({like(d, x, weights), like(d, x, shape[1])});
  }
  make(d, name, operands, typeOf(x).clone(shape),
       formatv("kernel_shape = {0}, strides = {1}, pads = {2}",
               listText(kernel), listText(strides), listText(pads)));
}

static void addAll(Productions &table) {
  auto add = [&](StringRef mnemonics, Input input,
                 void (*step)(Draft &, StringRef, Value)) {
    for (StringRef mnemonic : llvm::split(mnemonics, ' ')) {
      std::string name = ("onnx." + mnemonic).str();
      table.add(Family::OnnxByName, StringRef(name), [=](Draft &d) {
        step(d, name, anyStatic(d, onnxDialect, input));
      });
    }
  };
  auto unary = [](Draft &d, StringRef name, Value x) {
    make(d, name, x, x.getType());
  };
  auto binary = [](Draft &d, StringRef name, Value x) {
    Value y = partner(d, x);
    make(d, name, {x, y}, broadcastType({x, y}));
  };
  add("Ceil Floor Round Sqrt Reciprocal Exp Log Erf Tanh Sigmoid LeakyRelu "
      "HardSigmoid Neg",
      {isFloat}, unary);
  add("Softmax LogSoftmax", {isFloat, 1}, unary);
  add("Abs Sign", {isNumber}, unary);
  add("Max Min", {isNumber}, binary);
  add("Pow Sum", {isFloat}, binary);
  add("Equal Less Greater LessOrEqual", {isNumber},
      [](Draft &d, StringRef name, Value x) {
        Value y = partner(d, x);
        make(d, name, {x, y}, broadcastType({x, y}).clone(d.getI1Type()));
      });
  add("Clip", {isNumber}, [](Draft &d, StringRef name, Value x) {
    make(d, name, Values{x, like(d, x, {}), like(d, x, {})}, x.getType());
  });
  add("Shape", {isAny}, [](Draft &d, StringRef name, Value x) {
    make(d, name, x, RankedTensorType::get(rankOf(x), d.getI64Type()));
  });
  add("Cast", {isAny}, castOp);
  add("Where", {isAny}, where);
  add("Concat", {isAny, 1}, concat);
  add("Squeeze Unsqueeze", {isAny}, unsqueeze);
  add("Expand", {isAny}, expand);
  add("Gather", {isAny, 1}, gather);
  add("ReduceSum ReduceMean ReduceMax ReduceMin ReduceProd", {isFloat, 1},
      reduce);
  add("Conv MaxPoolSingleOut AveragePool", {isFloat, 3, 4}, window);
}

} // namespace isomer::model

void isomer::addOnnxByNameProductions(Productions &table) {
  model::addAll(table);
}
