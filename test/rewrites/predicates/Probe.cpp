#include "Probe.h"
#include "rewrites/predicates/Predicates.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

#define GET_OP_CLASSES
#include "test/rewrites/predicates/ProbeOps.h.inc"
#define GET_OP_CLASSES
#include "test/rewrites/predicates/ProbeOps.cpp.inc"

using namespace mlir;

template <typename T>
static StringAttr print(Builder &builder, T result) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  if (result)
    stream << result;
  return builder.getStringAttr(result ? text : "null");
}

static StringAttr print(Builder &builder, OpResult result) {
  return builder.getStringAttr(
      llvm::formatv("{0} : {1} {2}", result.getOwner()->getName(),
                    result.getType(), result.getLoc()));
}

namespace {
#include "test/rewrites/predicates/Probe.inc"

struct ProbeDialect : Dialect {
  explicit ProbeDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ProbeDialect>()) {
    addOperations<probe::AnswerOp, probe::AskOp>();
  }
  static StringRef getDialectNamespace() { return "probe"; }
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ProbeDialect)
};
} // namespace

/// The values that a row can name. Each is found by its location.
static constexpr llvm::StringLiteral values = R"(
func.func @f(%x: tensor<4xf32>, %y: tensor<1xf32>, %z: tensor<?xf32>, %n: none) {
  %0 = arith.constant dense<[1, 0]> : tensor<2xi32> loc("swap")
  %1 = "tosa.const"() {values = dense<1> : tensor<2xi64>} : () -> tensor<2xi64> loc("ones")
  %2 = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2> loc("shape")
  %3 = tosa.const_shape {values = dense<-7> : tensor<1xindex>} : () -> !tosa.shape<0> loc("empty_shape")
  %4 = arith.constant sparse<[[0]], [1]> : tensor<2xi32> loc("sparse")
  %5 = ub.poison : tensor<2xi32> loc("poison")
  %6 = arith.addi %0, %0 : tensor<2xi32> loc("foldable")
  %7 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %8 = tosa.mul %x, %x, %7 : (tensor<4xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32> loc("mul")
  %9 = tosa.negate %x, %y, %y : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32> loc("negate")
  %10 = tosa.add %x, %y : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32> loc("broadcast")
  %11 = tosa.add %z, %z : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32> loc("dynamic")
  %12 = builtin.unrealized_conversion_cast %x, %n, %x : tensor<4xf32>, none, tensor<4xf32> to i1 loc("with_none")
  %13 = builtin.unrealized_conversion_cast %12, %12 : i1, i1 to i8 loc("of_scalars")
  return
})";

/// Adds a probe.ask of `arguments` to `body`. False if one does not parse.
static bool ask(Block &body, StringRef question,
                ArrayRef<std::string> arguments) {
  auto builder = OpBuilder::atBlockTerminator(&body);
  Location location = builder.getUnknownLoc();
  SmallVector<Value> operands;
  SmallVector<Attribute> attrs;
  for (StringRef argument : arguments) {
    if (argument.consume_front("%")) {
      Location name = NameLoc::get(builder.getStringAttr(argument));
      auto op = llvm::find_if(
          body, [&](Operation &other) { return other.getLoc() == name; });
      if (op == body.end())
        return false;
      operands.push_back(op->getResult(0));
      continue;
    }
    Attribute attr = parseAttribute(argument, builder.getContext());
    if (!attr)
      return false;
    if (auto type = dyn_cast<TypeAttr>(attr))
      operands.push_back(body.addArgument(type.getValue(), location));
    else
      attrs.push_back(attr);
  }
  operands.resize(3, body.getArguments()[3]);
  attrs.resize(2);
  probe::AskOp::create(builder, location, builder.getI1Type(), question,
                       operands[0], operands[1], operands[2], attrs[0],
                       attrs[1]);
  return true;
}

void probe::expect(const std::string &question, const std::vector<Row> &rows) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<arith::ArithDialect, func::FuncDialect, ProbeDialect,
                      quant::QuantDialect, tosa::TosaDialect, ub::UBDialect>();
  RewritePatternSet generated(&context);
  populateWithGenerated(generated);
  FrozenRewritePatternSet patterns(std::move(generated));

  for (const Row &row : rows) {
    SCOPED_TRACE(question + "(" + llvm::join(row.arguments, ", ") + ")");
    OwningOpRef<Operation *> function = parseSourceString(values, &context);
    ASSERT_TRUE(function);
    ASSERT_TRUE(ask(function->getRegion(0).front(), question, row.arguments));
    walkAndApplyPatterns(*function, patterns);
    std::string answer = "false";
    function->walk([&](AnswerOp op) { answer = op.getText(); });
    EXPECT_EQ(answer, row.answer);
  }
}
