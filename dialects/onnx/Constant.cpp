// onnx.Constant, which has six attributes for its value and two notations.

#include "dialects/onnx/Onnx.h"
#include "dialects/onnx/Shapes.h"

using namespace isomer::onnx;
using namespace mlir;

/// The attribute under which onnx-mlir keeps `elements`.
static StringAttr nameFor(Attribute elements, OperationName op) {
  return isa<SparseElementsAttr>(elements)
             ? ConstantOp::getSparseValueAttrName(op)
             : ConstantOp::getValueAttrName(op);
}

void ConstantOp::build(OpBuilder &, OperationState &state,
                       ElementsAttr elements) {
  state.addAttribute(nameFor(elements, state.name), elements);
  state.addTypes(elements.getType());
}

Operation *OnnxDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                            Type type, Location loc) {
  auto elements = dyn_cast<ElementsAttr>(value);
  if (!elements || !areCompatible(elements.getType(), type))
    return nullptr;
  return ConstantOp::create(
      builder, loc, type, ValueRange(),
      NamedAttribute(nameFor(value, {ConstantOp::getOperationName(),
                                     builder.getContext()}),
                     value));
}

/// The attributes for the value that `op` has.
static SmallVector<Attribute> valuesOf(ConstantOp op) {
  SmallVector<Attribute> values{op.getValueAttr(),      op.getSparseValueAttr(),
                                op.getValueFloatAttr(), op.getValueFloatsAttr(),
                                op.getValueIntAttr(),   op.getValueIntsAttr()};
  llvm::erase(values, Attribute());
  return values;
}

ElementsAttr ConstantOp::getElements() {
  Attribute value = valuesOf(*this).front();
  if (auto elements = dyn_cast<ElementsAttr>(value))
    return elements;

  Builder builder(getContext());
  if (std::optional<int64_t> integer = getValueInt())
    value = builder.getI64IntegerAttr(*integer);
  Type element = getValueFloat() || getValueFloats()
                     ? Type(builder.getF32Type())
                     : builder.getI64Type();
  if (auto array = dyn_cast<ArrayAttr>(value))
    return DenseElementsAttr::get(
        RankedTensorType::get(static_cast<int64_t>(array.size()), element),
        array.getValue());
  return DenseElementsAttr::get(RankedTensorType::get({}, element), value);
}

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getElements(); }

LogicalResult ConstantOp::verify() {
  if (size_t count = valuesOf(*this).size(); count != 1)
    return emitOpError("needs exactly one attribute for its value, but has ")
           << count;
  if (Type type = getElements().getType(); !areCompatible(type, getType()))
    return emitOpError("has the result type ")
           << getType() << ", but a value of type " << type;
  return success();
}

// onnx.Constant dense<1.0> : tensor<2xf32>
// onnx.Constant {value_int = 1 : si64} : tensor<i64>
ParseResult ConstantOp::parse(OpAsmParser &parser, OperationState &state) {
  if (parser.parseOptionalAttrDict(state.attributes))
    return failure();
  if (!state.attributes.empty())
    return parser.parseColonType(state.types.emplace_back());
  ElementsAttr elements;
  if (parser.parseAttribute(elements))
    return failure();
  OpBuilder builder(parser.getContext());
  build(builder, state, elements);
  return success();
}

void ConstantOp::print(OpAsmPrinter &printer) {
  DictionaryAttr attributes = (*this)->getAttrDictionary();
  ElementsAttr elements = getElements();
  if (attributes.size() == 1 && elements.getType() == getType() &&
      attributes.get(nameFor(elements, (*this)->getName())) == elements) {
    printer << ' ' << elements;
    return;
  }
  printer.printOptionalAttrDict(attributes.getValue());
  printer << " : " << getType();
}
