#include "patterns/repair/Edits.h"
#include "driver/pipeline/Patterns.h"
#include "patterns/instances/Matches.h"
#include "semantics/translate/Types.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace isomer::patterns {

using predicates::Condition;

static void setAttributes(pdl::OperationOp node, ArrayRef<Attribute> names,
                          ValueRange variables) {
  node.getAttributeValuesMutable().assign(variables);
  node.setAttributeValueNamesAttr(ArrayAttr::get(node.getContext(), names));
}

/// Binds the variable in the pattern, if that has not.
static Value handleOf(OpBuilder &builder, pdl::PatternOp pattern,
                      const Variable &variable) {
  pdl::OperationOp node =
      *std::next(pattern.getOps<pdl::OperationOp>().begin(), variable.op);
  if (variable.part == Variable::Operand)
    return node.getOperandValues()[variable.index];
  if (variable.part == Variable::Result)
    return pdl::ResultOp::create(builder, builder.getUnknownLoc(),
                                 builder.getType<pdl::ValueType>(), node,
                                 variable.index);

  SmallVector<Attribute> names(node.getAttributeValueNames().getValue());
  SmallVector<Value> variables(node.getAttributeValues());
  size_t index = llvm::find(names, variable.attribute) - names.begin();
  if (index == names.size()) {
    OpBuilder before(node);
    names.push_back(variable.attribute);
    variables.push_back(pdl::AttributeOp::create(
        before, NameLoc::get(builder.getStringAttr(variable.name))));
    setAttributes(node, names, variables);
  }
  return variables[index];
}

static Value handleOf(OpBuilder &builder, pdl::PatternOp pattern,
                      const Expression &expression, bool isNegated = false) {
  Location loc = builder.getUnknownLoc();
  if (expression.variable)
    return handleOf(builder, pattern, *expression.variable);
  if (expression.literal)
    return pdl::AttributeOp::create(builder, loc, expression.literal);
  SmallVector<Value> arguments;
  for (const Expression &argument : expression.arguments)
    arguments.push_back(handleOf(builder, pattern, argument));
  SmallVector<Type> results(!expression.callee->isTest(),
                            builder.getType<pdl::AttributeType>());
  auto call = pdl::ApplyNativeConstraintOp::create(
      builder, loc, results, expression.callee->name, arguments, isNegated);
  return results.empty() ? Value() : call.getResult(0);
}

OwnedPattern withClause(pdl::PatternOp pattern, const Clause &clause) {
  OwnedPattern copy = pattern.clone();
  OpBuilder builder(copy->getRewriter());
  for (const Atom &atom : clause)
    handleOf(builder, *copy, atom.test, atom.isNegated);
  return copy;
}

/// PDL wants each of its variables to be bound.
static void eraseUnused(pdl::PatternOp pattern) {
  for (Operation &op : llvm::make_early_inc_range(
           llvm::reverse(pattern.getBodyRegion().front())))
    if (op.use_empty() && op.getNumResults() > 0 && !isa<pdl::OperationOp>(op))
      op.erase();
}

static Expression expressionOf(Value variable) {
  Operation *op = variable.getDefiningOp();
  if (pdl::OperationOp producer = producerOf({variable, 0}).first)
    variable = producer;
  if (!callsLibrary(op) && !op->getAttr("value"))
    return {Variable{sourceNameOf(variable).str(), 0, Variable::Result}};
  Expression expression{.literal = op->getAttr("value"),
                        .callee = Condition::find(calleeOf(op))};
  for (Value argument : op->getOperands())
    expression.arguments.push_back(expressionOf(argument));
  return expression;
}

std::vector<std::pair<std::string, OwnedPattern>>
withoutEachCondition(pdl::PatternOp pattern) {
  std::vector<std::pair<std::string, OwnedPattern>> all;
  auto add = [&](const Twine &words, Operation &op,
                 function_ref<void(Operation *)> edit) {
    IRMapping copies;
    OwnedPattern copy = cast<pdl::PatternOp>(pattern->clone(copies));
    edit(copies.lookup(&op));
    eraseUnused(*copy);
    if (succeeded(verify(*copy)))
      all.emplace_back(words.str(), std::move(copy));
  };
  for (Operation &op : pattern.getBodyRegion().front()) {
    if (auto call = dyn_cast<pdl::ApplyNativeConstraintOp>(op);
        call && op.getNumResults() == 0) {
      Expression test{.callee = Condition::find(call.getName())};
      for (Value argument : call.getArgs())
        test.arguments.push_back(expressionOf(argument));
      add(callsLibrary(call) ? test.describe(call.getIsNegated()) + " (" +
                                   call.getName().str() + ")"
                             : call.getName().str(),
          op, [](Operation *copy) { copy->erase(); });
    } else if (auto type = dyn_cast<pdl::TypeOp>(op);
               type && type.getConstantType()) {
      add("the type is " + toText(*type.getConstantType()), op,
          [](Operation *copy) {
            cast<pdl::TypeOp>(copy).removeConstantTypeAttr();
          });
    } else if (auto node = dyn_cast<pdl::OperationOp>(op)) {
      for (auto [i, variable] : llvm::enumerate(node.getAttributeValues()))
        if (Attribute literal = variable.getDefiningOp()->getAttr("value"))
          add(sourceNameOf(node) + " has " +
                  cast<StringAttr>(node.getAttributeValueNames()[i])
                      .getValue() +
                  " = " + toText(literal),
              op, [&](Operation *copy) {
                auto own = cast<pdl::OperationOp>(copy);
                SmallVector<Attribute> names(
                    own.getAttributeValueNames().getValue());
                SmallVector<Value> variables(own.getAttributeValues());
                names.erase(names.begin() + i);
                variables.erase(variables.begin() + i);
                setAttributes(own, names, variables);
              });
    }
  }
  return all;
}

llvm::Expected<std::vector<std::string>>
dropUnknownCalls(pdl::PatternOp pattern) {
  std::vector<std::string> dropped;
  std::string needed;
  pattern.walk([&](Operation *op) {
    if (!callsUnknown(op))
      return;
    if (!isa<pdl::ApplyNativeConstraintOp>(op) || op->getNumResults() > 0) {
      needed = calleeOf(op);
      return;
    }
    dropped.push_back(calleeOf(op).str());
    op->erase();
  });
  if (!needed.empty())
    return llvm::createStringError(needed);
  eraseUnused(pattern);
  return dropped;
}

void keepOnlyStructure(pdl::PatternOp pattern) {
  pdl::RewriteOp rewrite = pattern.getRewriter();
  rewrite.getExternalArgsMutable().clear();
  rewrite.getBodyRegion().dropAllReferences();
  rewrite.getBodyRegion().getBlocks().clear();
  for (Operation &op : llvm::make_early_inc_range(
           llvm::reverse(pattern.getBodyRegion().front())))
    if (isa<pdl::ApplyNativeConstraintOp>(op) && op.use_empty())
      op.erase();
}

} // namespace isomer::patterns
