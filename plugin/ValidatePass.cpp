#include "plugin/ValidatePass.h"
#include "driver/check/Check.h"
#include "driver/findings/Finding.h"
#include "driver/findings/KnownFindings.h"
#include "driver/input/Functions.h"
#include "fuzz/reducer/Reducer.h"
#include "reports/Terminal.h"

#include "llvm/Support/FileSystem.h"

using namespace isomer;
namespace cl = llvm::cl;

namespace {
class ValidatePass
    : public mlir::PassWrapper<ValidatePass,
                               mlir::OperationPass<mlir::ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ValidatePass)
  ValidatePass() = default;
  ValidatePass(const ValidatePass &other)
      : PassWrapper(other), steps(other.steps), known(other.known) {}

  StringRef getArgument() const override { return "isomer-validate"; }
  StringRef getDescription() const override {
    return "Run a pipeline, and check that each pass keeps the meaning";
  }

  mlir::LogicalResult
  initializeOptions(StringRef text,
                    llvm::function_ref<mlir::LogicalResult(const llvm::Twine &)>
                        fail) override;
  void getDependentDialects(mlir::DialectRegistry &registry) const override {
    for (const Pipeline &step : steps)
      managerOf(step).getDependentDialects(registry);
  }
  void runOnOperation() override;

private:
  static mlir::OpPassManager managerOf(const Pipeline &step);
  llvm::Error readOptions();
  Options checkOptions();
  /// Returns whether the step has passed.
  bool validate(const Job &job);
  void show(const Result &result, bool isError);

  std::vector<Pipeline> steps;
  KnownFindings known;

  // clang-format off
  Option<std::string> pipeline{*this, "pipeline", cl::desc("The passes to run")};
  Option<FloatPolicy> policy{*this, "fp", cl::init(FloatPolicy::Spec),
    cl::desc("Which floats count as the same"), cl::values(
      clEnumValN(FloatPolicy::Spec, "spec", "Whatever the specification allows"),
      clEnumValN(FloatPolicy::Exact, "exact", "Bit for bit"),
      clEnumValN(FloatPolicy::Relaxed, "relaxed", "Also reassociation"))};
  Option<Required> required{*this, "require", cl::init(Required::None),
    cl::desc("The weakest verdict that is no error"), cl::values(
      clEnumValN(Required::Proved, "proved", "A proof"),
      clEnumValN(Required::Bounded, "bounded", "A proof within bounds"),
      clEnumValN(Required::Tested, "tested", "Agreement on some inputs"),
      clEnumValN(Required::None, "none", "Only findings are errors"))};
  Option<bool> assumeFinite{*this, "assume-finite", cl::desc("Inputs hold no NaN and no infinity")};
  Option<bool> alias{*this, "alias", cl::init(true), cl::desc("Memref arguments may overlap")};
  Option<double> timeout{*this, "timeout", cl::init(30), cl::desc("Seconds for each function and pass")};
  Option<std::string> knownPath{*this, "known", cl::desc("The findings in this file are no errors")};
  Option<std::string> directory{*this, "out", cl::desc("Store findings in this directory")};
  // clang-format on
};
} // namespace

mlir::OpPassManager ValidatePass::managerOf(const Pipeline &step) {
  mlir::OpPassManager manager(mlir::ModuleOp::getOperationName(),
                              mlir::OpPassManager::Nesting::Implicit);
  llvm::cantFail(step.addTo(manager));
  return manager;
}

llvm::Error ValidatePass::readOptions() {
  if (!(timeout > 0 && timeout < 1e9))
    return llvm::createStringError("the timeout must be a positive number");
  llvm::Expected<Pipeline> whole = Pipeline::parse(pipeline.getValue());
  if (!whole)
    return whole.takeError();
  steps = whole->steps();
  if (std::error_code error =
          directory.empty()
              ? std::error_code()
              : llvm::sys::fs::create_directories(directory + "/findings"))
    return llvm::createFileError(directory.getValue(), error);
  return knownPath.empty() ? llvm::Error::success()
                           : KnownFindings::read(knownPath).moveInto(known);
}

mlir::LogicalResult ValidatePass::initializeOptions(
    StringRef text,
    llvm::function_ref<mlir::LogicalResult(const llvm::Twine &)> fail) {
  if (failed(Pass::initializeOptions(text, fail)))
    return mlir::failure();
  llvm::Error error = readOptions();
  return error ? fail("isomer-validate: " + llvm::toString(std::move(error)))
               : mlir::success();
}

Options ValidatePass::checkOptions() {
  // The dialects of this program, with the semantics that its plugins give
  // them.
  auto dialects = std::make_shared<mlir::DialectRegistry>();
  getContext().getDialectRegistry().appendTo(*dialects);
  return {.policy = policy,
          .assumesFinite = assumeFinite,
          .allowsUnregisteredDialects =
              getContext().allowsUnregisteredDialects(),
          .wantsHints = true,
          .timeoutSeconds = timeout,
          .function = "",
          .allowsAliasing = alias,
          .keepsPrograms = !directory.empty(),
          .dialects = dialects};
}

void ValidatePass::show(const Result &result, bool isError) {
  auto at = mlir::FileLineColLoc::get(&getContext(), result.file, result.line,
                                      result.column);
  std::string text;
  llvm::raw_string_ostream out(text);
  printWithoutPlace(out, result);
  (isError ? mlir::emitError(at) : mlir::emitWarning(at))
      << (result.isKnown ? "known: " : "") << StringRef(text).rtrim();
}

bool ValidatePass::validate(const Job &job) {
  const Pipeline &step = *job.pipeline;
  Options options = checkOptions();
  Recipe recipe{.passes = step.text()};
  Tally summary;
  verifyJobs({job}, options, [&](Result result) {
    if (isFinding(result.verdict)) {
      result.id = identify(result, recipe, options);
      result.isKnown = known.notes.contains(result.id);
    }
    if (!result.id.empty() && !directory.empty()) {
      if (auto stored = storeFinding(directory, result, recipe, options))
        result.replay = replayCommand(*stored, recipe);
      else
        getOperation().emitWarning(llvm::toString(stored.takeError()));
    }
    summary.add(result);
    bool isError =
        !result.isKnown && exitStatusOf(result.verdict, required) != Passed;
    if (isError || exitStatusOf(result.verdict, Required::Tested) != Passed)
      show(result, isError);
  });
  mlir::emitRemark(mlir::UnknownLoc::get(&getContext()))
      << step.text() << ": " << summary.text();
  return summary.exitStatus(required) == Passed;
}

void ValidatePass::runOnOperation() {
  mlir::ModuleOp module = getOperation();
  Job job;
  if (auto at = module.getLoc()->findInstanceOf<mlir::FileLineColLoc>())
    job.chunk.file = at.getFilename().str();
  job.after = printGeneric(module);
  for (const Pipeline &step : steps) {
    bool hasFunctions = !functionsOf(module).empty();
    mlir::OpPassManager manager = managerOf(step);
    // The host runs it, so that what is checked is what the host goes on with.
    if (failed(runPipeline(manager, module)))
      return signalPassFailure();
    job.pipeline = &step;
    job.before = std::exchange(job.after, printGeneric(module));
    if (hasFunctions && !validate(job))
      return signalPassFailure();
  }
}

void isomer::registerValidatePass() { mlir::PassRegistration<ValidatePass>(); }
