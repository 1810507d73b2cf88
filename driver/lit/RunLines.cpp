#include "driver/lit/RunLines.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace isomer;
using llvm::StringRef;

/// Definitions that use each other could make a line of any length.
static constexpr size_t maxLineLength = 1 << 20;

/// Takes one word from `rest`, which ends at a space or an operator.
static std::string takeWord(StringRef &rest) {
  std::string word;
  for (char quote = 0; !rest.empty(); rest = rest.drop_front()) {
    char c = rest.front();
    bool escapes = c == '\\' && rest.size() > 1 && quote != '\'' &&
                   (!quote || StringRef("\"\\$`").contains(rest[1]));
    if (escapes) {
      rest = rest.drop_front();
      word += rest.front();
    } else if (quote ? c == quote : c == '"' || c == '\'') {
      quote = quote ? '\0' : c;
    } else if (!quote && (llvm::isSpace(c) || StringRef("|&;<>").contains(c))) {
      break;
    } else {
      word += c;
    }
  }
  return word;
}

static std::vector<ShellCommand> splitCommands(StringRef rest) {
  std::vector<ShellCommand> commands(1);
  auto takeFile = [&] {
    rest = rest.ltrim("<>&").ltrim();
    return takeWord(rest);
  };
  while (!(rest = rest.ltrim()).empty()) {
    if (rest.consume_front("2>") || rest.consume_front("&>"))
      takeFile();
    else if (rest.consume_front("1>") || rest.consume_front(">"))
      commands.back().output = takeFile();
    else if (rest.consume_front("<"))
      commands.back().input = takeFile();
    else if (rest.consume_front("||") || rest.consume_front("&&") ||
             rest.consume_front("&") || rest.consume_front(";"))
      commands.emplace_back();
    else if (rest.consume_front("|&") || rest.consume_front("|"))
      commands.emplace_back().isPiped = true;
    else
      commands.back().words.push_back(takeWord(rest));
  }
  return commands;
}

namespace {
struct Definitions {
  void define(StringRef line) {
    auto [name, value] = line.split('=');
    auto old = std::ranges::find(all, name.trim(), &Entry::first);
    if (old != all.end())
      old->second = value.trim();
    else if (name.starts_with("%{"))
      all.emplace_back(name.trim(), value.trim());
  }

  /// As in lit, the newest goes first, so that it can use the older ones.
  std::string expand(std::string line) const {
    for (const auto &[name, value] : llvm::reverse(all))
      if (line.size() + StringRef(line).count(name) * value.size() <
          maxLineLength)
        line = llvm::join(llvm::split(line, name), value);
    return line;
  }

  using Entry = std::pair<std::string, std::string>;
  std::vector<Entry> all;
};
} // namespace

std::vector<ScriptLine> isomer::readRunLines(StringRef text) {
  std::vector<ScriptLine> script;
  Definitions definitions;
  std::string pending;
  int64_t number = 0, firstNumber = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    size_t at = std::min(line.find("RUN:"), line.find("DEFINE:"));
    if (size_t end = line.find("END.");
        end < at && line.substr(end).rtrim() == "END.")
      break;
    if (at == StringRef::npos)
      continue;
    firstNumber = pending.empty() ? number : firstNumber;
    StringRef rest = line.substr(at).split(':').second.trim();
    bool isContinued = rest.consume_back("\\");
    pending += (pending.empty() ? "" : " ") + rest.rtrim().str();
    if (isContinued)
      continue;
    if (line.substr(at).starts_with("RUN:"))
      script.push_back(
          {firstNumber, splitCommands(definitions.expand(pending))});
    else
      definitions.define(pending);
    pending.clear();
  }
  return script;
}
