#include "patterns/instances/Instance.h"
#include "patterns/instances/Ops.h"
#include "rewrites/predicates/Conditions.h"

#include "mlir/IR/Iterators.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace isomer::patterns {

PDLValue Variable::in(const Instance &instance) const {
  Operation *owner = instance.ops[op];
  if (part == Attribute)
    return owner->hasAttr(attribute) || !mayBeAbsent
               ? owner->getAttr(attribute)
               : predicates::noConstant(owner->getContext());
  ValueRange values = part == Operand ? ValueRange(owner->getOperands())
                                      : ValueRange(owner->getResults());
  return index < values.size() ? PDLValue(values[index]) : PDLValue();
}

llvm::hash_code hashOf(ModuleOp module,
                       function_ref<bool(NamedAttribute)> omits) {
  // MLIR's own hashes have 32 bits, and are the same for f32 and f64.
  SmallVector<const void *, 64> words;
  SmallVector<unsigned, 32> uses;
  DenseMap<Value, unsigned> numbers;
  auto add = [&](ValueRange values) {
    uses.push_back(values.size());
    for (Value value : values) {
      words.push_back(value.getType().getAsOpaquePointer());
      uses.push_back(numbers.try_emplace(value, numbers.size()).first->second);
    }
  };
  module->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (llvm::none_of(op->getResults(),
                      [&](Value result) { return numbers.contains(result); }) &&
        wouldOpBeTriviallyDead(op))
      return;
    words.push_back(op->getName().getAsOpaquePointer());
    add(op->getResults());
    add(op->getOperands());
    for (Region &region : op->getRegions())
      add(region.getArguments());
    for (NamedAttribute attr : attributesOf(op))
      if (!omits || !omits(attr))
        words.append({attr.getName().getAsOpaquePointer(),
                      attr.getValue().getAsOpaquePointer()});
  });
  return llvm::hash_combine(llvm::hash_combine_range(words),
                            llvm::hash_combine_range(uses));
}

} // namespace isomer::patterns
