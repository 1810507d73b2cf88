#include "patterns/instances/Choices.h"

#include "llvm/ADT/StableHashing.h"

using namespace mlir;

namespace isomer::patterns {

unsigned Choices::pick(Key key, size_t count, unsigned percent,
                       size_t numCommon) {
  if (count <= 1)
    return 0;
  auto [entry, isNew] = fixed.try_emplace(key, 0);
  unsigned &value = entry->second;
  if (isNew && seed) {
    uint64_t bits = llvm::stable_hash_combine(
        *seed, key.owner, static_cast<uint64_t>(key.aspect), key.index);
    bool isCommon = (bits >> 32) % 100 < percent;
    value = percent == 0 || numCommon == 0 || numCommon >= count ? bits % count
            : isCommon ? bits % numCommon
                       : numCommon + bits % (count - numCommon);
  }
  value %= count;
  if (std::ranges::find(made, key, &Made::key) == made.end())
    made.push_back({key, value, static_cast<unsigned>(count)});
  return value;
}

bool sweep(Choices base, const std::map<Aspect, unsigned> &limits,
           function_ref<bool(Choices &)> visit) {
  base = {.fixed = std::move(base.fixed)};
  std::erase_if(base.fixed, [&](const auto &entry) {
    return limits.contains(entry.first.aspect);
  });
  for (std::vector<Choices::Made> digits;; ++digits.back().value) {
    Choices choices = base;
    for (const Choices::Made &digit : digits)
      choices.fixed[digit.key] = digit.value;
    if (!visit(choices))
      return false;
    digits = choices.made;
    std::erase_if(digits, [&](const Choices::Made &digit) {
      return !limits.contains(digit.key.aspect);
    });
    while (!digits.empty() && digits.back().value + 1 >=
                                  std::min(digits.back().count,
                                           limits.at(digits.back().key.aspect)))
      digits.pop_back();
    if (digits.empty())
      return true;
  }
}

} // namespace isomer::patterns
