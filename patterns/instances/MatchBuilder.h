// Builds the ops of a pattern, with the types and attributes that choices give.

#ifndef ISOMER_PATTERNS_INSTANCES_MATCHBUILDER_H
#define ISOMER_PATTERNS_INSTANCES_MATCHBUILDER_H

#include "patterns/instances/Matches.h"

namespace isomer::patterns {

/// What the user of a value needs of it. Each part may be null.
struct Wish {
  Type frame = {}, element = {};
  /// What made that operand of the example, if the operand is a parameter.
  mlir::Operation *given = nullptr;
  bool isParameter = false;
};

/// An op that is being built.
struct Plan {
  mlir::pdl::OperationOp node;
  mlir::OperationName name;
  Examples &examples;
  /// The variables of its operands, and those of its results' types.
  llvm::SmallVector<Slot> operands, results;
  unsigned owner;
  mlir::Operation *example = nullptr;
  llvm::SmallVector<Type> frames = {};
  Examples::Signature elements = {};

  unsigned ownerAt(unsigned position) const { return owner + 1 + position; }
};

class MatchBuilder {
public:
  MatchBuilder(Matches &matches, Choices &choices);
  std::optional<Instance> run();

private:
  /// `wish` is about the result of that number. Null if it cannot be built.
  mlir::Operation *build(mlir::pdl::OperationOp node, unsigned number,
                         Wish wish);
  mlir::Operation *create(Plan &plan);
  void finish();

  // In MatchPlans.cpp.
  std::optional<Plan> startPlan(mlir::pdl::OperationOp node,
                                mlir::OperationName name);
  mlir::OperationName chooseName(mlir::pdl::OperationOp node);
  /// The first operand whose frame is settled, and that frame.
  std::optional<std::pair<unsigned, Type>>
  findAnchor(Plan &plan, unsigned result, Wish wish);
  bool framePointwise(Plan &plan, unsigned result, Wish wish);
  bool frameByExample(Plan &plan, unsigned result, Wish wish);
  bool chooseElements(Plan &plan, unsigned result, Wish wish);
  std::optional<mlir::NamedAttrList> chooseAttributes(Plan &plan);

  // In MatchOperands.cpp.
  Value operandOf(Plan &plan, unsigned position, Wish wish);
  Value freeOperand(Plan &plan, unsigned position, Wish wish);
  Value constant(mlir::OperationName name, unsigned owner, Wish wish,
                 mlir::Attribute value = {});
  mlir::Operation *buildConstant(mlir::pdl::OperationOp node,
                                 mlir::OperationName name, Wish wish);
  /// The result of an op that is no part of the match.
  Value computed(mlir::OperationName user, unsigned owner, Wish wish);
  /// Null if the pattern asks for a type that does not fit.
  Type declare(Plan &plan, unsigned position, Slot typeVariable);

  bool bind(Slot typeVariable, Type type);
  /// Gives an op the attributes that the pattern has fixed, and binds the rest.
  bool bind(mlir::pdl::OperationOp node, mlir::NamedAttrList &attributes);

  // What is known so far, or null.
  Type typeOf(Slot typeVariable) const;
  Type typeOfOperand(Slot slot) const;
  mlir::Attribute valueOf(mlir::pdl::OperationOp node,
                          mlir::StringAttr key) const;

  unsigned ownerOf(mlir::pdl::OperationOp node) const {
    return 64 * (llvm::find(matches.nodes, node) - matches.nodes.begin());
  }

  Matches &matches;
  Choices &choices;
  const Domains &domains;
  Instance instance;
  mlir::OpBuilder builder;
  mlir::func::FuncOp function;
  llvm::DenseMap<Slot, Type> types;
  llvm::DenseMap<Slot, Value> values;
  llvm::DenseMap<Value, mlir::Attribute> attributes;
  llvm::DenseMap<mlir::Operation *, mlir::Operation *> built;
  llvm::DenseMap<Value, Type> frames;
  /// The last example of each op, since its twin often has to be like it.
  llvm::DenseMap<mlir::OperationName, Fit> lastFits;
};

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_INSTANCES_MATCHBUILDER_H
