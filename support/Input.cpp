#include "support/Input.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

using namespace isomer;
using llvm::createStringError;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

/// A stream has no size, and may have no end.
static llvm::Expected<std::string> readWithinLimit(fs::file_t file) {
  fs::file_status status;
  bool fits = fs::status(file, status) || status.getSize() <= maxFileBytes;
  std::string bytes;
  bytes.reserve(fits ? status.getSize() : 0);
  char block[1 << 16];
  while (fits) {
    llvm::Expected<size_t> count = fs::readNativeFile(file, block);
    if (!count)
      return count.takeError();
    if (*count == 0)
      return bytes;
    fits = bytes.size() + *count <= maxFileBytes;
    bytes.append(block, fits ? *count : 0);
  }
  return createStringError("it is larger than the limit of " +
                           llvm::Twine(maxFileBytes >> 30) + " GiB");
}

static llvm::Expected<std::string> readBytes(const llvm::Twine &path) {
  if (path.str() == "-")
    return readWithinLimit(fs::getStdinHandle());
  llvm::Expected<fs::file_t> file = fs::openNativeFileForRead(path);
  if (!file)
    return file.takeError();
  llvm::scope_exit close([&] { std::ignore = fs::closeFile(*file); });
  return readWithinLimit(*file);
}

llvm::Expected<std::string> isomer::readInput(const llvm::Twine &path) {
  constexpr StringRef byteOrderMark = "\xEF\xBB\xBF";
  llvm::Expected<std::string> bytes = readBytes(path);
  if (!bytes)
    return bytes;
  if (llvm::hasUTF16ByteOrderMark({bytes->data(), bytes->size()}))
    return createStringError("it is UTF-16; save it as UTF-8");
  if (bytes->starts_with(byteOrderMark))
    bytes->erase(0, byteOrderMark.size());
  // Bytecode has a null after the name of its producer.
  if (bytes->find('\n') == std::string::npos &&
      bytes->find('\0') == std::string::npos)
    std::ranges::replace(*bytes, '\r', '\n');
  return bytes;
}

/// The place of the quote that ends a string, or the end of the text.
static size_t endOfString(StringRef text, size_t start) {
  size_t at = start + 1;
  while (at < text.size() && text[at] != '"')
    at += text[at] == '\\' ? 2 : 1;
  return at;
}

bool isomer::nestsTooDeeply(StringRef text) {
  std::string open;
  for (size_t at = 0; at < text.size() && open.size() <= maxNesting; ++at) {
    StringRef rest = text.substr(at);
    char next = rest.front();
    if (next == '"')
      at = endOfString(text, at);
    else if (rest.starts_with("//"))
      at += std::min(rest.find_first_of("\r\n"), rest.size());
    else if (rest.starts_with("->") || rest.starts_with("<="))
      ++at;
    else if (next == '(' || next == '[' || next == '{' || next == '<')
      open.push_back(next);
    else if (next == '>' && open.ends_with('<'))
      open.pop_back();
    // That also closes any `<` that was a comparison.
    else if (next == ')' || next == ']' || next == '}')
      open.resize(std::max<size_t>(open.find_last_not_of('<') + 1, 1) - 1);
  }
  return open.size() > maxNesting;
}

std::string isomer::describeNestingLimit() {
  return "it is nested deeper than the limit of " + std::to_string(maxNesting) +
         " levels";
}
