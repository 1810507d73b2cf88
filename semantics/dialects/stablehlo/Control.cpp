// Control flow, calls, tuples and effects.

#include "semantics/common/Control.h"
#include "semantics/common/Calls.h"
#include "semantics/dialects/stablehlo/StableHlo.h"
#include "semantics/translate/Attributes.h"

namespace isomer::stablehlo {

/// What a region yields, as values of the op's result types.
static Arrays runFor(Translator &b, GenericOp &op, mlir::Region &region,
                     ArrayRef<Array> arguments = {}) {
  Arrays yielded = b.run(region, arguments);
  if (!expect(b, yielded.size() == op->getNumResults(),
              "its region yields the wrong number of values"))
    return {};
  for (auto [value, type] : llvm::zip_equal(yielded, op->getResultTypes()))
    value = b.conform(value, type);
  return b.failure ? Arrays() : yielded;
}

static bool isCondition(ArrayRef<Array> values) {
  return values.size() == 1 && values[0].rank() == 0 &&
         values[0].type().isBoolean();
}

static Arrays ifOp(Translator &b, GenericOp &op) {
  Array condition = b[op->getOperand(0)];
  if (!expect(b, isCondition(condition), "its condition is no boolean"))
    return {};
  return branch(
      b, condition(), [&] { return runFor(b, op, op->getRegion(0)); },
      [&] { return runFor(b, op, op->getRegion(1)); });
}

/// The last branch is also for each index that has none.
static Arrays caseFrom(Translator &b, GenericOp &op, Scalar index,
                       unsigned first) {
  auto own = [&] { return runFor(b, op, op->getRegion(first)); };
  if (first + 1 == op->getNumRegions())
    return own();
  return branch(b, index == first, own,
                [&] { return caseFrom(b, op, index, first + 1); });
}

static Arrays caseOp(Translator &b, GenericOp &op) {
  Array index = b[op->getOperand(0)];
  return expect(b,
                index.rank() == 0 && index.type() == Type::integer(32) &&
                    op->getNumRegions() > 0,
                "it has no branch, or its index is no i32")
             ? caseFrom(b, op, index(), 0)
             : Arrays();
}

static Arrays whileOp(Translator &b, GenericOp &op) {
  if (!expect(b, op->getNumOperands() == op->getNumResults(),
              "it does not have a result for each operand"))
    return {};
  Arrays inits = b[op->getOperands()];
  for (auto [init, type] : llvm::zip_equal(inits, op->getResultTypes()))
    init = b.conform(init, type);
  if (b.failure)
    return {};
  auto test = [&](ArrayRef<Array> state) {
    Arrays tested = b.run(op->getRegion(0), state);
    expect(b, isCondition(tested), "its condition is no boolean");
    llvm::append_range(tested, state);
    return tested;
  };
  return loopWhile(b, inits, test, [&](ArrayRef<Array> state) {
    return runFor(b, op, op->getRegion(1), state);
  });
}

/// It means what its decomposition does. Its name and attributes are for a
/// backend that has a better way.
static Arrays composite(Translator &b, GenericOp &op) {
  for (StringRef name : {"name", "composite_attributes", "version"})
    op.ignore(name);
  auto name = op.get<mlir::FlatSymbolRefAttr>("decomposition");
  auto callee =
      name ? mlir::SymbolTable::lookupNearestSymbolFrom<mlir::func::FuncOp>(
                 op.getOperation(), name)
           : nullptr;
  if (!expect(b,
              callee && !callee.isExternal() &&
                  callee.getNumArguments() == op->getNumOperands(),
              "it has no decomposition for its operands"))
    return {};
  return inlineCall(b, callee, b[op->getOperands()]);
}

static Array getTupleElement(Translator &b, GenericOp &op) {
  if (!expect(b, isa<mlir::TupleType>(op->getOperand(0).getType()),
              "its operand is no tuple"))
    return {};
  Arrays members = b.membersOf(b[op->getOperand(0)]);
  unsigned index = op.dimension("index", members.size());
  return b.failure ? Array() : members[index];
}

/// No more is known of its target than whether that has effects.
static Arrays customCall(Translator &b, GenericOp &op) {
  StringRef target = op.string("call_target_name");
  bool hasEffects = op.has("has_side_effect") && op.flag("has_side_effect");
  if (callAssertion(b, op, target))
    return {};
  op.ignoreAll();
  std::string reason =
      (b.origin.op + ": its target @" + target + " has no semantics").str();
  if (std::optional<Arrays> results =
          hasEffects || refersToSymbol(op.getOperation())
              ? std::nullopt
              : unknownResults(b, op.getOperation())) {
    b.program.opaque.push_back(reason);
    return *results;
  }
  b.program.guesses.push_back(reason);
  return unknownEffect(b, op.getOperation());
}

void addControlRules(Rules &rules) {
  constexpr unsigned any = Arity::any;
  rules.yield("stablehlo.return");
  rules.pure("stablehlo.return");
  add(rules, "stablehlo.if", {1, any, 2}, ifOp);
  add(rules, "stablehlo.case", {1, any, any}, caseOp);
  add(rules, "stablehlo.while", {any, any, 2}, whileOp);
  rules.add("stablehlo.composite", {any, any}, composite);
  add(rules, "stablehlo.optimization_barrier", {any, any},
      [](Translator &b, GenericOp &op) { return b[op->getOperands()]; });

  // It only shows a value to the user of the reference interpreter.
  add(rules, "interpreter.probe", {1}, [](Translator &b, GenericOp &op) {
    op.ignore("probe_id");
    return b[op->getOperand(0)];
  });

  add(rules, "stablehlo.tuple", {any}, [](Translator &b, GenericOp &op) {
    expect(b, isa<mlir::TupleType>(op->getResult(0).getType()),
           "its result is no tuple");
    return b.tupleOf(b[op->getOperands()]);
  });
  add(rules, "stablehlo.get_tuple_element", {1}, getTupleElement);

  for (StringRef name : {"stablehlo.create_token", "stablehlo.after_all"})
    add(rules, name, {any},
        [](Translator &b, GenericOp &) { return b.boolean(false); });
  rules.add("stablehlo.custom_call", {any, any}, customCall);
  for (StringRef name :
       {"all_gather", "all_reduce", "all_to_all", "collective_broadcast",
        "collective_permute", "cross-replica-sum", "infeed", "outfeed", "recv",
        "reduce_scatter", "rng", "send"})
    rules.effect(("stablehlo." + name).str());
  for (StringRef name : {"partition_id", "replica_id", "rng_bit_generator"})
    rules.pure(("stablehlo." + name).str());
}

} // namespace isomer::stablehlo
