// The shape dialect, on extent tensors and indices. Its types that can hold an
// error have no semantics.

#include "semantics/Rules.h"
#include "semantics/common/Slice.h"
#include "semantics/machine/Layout.h"

#include "mlir/Dialect/Shape/IR/Shape.h"

using namespace isomer;
using namespace mlir::shape;

static constexpr Type indexType = Type::integer(64);

static Array shapeOf(Builder &b, Index extents) {
  return b.tabulate(b.size(std::ssize(extents)), [&](Index i) {
    return convert(extents.empty() ? b.size(0) : pick(extents, i[0]),
                   indexType);
  });
}

static Scalars extentsIn(Translator &b, mlir::Value shape) {
  Scalars extents = entriesOf(b, b[shape]);
  for (Scalar &extent : extents) {
    extent = b.definite(extent, "an extent");
    b.require(extent >= 0, "an extent is negative");
  }
  return extents;
}

static Array constShape(Translator &b, ConstShapeOp op) {
  return shapeOf(b,
                 b.sizes(llvm::to_vector(op.getShape().getValues<int64_t>())));
}

static Array broadcast(Translator &b, BroadcastOp op) {
  Scalars common;
  for (mlir::Value shape : op.getShapes())
    common = broadcastExtents(b, common, extentsIn(b, shape));
  return shapeOf(b, common);
}

/// Whether `holds` of each two of the op's shapes.
static Scalar allPairs(Translator &b, mlir::Operation *op,
                       function_ref<Scalar(Index, Index)> holds) {
  Scalar all = b.boolean(true);
  for (auto [i, shape] : llvm::enumerate(op->getOperands()))
    for (mlir::Value earlier : op->getOperands().take_front(i))
      all = all & holds(extentsIn(b, earlier), extentsIn(b, shape));
  return all;
}

static Scalar areBroadcastable(Translator &b, mlir::Operation *op) {
  return allPairs(b, op, [&](Index first, Index second) {
    Scalar all = b.boolean(true);
    for (auto [x, y] : llvm::zip(llvm::reverse(first), llvm::reverse(second)))
      all = all & ((x == y) | (x == 1) | (y == 1));
    return all;
  });
}

static Scalar areEqual(Translator &b, mlir::Operation *op) {
  return allPairs(b, op, [&](Index first, Index second) {
    return first.size() == second.size() ? isSamePosition(b, first, second)
                                         : b.boolean(false);
  });
}

static Scalar allWitnesses(Translator &b, AssumingAllOp op) {
  Scalar all = b.boolean(true);
  for (mlir::Value witness : op.getInputs())
    all = all & b.scalar(witness);
  return all;
}

static Arrays runAssuming(Translator &b, AssumingOp op) {
  b.require(b.scalar(op.getWitness()), "its witness does not hold");
  return b.run(op.getDoRegion(), {});
}

static Array firstOperand(Translator &b, mlir::Operation *op) {
  return b[op->getOperand(0)];
}

void isomer::addShapeRules(Rules &rules) {
  rules.add<ConstShapeOp>(constShape);
  rules.add<ShapeOfOp>([](Translator &b, ShapeOfOp op) {
    return shapeOf(b, b.extentsOf(op.getArg()));
  });
  rules.add<BroadcastOp>(broadcast);
  rules.add<ToExtentTensorOp>(firstOperand);
  rules.add<NumElementsOp>([](Translator &b, NumElementsOp op) {
    return convert(apply(Op::Wrap, product(b, extentsIn(b, op.getShape()))),
                   indexType);
  });
  rules.add<RankOp>([](Translator &b, RankOp op) {
    return convert(b[op.getShape()].extent(0), indexType);
  });
  rules.add<GetExtentOp>([](Translator &b, GetExtentOp op) {
    return b.read(b[op.getShape()], b.sizeOf(b.scalar(op.getDim())));
  });
  rules.add<DimOp>([](Translator &b, DimOp op) {
    return extentAt(b, b.extentsOf(op.getValue()), op.getIndex());
  });

  rules.add<IsBroadcastableOp>(areBroadcastable);
  rules.add<CstrBroadcastableOp>(areBroadcastable);
  rules.add<ShapeEqOp>(areEqual);
  rules.add<CstrEqOp>(areEqual);
  rules.add<CstrRequireOp>([](Translator &b, CstrRequireOp op) {
    b.abortUnless(b.scalar(op.getPred()));
    return b.boolean(true);
  });
  rules.add<ConstWitnessOp>([](Translator &b, ConstWitnessOp op) {
    return b.boolean(op.getPassing());
  });
  rules.add<AssumingAllOp>(allWitnesses);
  rules.add<AssumingOp>(runAssuming);
  rules.yield<AssumingYieldOp>();

  rules.reads<ConstShapeOp>("shape");
  rules.reads<ConstWitnessOp>("passing");
  rules.supports<AssumingOp, DimOp, ShapeOfOp>(BitEncodedTypes::AsBits);
  rules.types("shape", [](mlir::Type type) -> mlir::Type {
    return isa<WitnessType>(type) ? mlir::IntegerType::get(type.getContext(), 1)
                                  : nullptr;
  });
}
