// Finds, reads and splits the user's files.

#ifndef ISOMER_DRIVER_INPUT_CHUNK_H
#define ISOMER_DRIVER_INPUT_CHUNK_H

#include "driver/Result.h"
#include "support/SharedText.h"

namespace isomer {

/// A file, or a part of one between `// -----` lines.
struct Chunk {
  /// A result about the chunk as a whole.
  Result result(Verdict verdict, const llvm::Twine &reason) const;
  bool isBytecode() const;
  /// Such a chunk is copied, and printed, only where it has to be.
  bool isLarge() const { return text.size() > 1 << 20; }

  std::string file;
  int64_t firstLine = 1;
  SharedText text = {};
  /// Why the file cannot be read, if it cannot.
  std::string error = {};
};

/// A file, standard input (`-`), or the `.mlir` and `.mlirbc` files under a
/// directory, each of them whole. There is at least one.
std::vector<Chunk> readFiles(StringRef path);
std::vector<Chunk> splitFile(const Chunk &file, StringRef marker);
/// Those files, split at `// -----`.
std::vector<Chunk> readChunks(StringRef path);

} // namespace isomer

#endif // ISOMER_DRIVER_INPUT_CHUNK_H
