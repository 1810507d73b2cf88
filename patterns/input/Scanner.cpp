#include "patterns/input/Scanner.h"

#include <algorithm>

using llvm::StringRef;

namespace isomer::patterns {

/// The length of the comment, string or block of code that `rest` begins with.
static size_t lengthOfAside(StringRef rest) {
  for (auto [open, close] : {std::pair<StringRef, StringRef>{"//", "\n"},
                             {"/*", "*/"},
                             {"[{", "}]"}})
    if (rest.starts_with(open))
      return std::min(rest.find(close, 2), rest.size() - close.size()) +
             close.size();
  if (rest[0] != '"')
    return 0;
  size_t end = 1;
  while (end < rest.size() && rest[end] != '"')
    end += rest[end] == '\\' ? 2 : 1;
  return end + 1;
}

size_t findOutside(StringRef text, size_t from, StringRef stops,
                   StringRef brackets) {
  int depth = 0;
  for (size_t i = from; i < text.size(); ++i)
    if (size_t length = lengthOfAside(text.substr(i)))
      i += length - 1;
    else if (depth == 0 && stops.contains(text[i]))
      return i;
    else if (size_t bracket = brackets.find(text[i]);
             bracket != StringRef::npos)
      depth += bracket % 2 == 0 ? 1 : -1;
  return text.size();
}

size_t offsetOf(StringRef text, int64_t line, int64_t column) {
  StringRef rest = text;
  for (int64_t n = 1; n < line; ++n)
    rest = rest.split('\n').second;
  return std::min<size_t>(text.size() - rest.size() + column - 1, text.size());
}

} // namespace isomer::patterns
