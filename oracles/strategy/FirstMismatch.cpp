#include "oracles/strategy/FirstMismatch.h"
#include "oracles/strategy/Strategy.h"
#include "oracles/testing/Dataflow.h"
#include "semantics/core/Replace.h"
#include "support/Message.h"
#include "support/Worker.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace isomer;
namespace json = llvm::json;

/// For each question about one stage. A model has hundreds.
static constexpr double stageSeconds = 2;

namespace {
class StageSearch {
public:
  StageSearch(const Problem &problem, const StrategyOptions &options)
      : problem(problem), graph(problem.graph), options(options) {}

  /// `report` sees what is known so far, each time that changes.
  void run(llvm::function_ref<void(const FirstMismatch &)> report);

private:
  using Sources = std::set<Term>;
  /// The inputs that a term reads, once the cuts are made. Nothing if it takes
  /// too many ops to get to them.
  std::optional<Sources> sourcesOf(Term term) const;
  std::vector<const Stage *> stagesLike(const Program &side, const Stage &model,
                                        const Sources &sources) const;
  Program programOf(const Stage &stage, ArrayRef<Term> extents) const;
  /// Calls `ask` with a strategy for the two stages alone.
  auto compare(const Stage &own, const Stage &other, const Sources &sources,
               auto ask);
  /// The same for two pairs that differ only in which inputs they read. The
  /// layers of a model repeat, and each question is asked once.
  using Form = std::array<Term, 4>;
  Form formOf(const Stage &own, const Stage &other);
  bool isEqual(const Stage &own, const Stage &other, const Sources &sources);
  const Stage *findEqual(const Stage &own, ArrayRef<const Stage *> others,
                         const Sources &sources);
  /// Returns the input that stands for both from now on.
  Term cut(const Stage &own, const Stage &other);
  /// `next` is the stage that it has got to, or null at the end.
  std::string describeProgress(const Stage *next) const;

  const Problem &problem;
  Graph &graph;
  const StrategyOptions &options;
  Replacements cuts;
  /// The input behind each stage that is cut.
  Replacements inputs;
  /// What stands in a Form for the inputs of one type and shape.
  std::map<std::pair<Term, bool>, Terms> standIns;
  std::map<Form, bool> proved;
  std::set<Form> ordinarilyEqual;
  unsigned numProved = 0;
  /// How many stages of each op have a counterpart, and no proof.
  std::map<std::string, unsigned> unproved;
};
} // namespace

/// A buffer often lacks the extents of 1 that its tensor has.
static Terms withoutOnes(ArrayRef<Term> extents) {
  return llvm::filter_to_vector<4>(extents, [](Term n) { return !n->isOne(); });
}

/// `extents` are those of `array`, but for extents of 1.
static Term withExtents(Graph &graph, Term array, ArrayRef<Term> extents) {
  if (array->extents() == extents)
    return array;
  Terms variables, position;
  for (auto [dim, extent] : llvm::enumerate(extents))
    if (!extent->isOne())
      variables.push_back(graph.index(dim, extent));
  ArrayRef<Term> rest = variables;
  for (Term extent : array->extents())
    position.push_back(extent->isOne() ? graph.size(0) : rest.consume_front());
  return graph.tabulate(extents, graph.element(array, position));
}

std::optional<StageSearch::Sources> StageSearch::sourcesOf(Term term) const {
  constexpr unsigned maxArrays = 24;
  Sources sources;
  unsigned numArrays = 0;
  walkValues(term, [&](Term part) {
    Term source = inputs.lookup_or(part, part);
    if (source->op == Op::Input)
      sources.insert(source);
    numArrays += part->isArray();
    return source->op != Op::Input && numArrays <= maxArrays;
  });
  return numArrays <= maxArrays ? std::optional(sources) : std::nullopt;
}

std::vector<const Stage *>
StageSearch::stagesLike(const Program &side, const Stage &model,
                        const Sources &sources) const {
  std::vector<const Stage *> found;
  for (const Stage &stage : side.stages)
    if (stage.values->type == model.values->type &&
        withoutOnes(stage.values->extents()) ==
            withoutOnes(model.values->extents()) &&
        (&side == &problem.after || !cuts.contains(stage.values)) &&
        sourcesOf(stage.values) == sources)
      found.push_back(&stage);
  return found;
}

Program StageSearch::programOf(const Stage &stage,
                               ArrayRef<Term> extents) const {
  auto onCuts = [&](Term array) {
    return withExtents(graph, replace(graph, array, cuts), extents);
  };
  Program program;
  program.results.emplace_back(graph, onCuts(stage.values),
                               onCuts(stage.poison));
  return program;
}

auto StageSearch::compare(const Stage &own, const Stage &other,
                          const Sources &sources, auto ask) {
  ArrayRef<Term> extents = own.values->extents();
  Program before = programOf(own, extents), after = programOf(other, extents);
  for (Requirement requirement : problem.before.requirements)
    if (auto needed = sourcesOf(requirement.holds);
        needed && std::ranges::includes(sources, *needed)) {
      requirement.guard = replace(graph, requirement.guard, cuts);
      requirement.holds = replace(graph, requirement.holds, cuts);
      before.requirements.push_back(requirement);
    }
  Problem stage{graph, before, after, problem.policy};
  StrategyOptions brief = options.within(own.origin.describe());
  brief.deadline = options.deadline.after(
      std::min(stageSeconds, options.deadline.remaining() / 2));
  Strategy strategy(stage, brief);
  return ask(strategy);
}

static Decision settle(Strategy &strategy) {
  return strategy.settle().value_or(Decision());
}

StageSearch::Form StageSearch::formOf(const Stage &own, const Stage &other) {
  Form form{own.values, other.values, own.poison, other.poison};
  for (Term &term : form)
    term = replace(graph, term, cuts);
  Replacements renamed;
  std::map<std::pair<Term, bool>, size_t> counts;
  walk(form, [&](Term term) {
    if (term->op != Op::Input)
      return true;
    std::pair kind(graph.tabulate(term->extents(), graph.zero(term->type)),
                   graph.inputs()[term->attribute].isFinite);
    Terms &all = standIns[kind];
    size_t number = counts[kind]++;
    if (number == all.size())
      all.push_back(graph.newInput(term->type, term->extents()));
    renamed[term] = all[number];
    return false;
  });
  for (Term &term : form)
    term = replace(graph, term, renamed);
  return form;
}

bool StageSearch::isEqual(const Stage &own, const Stage &other,
                          const Sources &sources) {
  auto [entry, isNew] = proved.try_emplace(formOf(own, other));
  if (isNew)
    entry->second =
        compare(own, other, sources, std::mem_fn(&Strategy::prove)).has_value();
  return entry->second;
}

const Stage *StageSearch::findEqual(const Stage &own,
                                    ArrayRef<const Stage *> others,
                                    const Sources &sources) {
  const auto *found = llvm::find_if(others, [&](const Stage *other) {
    return isEqual(own, *other, sources);
  });
  return found == others.end() ? nullptr : *found;
}

Term StageSearch::cut(const Stage &own, const Stage &other) {
  Term input = graph.newInput(own.values->type, own.values->extents());
  for (const Stage *stage : {&own, &other}) {
    ArrayRef<Term> extents = stage->values->extents();
    inputs[stage->values] = input;
    cuts[stage->values] = withExtents(graph, input, extents);
    if (stage->poison->dependsOnInput)
      cuts[stage->poison] = graph.tabulate(extents, graph.boolean(false));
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

/// Passes give the ops that they make the location of the op that goes, and the
/// last of those has its value.
static std::vector<const Stage *>
likeliestFirst(const Stage &own, ArrayRef<const Stage *> others) {
  std::vector<const Stage *> heirs;
  for (const Stage *other : llvm::reverse(others))
    if (other->origin.location == own.origin.location)
      heirs.push_back(other);
  return heirs.empty() ? others.vec() : heirs;
}

static std::string describe(const Stage &stage, const Difference &difference) {
  std::string text =
      "the first value that differs is that of " + stage.origin.describe();
  if (difference.kind != Difference::Value)
    return text;
  Type type = stage.values->type;
  return text + ", which on some operands is " +
         format(difference.before, type) + " but in AFTER " +
         format(difference.after, type);
}

std::string StageSearch::describeProgress(const Stage *next) const {
  std::string text = std::to_string(numProved) + " stages are proved";
  if (next)
    text += " before " + next->origin.describe();
  SmallVector<std::string> others;
  for (const auto &[op, count] : unproved)
    others.push_back(std::to_string(count) + " of " + op);
  return others.empty() ? text : text + ", but not " + llvm::join(others, ", ");
}

void StageSearch::run(llvm::function_ref<void(const FirstMismatch &)> report) {
  // A stage that AFTER has fused away looks wrong too. So one is named only
  // once both sides are seen to go on from it alike.
  std::map<Term, FirstMismatch> suspects;
  FirstMismatch known;
  for (const Stage &stage : problem.before.stages) {
    std::optional<Sources> sources = sourcesOf(stage.values);
    bool hasPlainExtents = llvm::all_of(stage.values->extents(), [](Term n) {
      return n->isConstant() || n->op == Op::Extent;
    });
    if (options.deadline.hasPassed()) {
      known.progress = describeProgress(&stage);
      return report(known);
    }
    if (!sources || sources->empty() || !hasPlainExtents ||
        cuts.contains(stage.values) || stage.values->op == Op::Input)
      continue;
    std::vector<const Stage *> others =
        likeliestFirst(stage, stagesLike(problem.after, stage, *sources));

    if (const Stage *equal = findEqual(stage, others, *sources)) {
      for (Term source : *sources)
        if (auto suspect = suspects.extract(source);
            suspect && (suspect.mapped().stage || known.description.empty()))
          report(known = suspect.mapped());
      if (known.stage)
        return;
      ++numProved;
      if (!cuts.contains(equal->values))
        cut(stage, *equal);
      continue;
    }
    llvm::erase_if(others, [&](const Stage *other) {
      return cuts.contains(other->values);
    });
    if (others.empty() ||
        llvm::any_of(*sources,
                     [&](Term source) { return suspects.contains(source); }) ||
        llvm::any_of(
            stagesLike(problem.before, stage, *sources), [&](const Stage *own) {
              return own != &stage && findEqual(*own, others, *sources);
            }))
      continue;

    // It is a suspect unless one of the others agrees on ordinary operands.
    FirstMismatch suspect;
    const auto *alike =
        llvm::find_if(ArrayRef(others), [&](const Stage *other) {
          Form form = formOf(stage, *other);
          if (ordinarilyEqual.contains(form))
            return true;
          std::optional<Counterexample> found = compare(
              stage, *other, *sources, std::mem_fn(&Strategy::testOrdinarily));
          if (!found)
            ordinarilyEqual.insert(form);
          if (found && !suspect.stage)
            suspect = {&stage, describe(stage, found->difference)};
          return !found;
        });
    const Stage &other =
        alike == ArrayRef(others).end() ? *others.front() : **alike;
    if (alike != ArrayRef(others).end()) {
      std::optional<Counterexample> found;
      if (known.description.empty())
        found = compare(stage, other, *sources, settle).counterexample;
      suspect = {nullptr, found ? describe(stage, found->difference) : ""};
    }
    ++unproved[stage.origin.op];
    Term input = cut(stage, other);
    if (!suspect.description.empty())
      suspects[input] = suspect;
  }
  bool endsAlike = llvm::equal(
      problem.before.outputs(), problem.after.outputs(), [&](Array x, Array y) {
        return replace(graph, x.values, cuts) == replace(graph, y.values, cuts);
      });
  known.isComplete = suspects.empty() && endsAlike;
  known.progress = describeProgress(nullptr) +
                   (endsAlike ? "" : ", and others have no counterpart");
  report(known);
}

namespace isomer {
/// A FirstMismatch, with the number of its stage.
struct StageReport {
  std::optional<int64_t> stage;
  std::string description;
  bool isComplete = false;
  std::string progress;
};

static json::Value toJSON(const StageReport &report) {
  return json::Object{{"stage", report.stage},
                      {"description", toUTF8(report.description)},
                      {"isComplete", report.isComplete},
                      {"progress", toUTF8(report.progress)}};
}

static bool fromJSON(const json::Value &value, StageReport &report,
                     json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("stage", report.stage) &&
         object.map("description", report.description) &&
         object.map("isComplete", report.isComplete) &&
         object.map("progress", report.progress);
}
} // namespace isomer

FirstMismatch isomer::findFirstMismatch(const Problem &problem,
                                        const StrategyOptions &options) {
  ArrayRef<Stage> stages = problem.before.stages;
  if (const Stage *stage = findMisreadStage(problem))
    return {stage, "the first value that differs is that of " +
                       stage->origin.describe() +
                       ", for which AFTER reads another input"};
  // The new inputs must not outlive the search.
  auto search = [&](llvm::function_ref<void(StringRef)> send) {
    StageSearch(problem, options).run([&](const FirstMismatch &found) {
      send(encodeMessage(
          StageReport{found.stage ? std::optional(found.stage - stages.begin())
                                  : std::nullopt,
                      found.description, found.isComplete, found.progress}));
    });
  };
  FirstMismatch mismatch;
  auto receive = [&](StringRef text) {
    auto [stage, description, isComplete, progress] =
        decodeMessage<StageReport>(text);
    mismatch = {stage ? &stages[*stage] : nullptr, description, isComplete,
                progress};
    return true;
  };
  if (stages.size() > 1 && !problem.after.stages.empty())
    runWorkerUntil(options.deadline, search, receive);
  return mismatch;
}
