#include "semantics/common/Globals.h"
#include "semantics/translate/Attributes.h"
#include "semantics/translate/OpText.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace isomer;
using mlir::FunctionOpInterface;
using mlir::Operation;
using mlir::SymbolTable;
using mlir::memref::GlobalOp;

namespace {
/// What may be done with a global. If it escapes, that is anything.
struct Uses {
  explicit Uses(GlobalOp global);
  void follow(mlir::Value memref);

  bool isRead = false, isWritten = false, escapes = false;
  llvm::DenseSet<mlir::Value> seen;
};
} // namespace

/// The ops that name a symbol, or nothing if some may hide that.
static std::optional<SmallVector<Operation *>> usersOf(Operation *symbol) {
  auto uses = SymbolTable::getSymbolUses(symbol, symbol->getParentOp());
  if (!uses)
    return std::nullopt;
  return llvm::map_to_vector(
      *uses, [](const SymbolTable::SymbolUse &use) { return use.getUser(); });
}

Uses::Uses(GlobalOp global) {
  std::optional<SmallVector<Operation *>> users;
  if (global.isPrivate() && !global.isExternal())
    users = usersOf(global);
  escapes = !users;
  for (Operation *user : users.value_or(SmallVector<Operation *>()))
    if (isa<mlir::memref::GetGlobalOp>(user))
      follow(user->getResult(0));
    else
      escapes = true;
  isRead |= escapes;
  isWritten |= escapes;
}

/// The value that a use only passes its memref on to, if there is one.
static mlir::Value aliasThrough(mlir::OpOperand &use) {
  Operation *user = use.getOwner();
  if (auto view = dyn_cast<mlir::ViewLikeOpInterface>(user);
      view && view.getViewSource() == use.get())
    return view.getViewDest();
  if (isa<mlir::arith::SelectOp>(user))
    return user->getResult(0);
  auto call = dyn_cast<mlir::func::CallOp>(user);
  auto callee = call ? SymbolTable::lookupNearestSymbolFrom<mlir::func::FuncOp>(
                           user, call.getCalleeAttr())
                     : nullptr;
  return callee && !callee.isExternal()
             ? callee.getArgument(use.getOperandNumber())
             : nullptr;
}

void Uses::follow(mlir::Value memref) {
  if (!seen.insert(memref).second)
    return;
  for (mlir::OpOperand &use : memref.getUses()) {
    Operation *user = use.getOwner();
    if (mlir::Value alias = aliasThrough(use)) {
      follow(alias);
      continue;
    }
    if (isa<mlir::memref::DimOp, mlir::memref::PrefetchOp>(user))
      continue;
    SmallVector<mlir::MemoryEffects::EffectInstance> effects;
    if (auto effectful = dyn_cast<mlir::MemoryEffectOpInterface>(user))
      effectful.getEffectsOnValue(memref, effects);
    // What bufferization makes of it may be the same memory.
    escapes |= effects.empty() ||
               user->getName().getDialectNamespace() == "bufferization";
    for (const auto &effect : effects)
      (llvm::isa<mlir::MemoryEffects::Read>(effect.getEffect()) ? isRead
                                                                : isWritten) =
          true;
  }
}

GlobalOp isomer::findGlobal(Operation *user, StringRef name) {
  return SymbolTable::lookupNearestSymbolFrom<GlobalOp>(
      user, mlir::StringAttr::get(user->getContext(), name));
}

bool isomer::mayBeArgument(GlobalOp global) {
  return !global.getConstant() && Uses(global).escapes;
}

bool isomer::isEverRead(GlobalOp global) { return Uses(global).isRead; }

static Array initialValueOf(Translator &b, GlobalOp global) {
  if (!global.isUninitialized())
    return constantOf(b, global.getInitialValueAttr());
  return b.splat(b.extentsOf(global.getType()),
                 b.unset(b.typeOf(global.getType())));
}

/// Earlier calls may have written to it, so it is an input unless nothing can.
static View makeGlobal(Translator &b, GlobalOp global) {
  std::string name = "@" + global.getName().str();
  Uses uses(global);
  bool isFixed =
      global.getConstant() || (!uses.isWritten && !b.inputs.hasNamed(name));
  Buffer::Kind kind = global.getConstant() ? Buffer::Constant : Buffer::Global;
  if ((!isFixed && !b.config.isForRunning()) || global.isExternal() ||
      global.isUninitialized())
    return b.view(*b.inputs.named(name, global.getType(), kind,
                                  uses.isRead || b.config.isForRunning()));

  Array contents = initialValueOf(b, global);
  if (!global.getType().getLayout().isIdentity())
    b.unsupported("an initial value in a layout has no semantics yet");
  if (b.failure)
    return {};
  Buffer buffer(b, contents, isFixed ? Buffer::Constant : kind);
  buffer.isShared = true;
  Scalars sizes = contents.extents();
  return View::whole(b, b.addBuffer(std::move(buffer)), contents.type(), sizes,
                     Strided::rowMajor(b, sizes));
}

View isomer::globalOf(Translator &b, GlobalOp global) {
  if (const auto *found = b.globals.find(global); found != b.globals.end())
    return found->second;
  b.typeOf(global.getType());
  accountForAttributes(b, global);
  View view = b.failure ? View() : makeGlobal(b, global);
  if (b.failure)
    return view;
  if (b.config.overlap != Overlap::Flat)
    b.setAlignment(view, global.getAlignment().value_or(1));
  return b.globals[global] = view;
}

/// Whether the outside can get to `symbol` other than through `function`.
static bool hasOtherEntry(Operation *symbol, FunctionOpInterface function,
                          llvm::DenseSet<Operation *> &seen) {
  if (!seen.insert(symbol).second || symbol == function)
    return false;
  std::optional<SmallVector<Operation *>> users = usersOf(symbol);
  return !users ||
         SymbolTable::getSymbolVisibility(symbol) !=
             SymbolTable::Visibility::Private ||
         llvm::any_of(*users, [&](Operation *user) {
           auto owner = user->getParentOfType<FunctionOpInterface>();
           return !owner || isa<mlir::func::ConstantOp>(user) ||
                  hasOtherEntry(owner, function, seen);
         });
}

std::vector<std::string> isomer::exposedGlobals(FunctionOpInterface function) {
  std::vector<std::string> names;
  if (!function->getParentOp())
    return names;
  for (GlobalOp global : function->getParentRegion()->getOps<GlobalOp>()) {
    llvm::DenseSet<Operation *> seen;
    if (!global.getConstant() && Uses(global).isWritten &&
        (global.isExternal() || hasOtherEntry(global, function, seen)))
      names.push_back(global.getName().str());
  }
  llvm::sort(names);
  return names;
}

/// TOSA's variables have a name, and are no symbols.
static mlir::StringAttr nameOfState(Operation *op) {
  if (isa<FunctionOpInterface>(op) ||
      op->hasTrait<mlir::OpTrait::SymbolTable>() ||
      llvm::is_contained({"pdl", "transform"},
                         op->getName().getDialectNamespace()))
    return nullptr;
  auto name =
      op->getAttrOfType<mlir::StringAttr>(SymbolTable::getSymbolAttrName());
  return name ? name : op->getAttrOfType<mlir::StringAttr>("name");
}

SmallVector<Operation *> isomer::publicState(FunctionOpInterface function) {
  SmallVector<Operation *> state;
  for (Operation &op : *function->getBlock())
    if (nameOfState(&op) && SymbolTable::getSymbolVisibility(&op) !=
                                SymbolTable::Visibility::Private)
      state.push_back(&op);
  return state;
}

static void compareGlobals(Translator &before, Translator &after, GlobalOp own,
                           GlobalOp other) {
  std::string name = "@" + own.getName().str();
  bool isSeen = !own.isPrivate();
  if (toText(own.getType()) != toText(other.getType()) ||
      own.isExternal() != other.isExternal() ||
      own.getConstant() != other.getConstant() ||
      (isSeen && own.getAlignment() > other.getAlignment()))
    return after.unsupported("the declaration of " + name + " has changed");
  if (isSeen && other.isPrivate())
    after.program.unmodelled.insert({"makes " + name + " private", ""});
  if (own.isExternal() || (!isSeen && !Uses(own).isRead))
    return;
  for (auto [b, global] : {std::pair(&before, own), {&after, other}})
    b->program.memoryOutputs.push_back(
        {"the initial value of " + name, initialValueOf(*b, global)});
}

void isomer::compareState(Translator &before, Translator &after,
                          FunctionOpInterface first,
                          FunctionOpInterface second) {
  // A callee may get to it through another function.
  if (!after.program.events.empty() && !after.globals.empty())
    for (const std::string &name : exposedGlobals(second))
      if (!llvm::is_contained(after.inputs.exposedGlobals, name) &&
          after.globals.contains(findGlobal(second, name)))
        after.program.unmodelled.insert(
            {"shares @" + name + " with other functions across a call", ""});

  llvm::StringMap<Operation *> counterparts;
  for (Operation &op : *second->getBlock())
    if (mlir::StringAttr name = nameOfState(&op))
      counterparts[name] = &op;

  SmallVector<Operation *> state = publicState(first);
  size_t numPublic = state.size();
  for (GlobalOp global : first->getParentRegion()->getOps<GlobalOp>())
    if (global.isPrivate() &&
        before.inputs.hasNamed("@" + global.getName().str()))
      state.push_back(global);
  for (auto [number, own] : llvm::enumerate(state)) {
    StringRef name = nameOfState(own);
    Operation *other = counterparts.lookup(name);
    if (other ? fullTextOf(own) == fullTextOf(other) : number >= numPublic)
      continue;
    if (isa<GlobalOp>(own) && isa_and_present<GlobalOp>(other))
      compareGlobals(before, after, cast<GlobalOp>(own), cast<GlobalOp>(other));
    else
      after.program.unmodelled.insert(
          {(other ? "changes @" : "lacks @") + name.str(), ""});
  }
}
