// The dialect, and the verifiers of its ops.

#include "dialects/onnx/Onnx.h"
#include "dialects/onnx/Shapes.h"

#include "mlir/IR/TypeUtilities.h"

using namespace isomer::onnx;
using namespace mlir;

#include "dialects/onnx/OnnxDialect.cpp.inc"

#define GET_OP_CLASSES
#include "dialects/onnx/OnnxOps.cpp.inc"

void OnnxDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "dialects/onnx/OnnxOps.cpp.inc"
      >();
  allowUnknownOperations();
  allowUnknownTypes();
}

SmallVector<int64_t> isomer::onnx::integersOf(ArrayAttr array) {
  return llvm::map_to_vector(array.getAsRange<IntegerAttr>(),
                             [](IntegerAttr entry) { return entry.getInt(); });
}

static constexpr int64_t unknown = ShapedType::kDynamic;

static bool mayBeEqual(int64_t x, int64_t y) {
  return x == unknown || y == unknown || x == y;
}

static int64_t rankOf(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type ? type.getRank() : unknown;
}

static int64_t extentOf(Value value, unsigned axis) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type ? type.getDimSize(axis) : unknown;
}

/// The elements of `data`, with unknown extents.
static TensorType withRank(Value data, int64_t rank) {
  Type element = getElementTypeOrSelf(data);
  if (rank == unknown)
    return UnrankedTensorType::get(element);
  return RankedTensorType::get(SmallVector<int64_t>(rank, unknown), element);
}

static LogicalResult verifySameElements(Operation *op, ValueRange operands) {
  Type element = getElementTypeOrSelf(operands.front());
  for (Type type : operands.getTypes())
    if (!isa<NoneType>(type) && getElementTypeOrSelf(type) != element)
      return op->emitOpError("mixes the element types ")
             << element << " and " << getElementTypeOrSelf(type);
  return success();
}

static LogicalResult verifyResult(Operation *op, Type implied) {
  Type type = op->getResult(0).getType();
  if (!areCompatible(type, implied))
    return op->emitOpError("has the result type ")
           << type << ", but its operands give " << implied;
  return success();
}

static LogicalResult verifyBinary(Operation *op,
                                  TensorType (*infer)(TensorType, TensorType),
                                  StringRef verb) {
  auto a = cast<TensorType>(op->getOperand(0).getType());
  auto b = cast<TensorType>(op->getOperand(1).getType());
  if (failed(verifySameElements(op, op->getOperands())))
    return failure();
  if (TensorType implied = infer(a, b))
    return verifyResult(op, implied);
  return op->emitOpError("cannot ") << verb << " " << a << " and " << b;
}

static LogicalResult verifyElementwise(Operation *op) {
  return verifyBinary(op, broadcastType, "broadcast");
}

LogicalResult AddOp::verify() { return verifyElementwise(*this); }
LogicalResult SubOp::verify() { return verifyElementwise(*this); }
LogicalResult MulOp::verify() { return verifyElementwise(*this); }
LogicalResult DivOp::verify() { return verifyElementwise(*this); }

LogicalResult ReluOp::verify() { return verifyResult(*this, getX().getType()); }

LogicalResult IdentityOp::verify() {
  return verifyResult(*this, getInput().getType());
}

LogicalResult MatMulOp::verify() {
  return verifyBinary(*this, matMulType, "multiply");
}

/// Whether broadcasting might give `type` exactly this shape.
static bool mayStretchTo(RankedTensorType type, ArrayRef<int64_t> shape) {
  for (auto [from, to] :
       llvm::zip(llvm::reverse(type.getShape()), llvm::reverse(shape)))
    if (from != 1 && !mayBeEqual(from, to))
      return false;
  return type.getShape().size() <= shape.size();
}

LogicalResult GemmOp::verify() {
  if (failed(verifySameElements(*this, getOperands())))
    return failure();
  for (Value factor : {getA(), getB()})
    if (!mayBeEqual(rankOf(factor), 2))
      return emitOpError("needs factors of rank 2, but has ")
             << factor.getType();
  if (isa<IntegerType>(getType().getElementType()) &&
      !(getAlpha().isInteger() && getBeta().isInteger()))
    return emitOpError("needs a whole alpha and beta for integers");

  bool flipsA = getTransA() != 0, flipsB = getTransB() != 0;
  int64_t left = extentOf(getA(), !flipsA), right = extentOf(getB(), flipsB);
  if (!mayBeEqual(left, right))
    return emitOpError("has the inner extents ") << left << " and " << right;
  RankedTensorType product = getA().getType().clone(
      {extentOf(getA(), flipsA), extentOf(getB(), !flipsB)});
  if (auto bias = dyn_cast<RankedTensorType>(getC().getType());
      bias && !mayStretchTo(bias, product.getShape()))
    return emitOpError("cannot broadcast the bias ")
           << bias << " to " << product;
  return verifyResult(*this, product);
}

SmallVector<int64_t> TransposeOp::getPermutation(int64_t rank) {
  if (!getPerm())
    return llvm::to_vector(llvm::reverse(llvm::seq(rank)));
  SmallVector<int64_t> perm = integersOf(*getPerm());
  for (int64_t &axis : perm)
    axis += axis < 0 ? std::ssize(perm) : 0;
  return perm;
}

LogicalResult TransposeOp::verify() {
  int64_t rank = rankOf(getData());
  if (rank == unknown && !getPerm())
    return verifyResult(*this, getData().getType());
  SmallVector<int64_t> perm = getPermutation(rank);
  auto size = static_cast<int64_t>(perm.size());
  if (!mayBeEqual(rank, size) ||
      !std::ranges::is_permutation(perm, llvm::to_vector(llvm::seq(size))))
    return emitOpError("needs each axis of the data once in perm, but has ")
           << getPermAttr();
  SmallVector<int64_t> shape = llvm::map_to_vector(
      perm, [&](int64_t axis) { return extentOf(getData(), axis); });
  return verifyResult(*this, getData().getType().clone(shape));
}

LogicalResult ReshapeOp::verify() {
  TensorType from = getData().getType(), to = getType();
  int64_t rank = extentOf(getShape(), 0);
  if (!mayBeEqual(rank, rankOf(getResult())))
    return emitOpError("has a shape of ")
           << rank << " entries, but the result type " << to;
  if (from.hasStaticShape() && to.hasStaticShape() &&
      from.getNumElements() != to.getNumElements())
    return emitOpError("changes the number of elements from ")
           << from.getNumElements() << " to " << to.getNumElements();
  return verifyResult(*this, withRank(getData(), unknown));
}

LogicalResult SliceOp::verify() {
  ValueRange lists = getOperands().drop_front();
  if (failed(verifySameElements(*this, lists)))
    return failure();
  if (failed(verifyCompatibleDims(llvm::map_to_vector(
          lists, [](Value list) { return extentOf(list, 0); }))))
    return emitOpError("needs starts, ends, axes and steps of one length");
  return verifyResult(*this, withRank(getData(), rankOf(getData())));
}

static LogicalResult verifyPad(Operation *op, Value data, Value pads,
                               int64_t numAxes) {
  int64_t length = extentOf(pads, 0);
  if (length != unknown &&
      (length % 2 != 0 || !mayBeEqual(length / 2, numAxes)))
    return op->emitOpError("needs two pads for each axis, but has ") << length;
  return verifyResult(op, withRank(data, rankOf(data)));
}

LogicalResult PadOp::verify() {
  if (failed(verifySameElements(*this, {getData(), getConstantValue()})))
    return failure();
  // Exporters often give the scalar a shape of [1].
  if (auto fill = dyn_cast<RankedTensorType>(getConstantValue().getType());
      fill && !mayStretchTo(fill, 1))
    return emitOpError("needs a scalar to fill with, but has ") << fill;
  return verifyPad(*this, getData(), getPads(),
                   isa<NoneType>(getAxes().getType()) ? rankOf(getData())
                                                      : extentOf(getAxes(), 0));
}

LogicalResult PadConstantValueOp::verify() {
  return verifyPad(*this, getData(), getPads(), rankOf(getData()));
}

LogicalResult PadConstantValuePadOp::verify() {
  SmallVector<int64_t> pads = integersOf(getPads());
  if (llvm::any_of(pads, [](int64_t pad) { return pad < 0; }))
    return emitOpError("cannot crop, but has the pads ") << getPads();
  if (TensorType implied = paddedType(getData().getType(), pads))
    return verifyResult(*this, implied);
  return emitOpError("cannot pad ")
         << getData().getType() << " by " << getPads();
}

LogicalResult ReturnOp::verify() {
  ArrayRef<Type> results = getParentOp().getResultTypes();
  if (!llvm::equal(getOperandTypes(), results, areCompatible))
    return emitOpError("returns (")
           << getOperandTypes() << "), but its function returns (" << results
           << ")";
  return success();
}
