#include "driver/input/Slices.h"
#include "semantics/translate/Attributes.h"

using namespace isomer;
using llvm::StringRef;
using mlir::ModuleOp;
using mlir::Operation;

/// A module of no more ops is not worth the copies.
static constexpr size_t fewOps = 16;

Slices::Slices(ModuleOp before, ModuleOp after)
    : first{before, {}, {}}, second{after, {}, {}} {
  read(first);
  read(second);
}

void Slices::read(Side &side) {
  for (auto [place, op] : llvm::enumerate(*side.module.getBody())) {
    auto symbol = dyn_cast<mlir::SymbolOpInterface>(op);
    if (symbol && (isa<mlir::FunctionOpInterface>(op) || symbol.isPrivate()))
      side.symbols[symbol.getName()] = {place, &op};
    else
      side.everywhere.emplace_back(place, &op);
  }
  for (Operation &op : *side.module.getBody()) {
    auto function = dyn_cast<mlir::FunctionOpInterface>(op);
    op.walk([&](Operation *user) {
      isFlat &= !user->hasTrait<mlir::OpTrait::SymbolTable>();
      forEachSymbol(user, [&](mlir::SymbolRefAttr reference) {
        isFlat &= bool(function);
        StringRef name = reference.getRootReference();
        auto callee = dyn_cast_if_present<mlir::FunctionOpInterface>(
            side.symbols.lookup(name).second);
        if (function && callee && callee.isExternal())
          declarationsUsed[function.getName()].push_back(name);
        else if (function)
          linked.unionSets(function.getName(), name);
      });
    });
  }
}

mlir::OwningOpRef<ModuleOp> Slices::copy(const Side &side,
                                         llvm::ArrayRef<StringRef> names) {
  std::vector<Side::Placed> ops = side.everywhere;
  for (StringRef name : names)
    if (auto found = side.symbols.find(name); found != side.symbols.end())
      ops.push_back(found->second);
  llvm::sort(ops);
  ops.erase(llvm::unique(ops), ops.end());
  ModuleOp whole = side.module;
  mlir::OwningOpRef<ModuleOp> slice = ModuleOp::create(whole.getLoc());
  (*slice)->setAttrs(whole->getAttrDictionary());
  for (Operation *op : llvm::make_second_range(ops))
    slice->push_back(op->clone());
  return slice;
}

std::optional<Slices::Pair>
Slices::of(mlir::FunctionOpInterface function) const {
  if (!isFlat || first.symbols.size() <= fewOps)
    return std::nullopt;
  llvm::SmallVector<StringRef> names{function.getName()};
  if (linked.contains(names[0]))
    names.assign(linked.findLeader(names[0]), linked.member_end());
  if (2 * names.size() > first.symbols.size())
    return std::nullopt;
  for (size_t i = 0, count = names.size(); i < count; ++i)
    names.append(declarationsUsed.lookup(names[i]));
  return Pair{copy(first, names), copy(second, names)};
}
