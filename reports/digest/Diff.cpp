#include "reports/digest/Diff.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Transforms/Utils/LongestCommonSequence.h"

#include <map>

using namespace isomer;
using llvm::StringRef;

/// The search for the shared lines takes the square of this.
static constexpr size_t maxCompared = 2000;
static constexpr size_t maxShown = 400, context = 5;

namespace {
struct Line {
  explicit Line(StringRef text) : text(text) {
    for (StringRef rest = text; !rest.empty();) {
      auto [plain, more] = rest.split('%');
      skeleton += plain.str() + "%";
      names.push_back(more.take_while([](char c) {
        return llvm::isAlnum(c) || StringRef("_$.-").contains(c);
      }));
      rest = more.drop_front(names.back().size());
      if (rest.starts_with(" = "))
        defined.push_back(names.size() - 1);
    }
  }

  StringRef text;
  /// The text without the names of values.
  std::string skeleton;
  std::vector<StringRef> names;
  std::vector<size_t> defined;
};

/// Follows what BEFORE calls each value of AFTER.
class Renaming {
public:
  /// For lines of one skeleton. Their results then stand for each other.
  bool isSame(const Line &old, const Line &now) {
    bool usesTheSame = true;
    for (auto [i, own, other] : llvm::enumerate(old.names, now.names))
      if (llvm::is_contained(now.defined, i))
        names[other] = own;
      else
        usesTheSame &= names.lookup_or(other, other) == own;
    return usesTheSame;
  }
  void noteNew(const Line &now) {
    for (size_t i : now.defined)
      names[now.names[i]] = "a value that BEFORE lacks";
  }

private:
  llvm::DenseMap<StringRef, StringRef> names;
};
} // namespace

static std::vector<Line> linesOf(StringRef program) {
  std::vector<Line> lines;
  for (StringRef text : llvm::split(program.rtrim(), '\n'))
    lines.emplace_back(text);
  return lines;
}

/// The numbers of the lines that have one skeleton, and last the two sizes.
static std::map<size_t, size_t> align(llvm::ArrayRef<Line> old,
                                      llvm::ArrayRef<Line> now) {
  std::map<size_t, size_t> shared{{old.size(), now.size()}};
  size_t start = 0;
  for (; start < std::min(old.size(), now.size()) &&
         old[start].skeleton == now[start].skeleton;
       ++start)
    shared[start] = start;
  auto anchorsOf = [&](llvm::ArrayRef<Line> lines) {
    std::vector<std::pair<size_t, StringRef>> anchors;
    for (const Line &line : lines.drop_front(start).take_front(maxCompared))
      anchors.emplace_back(start + anchors.size(), line.skeleton);
    return anchors;
  };
  llvm::longestCommonSequence<size_t, StringRef>(
      anchorsOf(old), anchorsOf(now),
      [](const StringRef &a, const StringRef &b) { return a == b; },
      [&](size_t i, size_t j) { shared[i] = j; });
  return shared;
}

static std::vector<DiffLine> shortened(llvm::ArrayRef<DiffLine> all) {
  auto isChange = [](const DiffLine &line) {
    return line.kind != DiffLine::Same;
  };
  bool hasChange = llvm::any_of(all, isChange);
  std::vector<DiffLine> shown;
  for (auto [i, line] : llvm::enumerate(all)) {
    if (shown.size() == maxShown) {
      shown.push_back(
          {DiffLine::Gap, "... (the finding's directory has the rest)"});
      break;
    }
    if (!hasChange || llvm::any_of(all.take_front(i + context + 1)
                                       .drop_front(i - std::min(i, context)),
                                   isChange))
      shown.push_back(line);
    else if (shown.empty() || shown.back().kind != DiffLine::Gap)
      shown.push_back({DiffLine::Gap, "..."});
  }
  return shown;
}

std::vector<DiffLine> isomer::diffOf(StringRef before, StringRef after) {
  std::vector<Line> old = linesOf(before), now = linesOf(after);
  std::vector<DiffLine> all;
  Renaming renaming;
  size_t i = 0, j = 0;
  for (auto [nextOld, nextNew] : align(old, now)) {
    for (; i < nextOld; ++i)
      all.push_back({DiffLine::Deleted, old[i].text.str()});
    for (; j < nextNew; ++j) {
      renaming.noteNew(now[j]);
      all.push_back({DiffLine::Inserted, now[j].text.str()});
    }
    if (i == old.size())
      break;
    bool isSame = renaming.isSame(old[i], now[j]);
    all.push_back(
        {isSame ? DiffLine::Same : DiffLine::Deleted, old[i].text.str()});
    if (!isSame)
      all.push_back({DiffLine::Inserted, now[j].text.str()});
    ++i, ++j;
  }
  return shortened(all);
}
