// What a finding is, and what it is called.

#include "driver/findings/Finding.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace isomer;

bool isomer::isFinding(Verdict verdict) {
  return verdict == Verdict::Different || verdict == Verdict::Crashed;
}

bool isomer::isFix(Verdict was, Verdict now) {
  return now <= Verdict::Unchanged ||
         (was == Verdict::Crashed && now == Verdict::Rejected);
}

bool isomer::isId(StringRef text) {
  return !text.empty() && llvm::all_of(text, [](char c) {
    return llvm::isAlnum(c) || c == '-';
  });
}

/// Its first few words, fit for a file name.
static std::string slugOf(StringRef text) {
  constexpr size_t maxLength = 60;
  std::string slug;
  for (char c : text.take_front(maxLength))
    if (llvm::isAlnum(c))
      slug += c;
    else if (!slug.empty() && slug.back() != '-')
      slug += '-';
  return slug.empty() || slug.back() == '-' ? slug : slug + '-';
}

std::string isomer::nameFor(StringRef words, StringRef key) {
  return slugOf(words) +
         llvm::utohexstr(llvm::xxh3_64bits(key) >> 32, /*LowerCase=*/true, 8);
}

/// A message without the names, types and numbers of one program.
static std::string skeletonOf(StringRef message) {
  std::string skeleton;
  bool isQuoted = false;
  for (char c : message.split(" in function").first) {
    isQuoted ^= c == '\'';
    if (!isQuoted && llvm::isAlpha(c))
      skeleton += c;
  }
  return skeleton;
}

static Blame causeOf(const Result &result) {
  Blame blame = result.blame.value_or(Blame());
  // IR that does not verify begins with the op that is broken.
  if (blame.op.empty() && result.verdict == Verdict::Crashed)
    blame.op =
        StringRef(result.reason).split(": '").second.split("' op ").first;
  // A pattern is steadier than the frames: a wild jump may leave none.
  if (blame.pattern.empty() && !blame.frames.empty())
    blame.op = llvm::join(blame.frames, " ");
  return blame;
}

bool isomer::isVague(const Result &result) {
  Blame blame = causeOf(result);
  return blame.pattern.empty() && blame.op.empty();
}

std::string isomer::idOf(const Result &result) {
  Blame blame = causeOf(result);
  // A pass alone is no cause. One id for all its bugs would hide the new ones.
  std::string culprit = !blame.pattern.empty() ? blame.pattern
                        : !blame.op.empty()    ? blame.op
                                               : result.footprint;
  std::string cause = llvm::join_items('\n', nameOf(result.verdict), blame.pass,
                                       culprit, blame.op);
  if (isVague(result))
    cause += result.counterexample ? result.counterexample->kind
                                   : skeletonOf(result.reason);
  // A footprint may end in a hash or a pipeline.
  return slugOf(blame.pass) + nameFor(isVague(result)
                                          ? StringRef(culprit).split('#').first
                                          : culprit,
                                      cause);
}
