#include "driver/blame/Footprint.h"
#include "driver/input/Functions.h"
#include "semantics/translate/OpText.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <map>
#include <set>

using namespace isomer;
using llvm::StringRef;
using mlir::FunctionOpInterface;
using mlir::Operation;

static void forEachOp(FunctionOpInterface function,
                      llvm::function_ref<void(Operation *)> visit) {
  if (function)
    for (Operation *symbol : closureOf(function))
      if (auto own = dyn_cast<FunctionOpInterface>(symbol))
        own.getFunctionBody().walk(visit);
}

static bool isTelling(Operation *op) {
  return !op->hasTrait<mlir::OpTrait::ConstantLike>() &&
         !op->hasTrait<mlir::OpTrait::ReturnLike>();
}

std::string isomer::footprintOf(FunctionOpInterface before,
                                FunctionOpInterface after) {
  std::map<StringRef, std::array<size_t, 2>> counts;
  std::set<StringRef> structural;
  forEachOp(before, [&](Operation *op) {
    if (!isTelling(op))
      return;
    ++counts[op->getName().getStringRef()][0];
    if (op->getNumRegions() + op->getNumSuccessors() > 0 ||
        !mlir::isMemoryEffectFree(op))
      structural.insert(op->getName().getStringRef());
  });
  forEachOp(after, [&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    if (counts.contains(name) || isTelling(op))
      ++counts[name][1];
  });

  if (counts.empty())
    forEachOp(before, [&](Operation *op) {
      if (op->hasTrait<mlir::OpTrait::ConstantLike>())
        counts[op->getName().getStringRef()];
    });

  std::vector<std::string> words;
  for (auto [name, count] : counts)
    if (structural.empty() || structural.contains(name))
      words.push_back(name.str() + (!after || count[0] == count[1] ? ""
                                    : count[1] == 0                ? "!"
                                    : count[1] < count[0]          ? "-"
                                                                   : "+"));
  return llvm::join(words, " ");
}

std::string isomer::exactFootprintOf(FunctionOpInterface before,
                                     FunctionOpInterface after) {
  std::string text;
  llvm::raw_string_ostream out(text);
  for (FunctionOpInterface function : {before, after}) {
    if (!function)
      continue;
    for (Operation *symbol : closureOf(function)) {
      mlir::OwningOpRef<Operation *> copy = symbol->clone();
      if (symbol == function)
        mlir::SymbolTable::setSymbolName(*copy, "f");
      printFully(*copy, out);
    }
  }
  return "check " + footprintOf(before, after) + "#" +
         llvm::utohexstr(llvm::xxh3_64bits(text));
}
