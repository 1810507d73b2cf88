// Parses the user's files.

#ifndef ISOMER_DRIVER_INPUT_SOURCE_H
#define ISOMER_DRIVER_INPUT_SOURCE_H

#include "driver/Options.h"
#include "driver/input/Chunk.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/SourceMgr.h"

namespace isomer {

/// Every dialect of MLIR, and those of `plugins`.
void registerDialects(mlir::DialectRegistry &registry,
                      const mlir::DialectRegistry *plugins = nullptr);

/// In the generic form and with locations, which any program of MLIR reads.
std::string printGeneric(mlir::Operation *op);

/// A chunk as IR. The parser can overflow its stack, so make one in a worker.
class Source {
public:
  /// `generic` is what to parse in place of the text, with locations in the
  /// text.
  Source(const Chunk &chunk, const Options &options, StringRef generic = "");

  /// These take another chunk, which costs far less than a new context.
  void replace(const Chunk &other, StringRef generic = "");
  /// `module` is its verified IR.
  void replace(const Chunk &other, mlir::OwningOpRef<mlir::ModuleOp> module);

  /// Null if the chunk does not parse or does not verify.
  mlir::ModuleOp module() const { return parsed.get(); }
  /// A result that holds the errors since the last call.
  Result takeErrors(Verdict verdict);
  /// How the source spells a function's argument.
  std::string nameOf(mlir::BlockArgument argument) const;

  Chunk chunk;
  mlir::MLIRContext context;
  /// Whether the module is what the chunk's text says, and no more.
  bool isAsWritten = false;
  /// The start of a generic text that has been changed for the passes.
  static constexpr llvm::StringLiteral preparedMark = "// prepared\n";

private:
  void reset(const Chunk &other);
  void parse(StringRef generic);
  void collect(mlir::Diagnostic &diagnostic);

  bool hasOtherRelease;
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

#endif // ISOMER_DRIVER_INPUT_SOURCE_H
