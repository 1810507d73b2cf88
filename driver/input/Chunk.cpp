#include "driver/input/Chunk.h"
#include "support/Input.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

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
  return result;
}

bool Chunk::isBytecode() const {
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
  if (!file.error.empty() || file.isBytecode() || !text.contains(marker))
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

/// Follows links, but to each directory only once.
static std::error_code listPrograms(StringRef directory,
                                    std::set<fs::UniqueID> &seen,
                                    std::vector<std::string> &files) {
  fs::UniqueID id;
  std::error_code error = fs::getUniqueID(directory, id);
  if (error || !seen.insert(id).second)
    return error;
  std::set<std::string> paths;
  for (fs::directory_iterator entry(directory, error, false), end;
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
