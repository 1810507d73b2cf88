// The user's own opt program and plugins. A stored file never picks any.

#ifndef ISOMER_DRIVER_PIPELINE_TOOLCHAIN_H
#define ISOMER_DRIVER_PIPELINE_TOOLCHAIN_H

#include "driver/opt/OptProgram.h"

#include "mlir/IR/DialectRegistry.h"
#include "llvm/Support/Error.h"

namespace isomer {

struct Options;

struct Toolchain {
  /// Finds the program, and loads the plugins. Call it once.
  llvm::Error load();
  /// Sets what says how files are read.
  void configure(Options &options) const;
  /// The same plugins, for what can run only in this process.
  Toolchain withoutOpt() const;
  /// Whether a plugin is loaded where the passes run.
  bool bringsPasses() const {
    return opt ? optCommand.size() > 1 : !pluginFlags().empty();
  }
  /// As on a command line, of mlir-opt or of isomer.
  std::vector<std::string> pluginFlags() const;

  std::optional<std::string> opt = std::nullopt;
  std::vector<std::string> passPlugins = {}, dialectPlugins = {};
  /// Files of definitions.
  std::vector<std::string> semantics = {};

  // What `load` makes of those.
  std::shared_ptr<const mlir::DialectRegistry> dialects = nullptr;
  std::shared_ptr<const OptProgram> program = nullptr;
  /// The first words of each command that runs `opt`.
  std::vector<std::string> optCommand = {};

private:
  llvm::Error findOpt();
  llvm::Error loadDialects();
  llvm::Error loadSemantics(mlir::DialectRegistry &registry);
};

/// As it can be found from another directory. A bare name is left to a search.
std::string absolutePath(llvm::StringRef path);

} // namespace isomer

#endif // ISOMER_DRIVER_PIPELINE_TOOLCHAIN_H
