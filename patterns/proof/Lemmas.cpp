#include "patterns/proof/Lemmas.h"
#include "driver/pipeline/Patterns.h"
#include "patterns/instances/Ops.h"
#include "patterns/proof/Meanings.h"

using namespace mlir;

namespace isomer::patterns {

/// With one more bit of state for the lowest position, 2^6 states.
static constexpr unsigned maxCarries = 5;

static bool holdsOfAll(Matches &matches, function_ref<bool(Operation *)> test) {
  return !matches.pattern
              .walk([&](Operation *op) {
                return test(op) ? WalkResult::advance()
                                : WalkResult::interrupt();
              })
              .wasInterrupted();
}

static bool isNegated(Operation *op) {
  auto test = dyn_cast<pdl::ApplyNativeConstraintOp>(op);
  return test && test.getIsNegated();
}

bool isPointwise(Matches &matches) {
  return holdsOfAll(matches, [&](Operation *op) {
    auto node = dyn_cast<pdl::OperationOp>(op);
    std::optional<OperationName> name =
        node ? matches.nameOf(node) : std::nullopt;
    return !node || (name && (isPointwise(*name) || valueNameOf(*name)));
  });
}

bool treatsAxesAlike(Matches &matches) {
  return isPointwise(matches) && holdsOfAll(matches, [&](Operation *op) {
           bool namesShape = false;
           op->getAttrDictionary().walk([&](ShapedType) { namesShape = true; });
           if (auto literal = op->getAttrOfType<TypedAttr>("value"))
             namesShape |= isa<ShapedType>(literal.getType());
           StringRef callee = calleeOf(op);
           bool isPerAxis =
               isAmong(callee, "HaveSameType HasStaticShape "
                               "HasSameStaticShapes BroadcastsInto");
           bool isBlind =
               hasMeaning(callee) ||
               isAmong(callee,
                       "GetCommonFlags GetConstantAttr GetNumberLike "
                       "GetTypeOf HasElementType "
                       "HasAttribute HasComplexNumbers HasSignedness HasFlag "
                       "HasFloats HasIntegers HasOneUse "
                       "HasUnsignedIntegers HasWidthAtLeast "
                       "HasWidthAtMost HoldsAllValuesOf IsNoWiderThan "
                       "IsSameValue SameElementType");
           return !namesShape && (callee.empty() ||
                                  (callsLibrary(op) &&
                                   (isBlind || (isPerAxis && !isNegated(op)))));
         });
}

bool hasOnlyPlainConditions(Matches &matches) {
  return holdsOfAll(matches, [](Operation *op) {
    return !calleeOf(op).starts_with("HasWidth") &&
           !(isNegated(op) && hasMeaning(calleeOf(op)));
  });
}

bool isFiniteState(Matches &matches) {
  unsigned numCarries = 0;
  auto isAllowed = [&](Operation *op) {
    if (auto node = dyn_cast<pdl::OperationOp>(op)) {
      StringRef name = node.getOpName().value_or("");
      numCarries += isAmong(name, "arith.addi arith.subi");
      // Any other op must feed the root, which passes its poison on.
      bool isUsed =
          node == matches.root || !llvm::is_contained(matches.nodes, node) ||
          llvm::any_of(node->getUsers(), [](Operation *user) {
            return llvm::any_of(user->getUsers(), [&](Operation *next) {
              return isa<pdl::OperationOp>(next) &&
                     next->getBlock() == user->getBlock();
            });
          });
      return isUsed &&
             (name == "arith.constant" ||
              (llvm::all_of(node.getAttributeValues(),
                            std::mem_fn(&Value::hasOneUse)) &&
               isAmong(
                   name,
                   "arith.addi arith.subi arith.andi arith.ori arith.xori")));
    }
    if (auto literal = dyn_cast<pdl::AttributeOp>(op);
        literal && literal.getValue()) {
      auto number = dyn_cast<IntegerAttr>(*literal.getValue());
      return number && number.getValue().abs().ule(1) &&
             llvm::all_of(op->getUsers(), [](Operation *user) {
               return calleeOf(user) == "GetNumberLike";
             });
    }
    if (isa<pdl::TypeOp, pdl::TypesOp>(op))
      return op->getAttrDictionary().empty();
    if (isa<pdl::ReplaceOp, pdl::EraseOp>(op))
      return op->getOperand(0) == matches.root;
    StringRef callee = calleeOf(op);
    numCarries += isAmong(callee, "GetSum GetDifference GetNegation");
    // A condition on a sum might not survive more bits.
    if (isAmong(callee, "IsZero IsPositiveZero IsOne IsMinusOne"))
      return !isNegated(op) &&
             !hasMeaning(calleeOf(op->getOperand(0).getDefiningOp())) &&
             llvm::count_if(op->getOperand(0).getUsers(), [](Operation *user) {
               return user->getNumResults() == 0;
             }) == 1;
    return callee.empty() ||
           isAmong(
               callee,
               "GetSum GetDifference GetNegation GetBitAnd GetBitOr GetBitXor "
               "GetConstantAttr GetNumberLike HasOneUse IsSameValue");
  };
  return holdsOfAll(matches, isAllowed) && numCarries <= maxCarries;
}

} // namespace isomer::patterns
