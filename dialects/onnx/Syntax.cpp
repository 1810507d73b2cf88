// What onnx-mlir prints in a form of its own, of the ops that have no class
// here.

#include "dialects/onnx/Onnx.h"
#include "dialects/unlinked/Unlinked.h"

using namespace isomer::onnx;
using namespace mlir;

Attribute OnnxDialect::parseAttribute(DialectAsmParser &parser,
                                      Type type) const {
  return parseAsText(*this, parser, type);
}

// onnx.Yield %a, %b : tensor<f32>, tensor<i1>
static ParseResult parseYield(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand> operands;
  SmallVector<Type> types;
  return failure(parser.parseOptionalAttrDict(state.attributes) ||
                 parser.parseOperandList(operands) ||
                 (!operands.empty() && parser.parseColonTypeList(types)) ||
                 parser.resolveOperands(operands, types, parser.getNameLoc(),
                                        state.operands));
}

// onnx.ConstantOfShape(%shape) {value = ...} : (tensor<1xi64>) -> tensor<?xf32>
static ParseResult parseCall(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand> operands;
  FunctionType type;
  if (parser.parseOperandList(operands, OpAsmParser::Delimiter::Paren) ||
      parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseColonType(type))
    return failure();
  state.addTypes(type.getResults());
  return parser.resolveOperands(operands, type.getInputs(), parser.getNameLoc(),
                                state.operands);
}

std::optional<Dialect::ParseOpHook>
OnnxDialect::getParseOperationHook(StringRef name) const {
  if (name == "onnx.Yield")
    return ParseOpHook(parseYield);
  if (name == "onnx.ConstantOfShape")
    return ParseOpHook(parseCall);
  return std::nullopt;
}
