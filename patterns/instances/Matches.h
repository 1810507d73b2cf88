// The well-typed programs that have the ops of a PDL pattern.

#ifndef ISOMER_PATTERNS_INSTANCES_MATCHES_H
#define ISOMER_PATTERNS_INSTANCES_MATCHES_H

#include "fuzz/generators/directed/Slots.h"
#include "patterns/instances/Examples.h"
#include "patterns/instances/Instance.h"

namespace isomer::patterns {

/// The examples of each op, which are costly to make.
class Catalog {
public:
  Catalog(const Productions &table, mlir::pdl::PatternOp pattern,
          HasSemantics hasSemantics);
  Examples &of(mlir::OperationName name, std::optional<unsigned> numOperands);

  const Productions &table;
  Domains domains;
  /// The ops that C++ may look for behind an operand.
  llvm::SetVector<mlir::OperationName> neighbours;

private:
  HasSemantics hasSemantics;
  llvm::DenseMap<std::pair<mlir::OperationName, unsigned>,
                 std::unique_ptr<Examples>>
      examples;
};

/// What a pattern can tell apart, and so what its instances have to vary.
enum class Insight : uint8_t {
  /// What it says in PDL, and asks of the predicate library.
  Declared,
  /// Also which operands are constants or the same, and the uses of results.
  Operands,
  /// Also types that contradict each other.
  Anything,
};

class Matches : public Space {
public:
  Matches(mlir::pdl::PatternOp pattern, Catalog &catalog, Insight insight);

  /// It leaves the pattern's calls to whoever applies the pattern.
  std::optional<Instance> build(Choices &choices) override;
  std::vector<Variable> variables() override;

  /// Null if the pattern leaves it open.
  std::optional<mlir::OperationName> nameOf(mlir::pdl::OperationOp node) const;
  /// Whether the pattern passes a value, or an op's result, to that condition.
  bool asks(Value variable, StringRef condition) const;
  /// An op of the pattern of which no valid example is known, or nothing.
  StringRef findStranger();

  mlir::pdl::PatternOp pattern;
  /// The ops of its match, and the one that it is applied to.
  llvm::SmallVector<mlir::pdl::OperationOp> nodes;
  mlir::pdl::OperationOp root;
  Catalog &catalog;
  Insight insight;
};

/// The name that its source gives a variable, or nothing.
StringRef sourceNameOf(Value variable);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_INSTANCES_MATCHES_H
