#include "oracles/Divergence.h"
#include "semantics/core/Placeholders.h"
#include "support/Worker.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace isomer;

namespace {
class Search {
public:
  Search(const Problem &problem, const LadderOptions &options)
      : problem(problem), graph(problem.graph), options(options) {}

  std::string run();

private:
  using Sources = std::set<Term>;
  /// The inputs that a term reads, once the cuts are made. Nothing if it takes
  /// too many ops to get to them.
  std::optional<Sources> sourcesOf(Term term) const;
  std::vector<const Stage *> stagesLike(const Program &side, const Stage &model,
                                        const Sources &sources) const;
  Program programOf(const Stage &stage) const;
  Decision compare(const Stage &own, const Stage &other,
                   const Sources &sources);
  /// Returns the input that stands for both from now on.
  Term cut(const Stage &own, const Stage &other);

  const Problem &problem;
  Graph &graph;
  const LadderOptions &options;
  Replacements cuts;
};
} // namespace

std::optional<Search::Sources> Search::sourcesOf(Term term) const {
  constexpr unsigned maxArrays = 24;
  Sources sources;
  unsigned numArrays = 0;
  walkValues(term, [&](Term part) {
    Term source = cuts.lookup_or(part, part);
    if (source->op == Op::Input)
      sources.insert(source);
    numArrays += part->isArray();
    return source->op != Op::Input && numArrays <= maxArrays;
  });
  return numArrays <= maxArrays ? std::optional(sources) : std::nullopt;
}

std::vector<const Stage *> Search::stagesLike(const Program &side,
                                              const Stage &model,
                                              const Sources &sources) const {
  std::vector<const Stage *> found;
  for (const Stage &stage : side.stages)
    if (stage.values->type == model.values->type &&
        stage.values->extents() == model.values->extents() &&
        (&side == &problem.after || !cuts.contains(stage.values)) &&
        sourcesOf(stage.values) == sources)
      found.push_back(&stage);
  return found;
}

Program Search::programOf(const Stage &stage) const {
  Program program;
  program.results.emplace_back(graph, replace(graph, stage.values, cuts),
                               replace(graph, stage.poison, cuts));
  return program;
}

Decision Search::compare(const Stage &own, const Stage &other,
                         const Sources &sources) {
  Program before = programOf(own), after = programOf(other);
  for (Requirement requirement : problem.before.requirements)
    if (auto needed = sourcesOf(requirement.holds);
        needed && std::ranges::includes(sources, *needed)) {
      requirement.guard = replace(graph, requirement.guard, cuts);
      requirement.holds = replace(graph, requirement.holds, cuts);
      before.requirements.push_back(requirement);
    }
  Problem stage{graph, before, after, problem.policy};
  LadderOptions brief = options;
  brief.deadline = options.deadline.share(0.25);
  return Ladder(stage, brief).settle().value_or(Decision());
}

Term Search::cut(const Stage &own, const Stage &other) {
  Term input = graph.newInput(own.values->type, own.values->extents());
  for (const Stage *stage : {&own, &other}) {
    cuts[stage->values] = input;
    if (stage->poison->dependsOnInput)
      cuts[stage->poison] =
          graph.tabulate(input->extents(), graph.boolean(false));
  }
  return input;
}

static std::string format(const APInt &bits, Type type) {
  if (!type.isFloat())
    return llvm::toString(bits, 10, /*Signed=*/!type.isBoolean());
  llvm::SmallString<32> text;
  APFloat(type.format(), bits).toString(text);
  return text.str().lower();
}

/// Passes give the ops that they make the location of the op that goes.
static const Stage &likeliest(const Stage &own,
                              ArrayRef<const Stage *> others) {
  for (const Stage *other : llvm::reverse(others))
    if (other->origin.location == own.origin.location)
      return *other;
  return *others.front();
}

std::string Search::run() {
  // A stage that AFTER has fused away looks wrong too. So one is named only
  // once both sides are seen to go on from it alike.
  Term suspect = nullptr;
  std::string description;
  for (const Stage &stage : problem.before.stages) {
    std::optional<Sources> sources = sourcesOf(stage.values);
    bool hasPlainExtents = llvm::all_of(stage.values->extents(), [](Term n) {
      return n->isConstant() || n->op == Op::Extent;
    });
    if (options.deadline.hasPassed())
      return "";
    if (!sources || sources->empty() || !hasPlainExtents ||
        cuts.contains(stage.values) || stage.values->op == Op::Input)
      continue;

    std::vector<const Stage *> others =
        stagesLike(problem.after, stage, *sources);
    auto findEqual = [&](const Stage &own) -> const Stage * {
      auto found = llvm::find_if(others, [&](const Stage *other) {
        return compare(own, *other, *sources).verdict == Verdict::Proved;
      });
      return found == others.end() ? nullptr : *found;
    };
    if (const Stage *equal = findEqual(stage)) {
      if (sources->contains(suspect))
        return description;
      cut(stage, *equal);
      continue;
    }
    if (others.empty() || suspect ||
        llvm::any_of(
            stagesLike(problem.before, stage, *sources),
            [&](const Stage *own) { return own != &stage && findEqual(*own); }))
      continue;
    const Stage &other = likeliest(stage, others);
    std::optional<Counterexample> found =
        compare(stage, other, *sources).counterexample;
    if (!found || found->difference.kind != Difference::Value)
      continue;
    Type type = stage.values->type;
    description = "the first value that differs is that of " +
                  stage.origin.describe() + ", which on some operands is " +
                  format(found->difference.before, type) + " but in AFTER " +
                  format(found->difference.after, type);
    suspect = cut(stage, other);
  }
  return "";
}

std::string isomer::findDivergence(const Problem &problem,
                                   const LadderOptions &options) {
  std::string description;
  // The new inputs must not outlive the search.
  auto search = [&](const Channel &channel) {
    channel.send(Search(problem, options).run());
  };
  if (problem.before.stages.size() > 1 && !problem.after.stages.empty())
    runWorker({options.deadline.remaining()}, search, [&](StringRef text) {
      description = text;
      return false;
    });
  return description;
}
