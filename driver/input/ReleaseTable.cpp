#include "driver/input/ReleaseTable.h"
#include "semantics/translate/Types.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace isomer;
using namespace mlir;

//===----------------------------------------------------------------------===//
// TOSA before 1.0
//===----------------------------------------------------------------------===//

static Value constant(OldOp &op, DenseElementsAttr values) {
  return op.make("tosa.const", {}, values.getType(),
                 op.getNamedAttr("values", values));
}

/// A list of one.
static Value scalar(OldOp &op, mlir::Type element, int64_t number = 0) {
  if (!element.isIntOrFloat())
    element = op.getI8Type();
  return constant(
      op,
      DenseElementsAttr::get(
          RankedTensorType::get(1, element),
          element.isFloat()
              ? op.getZeroAttr(element)
              : op.getIntegerAttr(
                    element,
                    APInt(64, number).trunc(element.getIntOrFloatBitWidth()))));
}

static Value shape(OldOp &op, ArrayRef<int64_t> extents) {
  mlir::Type type = parseType(
      "!tosa.shape<" + std::to_string(extents.size()) + ">", op.getContext());
  return op.make("tosa.const_shape", {}, type,
                 op.getNamedAttr("values", op.getIndexTensorAttr(extents)));
}

/// Those of a `tosa.const` that has been upgraded already.
static std::optional<SmallVector<int64_t>> integersOf(Value value) {
  Operation *source = value.getDefiningOp();
  auto values = source && source->getName().getStringRef() == "tosa.const"
                    ? source->getAttrOfType<DenseIntElementsAttr>("values")
                    : nullptr;
  if (!values)
    return std::nullopt;
  return llvm::map_to_vector(
      values, [](const APInt &entry) { return entry.getSExtValue(); });
}

/// These attributes have become operands.
static void toShapes(OldOp &op, ArrayRef<StringRef> names) {
  for (StringRef name : names)
    if (auto list = op.take<DenseI64ArrayAttr>(name))
      op.operands.push_back(shape(op, list));
}

static mlir::Type elementOf(const OldOp &op, unsigned operand) {
  return getElementTypeOrSelf(op.operands[operand]);
}

/// An op with a zero point that its elements cannot hold has no upgrade.
static void addZeroPoint(OldOp &op, mlir::Type element, int64_t zero) {
  if (unsigned width =
          element.isInteger() ? element.getIntOrFloatBitWidth() : 8;
      element.isUnsignedInteger() ? !llvm::isUIntN(width, zero)
                                  : !llvm::isIntN(width, zero))
    op.isBeyondTable = true;
  op.operands.push_back(scalar(op, element, zero));
}

/// The zero points of `#tosa.conv_quant<input_zp = 1, weight_zp = 2>` and its
/// like have become operands, which are 0 by default.
static void addZeroPoints(OldOp &op,
                          ArrayRef<std::pair<StringRef, mlir::Type>> fields) {
  Attribute info = op.take("quantization_info");
  std::string text = info ? toText(info) : "";
  for (auto [name, element] : fields) {
    int64_t zero = 0;
    if (StringRef rest = StringRef(text).split(name).second.ltrim(" =");
        info && rest.consumeInteger(10, zero))
      op.isBeyondTable = true;
    addZeroPoint(op, element, zero);
  }
}

static void convolution(OldOp &op) {
  if (op.operands.size() != 3)
    return;
  op.take("out_shape");
  mlir::Type sum = getElementTypeOrSelf(op.results[0]);
  if (!op.properties.get("acc_type"))
    op.properties.set("acc_type",
                      TypeAttr::get(sum.isFloat() ? op.getF32Type() : sum));
  addZeroPoints(
      op, {{"input_zp", elementOf(op, 0)}, {"weight_zp", elementOf(op, 1)}});
}

static void unaryWithZeroPoints(OldOp &op) {
  if (op.operands.size() == 1)
    addZeroPoints(op, {{"input_zp", elementOf(op, 0)},
                       {"output_zp", getElementTypeOrSelf(op.results[0])}});
}

static void matMul(OldOp &op) {
  if (op.operands.size() == 2)
    addZeroPoints(op, {{"a_zp", elementOf(op, 0)}, {"b_zp", elementOf(op, 1)}});
}

static Value reshaped(OldOp &op, Value tensor, ArrayRef<int64_t> extents) {
  SmallVector<int64_t> entries(extents);
  llvm::replace(entries, ShapedType::kDynamic, int64_t(-1));
  return op.make("tosa.reshape", {tensor, shape(op, entries)},
                 RankedTensorType::get(extents, getElementTypeOrSelf(tensor)));
}

/// An operand of lower rank was aligned at the right.
static void equalizeRanks(OldOp &op) {
  auto result = dyn_cast<RankedTensorType>(op.results[0]);
  for (Value &operand :
       MutableArrayRef(op.operands).take_front(op.name == "tosa.mul" ? 2 : 3))
    if (auto type = dyn_cast<RankedTensorType>(operand.getType());
        result && type && type.getRank() < result.getRank() &&
        type.getNumDynamicDims() <= 1) {
      SmallVector<int64_t> extents(result.getRank() - type.getRank(), 1);
      llvm::append_range(extents, type.getShape());
      operand = reshaped(op, operand, extents);
    }
}

static void multiply(OldOp &op) {
  auto shift = op.take<IntegerAttr>("shift");
  if (op.operands.size() == 2)
    op.operands.push_back(scalar(op, op.getI8Type(),
                                 shift ? shift.getValue().getSExtValue() : 0));
}

/// It had bounds for integers and for floats, whatever its type.
static void clamp(OldOp &op) {
  mlir::Type element = elementOf(op, 0);
  for (std::string side : {"min", "max"}) {
    if (!op.properties.get(side + "_int") || !element.isIntOrFloat())
      continue;
    auto integer = op.take<IntegerAttr>(side + "_int");
    auto real = op.take<FloatAttr>(side + "_fp");
    unsigned width = element.getIntOrFloatBitWidth();
    if (element.isFloat() && real)
      op.properties.set(side + "_val",
                        op.getFloatAttr(element, real.getValueAsDouble()));
    else if (element.isInteger() && integer && width <= 64)
      op.properties.set(
          side + "_val",
          op.getIntegerAttr(
              element, element.isUnsignedInteger()
                           ? APInt(64, std::max<int64_t>(integer.getInt(), 0))
                                 .truncUSat(width)
                           : integer.getValue().truncSSat(width)));
  }
}

static void transpose(OldOp &op) {
  if (auto perms =
          op.operands.size() == 2 ? integersOf(op.operands[1]) : std::nullopt) {
    op.properties.set(
        "perms", op.getDenseI32ArrayAttr(llvm::to_vector_of<int32_t>(*perms)));
    op.operands.pop_back();
  }
}

static void pad(OldOp &op) {
  if (auto padding =
          op.operands.size() > 1 ? integersOf(op.operands[1]) : std::nullopt)
    op.operands[1] = shape(op, *padding);
  if (op.operands.size() == 2)
    addZeroPoints(op, {{"input_zp", elementOf(op, 0)}});
  // It was only the default.
  op.take("quantization_info");
  if (auto fill = dyn_cast<RankedTensorType>(op.operands.back().getType());
      op.operands.size() == 3 && fill && fill.getRank() == 0)
    op.operands[2] = reshaped(op, op.operands[2], 1);
}

static void roundingMode(OldOp &op) {
  if (auto isDouble = op.take<BoolAttr>("double_round"))
    op.properties.set("rounding_mode",
                      op.getStringAttr(isDouble.getValue() ? "DOUBLE_ROUND"
                                                           : "SINGLE_ROUND"));
}

static void rescale(OldOp &op) {
  auto multipliers = op.take<DenseI32ArrayAttr>("multiplier");
  auto shifts = op.take<DenseI8ArrayAttr>("shift");
  auto isWide = dyn_cast_if_present<BoolAttr>(op.properties.get("scale32"));
  if (!multipliers || !shifts || !isWide)
    return;
  auto list = [&](auto entries, unsigned width) {
    auto bits = llvm::map_to_vector(
        entries, [&](int64_t entry) { return APInt(64, entry).trunc(width); });
    return constant(op, DenseElementsAttr::get(
                            RankedTensorType::get(std::ssize(bits),
                                                  op.getIntegerType(width)),
                            bits));
  };
  op.operands.append(
      {list(multipliers.asArrayRef(), isWide.getValue() ? 32 : 16),
       list(shifts.asArrayRef(), 8)});
  for (const auto &[side, type] :
       {std::pair<std::string, mlir::Type>("input", elementOf(op, 0)),
        {"output", getElementTypeOrSelf(op.results[0])}}) {
    auto zero = op.take<IntegerAttr>(side + "_zp");
    auto isUnsigned =
        dyn_cast_if_present<BoolAttr>(op.properties.get(side + "_unsigned"));
    int64_t number = zero ? zero.getValue().getSExtValue() : 0;
    if (isUnsigned && isUnsigned.getValue() && type.isSignlessInteger())
      op.operands.push_back(scalar(op, type, number));
    else
      addZeroPoint(op, type, number);
    if (type.isUnsignedInteger() || !op.properties.get(side + "_unsigned"))
      op.properties.set(side + "_unsigned",
                        op.getBoolAttr(type.isUnsignedInteger()));
  }
}

/// Up to MLIR 21 these were strings.
static void toEnums(OldOp &op) {
  for (auto [name, kind] : {std::pair("nan_mode", "nan_mode"),
                            {"rounding_mode", "rounding_mode"},
                            {"mode", "resize_mode"}})
    if (auto word = op.take<StringAttr>(name))
      op.properties.set(
          name,
          llvm::all_of(word,
                       [](char c) { return llvm::isUpper(c) || c == '_'; })
              ? op.parse("#tosa." + Twine(kind) + "<" + word.getValue() + ">")
              : word);
}

//===----------------------------------------------------------------------===//
// The other dialects
//===----------------------------------------------------------------------===//

/// The first entry of its basis was not used.
static void delinearizeIndex(OldOp &op) {
  if (op.properties.get("static_basis") || op.operands.size() < 2)
    return;
  op.operands.erase(op.operands.begin() + 1);
  op.properties.set("static_basis",
                    op.getDenseI64ArrayAttr(SmallVector<int64_t>(
                        op.operands.size() - 1, ShapedType::kDynamic)));
}

/// `linalg.matmul_transpose_a` and its like are `linalg.matmul` with other
/// maps.
static void transposedMatMul(OldOp &op) {
  std::string batch = op.name.contains("batch") ? "b, " : "";
  auto map = [&](StringRef results) {
    return ("affine_map<(" + batch + "m, n, k) -> (" + batch + results + ")>")
        .str();
  };
  bool isFirst = op.name.ends_with("_a");
  op.properties.set("indexing_maps",
                    op.parse("[" + map(isFirst ? "k, m" : "m, k") + ", " +
                             map(isFirst ? "k, n" : "n, k") + ", " +
                             map("m, n") + "]"));
  op.name = batch.empty() ? "linalg.matmul" : "linalg.batch_matmul";
}

/// Its region says what `fun` and `cast` do.
static void elementwise(OldOp &op) {
  auto rankOf = [](Value value) {
    auto type = dyn_cast<ShapedType>(value.getType());
    return type && type.hasRank() ? type.getRank() : 0;
  };
  int64_t rank = rankOf(op.operands.back());
  op.take("fun");
  op.take("cast");
  op.name = "linalg.generic";
  op.properties.set("iterator_types",
                    op.getArrayAttr(SmallVector<Attribute>(
                        rank, op.parse("#linalg.iterator_type<parallel>"))));
  op.properties.set("indexing_maps",
                    op.getAffineMapArrayAttr(
                        llvm::map_to_vector(op.operands, [&](Value operand) {
                          return AffineMap::getMinorIdentityMap(
                              rank, std::min(rank, rankOf(operand)),
                              op.getContext());
                        })));
}

/// Its position was optional, and any integer.
static void vectorElement(OldOp &op) {
  bool isInsert = op.name.contains("insert");
  bool hasPosition = op.operands.size() == 2U + isInsert;
  if (Value &position = op.operands.back();
      hasPosition && !position.getType().isIndex())
    position = op.make("arith.index_castui", position, op.getIndexType());
  op.properties.set("static_position",
                    op.getDenseI64ArrayAttr(SmallVector<int64_t>(
                        hasPosition, ShapedType::kDynamic)));
  op.name = isInsert ? "vector.insert" : "vector.extract";
}

namespace {
struct Change {
  /// The last release that has the old form.
  int until;
  /// The names of its ops, with a space around each.
  StringRef ops;
  void (*upgrade)(OldOp &);
};
} // namespace

// clang-format off
static constexpr Change changes[] = {
  {19, " affine.delinearize_index ", delinearizeIndex},
  {19, " tosa.tile ", [](OldOp &op) { toShapes(op, {"multiples"}); }},
  {20, " bufferization.to_memref ", [](OldOp &op) { op.name = "bufferization.to_buffer"; }},
  {20, " linalg.elemwise_unary linalg.elemwise_binary ", elementwise},
  {20, " memref.assume_alignment ", [](OldOp &op) { op.results = {op.operands[0].getType()}; }},
  {20, " tensor.pack ", [](OldOp &op) { op.name = "linalg.pack"; }},
  {20, " tensor.unpack ", [](OldOp &op) { op.name = "linalg.unpack"; }},
  {20, " tosa.int_div ", [](OldOp &op) { op.name = "tosa.intdiv"; }},
  {20, " tosa.reduce_prod ", [](OldOp &op) { op.name = "tosa.reduce_product"; }},
  {20, " tosa.add tosa.sub tosa.mul tosa.intdiv tosa.pow tosa.maximum tosa.minimum tosa.select"
       " tosa.equal tosa.greater tosa.greater_equal tosa.arithmetic_right_shift"
       " tosa.bitwise_and tosa.bitwise_or tosa.bitwise_xor tosa.logical_and tosa.logical_or"
       " tosa.logical_xor tosa.logical_left_shift tosa.logical_right_shift ", equalizeRanks},
  {20, " tosa.avg_pool2d tosa.negate ", unaryWithZeroPoints},
  {20, " tosa.clamp ", clamp},
  {20, " tosa.const tosa.const_shape ", [](OldOp &op) { op.rename("value", "values"); }},
  {20, " tosa.conv2d tosa.conv3d tosa.depthwise_conv2d tosa.transpose_conv2d ", convolution},
  {20, " tosa.matmul ", matMul},
  {20, " tosa.mul ", multiply},
  {20, " tosa.pad ", pad},
  {20, " tosa.apply_scale tosa.rescale ", roundingMode},
  {20, " tosa.rescale ", rescale},
  {20, " tosa.reshape ", [](OldOp &op) { toShapes(op, {"new_shape"}); }},
  {20, " tosa.resize ", [](OldOp &op) { toShapes(op, {"scale", "offset", "border"}); }},
  {20, " tosa.slice ", [](OldOp &op) { toShapes(op, {"start", "size"}); }},
  {20, " tosa.transpose ", transpose},
  {21, " linalg.matmul_transpose_a linalg.matmul_transpose_b"
       " linalg.batch_matmul_transpose_a linalg.batch_matmul_transpose_b ", transposedMatMul},
  {21, " tosa.apply_scale tosa.argmax tosa.clamp tosa.max_pool2d tosa.maximum tosa.minimum"
       " tosa.reduce_max tosa.reduce_min tosa.rescale tosa.resize ", toEnums},
  {21, " vector.extractelement vector.insertelement ", vectorElement},
  {21, " vector.splat ", [](OldOp &op) { op.name = "vector.broadcast"; }},
};
// clang-format on

void isomer::applyReleaseTable(OldOp &op) {
  // No verifier has seen the op, and the entries count on this much.
  if ((op.operands.empty() && !op.name.starts_with("tosa.const")) ||
      (op.results.empty() && op.name.starts_with("tosa.")))
    return;
  for (const Change &change : changes)
    if (change.ops.contains((" " + op.name + " ").str()))
      change.upgrade(op);
}
