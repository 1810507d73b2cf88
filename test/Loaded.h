// The first function of a file, translated, with every argument an input.

#ifndef ISOMER_TEST_LOADED_H
#define ISOMER_TEST_LOADED_H

#include "driver/check/Signature.h"
#include "driver/input/Functions.h"
#include "driver/input/Source.h"

namespace isomer {

struct Loaded {
  Loaded(StringRef path, int64_t vscale)
      : Loaded(readChunks(path)[0], {.vscale = vscale}, {}) {}
  Loaded(Chunk text, TranslationConfig config, InputOptions options)
      : chunk(std::move(text)), source(chunk, {}),
        function(cast<mlir::func::FuncOp>(*functionsOf(source.module())[0].op)),
        pair(std::move(config), FloatPolicy::Exact, options) {
    llvm::cantFail(pair.inputs.declare(argumentsOf(
        function, function, [&](auto name) { return source.nameOf(name); })));
    pair.translate(function, function, ResultPlaces(function.getNumResults()));
  }

  Chunk chunk;
  Source source;
  mlir::func::FuncOp function;
  FunctionPair pair;
};

} // namespace isomer

#endif // ISOMER_TEST_LOADED_H
