// Verdicts on disk, by all that they depend on: DIR/KEY.json.

#ifndef ISOMER_DRIVER_CHECK_CACHE_H
#define ISOMER_DRIVER_CHECK_CACHE_H

#include "driver/ResultMessage.h"
#include "driver/input/Functions.h"
#include "driver/input/Source.h"

namespace isomer {

class CacheFile {
public:
  /// It holds nothing, and takes nothing.
  CacheFile() = default;
  CacheFile(const Options &options, ArrayRef<StringRef> key);

  /// Whether these options use the cache at all.
  static bool isUsed(const Options &options);
  explicit operator bool() const { return !path.empty(); }

  /// Nothing if it is missing, or damaged in any way.
  template <typename T>
  std::optional<T> read() const {
    return llvm::expectedToOptional(llvm::json::parse<T>(text()));
  }
  /// If it cannot be written, the next run only takes longer.
  void write(const llvm::json::Value &value) const;

private:
  std::string text() const;

  std::string path;
};

/// For what came of a whole chunk, which saves parsing it. `task` says what was
/// done with it.
CacheFile cacheOfChunk(const Chunk &chunk, const Options &options,
                       ArrayRef<StringRef> task);

/// The place of one function's verdict.
class FunctionCache {
public:
  /// `passes` made AFTER. They matter only to a finding's blame.
  FunctionCache(const Function &before, mlir::ModuleOp after,
                const Options &options,
                const std::optional<std::string> &passes);

  /// It is at the place of `blank`.
  std::optional<Result> read(const Result &blank) const;
  void write(const Result &result) const;

private:
  /// For a verdict that names no place in the source, and for any other.
  CacheFile anywhere, here;
  std::optional<ResultMessage> stored;
};

/// Changes with isomer's own build, and with the plugins that give it
/// semantics.
std::string digestOfBuild(ArrayRef<std::string> plugins);

} // namespace isomer

#endif // ISOMER_DRIVER_CHECK_CACHE_H
