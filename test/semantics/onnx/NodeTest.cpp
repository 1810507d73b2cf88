// The semantics of the onnx dialect against the node tests that ONNX ships.

#include "dialects/onnx/Onnx.h"
#include "oracles/interpreter/Interpreter.h"
#include "semantics/translate/FunctionPair.h"

#include "mlir/IR/Verifier.h"

#include <gtest/gtest.h>
#include <onnx/onnx_pb.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace proto = ::onnx;
using namespace isomer;
using mlir::DenseElementsAttr;
using std::filesystem::path;

template <typename Message>
static Message read(const path &file) {
  Message message;
  std::ifstream stream(file, std::ios::binary);
  EXPECT_TRUE(stream && message.ParseFromIstream(&stream)) << file;
  return message;
}

static Tensor toTensor(DenseElementsAttr dense) {
  ArrayType type = *ArrayType::of(dense.getType());
  Tensor tensor = Tensor::dense(type.element, type.shape);
  DenseElementsAttr bits = dense.bitcast(
      mlir::IntegerType::get(dense.getContext(), type.element.width));
  for (auto [offset, element] : llvm::enumerate(bits.getValues<APInt>()))
    tensor.set(positionAt(offset, type.shape), element);
  return tensor;
}

static void expectSame(const Tensor &actual, const Tensor &expected,
                       double tolerance) {
  ASSERT_EQ(actual.type, expected.type);
  ASSERT_EQ(actual.shape, expected.shape);
  for (uint64_t offset = 0; offset < expected.numElements(); ++offset) {
    Shape position = positionAt(offset, expected.shape);
    double wanted = expected.type.decode(expected.at(position));
    EXPECT_NEAR(actual.type.decode(actual.at(position)), wanted,
                tolerance * std::abs(wanted))
        << "at offset " << offset;
  }
}

namespace {
/// One op, with the values that go in and the one that must come out.
struct Case {
  std::string op;
  /// Null for an operand that is left out.
  SmallVector<DenseElementsAttr> operands;
  mlir::NamedAttrList attributes;
  DenseElementsAttr expected;
};

class OnnxNodes : public testing::Test {
protected:
  OnnxNodes() { context.loadDialect<isomer::onnx::OnnxDialect>(); }

  /// Nothing unless the model is one op of the dialect, on tensors.
  std::optional<Case> import(const path &directory) {
    proto::GraphProto graph =
        read<proto::ModelProto>(directory / "model.onnx").graph();
    if (graph.node_size() != 1 || !graph.output(0).type().has_tensor_type())
      return std::nullopt;
    const proto::NodeProto &node = graph.node(0);
    if (!context.isOperationRegistered("onnx." + node.op_type()))
      return std::nullopt;

    auto load = [&](const std::string &name) {
      return import(read<proto::TensorProto>(directory / "test_data_set_0" /
                                             (name + ".pb")));
    };
    Case test{node.op_type(), {}, {}, load("output_0")};
    llvm::StringMap<DenseElementsAttr> inputs;
    for (auto [number, input] : llvm::enumerate(graph.input()))
      inputs[input.name()] = load("input_" + std::to_string(number));
    for (const std::string &name : node.input())
      test.operands.push_back(inputs.lookup(name));
    // A node does not list the optional operands at its end.
    const std::map<std::string, size_t> arities{
        {"Gemm", 3}, {"Pad", 4}, {"Slice", 5}};
    if (arities.contains(test.op))
      test.operands.resize(arities.at(test.op));
    for (const proto::AttributeProto &attribute : node.attribute())
      test.attributes.set(attribute.name(), import(attribute));
    return test;
  }

  void check(const Case &test) {
    mlir::OwningOpRef<mlir::func::FuncOp> function = build(test);
    ASSERT_TRUE(succeeded(mlir::verify(*function)));
    // The operands are inputs, so that the rule cannot see their values.
    std::vector<Inputs::Argument> arguments;
    Valuation valuation;
    for (DenseElementsAttr operand : test.operands)
      if (operand) {
        arguments.push_back({"operand", operand.getType()});
        valuation.inputs.push_back(toTensor(operand));
      }
    FunctionPair pair({}, FloatPolicy::Exact, {});
    llvm::cantFail(pair.inputs.declare(arguments));
    std::optional<Program> program = pair.translate(*function);
    ASSERT_TRUE(program && program->opaque.empty());

    Budget budget;
    Interpreter interpreter(pair.graph, valuation, budget);
    const Requirement *broken = interpreter.findViolation(*program);
    ASSERT_FALSE(broken) << broken->describe();
    Array result = program->results[0];
    EXPECT_FALSE(interpreter.array(result.poison).find(true));
    // NumPy, which made the data, sums in another order.
    bool sums = test.op == "MatMul" || test.op == "Gemm";
    expectSame(interpreter.array(result.values), toTensor(test.expected),
               sums ? 1e-5 : 0);
    EXPECT_FALSE(interpreter.hasStopped());
  }

  mlir::MLIRContext context{mlir::MLIRContext::Threading::DISABLED};
  mlir::OpBuilder builder{&context};

private:
  DenseElementsAttr import(const proto::TensorProto &tensor) {
    const std::map<int, mlir::Type> elements{
        {proto::TensorProto::FLOAT, builder.getF32Type()},
        {proto::TensorProto::UINT8, builder.getIntegerType(8, false)},
        {proto::TensorProto::INT32, builder.getI32Type()},
        {proto::TensorProto::INT64, builder.getI64Type()}};
    auto type = mlir::RankedTensorType::get(llvm::to_vector(tensor.dims()),
                                            elements.at(tensor.data_type()));
    if (!tensor.float_data().empty())
      return DenseElementsAttr::get(
          type, ArrayRef<float>(llvm::to_vector(tensor.float_data())));
    return DenseElementsAttr::getFromRawBuffer(
        type, {tensor.raw_data().data(), tensor.raw_data().size()});
  }

  mlir::Attribute import(const proto::AttributeProto &attribute) {
    switch (attribute.type()) {
    case proto::AttributeProto::FLOAT:
      return builder.getF32FloatAttr(attribute.f());
    case proto::AttributeProto::INT:
      return builder.getIntegerAttr(builder.getIntegerType(64, true),
                                    attribute.i());
    case proto::AttributeProto::INTS:
      return builder.getI64ArrayAttr(llvm::to_vector(attribute.ints()));
    case proto::AttributeProto::STRING:
      return builder.getStringAttr(attribute.s());
    default:
      EXPECT_EQ(attribute.type(), proto::AttributeProto::TENSOR);
      return import(attribute.t());
    }
  }

  /// Its result is unranked, so the shape too comes from the semantics.
  mlir::func::FuncOp build(const Case &test) {
    mlir::Location loc = builder.getUnknownLoc();
    auto function = mlir::func::FuncOp::create(loc, "node",
                                               builder.getFunctionType({}, {}));
    mlir::Block *body = function.addEntryBlock();
    builder.setInsertionPointToEnd(body);
    mlir::Value none = isomer::onnx::NoValueOp::create(builder, loc, true);
    mlir::OperationState state(loc, "onnx." + test.op);
    for (DenseElementsAttr operand : test.operands)
      state.addOperands(operand ? body->addArgument(operand.getType(), loc)
                                : none);
    state.addAttributes(test.attributes);
    state.addTypes(
        mlir::UnrankedTensorType::get(test.expected.getElementType()));
    isomer::onnx::ReturnOp::create(builder, loc,
                                   builder.create(state)->getResults());
    function.setType(
        builder.getFunctionType(body->getArgumentTypes(), state.types));
    return function;
  }
};
} // namespace

TEST_F(OnnxNodes, EveryCaseAgrees) {
  std::map<std::string, int> counts;
  for (const path &directory :
       std::filesystem::directory_iterator(ONNX_NODE_TESTS))
    if (std::optional<Case> test = import(directory)) {
      SCOPED_TRACE(directory);
      check(*test);
      ++counts[test->op];
    }
  const std::map<std::string, int> all60{
      {"Add", 3},      {"Constant", 1}, {"Div", 4},   {"Gemm", 11},
      {"Identity", 1}, {"MatMul", 3},   {"Mul", 4},   {"Pad", 3},
      {"Relu", 1},     {"Reshape", 10}, {"Slice", 8}, {"Sub", 4},
      {"Transpose", 7}};
  EXPECT_EQ(counts, all60);
}

TEST_F(OnnxNodes, LegacyPadsAgreeWithPad) {
  std::optional<Case> test =
      import(path(ONNX_NODE_TESTS) / "test_constant_pad");
  ASSERT_TRUE(test);
  DenseElementsAttr pads = test->operands[1], fill = test->operands[2];

  test->op = "PadConstantValue";
  test->operands.resize(2);
  test->attributes.set("constant_value", fill.getSplatValue<mlir::Attribute>());
  check(*test);

  test->op = "PadConstantValuePad";
  test->operands.resize(1);
  test->attributes.set("pads", builder.getI64ArrayAttr(
                                   llvm::to_vector(pads.getValues<int64_t>())));
  check(*test);
}
