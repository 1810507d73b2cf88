// The first function of a file, translated, with every argument an input.

#ifndef ISOMER_TEST_LOADED_H
#define ISOMER_TEST_LOADED_H

#include "driver/Functions.h"
#include "driver/Signature.h"
#include "driver/Source.h"

namespace isomer {

struct Loaded {
  Loaded(StringRef path, int64_t vscale)
      : Loaded(readChunks(path)[0], vscale, {}) {}
  Loaded(Chunk text, int64_t vscale, InputOptions options)
      : chunk(std::move(text)), source(chunk, {}),
        function(cast<mlir::func::FuncOp>(*functionsOf(source.module())[0].op)),
        sides({.vscale = vscale, .pins = {}, .decide = {}}, FloatPolicy::Exact,
              options) {
    llvm::cantFail(sides.inputs.declare(argumentsOf(
        function, function, [&](auto name) { return source.nameOf(name); })));
    sides.translate(function, function, ResultPlaces(function.getNumResults()));
  }

  Chunk chunk;
  Source source;
  mlir::func::FuncOp function;
  Sides sides;
};

} // namespace isomer

#endif // ISOMER_TEST_LOADED_H
