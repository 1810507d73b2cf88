// The ops of `linalg` that bring their own maps and bodies.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Tensors.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::linalg;

static TensorValue anyFloatTensor(Draft &d) {
  TensorValue x = anyTensorValue(d);
  return x.getType().getElementType().isFloat()
             ? x
             : cast<TensorValue>(d.fresh(d.anyTensor(d.anyFloat())));
}

/// MLIR builds no difference or quotient of `i1`.
static TensorValue anyNumbers(Draft &d) {
  TensorValue x = anyTensorValue(d);
  return x.getType().getElementType().isInteger(1) ? anyFloatTensor(d) : x;
}

static TensorValue anyIntegerTensor(Draft &d) {
  return cast<TensorValue>(d.chain(d.anyTensor(d.getI32Type())));
}

static TensorValue anyElements(Draft &d) { return anyTensorValue(d); }

template <typename OpT, unsigned Arity, TensorValue (*First)(Draft &)>
static void elementwise(Draft &d) {
  TensorValue x = First(d);
  Mixed sizes = sizesOf(d, x);
  Type element = x.getType().getElementType();
  Values inputs{x};
  while (inputs.size() < Arity)
    inputs.insert(
        inputs.begin(),
        tensorOf(d, sizes, inputs.size() == 2 ? d.getI1Type() : element));
  if (Arity == 2 && !d.random.oneIn(3))
    std::swap(inputs[0], inputs[1]);
  if (std::is_same_v<OpT, CopyOp> && d.random.oneIn(3))
    element = element.isFloat() ? Type(d.getF64Type()) : d.anyInteger();
  OpT::create(d, inputs, ValueRange{destinationOf(d, sizes, element)});
}

static void ofAnyKind(Draft &d) {
  using enum ElementwiseKind;
  TensorValue x = anyNumbers(d);
  Mixed sizes = sizesOf(d, x);
  Type element = x.getType().getElementType();
  Values inputs{x};
  ElementwiseKind kind = d.random.anyOf({abs, negf, exp, floor, square});
  if (!element.isFloat() || d.random.oneIn(2)) {
    kind = d.random.anyOf({add, sub, mul, max_signed, min_signed});
    inputs.push_back(tensorOf(d, sizes, element));
  }
  Extents order = d.random.permutation(std::ssize(sizes));
  SmallVector<AffineMap> maps(inputs.size(),
                              d.getMultiDimIdentityMap(sizes.size()));
  maps.push_back(AffineMap::getMultiDimMapWithTargets(
      sizes.size(), llvm::to_vector_of<unsigned>(order), d.getContext()));
  Value init = destinationOf(d, applyPermutation(sizes, order), element);
  ElementwiseOp::create(d, inputs, init, d.getAttr<ElementwiseKindAttr>(kind),
                        d.getAffineMapArrayAttr(maps));
}

/// The extents at which `map` stays in bounds. Its terms only grow.
static Mixed extentsOf(Draft &d, AffineMap map, ArrayRef<int64_t> loops) {
  Extents last = llvm::map_to_vector(loops, [](int64_t n) { return n - 1; });
  Mixed sizes;
  for (int64_t position : map.compose(last))
    sizes.push_back(d.getIndexAttr(position + 1));
  return sizes;
}

/// Makes a product, a convolution or a pool of the ranks that its maps ask for.
/// Those come from an op of its kind on operands of no shape.
template <typename OpT>
static void structured(Draft &d) {
  constexpr size_t maxLongLoops = 4;
  StringRef name = OpT::getOperationName();
  bool isQuantized = name.ends_with("_q") || name.contains("quantized");
  Type element =
      isQuantized || name.contains("unsigned") ? d.getI8Type() : d.anyElement();
  Type sum = element;
  if (isQuantized || d.random.oneIn(4))
    sum = element.isFloat() ? Type(d.getF64Type()) : d.getI32Type();
  Values zeroPoints;
  while (isQuantized && zeroPoints.size() < 2)
    zeroPoints.push_back(d.of(sum));
  auto create = [&](Value lhs, Value rhs, Value init) {
    Values inputs{lhs, rhs};
    inputs.append(zeroPoints);
    return OpT::create(d, init.getType(), inputs, init);
  };

  Block scratch;
  auto standIn = [&](Type type) {
    return scratch.addArgument(RankedTensorType::get({}, type), d.getLoc());
  };
  OpT sample = create(standIn(element), standIn(element), standIn(sum));
  if constexpr (requires { sample.getDilations(); }) {
    ShapedType type = sample.getStrides().getType();
    auto any = [&] {
      Extents steps;
      while (std::ssize(steps) < type.getNumElements())
        steps.push_back(d.uses(Feature::Strides) ? 2 : 1);
      return DenseIntElementsAttr::get(type, steps);
    };
    sample.setStridesAttr(any());
    sample.setDilationsAttr(any());
  }
  SmallVector<AffineMap> maps = cast<LinalgOp>(*sample).getIndexingMapsArray();
  Attribute properties = sample->getPropertiesAsAttribute();
  sample.erase();

  Extents loops(maps[0].getNumDims(), 1);
  for (size_t n = 0; n < maxLongLoops; ++n) {
    int64_t extent = std::min<int64_t>(d.anyExtent(), 4);
    loops[d.random.below(loops.size())] = extent;
  }
  Value lhs = tensorOf(d, extentsOf(d, maps[0], loops), element);
  Value rhs = tensorOf(d, extentsOf(d, maps[1], loops), element);
  OpT op = create(lhs, rhs, tensorOf(d, extentsOf(d, maps.back(), loops), sum));
  (void)op->setPropertiesFromAttribute(properties,
                                       [&] { return op.emitError(); });
}

static void contract(Draft &d) {
  Extents loops = d.anyStaticShape(3);
  Type element = d.anyElement();
  SmallVector<AffineMap> maps;
  Values operands;
  for (SmallVector<unsigned> axes :
       {SmallVector<unsigned>{0, 2}, {2, 1}, {0, 1}}) {
    d.random.shuffle(axes);
    maps.push_back(
        AffineMap::getMultiDimMapWithTargets(3, axes, d.getContext()));
    operands.push_back(tensorOf(d, extentsOf(d, maps.back(), loops), element));
  }
  ContractOp::create(d, operands[2].getType(), ArrayRef(operands).drop_back(),
                     operands[2], d.getAffineMapArrayAttr(maps));
}

template <unsigned Arity, TensorValue (*First)(Draft &), typename... OpTs>
static void addElementwise(Productions &table) {
  (table.add<OpTs>(Family::LinalgElementwise, elementwise<OpTs, Arity, First>),
   ...);
}

template <typename... OpTs>
static void addStructured(Productions &table, Family family) {
  (table.add<OpTs>(family, structured<OpTs>), ...);
}

void isomer::addNamedLinalgProductions(Productions &table) {
  addElementwise<1, anyFloatTensor, AbsOp, CeilOp, ErfOp, ExpOp, FloorOp, LogOp,
                 NegFOp, ReciprocalOp, RoundOp, RsqrtOp, SqrtOp, SquareOp,
                 TanhOp>(table);
  addElementwise<1, anyElements, CopyOp>(table);
  addElementwise<2, anyElements, AddOp, MulOp, MaxOp, MinOp>(table);
  addElementwise<2, anyNumbers, SubOp, DivOp>(table);
  addElementwise<2, anyIntegerTensor, DivUnsignedOp>(table);
  addElementwise<2, anyFloatTensor, PowFOp>(table);
  addElementwise<3, anyElements, SelectOp>(table);
  table.add<ElementwiseOp>(Family::LinalgElementwise, ofAnyKind);

  table.add<ContractOp>(Family::LinalgContraction, contract);
  addStructured<DotOp, MatvecOp, VecmatOp, MatmulOp, BatchMatvecOp,
                BatchVecmatOp, BatchMatmulOp, BatchReduceMatmulOp, Mmt4DOp,
                BatchMmt4DOp, QuantizedMatmulOp, QuantizedBatchMatmulOp>(
      table, Family::LinalgContraction);
  addStructured<
      Conv1DOp, Conv1DNcwFcwOp, Conv1DNwcWcfOp, Conv2DOp, Conv2DNchwFchwOp,
      Conv2DNchwFchwQOp, Conv2DNgchwFgchwOp, Conv2DNgchwGfchwOp,
      Conv2DNgchwGfchwQOp, Conv2DNhwcFhwcOp, Conv2DNhwcFhwcQOp,
      Conv2DNhwcHwcfOp, Conv2DNhwcHwcfQOp, Conv2DNhwgcGfhwcOp,
      Conv2DNhwgcGfhwcQOp, Conv3DOp, Conv3DNcdhwFcdhwOp, Conv3DNdhwcDhwcfOp,
      Conv3DNdhwcDhwcfQOp, DepthwiseConv1DNcwCwOp, DepthwiseConv1DNwcWcOp,
      DepthwiseConv1DNwcWcmOp, DepthwiseConv2DNchwChwOp,
      DepthwiseConv2DNhwcHwcOp, DepthwiseConv2DNhwcHwcQOp,
      DepthwiseConv2DNhwcHwcmOp, DepthwiseConv2DNhwcHwcmQOp,
      DepthwiseConv3DNcdhwCdhwOp, DepthwiseConv3DNdhwcDhwcOp,
      DepthwiseConv3DNdhwcDhwcmOp, PoolingNchwMaxOp, PoolingNchwSumOp,
      PoolingNcwMaxOp, PoolingNcwSumOp, PoolingNdhwcMaxOp, PoolingNdhwcMinOp,
      PoolingNdhwcSumOp, PoolingNhwcMaxOp, PoolingNhwcMaxUnsignedOp,
      PoolingNhwcMinOp, PoolingNhwcMinUnsignedOp, PoolingNhwcSumOp,
      PoolingNwcMaxOp, PoolingNwcMaxUnsignedOp, PoolingNwcMinOp,
      PoolingNwcMinUnsignedOp, PoolingNwcSumOp>(table, Family::LinalgWindow);
}
