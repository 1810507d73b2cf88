#include "oracles/native/qemu/Qemu.h"
#include "oracles/native/Lowering.h"
#include "oracles/native/qemu/Faults.h"
#include "oracles/native/qemu/Inline.h"
#include "oracles/native/qemu/Link.h"

#include "llvm/Support/Program.h"

#include <unistd.h>

using namespace isomer;
using llvm::ArrayRef;
using llvm::createStringError;
using llvm::StringRef;
using mlir::ModuleOp;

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
static constexpr StringRef enableStreaming =
    "func.func(enable-arm-streaming{streaming-mode=streaming "
    "za-mode=inout-za})";
/// Tiles are allocated on `cf`, and a spill makes new loops.
static constexpr StringRef passesFromSME[] = {
    "func.func(convert-arm-sme-to-scf)",
    "func.func(lower-vector-multi-reduction)",
    "func.func(lower-vector-mask)",
    "convert-vector-to-scf{full-unroll}",
    enableStreaming,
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

llvm::Expected<std::string> Qemu::build(ModuleOp module,
                                        Lowering &lowering) const {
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
