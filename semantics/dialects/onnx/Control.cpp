// Constants, and the ops that hold a model together.

#include "semantics/common/Control.h"
#include "semantics/dialects/onnx/Onnx.h"

namespace isomer::onnx {

/// The one of its attributes that it has.
static Array constant(GraphNode node) {
  GenericOp &op = node.op;
  mlir::Builder types(op->getContext());
  for (StringRef name : {"value", "sparse_value", "value_float", "value_floats",
                         "value_int", "value_ints"}) {
    if (!op.has(name))
      continue;
    auto value = op.get<mlir::Attribute>(name);
    auto list = dyn_cast<mlir::ArrayAttr>(value);
    if (list && !name.contains("float"))
      value = types.getI64TensorAttr(op.integers(name));
    else if (list && llvm::all_of(list, [](mlir::Attribute entry) {
               return isa<mlir::FloatAttr>(entry) &&
                      typeOfConstant(entry).isF32();
             }))
      value = mlir::DenseElementsAttr::get(
          mlir::RankedTensorType::get(std::ssize(list), types.getF32Type()),
          list.getValue());
    return constantOf(node.b, value);
  }
  node.b.unsupported("it has no value of numbers");
  return {};
}

static Arrays runFor(GraphNode node, mlir::Region &region, size_t count,
                     ArrayRef<Array> arguments = {}) {
  Arrays yielded = node.b.run(region, arguments);
  return expect(node.b, yielded.size() == count,
                "its region yields the wrong number of values")
             ? yielded
             : Arrays();
}

static Arrays ifOp(GraphNode node) {
  auto run = [&](unsigned region) {
    return runFor(node, node.op->getRegion(region), node.op->getNumResults());
  };
  if (!node.takes(booleans))
    return {};
  return branch(
      node.b, node.scalar(0).bits, [&] { return run(0); },
      [&] { return run(1); });
}

/// Its state is the number of the trip, the condition, and the values.
static Arrays loop(GraphNode node) {
  Translator &b = node.b;
  mlir::Region &body = node.op->getRegion(0);
  unsigned count = node.op->getNumOperands();
  if (!expect(b,
              count == node.op->getNumResults() + 2 && !body.empty() &&
                  body.getNumArguments() == count,
              "a loop with scan outputs has no semantics yet") ||
      (node.has(1) && !node.takes(booleans, 1)))
    return {};
  auto first = [&](Array array) {
    return array(Scalars(array.rank(), b.size(0)));
  };
  // The first two are scalars, or lists of one.
  auto asArgument = [&](unsigned number, Scalar value) {
    auto type = b.inputs.typeOf(body.getArgument(number).getType());
    return b.splat(Scalars(type ? type->shape.size() : 0, b.size(1)), value);
  };
  Arrays state = b[node.op->getOperands()];
  state[0] = b.constant(Type::integer(64), 0);
  state[1] = node.has(1) ? node.scalar(1).bits : b.boolean(true);
  auto test = [&](ArrayRef<Array> now) {
    Scalar goesOn = node.has(1) ? now[1]() : b.boolean(true);
    Arrays tested{node.has(0) ? goesOn & (now[0]() < node.scalar(0).bits)
                              : goesOn};
    llvm::append_range(tested, now);
    return tested;
  };
  state = loopWhile(b, state, test, [&](ArrayRef<Array> now) {
    Arrays arguments(now);
    arguments[0] = asArgument(0, now[0]());
    arguments[1] = asArgument(1, now[1]());
    Arrays next = runFor(node, body, count - 1, arguments);
    if (!b.failure &&
        expect(b, next[0].type().isBoolean(), "its condition is no boolean")) {
      next[0] = first(next[0]);
      next.insert(next.begin(), now[0]() + 1);
    }
    return next;
  });
  return b.failure ? Arrays() : Arrays(ArrayRef(state).drop_front(2));
}

/// It drops nothing unless it is training, and then it is random.
static Arrays dropout(GraphNode node) {
  Translator &b = node.b;
  node.op.ignore("seed");
  node.op.ignore("ratio");
  if (node.has(2) && node.takes(booleans, 2)) {
    Scalar drops = node.scalar(2).bits;
    if (node.has(1))
      drops = drops & (node.scalar(1).real() != 0);
    if (!drops.value->isFalse())
      return effectRule(b, node.op);
  }
  return {node[0], b.splat(node[0].extents(), b.boolean(true))};
}

void addControlRules(Rules &rules) {
  add(rules, {"Constant"}, {0}, constant);
  add(rules, {"NoValue"}, {0}, [](GraphNode node) {
    node.op.ignore("value");
    return Array(node.b.boolean(false));
  });
  add(rules, {"Identity"}, {1}, [](GraphNode node) { return node[0]; });
  add(rules, {"Dropout"}, {1, 3}, dropout);
  add(rules, {"If"}, {1}, ifOp, /*numRegions=*/2);
  add(rules, {"Loop"}, {0, Arity::any}, loop, /*numRegions=*/1);
  // It is random while it trains.
  rules.mayHaveEffects("onnx.Dropout");
  rules.yield("onnx.Return");
  rules.yield("onnx.Yield");
  rules.part("onnx.EntryPoint");

  // These are no functions of their operands.
  for (StringRef name : {"Bernoulli", "Custom", "Multinomial", "Print",
                         "PrintSignature", "RandomNormal", "RandomNormalLike",
                         "RandomUniform", "RandomUniformLike"})
    rules.effect(("onnx." + name).str());
}

} // namespace isomer::onnx
