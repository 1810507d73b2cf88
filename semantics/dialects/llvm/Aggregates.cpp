// Structs and arrays as values.

#include "semantics/dialects/llvm/Llvm.h"
#include "semantics/machine/Layout.h"

using namespace mlir::LLVM;

namespace isomer::lowered {

Array filled(Translator &b, mlir::Type type,
             function_ref<Scalar(Type)> element) {
  if (isa<LLVMPointerType>(type))
    return handleOf(b, {std::nullopt, element(Type::size())});
  if (!isLlvmObject(type)) {
    Scalar each = element(b.typeOf(type));
    return b.failure ? Array() : b.splat(b.extentsOf(type), each);
  }
  auto array = dyn_cast<LLVMArrayType>(type);
  if (isa<mlir::VectorType>(type) ||
      (array && array.getNumElements() != membersOf(type).size()))
    b.unsupported("the type " + toText(type) + " has no semantics yet");
  Arrays members;
  for (auto [member, offset] : membersOf(type))
    members.push_back(filled(b, member, element));
  return b.tupleOf(members);
}

static Array extract(Translator &b, Array whole, ArrayRef<int64_t> place) {
  if (place.empty() || b.failure)
    return whole;
  if (Machine::isHandle(whole)) {
    Arrays members = b.membersOf(whole);
    return b.failure ? whole
                     : extract(b, members[place[0]], place.drop_front());
  }
  return b.tabulate(Index(whole.extents()).drop_front(place.size()),
                    [&](Index i) {
                      Scalars at = b.sizes(place);
                      llvm::append_range(at, i);
                      return whole(at);
                    });
}

static Array insert(Translator &b, Array whole, ArrayRef<int64_t> place,
                    Array part) {
  if (place.empty() || b.failure)
    return part;
  if (Machine::isHandle(whole)) {
    Arrays members = b.membersOf(whole);
    if (!b.failure)
      members[place[0]] =
          insert(b, members[place[0]], place.drop_front(), part);
    return b.tupleOf(members);
  }
  return b.tabulate(whole.extents(), [&](Index i) {
    return select(isSamePosition(b, i.take_front(place.size()), b.sizes(place)),
                  part(i.drop_front(place.size())), whole(i));
  });
}

template <Op CoreOp, bool IsSigned>
static Array withOverflow(Translator &b, mlir::Operation *op) {
  Array x = b[op->getOperand(0)], y = b[op->getOperand(1)];
  return b.tupleOf(
      {b.tabulate(x.extents(),
                  [&](Index i) { return apply(CoreOp, {x(i), y(i)}); }),
       b.tabulate(x.extents(), [&](Index i) {
         return overflows(CoreOp, x(i), y(i), IsSigned);
       })});
}

void addAggregateRules(Rules &rules) {
  rules.add<PoisonOp>([](Translator &b, PoisonOp op) {
    return filled(b, op.getType(), [&](Type type) { return b.poison(type); });
  });
  rules.add<UndefOp>([](Translator &b, UndefOp op) {
    return filled(b, op.getType(), [&](Type type) {
      return type.isSize() ? b.poison(type) : b.unset(type);
    });
  });
  rules.add<ZeroOp>([](Translator &b, ZeroOp op) {
    return filled(b, op.getType(), [&](Type type) {
      return Scalar(b.graph, b.graph.zero(type));
    });
  });
  rules.add<ExtractValueOp>([](Translator &b, ExtractValueOp op) {
    return extract(b, b[op.getContainer()], op.getPosition());
  });
  rules.add<InsertValueOp>([](Translator &b, InsertValueOp op) {
    return insert(b, b[op.getContainer()], op.getPosition(), b[op.getValue()]);
  });
  rules.add<SAddWithOverflowOp>(withOverflow<Op::Add, true>);
  rules.add<UAddWithOverflowOp>(withOverflow<Op::Add, false>);
  rules.add<SSubWithOverflowOp>(withOverflow<Op::Sub, true>);
  rules.add<USubWithOverflowOp>(withOverflow<Op::Sub, false>);
  rules.add<SMulWithOverflowOp>(withOverflow<Op::Mul, true>);
  rules.add<UMulWithOverflowOp>(withOverflow<Op::Mul, false>);
  rules.reads<ExtractValueOp, InsertValueOp>("position");
  rules.types("llvm", asVector);
}

} // namespace isomer::lowered
