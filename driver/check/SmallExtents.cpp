#include "driver/check/Pipelines.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringExtras.h"

using namespace isomer;
using mlir::Attribute;
using mlir::ModuleOp;

/// A small extent has two tiles of this size, and the edge of the large one.
static constexpr int64_t tile = 32;
/// A bound or a window is often a little off an extent.
static constexpr int64_t maxOffset = 4;

namespace {
struct Shrinker {
  explicit Shrinker(mlir::FunctionOpInterface function);
  int64_t operator()(int64_t number) const;
  mlir::AffineExpr operator()(mlir::AffineExpr expression) const;
  void apply(ModuleOp module) const;

  /// For each large extent, the small one.
  std::map<int64_t, int64_t> extents;
};
} // namespace

Shrinker::Shrinker(mlir::FunctionOpInterface function) {
  for (mlir::Type type : function.getArgumentTypes())
    if (auto shaped = dyn_cast<mlir::ShapedType>(type);
        shaped && shaped.hasRank())
      for (int64_t extent : shaped.getShape())
        if (extent >= 4 * tile && (*this)(extent) == extent)
          extents[extent] = 2 * tile + extent % tile;
}

int64_t Shrinker::operator()(int64_t number) const {
  for (auto [large, small] : extents)
    if (number >= large - maxOffset && number - maxOffset <= large)
      return small + (number - large);
  return number;
}

mlir::AffineExpr Shrinker::operator()(mlir::AffineExpr expression) const {
  if (auto constant = dyn_cast<mlir::AffineConstantExpr>(expression))
    return getAffineConstantExpr((*this)(constant.getValue()),
                                 expression.getContext());
  auto binary = dyn_cast<mlir::AffineBinaryOpExpr>(expression);
  return binary
             ? getAffineBinaryOpExpr(binary.getKind(), (*this)(binary.getLHS()),
                                     (*this)(binary.getRHS()))
             : expression;
}

void Shrinker::apply(ModuleOp module) const {
  auto all = [&](auto numbers) {
    return llvm::map_to_vector(numbers, [&](auto own) { return (*this)(own); });
  };
  mlir::AttrTypeReplacer replacer;
  replacer.addReplacement([&](mlir::ShapedType type) -> mlir::Type {
    return isa<mlir::RankedTensorType, mlir::MemRefType>(type)
               ? type.clone(all(type.getShape()))
               : type;
  });
  replacer.addReplacement([&](mlir::IntegerAttr number) -> Attribute {
    return number.getType().isIndex()
               ? mlir::IntegerAttr::get(number.getType(),
                                        (*this)(number.getInt()))
               : number;
  });
  replacer.addReplacement([&](mlir::DenseI64ArrayAttr numbers) -> Attribute {
    return mlir::DenseI64ArrayAttr::get(numbers.getContext(),
                                        all(numbers.asArrayRef()));
  });
  replacer.addReplacement([&](mlir::AffineMapAttr attribute) -> Attribute {
    mlir::AffineMap map = attribute.getValue();
    return mlir::AffineMapAttr::get(
        mlir::AffineMap::get(map.getNumDims(), map.getNumSymbols(),
                             all(map.getResults()), map.getContext()));
  });
  replacer.addReplacement([&](mlir::SplatElementsAttr splat) -> Attribute {
    return splat.resizeSplat(
        cast<mlir::ShapedType>(replacer.replace(splat.getType())));
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

void PipelineCheck::trySmallExtents(Result &result, Deadline deadline) const {
  Shrinker shrinker(before.op);
  if (shrinker.extents.empty())
    return;
  mlir::OwningOpRef<ModuleOp> small = rootOf(before.op).clone();
  shrinker.apply(*small);
  if (failed(mlir::verify(*small)))
    return;
  mlir::OwningOpRef<ModuleOp> after = small->clone();
  PipelineObserver nobody;
  if (failed(pipeline.run(*after, nobody)) || failed(mlir::verify(*after)))
    return;
  Options own = options;
  own.wantsHints = false;
  own.firstInput = nullptr;
  Result found =
      FunctionCheck(source, {findFunction(*small, before.key), before.key}, own,
                    /*isTransformed=*/true)
          .run(*after, deadline);
  if (found.verdict != Verdict::Different)
    return;
  SmallVector<std::string> changes;
  for (auto [large, extent] : shrinker.extents)
    changes.push_back(std::to_string(extent) + " for " + std::to_string(large));
  result.verdict = Verdict::Unknown;
  result.reason = "the same passes are wrong with the extent " +
                  llvm::join(changes, " and ") + ", where " + found.reason;
}
