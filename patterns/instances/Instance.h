// One program that a pattern may match, and the sets of them.

#ifndef ISOMER_PATTERNS_INSTANCES_INSTANCE_H
#define ISOMER_PATTERNS_INSTANCES_INSTANCE_H

#include "patterns/instances/Choices.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"

namespace isomer::patterns {

/// An attribute of an op.
using Site = std::pair<mlir::Operation *, mlir::StringAttr>;

struct Instance {
  Choices choices;
  /// It has one function with a body.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// In the order of the pattern's own.
  llvm::SmallVector<mlir::Operation *> ops = {};
  mlir::Operation *root = nullptr;
  /// What each plain operand of the pattern stands for.
  llvm::DenseMap<Value, Value> operands{};
  /// The choice behind each constant and each bound.
  llvm::MapVector<Site, Key> numbers = {};
  /// Some op or attribute is one of more than the choices list.
  bool isSampled = false;
  /// It has a rare type, or leaves to run time what is usually a constant. So
  /// it may well be beyond isomer.
  bool isExotic = false;
  /// A type contradicts the others, where no verifier sees it.
  bool isMisdeclared = false;
};

/// A part of every instance, which a guard can speak of.
struct Variable {
  enum Part : uint8_t { Operand, Result, Attribute };

  /// Null for an attribute that is not there.
  mlir::PDLValue in(const Instance &instance) const;

  std::string name;
  unsigned op;
  Part part;
  unsigned index = 0;
  mlir::StringAttr attribute = {};
  /// PDL does not match an op that lacks an attribute, but C++ can ask.
  bool mayBeAbsent = false;
};

class Space {
public:
  virtual ~Space() = default;
  /// Nothing if the choices give no valid program.
  virtual std::optional<Instance> build(Choices &choices) = 0;
  virtual std::vector<Variable> variables() = 0;
};

/// Equal for modules that are the same but for the attributes that `omits`. It
/// leaves out the ops that do nothing.
llvm::hash_code
hashOf(mlir::ModuleOp module,
       llvm::function_ref<bool(mlir::NamedAttribute)> omits = {});

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_INSTANCES_INSTANCE_H
