#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using llvm::StringRef;

std::string isomer::printable(StringRef text, bool keepsLines) {
  std::string result;
  for (char c : text)
    if (llvm::isASCII(c) && !llvm::isPrint(c) && c != '\t' &&
        !(keepsLines && c == '\n'))
      result +=
          keepsLines && c == '\r' ? "" : "\\" + llvm::toHex(StringRef(&c, 1));
    else
      result += c;
  return result;
}

static bool isPlain(char c) {
  return llvm::isAlnum(c) || StringRef("+,-./=_").contains(c);
}

static std::string quoted(StringRef word) {
  if (!word.empty() && llvm::all_of(word, isPlain))
    return word.str();
  auto [flag, value] = word.split('=');
  if (flag.starts_with("-") && llvm::all_of(flag, isPlain))
    return flag.str() + "=" + quoted(value);
  return "'" + llvm::join(llvm::split(word, '\''), "'\\''") + "'";
}

std::string isomer::shellLine(llvm::ArrayRef<std::string> words) {
  return printable(llvm::join(llvm::map_range(words, quoted), " "));
}

void isomer::showProgress(llvm::StringRef status) {
  // A line that has wrapped cannot be taken back.
  constexpr size_t maxLength = 79;
  llvm::errs() << "\r\033[K" + printable(status).substr(0, maxLength);
}
