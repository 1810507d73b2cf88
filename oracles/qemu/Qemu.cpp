#include "oracles/qemu/Qemu.h"
#include "oracles/native/Harness.h"
#include "oracles/native/Lowering.h"
#include "oracles/qemu/Faults.h"
#include "oracles/qemu/Link.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/Program.h"

#include <unistd.h>

using namespace isomer;
using llvm::createStringError;
using mlir::ModuleOp;
using mlir::func::CallOp;
using mlir::func::FuncOp;

/// Without legalisation first, a vector of several tiles does not convert.
static constexpr StringRef passesToSME[] = {
    "lower-affine",
    "lower-vector-ops",
    "arm-sme-vector-legalization",
    "canonicalize",
    "cse",
    "convert-arith-to-arm-sme",
    "convert-vector-to-arm-sme",
    "func.func(arm-sme-outer-product-fusion)"};
/// Tiles are allocated on `cf`, and a spill makes new loops.
static constexpr StringRef passesFromSME[] = {
    "func.func(convert-arm-sme-to-scf)",
    "func.func(lower-vector-multi-reduction)",
    "func.func(lower-vector-mask)",
    "convert-vector-to-scf{full-unroll}",
    "func.func(enable-arm-streaming{streaming-mode=streaming "
    "za-mode=inout-za})",
    "convert-scf-to-cf",
    "func.func(convert-arm-sme-to-llvm)",
    "canonicalize",
    "cse",
    "convert-scf-to-cf",
    "func.func(arm-sve-legalize-vector-storage)",
    "convert-vector-to-llvm{enable-arm-sve}"};

namespace {
class Qemu : public Platform {
public:
  Qemu(std::string emulator, Faults faults)
      : emulator(std::move(emulator)), faults(faults) {}

  StringRef name() const override { return "qemu"; }
  bool isScalable() const override { return true; }
  double secondsPerStep() const override { return 2e-6; }
  /// QEMU sets up every page when the guest starts.
  uint64_t maxBytes() const override { return 256 << 20; }
  std::vector<StringRef> passes(ModuleOp module) const override {
    std::vector<StringRef> all = passesToLoops(module);
    llvm::append_range(all, llvm::concat<const StringRef>(
                                passesToSME, passesFromSME, passesToLLVM()));
    return all;
  }
  llvm::Expected<Launch> compile(ModuleOp module,
                                 Deadline deadline) const override;

private:
  llvm::Expected<std::string> build(ModuleOp module, Lowering &lowering) const;

  std::string emulator;
  Faults faults;
};
} // namespace

static Launch launchOf(const std::string &emulator, std::string executable) {
  return [emulator, executable = std::move(executable)] {
    MemoryFile file(executable);
    // Without FA64, streaming mode forbids what it does on real cores.
    execl(emulator.c_str(), emulator.c_str(), "-cpu", "max,sme_fa64=off",
          file.path().c_str(), nullptr);
    llvm::errs() << llvm::errnoAsErrorCode().message() << "\n";
  };
}

/// MLIR's inliner does not know the ops of SME.
static void inlineCall(CallOp call, FuncOp callee) {
  mlir::IRRewriter rewriter(call);
  auto scope = mlir::scf::ExecuteRegionOp::create(rewriter, call.getLoc(),
                                                  call.getResultTypes());
  mlir::Region &body = scope.getRegion();
  mlir::IRMapping values;
  values.map(callee.getArguments(), call.getOperands());
  callee.getBody().cloneInto(&body, values);
  if (body.hasOneBlock()) {
    mlir::Operation *last = body.front().getTerminator();
    rewriter.inlineBlockBefore(&body.front(), call);
    rewriter.replaceOp(call, last->getOperands());
    rewriter.eraseOp(last);
    rewriter.eraseOp(scope);
    return;
  }
  // Bufferization wants one yield.
  mlir::Block *exit = rewriter.createBlock(
      &body, body.end(), call.getResultTypes(),
      SmallVector<mlir::Location>(call.getNumResults(), call.getLoc()));
  mlir::scf::YieldOp::create(rewriter, call.getLoc(), exit->getArguments());
  for (auto last : llvm::to_vector(body.getOps<mlir::func::ReturnOp>())) {
    rewriter.setInsertionPoint(last);
    rewriter.replaceOpWithNewOp<mlir::cf::BranchOp>(last, exit,
                                                    last.getOperands());
  }
  rewriter.replaceOp(call, scope);
}

/// No call can pass a tile, and each function allocates as if ZA were its own.
/// So the entry point becomes the only one.
static llvm::Error inlineAll(ModuleOp module) {
  auto entry = module.lookupSymbol<FuncOp>(entryName);
  auto functions = llvm::to_vector(module.getOps<FuncOp>());
  for (size_t depth = 0;; ++depth) {
    SmallVector<CallOp> calls;
    entry.walk([&](CallOp call) { calls.push_back(call); });
    if (calls.empty())
      break;
    for (CallOp call : calls) {
      auto callee = module.lookupSymbol<FuncOp>(call.getCallee());
      if (callee.isExternal() || depth == functions.size())
        return createStringError("it calls @" + call.getCallee() +
                                 (callee.isExternal()
                                      ? ", and the guest has no libraries"
                                      : " recursively"));
      inlineCall(call, callee);
    }
  }
  for (FuncOp function : functions)
    if (function != entry)
      function.erase();
  // One that is already lowered shares the entry point's mode and ZA instead.
  entry.walk([&](mlir::LLVM::CallOp call) {
    auto callee = module.lookupSymbol<mlir::LLVM::LLVMFuncOp>(
        call.getCallee().value_or(""));
    if (!callee || callee.isExternal())
      return;
    for (mlir::NamedAttribute attribute : llvm::to_vector(callee->getAttrs()))
      if (attribute.getName().strref().starts_with("arm_"))
        callee->removeAttr(attribute.getName());
    callee.setArmStreaming(true);
    callee.setArmInoutZa(true);
  });
  if (failed(mlir::verify(module)))
    return createStringError("its calls cannot be inlined");
  return llvm::Error::success();
}

llvm::Expected<std::string> Qemu::build(ModuleOp module,
                                        Lowering &lowering) const {
  module.getContext()
      ->loadDialect<mlir::cf::ControlFlowDialect, mlir::scf::SCFDialect>();
  std::vector<StringRef> all = passes(module);
  size_t numLate = std::size(passesFromSME) + passesToLLVM().size();
  if (llvm::Error error = inlineAll(module))
    return std::move(error);
  if (llvm::Error error = lowering.apply(ArrayRef(all).drop_back(numLate)))
    return std::move(error);
  if (llvm::Error error = faults.check(module))
    return std::move(error);
  if (llvm::Error error = lowering.apply(ArrayRef(all).take_back(numLate)))
    return std::move(error);
  if (llvm::Error error = lowering.finish())
    return std::move(error);
  llvm::Expected<std::string> object =
      emitObject(module, !faults.has(Faults::NoSME2));
  return object ? linkWithGuest(*object) : object.takeError();
}

llvm::Expected<Launch> Qemu::compile(ModuleOp module, Deadline deadline) const {
  llvm::Expected<std::string> executable =
      Lowering::run(module, deadline, [&](Lowering &lowering) {
        return build(module, lowering);
      });
  if (!executable)
    return executable.takeError();
  return launchOf(emulator, std::move(*executable));
}

llvm::Expected<std::unique_ptr<Platform>>
isomer::createQemu(StringRef emulator) {
  llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(emulator);
  if (!path || !llvm::sys::fs::can_execute(*path))
    return createStringError("there is no emulator '" + emulator +
                             "'; install Debian's qemu-user package, or name "
                             "one with --qemu=PATH");
  llvm::Expected<Faults> faults =
      Faults::find(launchOf(*path, probesExecutable().str()));
  if (!faults)
    return createStringError(
        "'" + *path +
        "' cannot run SME code, as the qemu-aarch64 of Debian's " +
        "qemu-user package can: " + llvm::toString(faults.takeError()));
  return std::make_unique<Qemu>(*path, *faults);
}
