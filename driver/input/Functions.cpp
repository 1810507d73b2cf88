#include "driver/input/Functions.h"
#include "semantics/common/Globals.h"
#include "semantics/translate/Attributes.h"
#include "semantics/translate/OpText.h"
#include "semantics/translate/Translator.h"
#include "semantics/translate/Types.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_sha1_ostream.h"

using namespace isomer;
using mlir::FunctionOpInterface;
using mlir::ModuleOp;
using mlir::Operation;
using mlir::SymbolTable;

static std::vector<Function> allFunctions(ModuleOp module) {
  std::vector<Function> functions;
  llvm::StringMap<unsigned> counts;
  module.walk<mlir::WalkOrder::PreOrder>([&](FunctionOpInterface function) {
    std::string key;
    for (Operation *op = function; op != module; op = op->getParentOp())
      if (auto name = op->getAttrOfType<mlir::StringAttr>(
              SymbolTable::getSymbolAttrName()))
        key.insert(0, "@" + name.str());
    // Modules without names may hold functions of one name.
    key += "#" + std::to_string(counts[key]++);
    functions.push_back({function, key});
  });
  return functions;
}

std::vector<Function> isomer::functionsOf(ModuleOp module, StringRef name) {
  std::vector<Function> functions = allFunctions(module);
  llvm::erase_if(functions, [&](Function &function) {
    // A transform script is a pass, and no program to check.
    return function.op.isExternal() ||
           function.op->getName().getDialectNamespace() == "transform" ||
           (!name.empty() && function.op.getName() != name);
  });
  return functions;
}

llvm::StringSet<> isomer::keysIn(ModuleOp module) {
  llvm::StringSet<> keys;
  for (const Function &function : allFunctions(module))
    keys.insert(function.key);
  return keys;
}

FunctionOpInterface isomer::findFunction(ModuleOp module, StringRef key) {
  for (const Function &function : allFunctions(module))
    if (function.key == key)
      return function.op;
  return {};
}

ModuleOp isomer::rootOf(FunctionOpInterface function) {
  Operation *root = function;
  while (root->getParentOp())
    root = root->getParentOp();
  return cast<ModuleOp>(root);
}

bool isomer::isHidden(FunctionOpInterface function) {
  for (Operation *op = function; op->getParentOp(); op = op->getParentOp())
    if (auto symbol = dyn_cast<mlir::SymbolOpInterface>(op);
        symbol && symbol.isPrivate())
      return true;
  return false;
}

bool isomer::isReturn(Operation &op) {
  return llvm::is_contained({"func.return", "onnx.Return"},
                            op.getName().getStringRef());
}

/// Whether an unregistered op names it in a property, which MLIR's symbol
/// tables do not see.
static bool hasUnregisteredUser(FunctionOpInterface function) {
  bool isFound = false;
  rootOf(function).walk([&](Operation *op) {
    if (!op->isRegistered())
      forEachSymbol(op, [&](mlir::SymbolRefAttr name) {
        isFound |= name.getLeafReference() == function.getNameAttr();
      });
  });
  return isFound;
}

bool isomer::hasCallers(FunctionOpInterface function) {
  auto uses = SymbolTable::getSymbolUses(function, rootOf(function));
  return !uses || llvm::any_of(*uses, [](const SymbolTable::SymbolUse &use) {
    return use.getUser()->getName().getStringRef() != "onnx.EntryPoint";
  }) || hasUnregisteredUser(function);
}

std::optional<std::vector<Function>>
isomer::entriesTo(FunctionOpInterface function) {
  ModuleOp root = rootOf(function);
  llvm::SetVector<Operation *> callers;
  callers.insert(function);
  for (size_t i = 0; i < callers.size(); ++i) {
    if (!cast<FunctionOpInterface>(callers[i]).isPrivate())
      continue;
    auto uses = SymbolTable::getSymbolUses(callers[i], root);
    if (!uses || hasUnregisteredUser(cast<FunctionOpInterface>(callers[i])))
      return std::nullopt;
    for (const SymbolTable::SymbolUse &use : *uses) {
      auto caller = use.getUser()->getParentOfType<FunctionOpInterface>();
      if (!caller || !isa<mlir::func::CallOp>(use.getUser()))
        return std::nullopt;
      callers.insert(caller);
    }
  }
  std::vector<Function> entries = functionsOf(root);
  llvm::erase_if(entries, [&](Function &other) {
    return !callers.contains(other.op) ||
           (other.op.isPrivate() && hasCallers(other.op));
  });
  return entries.empty() ? std::nullopt : std::optional(entries);
}

llvm::SetVector<Operation *> isomer::closureOf(FunctionOpInterface function) {
  llvm::SetVector<Operation *> closure;
  closure.insert(function);
  closure.insert_range(publicState(function));
  mlir::SymbolTableCollection tables;
  for (size_t i = 0; i < closure.size(); ++i)
    closure[i]->walk([&](Operation *user) {
      forEachSymbol(user, [&](mlir::SymbolRefAttr name) {
        if (Operation *symbol = tables.lookupNearestSymbolFrom(user, name))
          closure.insert(symbol);
      });
    });
  return closure;
}

static bool isElided(mlir::DenseResourceElementsAttr resource) {
  return resource.getRawHandle().getKey() == "__elided__" &&
         !resource.getRawHandle().getBlob();
}

bool isomer::hasElidedConstant(FunctionOpInterface function) {
  bool isFound = false;
  for (Operation *symbol : closureOf(function))
    symbol->walk([&](Operation *op) {
      for (mlir::NamedAttribute attribute : attributesOf(op))
        attribute.getValue().walk(
            [&](mlir::DenseResourceElementsAttr resource) {
              isFound |= isElided(resource);
            });
    });
  return isFound;
}

/// Of the text, because the two sides may live in different contexts.
static auto digestOf(FunctionOpInterface function) {
  llvm::raw_sha1_ostream stream;
  for (Operation *op : closureOf(function))
    printFully(op, stream);
  for (mlir::NamedAttribute attribute : attributesAround(function))
    stream << attribute.getName() << attribute.getValue();
  return stream.sha1();
}

bool isomer::isUnchanged(FunctionOpInterface before,
                         FunctionOpInterface after) {
  return digestOf(before) == digestOf(after);
}

void isomer::isolate(ModuleOp module, FunctionOpInterface function) {
  llvm::SetVector<Operation *> needed = closureOf(function);
  // A private global is judged with all its uses.
  for (const Function &other : functionsOf(module))
    if (llvm::SetVector<Operation *> own = closureOf(other.op);
        llvm::any_of(own, [&](Operation *op) {
          auto global = dyn_cast<mlir::memref::GlobalOp>(op);
          return global && global.isPrivate() && !global.getConstant() &&
                 needed.contains(op);
        }))
      needed.insert_range(own);
  std::vector<Function> all = functionsOf(module);
  for (Function &other : llvm::reverse(all))
    if (llvm::none_of(needed,
                      [&](Operation *op) { return other.op->isAncestor(op); }))
      other.op.erase();
}

void isomer::appendResults(FunctionOpInterface function,
                           ArrayRef<mlir::Value> values) {
  Operation *terminator = function.front().getTerminator();
  terminator->insertOperands(terminator->getNumOperands(), values);
  function.setType(function.cloneTypeWith(function.getArgumentTypes(),
                                          terminator->getOperandTypes()));
}

SmallVector<mlir::Value> isomer::valuesOf(FunctionOpInterface function) {
  SmallVector<mlir::Value> values;
  if (!isa<mlir::func::FuncOp>(*function) ||
      !function.getFunctionBody().hasOneBlock() ||
      !isReturn(function.front().back()) || hasCallers(function))
    return values;
  for (Operation &op : function.front())
    for (mlir::Value value : op.getResults())
      // A memref may not live to be returned.
      if (ArrayType::of(value.getType()) && !isMemRef(value.getType()) &&
          !isa<mlir::NoneType, mlir::tosa::shapeType>(value.getType()))
        values.push_back(value);
  return values;
}

static bool nameElidedConstantsApart(ModuleOp module) {
  bool hasAny = false;
  auto &manager = mlir::DenseResourceElementsHandle::getManagerInterface(
      module.getContext());
  module.walk([&](Operation *op) {
    for (mlir::NamedAttribute attribute : attributesOf(op))
      if (auto resource =
              dyn_cast<mlir::DenseResourceElementsAttr>(attribute.getValue());
          resource && isElided(resource)) {
        op->setAttr(attribute.getName(),
                    mlir::DenseResourceElementsAttr::get(
                        resource.getType(), manager.insert("__elided__")));
        hasAny = true;
      }
  });
  return hasAny;
}

bool isomer::prepareForPasses(ModuleOp module) {
  bool hasChanged = nameElidedConstantsApart(module);
  for (Function &function : functionsOf(module)) {
    if (function.op.getNumResults() != 0)
      continue;
    SmallVector<mlir::Value> unused = valuesOf(function.op);
    llvm::erase_if(unused,
                   [](mlir::Value value) { return !value.use_empty(); });
    if (!unused.empty())
      appendResults(function.op, unused);
    hasChanged |= !unused.empty();
  }
  return hasChanged;
}

std::string isomer::printWhole(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream out(text);
  module->print(out);
  // A string that holds the marker would split the file.
  return llvm::join(llvm::split(StringRef(text).rtrim(), "// -----"),
                    "/\\2F -----") +
         "\n";
}

mlir::OwningOpRef<ModuleOp> isomer::cloneAlone(ModuleOp module, StringRef key) {
  mlir::OwningOpRef<ModuleOp> copy = module.clone();
  if (FunctionOpInterface function = findFunction(*copy, key))
    isolate(*copy, function);
  return copy;
}

std::string isomer::printAlone(ModuleOp module, StringRef key) {
  return printWhole(*cloneAlone(module, key));
}
