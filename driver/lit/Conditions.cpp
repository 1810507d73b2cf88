#include "driver/lit/Conditions.h"
#include "support/Input.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Host.h"

using namespace isomer;
using llvm::StringRef;

namespace {
/// Reads lit's boolean expressions, and evaluates them as it goes.
struct Expression {
  bool take(StringRef token) {
    return (rest = rest.ltrim()).consume_front(token);
  }
  bool any() {
    bool holds = all();
    while (take("||"))
      holds |= all();
    return holds;
  }
  bool all() {
    bool holds = one();
    while (take("&&"))
      holds &= one();
    return holds;
  }
  bool one();
  bool feature();

  StringRef rest;
  llvm::ArrayRef<std::string> features;
};
} // namespace

bool Expression::one() {
  if (take("!"))
    return !one();
  if (!take("("))
    return feature();
  bool holds = any();
  take(")");
  return holds;
}

/// A name may have regular expressions in double braces.
bool Expression::feature() {
  std::string pattern;
  while (!rest.empty() && !StringRef(" \t&|(),").contains(rest.front()))
    if (rest.consume_front("{{")) {
      pattern += "(" + rest.split("}}").first.str() + ")";
      rest = rest.split("}}").second;
    } else {
      pattern += llvm::Regex::escape(rest.take_front());
      rest = rest.drop_front();
    }
  llvm::Regex whole("^" + pattern + "$");
  return llvm::any_of(features,
                      [&](StringRef name) { return whole.match(name); });
}

std::optional<std::string>
isomer::findExemption(StringRef text, llvm::ArrayRef<std::string> features) {
  std::vector<std::string> all{"true", "shell", "system-linux", "native",
                               "target=" + llvm::sys::getProcessTriple()};
  llvm::append_range(all, features);
  for (StringRef line : llvm::split(text, '\n')) {
    if (line.rtrim().ends_with("END."))
      break;
    for (StringRef keyword : {"REQUIRES:", "UNSUPPORTED:", "XFAIL:"}) {
      size_t at = line.find(keyword);
      if (at == StringRef::npos || line.find("RUN:") < at ||
          line.size() > maxNesting)
        continue;
      Expression list{line.substr(at + keyword.size()).trim(), all};
      if (list.rest == "*") {
        if (keyword == "XFAIL:")
          return line.substr(at).trim().str();
        continue;
      }
      for (bool hasMore = !list.rest.empty(); hasMore;
           hasMore = list.take(",") && !list.take("\\"))
        if (list.any() != (keyword == "REQUIRES:"))
          return line.substr(at).trim().str();
    }
  }
  return std::nullopt;
}
