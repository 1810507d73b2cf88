#include "reports/Tally.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace isomer;

ExitStatus isomer::exitStatusOf(Verdict verdict, Required required) {
  auto passesFrom = [&](Required least) {
    return required >= least ? Passed : TooWeak;
  };
  switch (verdict) {
  case Verdict::Proved:
  case Verdict::Unchanged:
    return Passed;
  case Verdict::Bounded:
    return passesFrom(Required::Bounded);
  case Verdict::Tested:
    return passesFrom(Required::Tested);
  case Verdict::Different:
  case Verdict::Crashed:
    return Finding;
  case Verdict::Invalid:
    return BadInput;
  default:
    return passesFrom(Required::None);
  }
}

ExitStatus Tally::exitStatus(Required required) const {
  for (ExitStatus status : {Finding, BadInput, TooWeak})
    for (auto [verdict, count] : llvm::enumerate(counts))
      if (count > 0 &&
          exitStatusOf(static_cast<Verdict>(verdict), required) == status)
        return status;
  return Passed;
}

void Tally::add(const Result &result) {
  ++(result.isKnown      ? numKnown
     : result.isExpected ? numExpected
                         : counts[static_cast<size_t>(result.verdict)]);
}

std::vector<std::pair<StringRef, size_t>> Tally::parts() const {
  std::vector<std::pair<StringRef, size_t>> parts;
  for (auto [name, count] : llvm::zip_equal(verdictNames, counts))
    parts.emplace_back(name, count);
  parts.insert(parts.end(), {{"known", numKnown}, {"expected", numExpected}});
  llvm::erase_if(parts, [](auto part) { return part.second == 0; });
  return parts;
}

std::string Tally::text(llvm::StringRef otherwise) const {
  llvm::SmallVector<std::string> words;
  for (auto [name, count] : parts())
    words.push_back(std::to_string(count) + " " + name.str());
  return words.empty() ? otherwise.str() : llvm::join(words, ", ");
}
