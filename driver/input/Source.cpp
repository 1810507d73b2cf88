#include "driver/input/Source.h"
#include "dialects/onnx/Onnx.h"
#include "dialects/unlinked/Unlinked.h"
#include "driver/input/ForeignFunctions.h"
#include "driver/input/Releases.h"
#include "support/Input.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Parser/Parser.h"

using namespace isomer;
using llvm::MemoryBuffer;

void isomer::registerDialects(mlir::DialectRegistry &registry,
                              const mlir::DialectRegistry *plugins) {
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  if (plugins)
    plugins->appendTo(registry);
  // The rules go by name, so they serve a plugin's dialect as well.
  if (!registry.getDialectAllocator("onnx"))
    registry.insert<onnx::OnnxDialect>();
  registerUnlinkedDialects(registry);
}

std::string isomer::printGeneric(mlir::Operation *op) {
  std::string text;
  llvm::raw_string_ostream out(text);
  mlir::OwningOpRef<mlir::Operation *> foreign = withForeignFunctions(op);
  // Flags that elide constants may have been given to the program around us.
  (foreign ? *foreign : op)
      ->print(out, mlir::OpPrintingFlags()
                       .printGenericOpForm()
                       .enableDebugInfo()
                       .elideLargeElementsAttrs(INT64_MAX)
                       .elideLargeResourceString(INT64_MAX));
  return text;
}

void isomer::locate(Result &result, mlir::Location location) {
  auto at = location->findInstanceOf<mlir::FileLineColLoc>();
  if (at && at.getFilename() == result.file && at.getLine() > 0) {
    result.line = at.getLine();
    result.column = at.getColumn();
  }
}

Source::Source(const Chunk &chunk, const Options &options, StringRef generic)
    : chunk(chunk), context(mlir::MLIRContext::Threading::DISABLED),
      hasOtherRelease(options.hasOptOfOtherRelease),
      errors(chunk.result(Verdict::Invalid, chunk.error)),
      errorText(errors.diagnostics) {
  if (!chunk.error.empty())
    return;
  mlir::DialectRegistry registry;
  registerDialects(registry, options.dialects.get());
  context.allowUnregisteredDialects(options.allowsUnregisteredDialects ||
                                    options.allowsDialectsOfOpt);
  context.appendDialectRegistry(registry);
  context.printOpOnDiagnostic(false);
  replace(chunk, generic);
}

void Source::reset(const Chunk &other) {
  parsed = nullptr;
  isAsWritten = false;
  chunk = other;
  takeErrors(Verdict::Invalid);
  // A printer remembers the buffer of each file, so it goes with them.
  buffers = llvm::SourceMgr();
  printer.emplace(buffers, &context, errorText);
  // The latest handler is asked first.
  collector.emplace(
      &context, [this](mlir::Diagnostic &diagnostic) { collect(diagnostic); });
}

void Source::replace(const Chunk &other, StringRef generic) {
  reset(other);
  parse(generic);
}

void Source::replace(const Chunk &other,
                     mlir::OwningOpRef<mlir::ModuleOp> module) {
  reset(other);
  parsed = std::move(module);
}

static bool hasDeeperRegions(mlir::Operation &op, unsigned levels) {
  return llvm::any_of(op.getRegions(), [&](mlir::Region &region) {
    return levels == 0 ||
           llvm::any_of(region.getOps(), [&](mlir::Operation &nested) {
             return hasDeeperRegions(nested, levels - 1);
           });
  });
}

void Source::parse(StringRef generic) {
  if (!chunk.isBytecode() && nestsTooDeeply(chunk.text)) {
    errors.reason = describeNestingLimit();
    return;
  }
  // Blank lines give the chunk the line numbers that it has in its file.
  buffers.AddNewSourceBuffer(
      chunk.firstLine == 1 && !chunk.isBytecode()
          ? MemoryBuffer::getMemBuffer(chunk.text, chunk.file)
          : MemoryBuffer::getMemBufferCopy(
                std::string(chunk.firstLine - 1, '\n') + chunk.text.str(),
                chunk.file),
      {});
  isAsWritten = !generic.starts_with(preparedMark) && !chunk.isBytecode();
  std::string upgraded;
  StringRef text =
      generic.empty() ? buffers.getMemoryBuffer(1)->getBuffer() : generic;
  if (generic.empty() ? !chunk.isLarge() && text.contains("\"func.func\"(")
                      : hasOtherRelease)
    if (llvm::Error error =
            upgrade(text, chunk.file, context).moveInto(upgraded)) {
      errors.reason = llvm::toString(std::move(error));
      return;
    }
  if (!upgraded.empty())
    generic = upgraded;
  parsed = generic.empty()
               ? mlir::parseSourceFile<mlir::ModuleOp>(buffers, &context)
               : mlir::parseSourceString<mlir::ModuleOp>(generic, &context);
  // The module around the text may be implicit.
  if (parsed && hasDeeperRegions(**parsed, maxNesting + 1)) {
    errors.reason = describeNestingLimit();
    parsed = nullptr;
  }
  if (parsed && context.allowsUnregisteredDialects())
    adoptForeignFunctions(*parsed);
}

void Source::collect(mlir::Diagnostic &diagnostic) {
  if (diagnostic.getSeverity() != mlir::DiagnosticSeverity::Error)
    return;
  if (errors.reason.empty()) {
    errors.reason = diagnostic.str();
    locate(errors, diagnostic.getLocation());
  }
  printer->emitDiagnostic(diagnostic.getLocation(), diagnostic.str(),
                          diagnostic.getSeverity(), !chunk.isBytecode());
}

Result Source::takeErrors(Verdict verdict) {
  errors.verdict = verdict;
  return std::exchange(errors, chunk.result(verdict, ""));
}

std::string Source::nameOf(mlir::BlockArgument argument) const {
  auto at = dyn_cast<mlir::FileLineColLoc>(argument.getLoc());
  if (at && at.getFilename() == chunk.file && buffers.getNumBuffers() > 0 &&
      !chunk.isBytecode()) {
    StringRef text =
        buffers.getMemoryBuffer(buffers.getMainFileID())->getBuffer();
    const char *start =
        buffers
            .FindLocForLineAndColumn(buffers.getMainFileID(), at.getLine(),
                                     at.getColumn())
            .getPointer();
    StringRef name =
        start ? text.substr(start - text.data()).split(':').first.rtrim() : "";
    if (name.starts_with("%") && !name.contains('\n'))
      return name.str();
  }
  return "%arg" + std::to_string(argument.getArgNumber());
}
