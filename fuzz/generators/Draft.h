// A function under construction, and the choices that its ops share.

#ifndef ISOMER_FUZZ_GENERATORS_DRAFT_H
#define ISOMER_FUZZ_GENERATORS_DRAFT_H

#include "fuzz/generators/Random.h"
#include "fuzz/generators/Weights.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace isomer {

class Draft;

/// Adds one op, or a few that belong together, at the insertion point. What it
/// adds verifies, and is defined on some inputs. It may add nothing.
using Production = std::function<void(Draft &)>;
using Extents = llvm::SmallVector<int64_t>;
using Values = llvm::SmallVector<mlir::Value>;

/// `OpT::create(draft, …)` adds an op. Later productions see the values that
/// dominate the insertion point, so an op with a region is created first and
/// filled afterwards, with `inside`.
class Draft : public mlir::ImplicitLocOpBuilder {
public:
  using TypeTest = llvm::function_ref<bool(mlir::Type)>;

  /// It starts before the function's last terminator.
  Draft(mlir::func::FuncOp function, Random &random);

  bool has(Feature feature) const {
    return (features >> static_cast<unsigned>(feature) & 1) != 0;
  }
  /// Whether a feature is on, and is to show at this place.
  bool uses(Feature feature) {
    return has(feature) && random.percent(weights::usesFeature);
  }

  // Types. A program has few of each kind, so that its ops can meet.

  /// Signless, and never `index`.
  mlir::IntegerType anyInteger();
  mlir::Type anyIntegerOrIndex() { return random.anyOf(integers); }
  mlir::FloatType anyFloat() { return random.anyOf(floats); }
  /// A signless integer or a float.
  mlir::Type anyElement();
  /// Static and positive.
  int64_t anyExtent();
  Extents anyStaticShape(int64_t rank);
  /// It may have extents of 0, and dynamic ones.
  Extents anyShape(int64_t rank);
  /// Of any element, if that is null.
  mlir::RankedTensorType anyTensor(mlir::Type element = {}, int64_t minRank = 0,
                                   int64_t maxRank = 3);
  /// `element` itself, or a vector or a tensor of it.
  mlir::Type maybeShaped(mlir::Type element);

  // Constants.

  /// A hostile number, or a dense attribute of them for a static shape.
  mlir::TypedAttr anyAttribute(mlir::Type type);
  mlir::Value constant(mlir::TypedAttr value);
  /// `number` in every element.
  mlir::Value constant(mlir::Type type, int64_t number);
  mlir::Value index(int64_t number) { return constant(getIndexType(), number); }
  /// Whether an operand that could be a constant is to be one.
  bool wantsConstant();

  // Values.

  mlir::Value argument(mlir::Type type);
  /// The values that dominate the insertion point, the newest first. Those of
  /// rare types are left out.
  Values visible(TypeTest fits);
  /// Mostly the newest value that fits. Null if none does, and at times anyway.
  mlir::Value pick(TypeTest fits);
  /// A new argument or, if `arith` can make one, a new constant.
  mlir::Value fresh(mlir::Type type);
  /// An op's main operand: one that fits, or else a fresh one of `otherwise`.
  mlir::Value chain(TypeTest fits, mlir::Type otherwise);
  mlir::Value chain(mlir::Type type);
  /// Any other operand.
  mlir::Value of(mlir::Type type);
  /// An `index` from 0 to `limit` - 1, on every input.
  mlir::Value indexBelow(int64_t limit);
  /// The same, but a constant is an attribute.
  mlir::OpFoldResult mixedBelow(int64_t limit);

  // Regions.

  /// Runs `fill` at the end of `block`, before its terminator if it has one.
  void inside(mlir::Block *block, llvm::function_ref<void()> fill);
  /// Runs some of the program's productions, but none in a deep region.
  void grow(unsigned steps);
  /// Makes the function return what has no use yet, and at times more.
  void finish();

  mlir::func::FuncOp function;
  Random &random;
  llvm::SmallVector<const Production *> productions;

private:
  llvm::APInt anyBits(mlir::Type element);

  uint32_t features = 0;
  llvm::SmallVector<mlir::Type, 2> integers;
  llvm::SmallVector<mlir::FloatType, 2> floats;
  Extents extents;
  llvm::SmallVector<std::pair<mlir::Type, llvm::APInt>> numbers;
  unsigned depth = 0;
};

/// A new last block of `region`. The insertion point stays.
mlir::Block *addBlock(Draft &d, mlir::Region &region,
                      mlir::TypeRange arguments);
/// Whether an `arith.constant` can have this type.
bool canBeConstant(mlir::Type type);
/// `type` with other elements, or `element` itself for a scalar.
mlir::Type withElement(mlir::Type type, mlir::Type element);

} // namespace isomer

#endif // ISOMER_FUZZ_GENERATORS_DRAFT_H
