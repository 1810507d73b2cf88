// Valid ops of one name, from the fuzzer's generators. They show which types
// and attributes go together.

#ifndef ISOMER_PATTERNS_INSTANCES_EXAMPLES_H
#define ISOMER_PATTERNS_INSTANCES_EXAMPLES_H

#include "fuzz/generators/Productions.h"
#include "patterns/instances/Domains.h"

#include <deque>

namespace isomer::patterns {

/// A position counts the operands of an op, and then its results.
Type typeAt(mlir::Operation *op, unsigned position);
/// A type with its elements left open: only its container and its shape.
Type frameOf(Type type);

/// An example, with other extents.
struct Fit {
  Type frameAt(unsigned position) const;

  mlir::Operation *example = nullptr;
  llvm::SmallDenseMap<int64_t, int64_t, 4> renaming{};
};

/// Whether isomer can run a module. That stands in for the verifier of an op
/// that has none.
using HasSemantics = std::function<bool(mlir::ModuleOp)>;

class Examples {
public:
  /// The element type at each position, or null where there is none.
  using Signature = llvm::SmallVector<Type, 4>;

  /// Their tensors are mostly static. Without a count, any number of operands
  /// will do.
  Examples(const Productions &table, const Domains &domains,
           mlir::OperationName name, std::optional<unsigned> numOperands,
           const HasSemantics &hasSemantics);

  /// One that has this frame at that position. `number` picks among them.
  std::optional<Fit> fit(unsigned position, Type frame, unsigned number);
  /// Whether that operand is there to configure the op, as a shape is.
  bool isParameter(unsigned position) const {
    return parameters.contains(position);
  }
  /// Whether the attribute has the op's element type, as a bound has.
  bool isBound(mlir::StringAttr attribute) const {
    return bounds.contains(attribute);
  }
  /// The example's attributes for another element type.
  mlir::NamedAttrList attributesFor(mlir::Operation *example,
                                    Type element) const;

  static constexpr unsigned numPerShape = 24;

  std::vector<mlir::Operation *> all;
  /// Those of the examples come first.
  std::vector<Signature> signatures;
  size_t numCommon = 0;
  /// What each attribute has been. Null is for one that was left out.
  llvm::MapVector<mlir::StringAttr, llvm::SetVector<mlir::Attribute>>
      attributes;

  /// Those that the op may have, and that no example has.
  llvm::SmallDenseSet<mlir::StringAttr> unset;

private:
  /// Null if this draw makes no such op. It may be given a value to work on.
  mlir::Operation *draw(Type given, unsigned position);
  mlir::Operation *guess();
  void analyze();
  /// Looks for values of an attribute that no example has.
  void probe(mlir::StringAttr key);
  void probeOnnx(const HasSemantics &hasSemantics);
  void findSignatures(const Domains &domains);
  bool verifiesAs(const Signature &signature) const;
  bool resemblesExamples(const Signature &signature) const;

  const Productions &table;
  mlir::OperationName name;
  std::optional<unsigned> numOperands;
  Random random{0};
  std::deque<mlir::OwningOpRef<mlir::ModuleOp>> modules;
  llvm::SmallDenseSet<unsigned> parameters;
  llvm::SmallDenseSet<mlir::StringAttr> bounds;
  /// For a position and a frame.
  llvm::DenseMap<std::pair<unsigned, Type>, std::vector<Fit>> fits;
};

Examples::Signature signatureOf(mlir::Operation *op);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_INSTANCES_EXAMPLES_H
