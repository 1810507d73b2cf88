#include "reports/Undecided.h"
#include "support/Text.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

#include <map>

using namespace isomer;

/// For the first of these that a reason holds.
static constexpr std::pair<StringRef, StringRef> advice[] = {
    {"a dialect plugin", "give the op a meaning with --load-dialect-plugin"},
    {"the new callee", "run the callee with --exec=host"},
    {"no semantics",
     "run the passes before this op or type appears, or see 'isomer list ops'"},
    {"out of time", "raise --timeout"},
    {"out of memory", "raise --memory"},
    {"out of fuel", "check the same passes at smaller sizes"},
    {"overlap", "give --alias=false if the memrefs never overlap"},
    {"float freedom", "give --fp=relaxed if rounding may change"},
    {"allows too much", "give --fp=exact, or check fewer passes at a time"},
    {"__elided__", "print the constants in full, or use verify"},
    {"only lit knows", "give the passes with --passes"},
    {"RUN line", "give the passes with --passes"},
    {"signature changed", "check the passes before the one that changes it"},
    {"cannot read", "use an opt program of MLIR 22"},
    {"no defined value", "return or store the values that the test is about"},
    {"undefined on every input", "mend the test, whose input is undefined"},
    {"AFTER ", "see whether the pass means to add or drop that"},
};

static StringRef adviceFor(const Result &result) {
  if (StringRef(result.reason).contains("unregistered"))
    return "give --opt, whose program knows the dialect";
  if (result.verdict == Verdict::Invalid)
    return "mend the input, or the command";
  if (result.advice)
    return !result.hint.empty() ? "load the C++ as a plugin, or name its pass"
           : result.verdict == Verdict::Vacuous
               ? "see whether its conditions can hold, and name each op's "
                 "result, as `op.0`"
               : "give --trace to see its instances, or raise --timeout";
  if (result.verdict == Verdict::Rejected)
    return "see whether the pass should take this input";
  for (auto [words, text] : advice)
    if (StringRef(result.reason).contains(words))
      return text;
  return "check fewer passes at a time, or a smaller function";
}

std::vector<Undecided> isomer::groupUndecided(ArrayRef<Result> results) {
  llvm::Regex place(" at [^ ]+:[0-9]+:[0-9]+.*");
  std::map<std::pair<Verdict, std::string>, size_t> numbers;
  std::vector<Undecided> groups;
  for (const Result &result : results) {
    if (result.verdict < Verdict::Invalid || result.isExpected)
      continue;
    std::string reason =
        place.sub("", StringRef(result.reason).split("; ").first);
    auto [number, isNew] =
        numbers.try_emplace({result.verdict, reason}, groups.size());
    if (isNew)
      groups.push_back({result.verdict, reason, adviceFor(result), {}});
    groups[number->second].results.push_back(&result);
  }
  std::ranges::sort(groups, {}, [](const Undecided &group) {
    return std::pair(-std::ssize(group.results), group.results[0]);
  });
  return groups;
}

void isomer::printUndecided(llvm::raw_ostream &out,
                            ArrayRef<Undecided> groups) {
  constexpr size_t maxGroups = 10, maxReason = 200;
  out << "Without an answer:\n";
  for (const Undecided &group : groups.take_front(maxGroups))
    out << llvm::formatv(
        "{0,6} {1}: {2}\n       to try: {3}\n", group.results.size(),
        nameOf(group.verdict),
        printable(StringRef(group.reason).take_front(maxReason)), group.advice);
  if (groups.size() > maxGroups)
    out << "       and " << groups.size() - maxGroups << " more reasons\n";
}
