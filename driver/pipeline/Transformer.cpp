#include "driver/pipeline/Transformer.h"
#include "driver/opt/Opt.h"

using namespace isomer;

std::optional<Result> Transformer::read(StringRef output) {
  if (printed)
    printed->replace(source.chunk, output);
  else
    printed.emplace(source.chunk, options, output);
  if (printed->module())
    return std::nullopt;
  Result failure = printed->takeErrors(Verdict::Unsupported);
  failure.reason = "isomer cannot read AFTER: " + failure.reason;
  return failure;
}

std::optional<Result> Transformer::run(mlir::ModuleOp before,
                                       StringRef output) {
  transformed = nullptr;
  if (!output.empty())
    return read(output);
  if (std::string own; pipeline.isExternal()) {
    bool isAsWritten = source.isAsWritten && before == source.module();
    std::optional<Result> failure = runOptAlone(
        pipeline.optCommand(), source.chunk,
        [&] {
          return isAsWritten ? source.chunk.text.str() : printGeneric(before);
        },
        options, own);
    if (isAsWritten)
      own = relocated(own, 1, source.chunk);
    return failure ? failure : read(own);
  }
  transformed = before.clone();
  if (!passes)
    passes.emplace(pipeline, &source.context, supervisor);
  return supervisor.run(*passes, *transformed);
}
