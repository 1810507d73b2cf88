// The semantics of ONNX's ops against the node tests that ONNX ships.

#include "dialects/onnx/Onnx.h"
#include "oracles/interpreter/Interpreter.h"
#include "semantics/translate/FunctionPair.h"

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

/// Floats get the tolerance of ONNX's own test runner, and a little more near
/// zero, where NumPy's other order of a sum shows.
static void expectSame(const Tensor &actual, const Tensor &expected) {
  ASSERT_EQ(actual.type, expected.type);
  ASSERT_EQ(actual.shape, expected.shape);
  for (uint64_t offset = 0; offset < expected.numElements(); ++offset) {
    Shape position = positionAt(offset, expected.shape);
    double own = actual.type.decode(actual.at(position)),
           wanted = expected.type.decode(expected.at(position));
    bool isNear = expected.type.isFloat() &&
                  (own == wanted || (std::isnan(own) && std::isnan(wanted)) ||
                   std::abs(own - wanted) <= 1e-3 * std::abs(wanted) + 2e-6);
    ASSERT_TRUE(isNear || actual.at(position) == expected.at(position))
        << own << " is not " << wanted << " at offset " << offset;
  }
}

namespace {
/// A model, with the values that go in and those that must come out.
struct Case {
  proto::GraphProto graph;
  SmallVector<DenseElementsAttr> inputs, outputs;
};

class OnnxNodes : public testing::Test {
protected:
  OnnxNodes() { context.loadDialect<isomer::onnx::OnnxDialect>(); }

  /// Nothing unless its inputs and outputs are tensors of numbers, and it has
  /// no subgraph.
  std::optional<Case> import(const path &directory) {
    Case test{
        read<proto::ModelProto>(directory / "model.onnx").graph(), {}, {}};
    auto load = [&](const auto &values, const std::string &prefix,
                    auto &tensors) {
      for (auto [number, value] : llvm::enumerate(values)) {
        int code = value.type().tensor_type().elem_type();
        if (!elementOf(code))
          return false;
        auto tensor =
            read<proto::TensorProto>(directory / "test_data_set_0" /
                                     (prefix + std::to_string(number) + ".pb"));
        if (tensor.data_type() != code)
          return false;
        tensors.push_back(import(tensor));
      }
      return true;
    };
    for (const proto::NodeProto &node : test.graph.node())
      for (const proto::AttributeProto &attribute : node.attribute())
        if (attribute.has_g())
          return std::nullopt;
    if (!load(test.graph.input(), "input_", test.inputs) ||
        !load(test.graph.output(), "output_", test.outputs))
      return std::nullopt;
    return test;
  }

  /// Why it cannot be run, if it cannot. The rules do not see the values of the
  /// inputs unless they need to, as for axes.
  std::optional<std::string> check(const Case &test) {
    std::optional<std::string> obstacle = check(test, /*areConstants=*/false);
    return obstacle ? check(test, /*areConstants=*/true) : obstacle;
  }

  mlir::MLIRContext context{mlir::MLIRContext::Threading::DISABLED};
  mlir::OpBuilder builder{&context};

private:
  std::optional<std::string> check(const Case &test, bool areConstants) {
    mlir::OwningOpRef<mlir::func::FuncOp> function = build(test, areConstants);
    std::vector<Inputs::Argument> arguments;
    Valuation valuation;
    for (DenseElementsAttr input : test.inputs) {
      arguments.push_back({"input", input.getType()});
      valuation.inputs.push_back(toTensor(input));
    }
    FunctionPair pair({}, FloatPolicy::Exact, {});
    llvm::cantFail(pair.inputs.declare(arguments));
    std::optional<Program> program = pair.translate(*function);
    if (!program)
      return pair.failure;
    for (const auto *reasons : {&program->opaque, &program->guesses})
      if (!reasons->empty())
        return reasons->front();

    Budget budget;
    Interpreter interpreter(pair.graph, valuation, budget);
    const Requirement *broken = interpreter.findViolation(*program);
    EXPECT_FALSE(broken) << broken->describe();
    for (auto [result, expected] :
         llvm::zip_equal(program->results, test.outputs)) {
      EXPECT_FALSE(interpreter.array(result.poison).find(true));
      expectSame(interpreter.array(result.values), toTensor(expected));
    }
    EXPECT_FALSE(interpreter.hasStopped());
    return std::nullopt;
  }

  mlir::Type elementOf(int64_t code) {
    using T = proto::TensorProto;
    auto unsignedOf = [&](unsigned width) {
      return builder.getIntegerType(width, false);
    };
    const std::map<int64_t, mlir::Type> elements{
        {T::FLOAT, builder.getF32Type()},   {T::DOUBLE, builder.getF64Type()},
        {T::FLOAT16, builder.getF16Type()}, {T::BOOL, builder.getI1Type()},
        {T::INT8, builder.getI8Type()},     {T::INT16, builder.getI16Type()},
        {T::INT32, builder.getI32Type()},   {T::INT64, builder.getI64Type()},
        {T::UINT8, unsignedOf(8)},          {T::UINT16, unsignedOf(16)},
        {T::UINT32, unsignedOf(32)},        {T::UINT64, unsignedOf(64)}};
    return elements.contains(code) ? elements.at(code) : nullptr;
  }

  DenseElementsAttr import(const proto::TensorProto &tensor) {
    auto type = mlir::RankedTensorType::get(llvm::to_vector(tensor.dims()),
                                            elementOf(tensor.data_type()));
    if (!tensor.float_data().empty())
      return DenseElementsAttr::get(
          type, ArrayRef<float>(llvm::to_vector(tensor.float_data())));
    if (!tensor.int64_data().empty())
      return DenseElementsAttr::get(
          type, ArrayRef<int64_t>(llvm::to_vector(tensor.int64_data())));
    if (!tensor.int32_data().empty())
      return DenseElementsAttr::get(
          type, ArrayRef<int32_t>(llvm::to_vector(tensor.int32_data())));
    if (tensor.data_type() == proto::TensorProto::BOOL)
      return DenseElementsAttr::get(
          type, ArrayRef<bool>(llvm::to_vector_of<bool>(tensor.raw_data())));
    return DenseElementsAttr::getFromRawBuffer(
        type, {tensor.raw_data().data(), tensor.raw_data().size()});
  }

  mlir::Attribute import(const proto::AttributeProto &attribute) {
    switch (attribute.type()) {
    case proto::AttributeProto::FLOAT:
      return builder.getF32FloatAttr(attribute.f());
    case proto::AttributeProto::INT:
      if (attribute.name() == "to")
        return mlir::TypeAttr::get(elementOf(attribute.i()));
      return builder.getIntegerAttr(builder.getIntegerType(64, true),
                                    attribute.i());
    case proto::AttributeProto::INTS:
      return builder.getI64ArrayAttr(llvm::to_vector(attribute.ints()));
    case proto::AttributeProto::STRING:
      return builder.getStringAttr(attribute.s());
    case proto::AttributeProto::TENSOR:
      return import(attribute.t());
    default:
      return builder.getUnitAttr();
    }
  }

  /// A model does not give the types of the values inside it.
  mlir::Type inferElement(const mlir::OperationState &state) {
    StringRef op = state.name.stripDialect();
    if (auto to =
            dyn_cast_if_present<mlir::TypeAttr>(state.attributes.get("to")))
      return to.getValue();
    if (auto value = dyn_cast_if_present<DenseElementsAttr>(
            state.attributes.get("value")))
      return value.getElementType();
    if (op == "Shape" || op == "Size" || state.attributes.get("value_int"))
      return builder.getI64Type();
    if (op == "Equal" || op == "Less" || op == "Greater")
      return builder.getI1Type();
    return state.operands.empty() || op == "ConstantOfShape"
               ? builder.getF32Type()
               : scalarTypeOf(state.operands[op == "Where" ? 1 : 0].getType());
  }

  /// Its values are unranked, so their shapes too come from the semantics.
  mlir::func::FuncOp build(const Case &test, bool areConstants) {
    mlir::Location loc = builder.getUnknownLoc();
    auto function = mlir::func::FuncOp::create(loc, "model",
                                               builder.getFunctionType({}, {}));
    mlir::Block *body = function.addEntryBlock();
    builder.setInsertionPointToEnd(body);
    llvm::StringMap<mlir::Value> values{
        {"", isomer::onnx::NoValueOp::create(builder, loc, true)}};
    for (auto [input, tensor] :
         llvm::zip_equal(test.graph.input(), test.inputs)) {
      values[input.name()] = body->addArgument(tensor.getType(), loc);
      if (areConstants)
        values[input.name()] =
            isomer::onnx::ConstantOp::create(builder, loc, tensor);
    }
    llvm::StringMap<mlir::Type> known;
    for (auto [output, tensor] :
         llvm::zip_equal(test.graph.output(), test.outputs))
      known[output.name()] = tensor.getElementType();

    for (const proto::NodeProto &node : test.graph.node()) {
      mlir::OperationState state(loc, "onnx." + node.op_type());
      for (const std::string &name : node.input())
        state.addOperands(values.lookup(name));
      for (const proto::AttributeProto &attribute : node.attribute())
        state.addAttribute(attribute.name(), import(attribute));
      for (const std::string &name : node.output())
        state.addTypes(mlir::UnrankedTensorType::get(
            known.contains(name) ? known[name] : inferElement(state)));
      for (auto [name, result] :
           llvm::zip_equal(node.output(), builder.create(state)->getResults()))
        if (!name.empty())
          values[name] = result;
    }
    auto results =
        llvm::map_to_vector(test.graph.output(), [&](const auto &output) {
          return values.lookup(output.name());
        });
    isomer::onnx::ReturnOp::create(builder, loc, results);
    function.setType(builder.getFunctionType(
        body->getArgumentTypes(), mlir::ValueRange(results).getTypes()));
    return function;
  }
};
} // namespace

TEST_F(OnnxNodes, EveryCaseThatRunsAgrees) {
  int numRun = 0;
  std::map<std::string, int> obstacles;
  for (const path &directory :
       std::filesystem::directory_iterator(ONNX_NODE_TESTS)) {
    SCOPED_TRACE(directory);
    std::optional<Case> test = import(directory);
    if (std::optional<std::string> obstacle =
            test ? check(*test) : "it cannot be imported")
      ++obstacles[*obstacle];
    else
      ++numRun;
  }
  EXPECT_GE(numRun, 800) << testing::PrintToString(obstacles);
}

TEST_F(OnnxNodes, LegacyPadsAgreeWithPad) {
  std::optional<Case> test =
      import(path(ONNX_NODE_TESTS) / "test_constant_pad");
  ASSERT_TRUE(test);
  proto::NodeProto &node = *test->graph.mutable_node(0);
  auto takeAsAttribute = [&](const char *op, const char *name) {
    node.set_op_type(op);
    node.mutable_input()->RemoveLast();
    proto::AttributeProto *attribute = node.add_attribute();
    attribute->set_name(name);
    return attribute;
  };

  proto::AttributeProto *fill =
      takeAsAttribute("PadConstantValue", "constant_value");
  fill->set_type(proto::AttributeProto::FLOAT);
  fill->set_f(test->inputs[2].getSplatValue<float>());
  EXPECT_EQ(check(*test), std::nullopt);

  proto::AttributeProto *pads = takeAsAttribute("PadConstantValuePad", "pads");
  pads->set_type(proto::AttributeProto::INTS);
  for (int64_t amount : test->inputs[1].getValues<int64_t>())
    pads->add_ints(amount);
  EXPECT_EQ(check(*test), std::nullopt);
}
