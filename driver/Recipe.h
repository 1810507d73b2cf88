// How AFTER is made and run, in the words of the command line.

#ifndef ISOMER_DRIVER_RECIPE_H
#define ISOMER_DRIVER_RECIPE_H

#include "driver/Options.h"
#include "driver/pipeline/Patterns.h"
#include "driver/pipeline/Pipeline.h"
#include "oracles/native/Platform.h"

namespace isomer {

enum class Exec : uint8_t { None, Host, Qemu };
inline constexpr llvm::StringLiteral execNames[] = {"none", "host", "qemu"};

/// What a recipe comes to. `options` point to the platform, and allow what the
/// pipeline's flags do.
struct Setup {
  Pipeline pipeline;
  std::unique_ptr<Platform> platform;
  Options options;
};

struct Recipe {
  /// AFTER is a file of its own.
  bool isCheck = false;
  std::optional<std::string> passes = std::nullopt, rewrite = std::nullopt;
  std::vector<std::string> droppedGuards = {};
  bool isAsPublished = false;

  Exec exec = Exec::None;
  std::vector<std::string> libraries = {};
  std::optional<std::string> emulator = std::nullopt;

  std::optional<Patterns> pdl = std::nullopt;
  /// Each file's RUN lines give the passes.
  bool isLit = false;
  /// By name. They are known to be wrong, and would hide another fault.
  std::vector<std::string> disabledPatterns = {};
  Toolchain tools = {};

  /// The error says what is wrong with the command line.
  llvm::Expected<Setup> setUp(Options options) const;

  /// The flags that `isomer replay` needs again, since no file may pick code.
  std::vector<std::string> replayFlags() const;
  /// The command that makes AFTER without isomer, but for the name of the file.
  /// Empty if there is none.
  std::vector<std::string> plainCommand(const Options &options) const;

private:
  llvm::Expected<Pipeline> createPipeline() const;
};

} // namespace isomer

#endif // ISOMER_DRIVER_RECIPE_H
