#include "fuzz/generators/stablehlo/StableHlo.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using llvm::formatv;

namespace isomer::model::stablehlo {

const Dialect dialect{[](Draft &d, ElementsAttr values) -> Value {
                        Operation *constant = makeOp(d, "stablehlo.constant",
                                                     {}, values.getType());
                        constant->setAttr("value", values);
                        return constant->getResult(0);
                      },
                      /*hasEmptyTensors=*/true, /*broadcastsRanks=*/false};

Value op(Draft &d, StringRef mnemonic, ValueRange operands,
         ArrayRef<int64_t> shape, const Twine &attributes) {
  return make(d, "stablehlo." + mnemonic, operands,
              typeOf(operands[0]).clone(shape), attributes);
}

Value like(Draft &d, Value x, ArrayRef<int64_t> shape) {
  return dialect.of(d, typeOf(x).clone(shape));
}

Value anyIndices(Draft &d, ArrayRef<int64_t> shape, Type element) {
  return dialect.repaired(
      d, RankedTensorType::get(shape, element), [&](const APInt &hostile) {
        return d.random.oneIn(8) ? hostile
                                 : APInt(64, d.random.between(-1, 4))
                                       .trunc(hostile.getBitWidth());
      });
}

Value compare(Draft &d, Value x, Value y, StringRef direction, bool isTotal) {
  Type element = elementOf(x);
  StringRef order = element.isFloat() ? (isTotal ? "TOTALORDER" : "FLOAT")
                    : element.isUnsignedInteger() || isBoolean(element)
                        ? "UNSIGNED"
                        : "SIGNED";
  std::string attributes = formatv(
      "comparison_direction = #stablehlo<comparison_direction {0}>", direction);
  if (isTotal || d.random.oneIn(2))
    attributes +=
        formatv(", compare_type = #stablehlo<comparison_type {0}>", order);
  return make(d, "stablehlo.compare", {x, y}, typeOf(x).clone(d.getI1Type()),
              attributes);
}

void add(Productions &table, Family family, StringRef mnemonics, Input input,
         const std::function<Value(Draft &, Value)> &step) {
  auto names =
      llvm::map_to_vector(llvm::split(mnemonics, ' '), [](StringRef own) {
        return ("stablehlo." + own).str();
      });
  names.emplace_back("stablehlo.constant");
  table.add(family, llvm::to_vector_of<StringRef>(names),
            [=](Draft &d) { step(d, anyStatic(d, dialect, input)); });
}

} // namespace isomer::model::stablehlo

void isomer::addStableHloProductions(Productions &table) {
  model::stablehlo::addDataMovement(table);
  model::stablehlo::addElementwise(table);
  model::stablehlo::addRegions(table);
}
