#include "oracles/native/Lowering.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using llvm::ArrayRef;
using llvm::make_error;
using llvm::StringRef;

static constexpr StringRef bufferization =
    "one-shot-bufferize{bufferize-function-boundaries "
    "function-boundary-type-conversion=identity-layout-map "
    "allow-return-allocs-from-loops}";

static bool hasTensors(mlir::ModuleOp module) {
  bool isFound = false;
  module.walk([&](mlir::Operation *op) {
    isFound |=
        llvm::any_of(op->getResultTypes(), llvm::IsaPred<mlir::TensorType>);
  });
  return isFound;
}

// No pass runs that need not: its faults would be none of the program's.
std::vector<StringRef> isomer::passesToLoops(mlir::ModuleOp module) {
  std::vector<StringRef> passes;
  if (hasTensors(module))
    passes = {"tosa-to-scf",
              "func.func(tosa-optional-decompositions)",
              "func.func(tosa-to-linalg-named)",
              "func.func(tosa-to-linalg)",
              "tosa-to-tensor",
              "tosa-to-arith{include-apply-rescale}",
              "convert-elementwise-to-linalg",
              bufferization};
  else
    passes = {"tosa-to-arith{include-apply-rescale}"};
  llvm::append_values(passes, "expand-realloc",
                      "convert-bufferization-to-memref",
                      "convert-linalg-to-loops", "memref-expand",
                      "math-expand-ops{ops=clampf}");
  return passes;
}

ArrayRef<StringRef> isomer::passesToLLVM() {
  static constexpr StringRef passes[] = {
      "expand-strided-metadata",   "lower-affine",         "convert-scf-to-cf",
      "convert-math-to-llvm",      "convert-math-to-libm", "convert-to-llvm",
      "reconcile-unrealized-casts"};
  return passes;
}

Obstacle isomer::toObstacle(llvm::Error error) {
  Obstacle obstacle(Verdict::Unsupported, "", "");
  llvm::handleAllErrors(
      std::move(error), [&](const Obstacle &own) { obstacle = own; },
      [&](const llvm::ErrorInfoBase &other) {
        obstacle.reason = other.message();
      });
  return obstacle;
}

llvm::Error Lowering::apply(ArrayRef<StringRef> passes) {
  for (StringRef pass : passes) {
    StringRef name = pass.substr(pass.find('(') + 1).take_until([](char c) {
      return c == ')' || c == '{';
    });
    channel.note(name);
    diagnostic.clear();
    auto manager = mlir::PassManager::on<mlir::ModuleOp>(module.getContext());
    manager.enableVerifier(false);
    if (failed(mlir::parsePassPipeline(pass, manager)) ||
        failed(manager.run(module)))
      return make_error<Obstacle>(Verdict::Rejected,
                                  "the lowering failed: " + diagnostic, name);
    if (failed(mlir::verify(module)))
      return make_error<Obstacle>(
          Verdict::Crashed,
          "the lowering left IR that does not verify: " + diagnostic, name);
  }
  return llvm::Error::success();
}

llvm::Error Lowering::finish() {
  mlir::Operation *left = nullptr;
  module.walk([&](mlir::Operation *op) {
    bool isCast = llvm::isa<mlir::UnrealizedConversionCastOp>(op);
    // Casts only surround an op that is left, so that one is to be named.
    if ((isCast ||
         !llvm::isa<mlir::LLVMTranslationDialectInterface>(op->getDialect())) &&
        (!left || llvm::isa<mlir::UnrealizedConversionCastOp>(left)))
      left = op;
  });
  if (left)
    return llvm::createStringError(left->getName().getStringRef() +
                                   ": MLIR does not lower it to LLVM here");
  channel.note("llc");
  return llvm::Error::success();
}

static std::string describe(const mlir::Diagnostic &diagnostic,
                            mlir::ModuleOp module) {
  std::string text = StringRef(diagnostic.str()).trim().str();
  // As in "op was not bufferized".
  module.walk([&](mlir::Operation *op) {
    if (text.starts_with("op ") && op->getLoc() == diagnostic.getLocation())
      text.replace(0, 2, op->getName().getStringRef());
  });
  if (auto at =
          diagnostic.getLocation()->findInstanceOf<mlir::FileLineColLoc>())
    text += llvm::formatv(", at {0}:{1}:{2}", at.getFilename().getValue(),
                          at.getLine(), at.getColumn());
  return text;
}

/// A message is a verdict, a pass, and a reason or the bytes.
static void send(const Channel &channel, Verdict verdict, StringRef pass,
                 StringRef text) {
  channel.send((static_cast<char>(verdict) + pass.str() + '\0').append(text));
}

llvm::Expected<std::string> Lowering::run(mlir::ModuleOp module,
                                          Deadline deadline, Task task) {
  mlir::DialectRegistry registry;
  mlir::registerAllToLLVMIRTranslations(registry);
  module.getContext()->appendDialectRegistry(registry);

  auto work = [&](const Channel &channel) {
    Lowering lowering(module, channel);
    mlir::ScopedDiagnosticHandler handler(
        module.getContext(), [&](mlir::Diagnostic &diagnostic) {
          if (lowering.diagnostic.empty() &&
              diagnostic.getSeverity() == mlir::DiagnosticSeverity::Error)
            lowering.diagnostic = describe(diagnostic, module);
        });
    // That is how LLVM declines, as with "Cannot select".
    llvm::ScopedFatalErrorHandler fatal(
        [](void *channel, const char *reason, bool) {
          send(*static_cast<const Channel *>(channel), Verdict::Unsupported, "",
               "LLVM cannot compile it: " +
                   StringRef(reason).split('\n').first.str());
        },
        const_cast<Channel *>(&channel));
    llvm::Expected<std::string> bytes = task(lowering);
    if (bytes)
      return send(channel, Verdict::Tested, "", *bytes);
    Obstacle obstacle = toObstacle(bytes.takeError());
    send(channel, obstacle.verdict, obstacle.pass, obstacle.reason);
  };

  std::string answer;
  Ending ending = runWorker({deadline.remaining()}, work, [&](StringRef text) {
    answer = text;
    return false;
  });
  // The limits are the check's, so they are no evidence of a hang or a leak.
  if (answer.empty())
    return make_error<Obstacle>(
        ending.kind == Ending::Crashed ? Verdict::Crashed : Verdict::Unknown,
        "the lowering " + ending.description, ending.lastNote);
  auto verdict = static_cast<Verdict>(answer[0]);
  auto [pass, text] = StringRef(answer).drop_front().split('\0');
  if (verdict != Verdict::Tested)
    return make_error<Obstacle>(verdict, text, pass);
  return text.str();
}
