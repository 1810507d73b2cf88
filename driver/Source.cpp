#include "driver/Source.h"
#include "dialects/onnx/Onnx.h"
#include "support/Input.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace isomer;
namespace fs = llvm::sys::fs;
using llvm::MemoryBuffer;

Result Chunk::result(Verdict verdict, const llvm::Twine &reason) const {
  Result result;
  result.file = file;
  result.line = firstLine;
  result.verdict = verdict;
  result.reason = reason.str();
  result.run = run;
  result.isExpected = isExempt;
  return result;
}

static bool isBytecode(StringRef text) {
  return mlir::isBytecode(llvm::MemoryBufferRef(text, ""));
}

static Chunk readFile(const std::string &path) {
  std::string name = path == "-" ? "<stdin>" : path;
  llvm::Expected<std::string> text = readInput(path);
  if (!text)
    return {name, 1, "", "cannot read it: " + llvm::toString(text.takeError())};
  bool isEmpty = StringRef(*text).trim().empty();
  return {name, 1, std::move(*text), isEmpty ? "it is empty" : ""};
}

std::vector<Chunk> isomer::splitFile(const Chunk &file, StringRef marker) {
  StringRef text = file.text;
  if (!file.error.empty() || isBytecode(text) || !text.contains(marker))
    return {file};
  // MLIR's splitter trips over a marker with nothing before it.
  if (!marker.empty() && text.starts_with(marker))
    text = text.substr(text.find('\n'));

  std::vector<Chunk> chunks;
  Chunk next = file;
  auto add = [&](std::unique_ptr<MemoryBuffer> part, llvm::raw_ostream &) {
    next.text = part->getBuffer().str();
    chunks.push_back(next);
    next.firstLine += static_cast<int64_t>(part->getBuffer().count('\n'));
    return mlir::success();
  };
  (void)mlir::splitAndProcessBuffer(MemoryBuffer::getMemBuffer(text, file.file),
                                    add, llvm::nulls(), marker);
  return chunks;
}

/// Follows links, but to each folder only once.
static std::error_code listPrograms(StringRef folder,
                                    std::set<fs::UniqueID> &seen,
                                    std::vector<std::string> &files) {
  fs::UniqueID id;
  std::error_code error = fs::getUniqueID(folder, id);
  if (error || !seen.insert(id).second)
    return error;
  std::set<std::string> paths;
  for (fs::directory_iterator entry(folder, error, false), end;
       !error && entry != end; entry.increment(error))
    paths.insert(entry->path());
  for (const std::string &path : paths)
    if (!error && fs::is_directory(path))
      error = listPrograms(path, seen, files);
    else if (path.ends_with(".mlir") || path.ends_with(".mlirbc"))
      files.push_back(path);
  return error;
}

std::vector<Chunk> isomer::readFiles(StringRef path) {
  if (!fs::is_directory(path))
    return {readFile(path.str())};

  std::vector<std::string> files;
  std::set<fs::UniqueID> seen;
  if (std::error_code error = listPrograms(path, seen, files))
    return {{path.str(), 1, "", "cannot read it: " + error.message()}};
  if (files.empty())
    return {{path.str(), 1, "", "it holds no .mlir file"}};

  llvm::sort(files);
  std::vector<Chunk> chunks;
  for (const std::string &file : files)
    chunks.push_back(readFile(file));
  return chunks;
}

std::vector<Chunk> isomer::readChunks(StringRef path) {
  std::vector<Chunk> chunks;
  for (const Chunk &file : readFiles(path))
    llvm::append_range(chunks, splitFile(file, mlir::kDefaultSplitMarker));
  return chunks;
}

void isomer::registerDialects(mlir::DialectRegistry &registry,
                              const mlir::DialectRegistry *plugins) {
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  registry.insert<onnx::OnnxDialect>();
  if (plugins)
    plugins->appendTo(registry);
}

std::string isomer::printGeneric(mlir::Operation *op) {
  std::string text;
  llvm::raw_string_ostream out(text);
  // Flags that elide constants may have been given to the program around us.
  op->print(out, mlir::OpPrintingFlags()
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

Source::Source(const Chunk &chunk, const Options &options)
    : chunk(chunk), context(mlir::MLIRContext::Threading::DISABLED),
      errors(chunk.result(Verdict::Invalid, chunk.error)),
      errorText(errors.diagnostics) {
  if (!chunk.error.empty())
    return;
  mlir::DialectRegistry registry;
  registerDialects(registry, options.dialects.get());
  context.appendDialectRegistry(registry);
  context.allowUnregisteredDialects(options.allowsUnregisteredDialects ||
                                    options.allowsDialectsOfOpt ||
                                    chunk.allowsUnregisteredDialects);
  context.printOpOnDiagnostic(false);
  forgetBuffers();
  parse();
}

/// A printer remembers the buffer of each file, so it goes with them.
void Source::forgetBuffers() {
  buffers = llvm::SourceMgr();
  printer.emplace(buffers, &context, errorText);
  // The latest handler is asked first.
  collector.emplace(
      &context, [this](mlir::Diagnostic &diagnostic) { collect(diagnostic); });
}

void Source::replace(StringRef text, mlir::OwningOpRef<mlir::ModuleOp> module) {
  chunk.text = text.str();
  takeErrors(Verdict::Invalid);
  forgetBuffers();
  parsed = std::move(module);
  if (!parsed)
    parse();
}

static bool hasDeeperRegions(mlir::Operation &op, unsigned levels) {
  return llvm::any_of(op.getRegions(), [&](mlir::Region &region) {
    return levels == 0 ||
           llvm::any_of(region.getOps(), [&](mlir::Operation &nested) {
             return hasDeeperRegions(nested, levels - 1);
           });
  });
}

void Source::parse() {
  if (!isBytecode(chunk.text) && nestsTooDeeply(chunk.text)) {
    errors.reason = describeNestingLimit();
    return;
  }
  // Blank lines give the chunk the line numbers that it has in its file.
  buffers.AddNewSourceBuffer(
      chunk.firstLine == 1 && !isBytecode(chunk.text)
          ? MemoryBuffer::getMemBuffer(chunk.text, chunk.file)
          : MemoryBuffer::getMemBufferCopy(
                std::string(chunk.firstLine - 1, '\n') + chunk.text.str(),
                chunk.file),
      {});
  parsed =
      chunk.generic.empty()
          ? mlir::parseSourceFile<mlir::ModuleOp>(buffers, &context)
          : mlir::parseSourceString<mlir::ModuleOp>(chunk.generic, &context);
  // The module around the text may be implicit.
  if (parsed && hasDeeperRegions(**parsed, maxNesting + 1)) {
    errors.reason = describeNestingLimit();
    parsed = nullptr;
  }
}

void Source::collect(mlir::Diagnostic &diagnostic) {
  if (diagnostic.getSeverity() != mlir::DiagnosticSeverity::Error)
    return;
  if (errors.reason.empty()) {
    errors.reason = diagnostic.str();
    locate(errors, diagnostic.getLocation());
  }
  printer->emitDiagnostic(diagnostic.getLocation(), diagnostic.str(),
                          diagnostic.getSeverity(), !isBytecode(chunk.text));
}

Result Source::takeErrors(Verdict verdict) {
  errors.verdict = verdict;
  return std::exchange(errors, chunk.result(verdict, ""));
}

std::string Source::nameOf(mlir::BlockArgument argument) const {
  auto at = dyn_cast<mlir::FileLineColLoc>(argument.getLoc());
  if (at && at.getFilename() == chunk.file && buffers.getNumBuffers() > 0 &&
      !isBytecode(chunk.text)) {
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
