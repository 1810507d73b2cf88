#include "fuzz/generators/directed/Slots.h"

using namespace isomer;
using namespace mlir;

bool isomer::isRange(Value variable) {
  return isa<pdl::RangeType>(variable.getType());
}

SmallVector<Slot> isomer::slotsOf(ValueRange variables, size_t count) {
  auto last = llvm::find_if(llvm::reverse(variables), isRange);
  SmallVector<Slot> slots;
  for (Value variable : variables) {
    bool takesRest =
        last != llvm::reverse(variables).end() && *last == variable;
    size_t length =
        takesRest ? count + 1 - std::min(count + 1, variables.size()) : 1;
    for (size_t i = 0; i < length; ++i)
      slots.emplace_back(variable, i);
  }
  return slots;
}

std::pair<pdl::OperationOp, size_t> isomer::producerOf(Slot operand) {
  if (auto one = operand.first.getDefiningOp<pdl::ResultOp>())
    return {one.getParent().getDefiningOp<pdl::OperationOp>(), one.getIndex()};
  if (auto all = operand.first.getDefiningOp<pdl::ResultsOp>())
    return {all.getParent().getDefiningOp<pdl::OperationOp>(),
            all.getIndex().value_or(0) + operand.second};
  return {};
}

Value isomer::typeVariableOf(Value variable) {
  Operation *op = variable.getDefiningOp();
  return isa<pdl::OperandOp, pdl::OperandsOp>(op) && op->getNumOperands() > 0
             ? op->getOperand(0)
             : Value();
}

Type isomer::literalTypeOf(Slot type) {
  if (!type.first)
    return {};
  if (auto one = type.first.getDefiningOp<pdl::TypeOp>())
    return one.getConstantType().value_or(Type());
  auto all = type.first.getDefiningOp<pdl::TypesOp>();
  if (!all || !all.getConstantTypes() ||
      type.second >= all.getConstantTypes()->size())
    return {};
  return cast<TypeAttr>((*all.getConstantTypes())[type.second]).getValue();
}
