// Prints each result of each function as a function of its own, so that an op
// that does not lower, or lowers wrongly, hides none of its neighbours.

#include "driver/input/Functions.h"
#include "driver/input/Source.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/Path.h"

using namespace isomer;

static void keepResult(mlir::FunctionOpInterface function, unsigned result) {
  llvm::BitVector others(function.getNumResults(), true);
  others.reset(result);
  (void)function.eraseResults(others);
  for (mlir::Block &block : function.getFunctionBody()) {
    if (block.getTerminator()->hasTrait<mlir::OpTrait::ReturnLike>())
      block.getTerminator()->eraseOperands(others);
    for (mlir::Operation &op : llvm::make_early_inc_range(llvm::reverse(block)))
      if (mlir::isOpTriviallyDead(&op))
        op.erase();
  }
}

static void printResults(mlir::ModuleOp module, const Function &original,
                         StringRef prefix) {
  mlir::FunctionOpInterface op = original.op;
  for (unsigned result = 0; result < std::max(op.getNumResults(), 1U);
       ++result) {
    mlir::OwningOpRef<mlir::ModuleOp> copy = module.clone();
    mlir::FunctionOpInterface function = findFunction(*copy, original.key);
    isolate(*copy, function);
    if (op.getNumResults() > 0)
      keepResult(function, result);
    function.setName(
        (prefix + "." + op.getName() + "." + llvm::Twine(result)).str());
    llvm::outs() << "// -----\n" << *copy << "\n";
  }
}

int main(int argc, char **argv) {
  for (StringRef path : ArrayRef(argv, argc).drop_front())
    for (const Chunk &chunk : readChunks(path)) {
      Source source(chunk,
                    {.allowsUnregisteredDialects = true, .function = ""});
      if (!source.module())
        return 1;
      for (const Function &function : functionsOf(source.module()))
        if (!hasCallers(function.op))
          printResults(source.module(), function,
                       llvm::sys::path::stem(chunk.file));
    }
}
