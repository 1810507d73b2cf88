// Finds, reads, splits and parses the user's files.

#ifndef ISOMER_DRIVER_SOURCE_H
#define ISOMER_DRIVER_SOURCE_H

#include "driver/Options.h"
#include "driver/Result.h"
#include "support/SharedText.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/SourceMgr.h"

namespace isomer {

/// A file, or a part of one between `// -----` lines.
struct Chunk {
  std::string file;
  int64_t firstLine = 1;
  SharedText text;
  /// Why the file cannot be used, if it cannot.
  std::string error;
  /// What to parse in place of the text, with locations in the text.
  SharedText generic = {};
  /// AFTER in the same form, if the passes have run already.
  SharedText transformed = {};

  // The rest is for lit tests.
  std::optional<RunLine> run = std::nullopt;
  Verdict verdictOfError = Verdict::Invalid;
  bool allowsUnregisteredDialects = false, expectsErrors = false;
  /// Its own lines say that it is not to be run, or will fail.
  bool isExempt = false;

  /// A result about the chunk as a whole.
  Result result(Verdict verdict, const llvm::Twine &reason) const;
};

/// A file, standard input (`-`), or the `.mlir` and `.mlirbc` files under a
/// folder, each of them whole. There is at least one.
std::vector<Chunk> readFiles(StringRef path);
std::vector<Chunk> splitFile(const Chunk &file, StringRef marker);
/// Those files, split at `// -----`.
std::vector<Chunk> readChunks(StringRef path);

/// Every dialect of MLIR, and those of `plugins`.
void registerDialects(mlir::DialectRegistry &registry,
                      const mlir::DialectRegistry *plugins = nullptr);

/// A larger chunk is copied, and printed, only where it has to be.
inline constexpr size_t largeChunkBytes = 1 << 20;

/// In the generic form and with locations, which any program of MLIR reads.
std::string printGeneric(mlir::Operation *op);

/// A chunk as IR. The parser can overflow its stack, so make one in a worker.
class Source {
public:
  Source(const Chunk &chunk, const Options &options);

  /// Takes other text for the chunk, which costs far less than a new context.
  /// It is parsed, unless `module` is its verified IR already.
  void replace(StringRef text, mlir::OwningOpRef<mlir::ModuleOp> module);

  /// Null if the chunk does not parse or does not verify.
  mlir::ModuleOp module() const { return parsed.get(); }
  /// A result that holds the errors since the last call.
  Result takeErrors(Verdict verdict);
  /// How the source spells a function's argument.
  std::string nameOf(mlir::BlockArgument argument) const;

  Chunk chunk;
  mlir::MLIRContext context;

private:
  void forgetBuffers();
  void parse();
  void collect(mlir::Diagnostic &diagnostic);

  /// It notes where the lines begin when it is first asked.
  mutable llvm::SourceMgr buffers;
  Result errors;
  llvm::raw_string_ostream errorText;
  std::optional<mlir::SourceMgrDiagnosticHandler> printer;
  std::optional<mlir::ScopedDiagnosticHandler> collector;
  mlir::OwningOpRef<mlir::ModuleOp> parsed;
};

/// Sets the line and the column of `result`, if `location` is in its file.
void locate(Result &result, mlir::Location location);

} // namespace isomer

#endif // ISOMER_DRIVER_SOURCE_H
