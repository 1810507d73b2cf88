// How AFTER is made and run, in the words of the command line.

#ifndef ISOMER_DRIVER_RECIPE_H
#define ISOMER_DRIVER_RECIPE_H

#include "driver/Pipeline.h"
#include "oracles/native/Platform.h"

namespace isomer {

enum class Exec : uint8_t { None, Host, Qemu };

struct Recipe {
  /// AFTER is a file of its own.
  bool isCheck = false;
  std::optional<std::string> passes = std::nullopt, rewrite = std::nullopt;
  std::vector<std::string> droppedGuards = {};
  bool isAsPublished = false;

  Exec exec = Exec::None;
  std::vector<std::string> libraries = {};
  std::optional<std::string> emulator = std::nullopt;

  /// The errors of these two say what is wrong with the command line.
  llvm::Expected<Pipeline> createPipeline() const;
  /// Null without `exec`.
  llvm::Expected<std::unique_ptr<Platform>> createPlatform() const;
};

} // namespace isomer

#endif // ISOMER_DRIVER_RECIPE_H
