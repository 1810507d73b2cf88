#include "driver/pipeline/PassTree.h"
#include "support/Input.h"

#include "llvm/ADT/StringExtras.h"

using namespace isomer;
using llvm::ArrayRef;
using llvm::StringRef;

/// Takes what comes up to the brace that closes an open one.
static std::optional<StringRef> takeOptions(StringRef &rest) {
  int depth = 1;
  for (auto [i, c] : llvm::enumerate(rest))
    if (depth += (c == '{') - (c == '}'); depth == 0)
      return std::exchange(rest, rest.drop_front(i + 1)).take_front(i).trim();
  return std::nullopt;
}

static std::optional<std::vector<PassTree>> takeSteps(StringRef &rest,
                                                      unsigned depth) {
  std::vector<PassTree> steps;
  do {
    StringRef name = rest.take_front(rest.find_first_of(",(){}"));
    rest = rest.drop_front(name.size());
    PassTree step{name.trim().str()};
    if (rest.consume_front("{")) {
      std::optional<StringRef> options = takeOptions(rest);
      if (!options)
        return std::nullopt;
      step.options = *options;
    } else if (rest.consume_front("(")) {
      auto inner =
          depth < maxNesting ? takeSteps(rest, depth + 1) : std::nullopt;
      if (!inner || !rest.consume_front(")"))
        return std::nullopt;
      step = PassTree::nest(step.name, std::move(*inner));
    }
    if (!step.text().empty())
      steps.push_back(std::move(step));
    rest = rest.ltrim();
  } while (rest.consume_front(","));
  return steps;
}

llvm::Expected<std::vector<PassTree>> PassTree::parse(StringRef text) {
  StringRef rest = text;
  std::optional<std::vector<PassTree>> steps = takeSteps(rest, 0);
  if (!steps || !rest.empty())
    return llvm::createStringError(
        "cannot use '" + text.trim() +
        "': its brackets do not match, or a comma is missing");
  if (steps->size() == 1 && steps->front().isNest &&
      llvm::is_contained({"builtin.module", "any"}, steps->front().name))
    return std::move(steps->front().steps);
  return std::move(*steps);
}

std::string PassTree::text() const {
  if (isNest)
    return name + "(" + pipelineText(steps) + ")";
  return options.empty() ? name : name + "{" + options + "}";
}

std::string PassTree::flag() const {
  return "--" + name + (options.empty() ? "" : "=" + options);
}

std::string isomer::pipelineText(ArrayRef<PassTree> steps) {
  return llvm::join(llvm::map_range(steps, std::mem_fn(&PassTree::text)), ",");
}

std::vector<PassTree> isomer::eachPass(ArrayRef<PassTree> steps) {
  std::vector<PassTree> all;
  for (const PassTree &step : steps) {
    if (!step.isNest)
      all.push_back(step);
    for (const PassTree &pass : eachPass(step.steps))
      all.push_back(PassTree::nest(step.name, {pass}));
  }
  return all;
}

std::vector<std::vector<PassTree>>
isomer::withoutOne(ArrayRef<PassTree> steps) {
  std::vector<std::vector<PassTree>> all;
  for (auto [i, step] : llvm::enumerate(steps)) {
    std::vector<PassTree> &shorter = all.emplace_back(steps.take_front(i));
    llvm::append_range(shorter, steps.drop_front(i + 1));
    for (std::vector<PassTree> &inner : withoutOne(step.steps))
      all.emplace_back(steps)[i].steps = std::move(inner);
  }
  return all;
}
