#include "patterns/Verdicts.h"
#include "driver/check/Check.h"
#include "driver/input/Functions.h"
#include "fuzz/reducer/Reducer.h"
#include "patterns/guards/Inference.h"
#include "patterns/instances/Ops.h"
#include "patterns/repair/Edits.h"
#include "patterns/repair/Repair.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace isomer::patterns {

using llvm::formatv;

static constexpr unsigned maxConfirmations = 4, numCompared = 300;
/// A pass that does not end is given so long.
static constexpr double hangSeconds = 2;
static constexpr StringLiteral howToCompile =
    "register it in a plugin, or give the pass that has the pattern with "
    "--passes or --rewrite";

static Result resultOf(Verdict verdict, const Twine &reason,
                       StringRef hint = "") {
  Result result;
  result.verdict = verdict;
  result.reason = reason.str();
  result.hint = hint;
  return result;
}

/// The name under which a pass runs the rule, if it has one.
static std::string compiledNameOf(const Task &task) {
  return task.file.language == Language::Drr ? task.rule.ownName().str() : "";
}

/// A wrong trial counts once `verify` has found the same in its text.
static Result confirm(const Setup &setup, Study &study) {
  std::vector<Trial *> wrong = study.wrongTrials();
  for (Trial *trial : ArrayRef(wrong).take_front(maxConfirmations))
    for (const Trial *own : {&study.sampler.shrink(*trial), trial}) {
      Options options = setup.options;
      options.keepsPrograms = true;
      options.jobs = 1;
      if (own->outcome == Outcome::Broken)
        options.timeoutSeconds = hangSeconds;
      if (options.inspection.traces)
        llvm::errs() << "It seems to be wrong on:\n"
                     << printWhole(*own->instance.module);
      std::optional<Result> found;
      verifyChunks(chunkOf(printWhole(*own->instance.module)), setup.pipeline,
                   options, [&](const Result &result) {
                     if (isFinding(result.verdict))
                       found = result;
                   });
      if (found)
        return *found;
    }
  return resultOf(
      Verdict::Unknown,
      "an instance seems to be wrong, but does not show that on its own");
}

/// How a guard compares with those that were dropped from a rewrite, on
/// instances that it was not learnt from.
static std::string compareWithDropped(const Task &task, Study &study,
                                      const Formula &guard) {
  Recipe whole = task.recipe;
  whole.droppedGuards.clear();
  whole.isAsPublished = false;
  Setup setup = llvm::cantFail(whole.setUp(task.options));
  Checker checker(study.bench.checker.source, setup.options);
  PassSubject pass(setup.pipeline, setup.options, checker.source,
                   compiledNameOf(task));
  Sampler sampler(study.matches, pass, &checker, task.options.seed + 1);
  sampler.explore(numCompared);
  unsigned numRight = 0, numKept = 0;
  for (const Trial &trial : sampler.trials) {
    numRight += trial.outcome == Outcome::Right;
    numKept += trial.outcome == Outcome::Right && holds(guard, trial.instance);
  }
  return formatv(
      "; it keeps {0} of {1} instances that the whole rewrite changes", numKept,
      numRight);
}

static void advise(const Task &task, Study &study, pdl::PatternOp original,
                   Result &result) {
  std::optional<Inferred> inferred = inferGuard(study);
  // It may be right only for some constants as its operands.
  std::optional<Study> wider;
  if (!inferred && study.matches.insight == Insight::Declared) {
    wider.emplace(study.bench, study.matches.pattern, Insight::Operands);
    inferred = inferGuard(*wider);
  }
  if (!inferred) {
    result.hint = "no short guard that some program meets was found to mend it";
    return;
  }
  Advice &advice = *result.advice;
  advice.guard = describe(inferred->guard);
  advice.source = sourceOf(inferred->guard, task.file.language);
  if (!study.bench.pass)
    advice.repaired = printRepaired(task.file, task.rule, original,
                                    inferred->guard, task.language);
  if (inferred->givenUp)
    advice.givenUp = printWhole(*inferred->givenUp->instance.module);
  result.hint = formatv(
      "with that guard it is {0}, and {1}", nameOf(inferred->verdict),
      inferred->givenUp
          ? "the guard is not the weakest"
          : formatv("no guard is weaker on the {0} right instances tried",
                    inferred->numRight)
                .str());
  if (task.recipe.isAsPublished || !task.recipe.droppedGuards.empty())
    result.hint += compareWithDropped(task, study, inferred->guard);
}

/// The C++ that it calls and that is not the library's.
static llvm::SetVector<StringRef> nativesOf(pdl::PatternOp pattern) {
  llvm::SetVector<StringRef> natives;
  pattern.walk([&](Operation *op) {
    if (!calleeOf(op).empty() && !callsLibrary(op))
      natives.insert(calleeOf(op));
  });
  return natives;
}

/// Rules that stand together often look out for each other's ops.
static void addNeighbours(Catalog &catalog, const RuleFile &file,
                          MLIRContext *context) {
  SmallVector<StringRef> parts;
  llvm::Regex op(R"re(operation "([^"]*)")re");
  for (const Rule &rule : file.rules)
    for (StringRef line : llvm::split(rule.pdl, '\n'))
      if (op.match(line, &parts) && catalog.table.makers.contains(parts[1]))
        catalog.neighbours.insert({parts[1], context});
}

static void addLimits(const Task &task, const Productions &table,
                      pdl::PatternOp pattern, Result &result) {
  std::vector<std::string> limits;
  llvm::SetVector<StringRef> natives = nativesOf(pattern);
  if (!task.recipe.pdl || !natives.empty())
    limits.push_back(
        formatv("{0} is C++ that was run on each instance, so nothing is "
                "proved of other "
                "constants, attributes or extents that it accepts",
                task.recipe.pdl ? llvm::join(natives, ", ") : "the pass"));
  for (auto node : pattern.getOps<pdl::OperationOp>())
    if (OperationName name(node.getOpName().value_or("arith.addi"),
                           node.getContext());
        !name.isRegistered() && !isPointwise(name) && !valueNameOf(name) &&
        !table.makers.contains(name.getStringRef()))
      limits.push_back(
          formatv("{0} was only tried with operands of its result's type",
                  name.getStringRef()));
  if (!task.rule.omissions.empty())
    limits.push_back("it leaves out " +
                     llvm::join(task.rule.omissions, ", and "));
  for (const std::string &limit : limits) {
    result.verdict = std::max(result.verdict, Verdict::Bounded);
    result.reason += "; " + limit;
  }
}

void decideRule(const Task &task, Source &source, const Productions &table,
                Report report) {
  if (!task.options.inspection.isOn())
    Channel::silence();
  llvm::CrashRecoveryContext::Enable();
  bool isCompiled = !task.recipe.pdl;
  source.replace({task.rule.file, 1, task.rule.pdl, ""});
  if (!task.rule.obstacle.empty() && (!isCompiled || !source.module()))
    return report(
        resultOf(Verdict::Unsupported, task.rule.obstacle, howToCompile));
  if (!source.module())
    return report(resultOf(Verdict::Unsupported,
                           "it has no form in PDL: " +
                               source.takeErrors(Verdict::Invalid).reason,
                           howToCompile));
  source.context.printOpOnDiagnostic(false);
  ScopedDiagnosticHandler silence(&source.context, [](Diagnostic &) {});
  OwnedPattern original =
                   (*source.module().getOps<pdl::PatternOp>().begin()).clone(),
               pattern = original->clone();
  pattern->walk([&](pdl::OperationOp op) {
    source.context.getOrLoadDialect(
        op.getOpName().value_or("").split('.').first);
  });
  if (isCompiled)
    keepOnlyStructure(*pattern);
  llvm::Expected<std::vector<std::string>> dropped = dropUnknownCalls(*pattern);
  if (!dropped && !isCompiled)
    return report(resultOf(Verdict::Unsupported,
                           "it needs " + llvm::toString(dropped.takeError()) +
                               ", which is C++",
                           howToCompile));
  std::vector<std::string> unknown =
      llvm::expectedToOptional(std::move(dropped))
          .value_or(std::vector<std::string>());

  Recipe recipe = task.recipe;
  if (recipe.pdl)
    recipe.pdl->text = printPdl(*pattern);
  llvm::Expected<Setup> setup = recipe.setUp(task.options);
  if (!setup)
    return report(
        resultOf(Verdict::Invalid, llvm::toString(setup.takeError())));
  Options options = setup->options;
  options.wantsHints = false;
  // It has the same time again for its guard, or for its conditions.
  options.timeoutSeconds *= 2;
  Checker checker(source, options);
  Catalog catalog(table, *pattern, [&](ModuleOp module) {
    return checker.test(module, module).verdict != Verdict::Unsupported;
  });
  // A pass would rewrite those too, unless its patterns have names.
  if (isCompiled ? !compiledNameOf(task).empty() && !recipe.tools.opt
                 : !nativesOf(*pattern).empty())
    addNeighbours(catalog, task.file, &source.context);
  // Nor may the rule itself match a second time.
  for (auto node : pattern->getOps<pdl::OperationOp>())
    if (isCompiled)
      catalog.neighbours.remove(
          {node.getOpName().value_or(""), &source.context});
  std::optional<PassSubject> pass;
  if (isCompiled)
    pass.emplace(setup->pipeline, options, source, compiledNameOf(task));
  Workbench bench{checker, catalog, pass ? &*pass : nullptr,
                  task.options.timeoutSeconds};
  Study study(bench, *pattern,
              isCompiled                     ? Insight::Anything
              : !nativesOf(*pattern).empty() ? Insight::Operands
                                             : Insight::Declared);

  Result result = study.assess();
  if (isFinding(result.verdict) && !unknown.empty())
    return report(resultOf(Verdict::Unsupported,
                           "it is wrong without " +
                               llvm::join(unknown, " and ") + ", which is C++",
                           howToCompile));
  if (isFinding(result.verdict))
    result = confirm(*setup, study);
  else if (result.verdict <= Verdict::Tested)
    addLimits(task, table, *pattern, result);
  result.advice.emplace();
  if (result.verdict <= Verdict::Bounded)
    result.advice->unneeded = unknown;
  result.work = checker.deadline.elapsed();
  report(result);

  if (isFinding(result.verdict))
    advise(task, study, *original, result);
  else if (result.verdict <= Verdict::Bounded && !isCompiled)
    llvm::append_range(result.advice->unneeded, findUnneeded(study));
  result.work = checker.deadline.elapsed();
  report(result);
}

} // namespace isomer::patterns
