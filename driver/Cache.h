// Verdicts on disk, by all that they depend on: DIR/KEY.json.

#ifndef ISOMER_DRIVER_CACHE_H
#define ISOMER_DRIVER_CACHE_H

#include "driver/Functions.h"
#include "driver/Source.h"

namespace isomer {

/// The place of one function's verdict.
class CacheEntry {
public:
  /// `passes` made AFTER. They matter only to a finding's blame.
  CacheEntry(const Function &before, mlir::ModuleOp after,
             const Options &options, const std::optional<std::string> &passes);

  /// It is at the place of `blank`.
  std::optional<Result> read(const Result &blank) const;
  /// If it cannot be written, the next run only takes longer.
  void write(const Result &result) const;

private:
  /// For a verdict that names no place in the source, and for any other.
  std::string anywhere, here;
};

/// Changes with isomer's own build, and with the plugins that give it
/// semantics.
std::string digestOfBuild(ArrayRef<std::string> plugins);

/// What came of a whole chunk, which saves parsing it. `task` says what was
/// done with it.
class ChunkCacheEntry {
public:
  ChunkCacheEntry(const Chunk &chunk, const Options &options, StringRef task);

  std::optional<std::vector<std::string>> read() const;
  void write(ArrayRef<std::string> texts) const;

private:
  /// Empty if there is no cache.
  std::string path;
};

} // namespace isomer

#endif // ISOMER_DRIVER_CACHE_H
