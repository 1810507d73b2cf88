#include "oracles/native/qemu/Link.h"
#include "oracles/native/Guest.h"

#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace isomer;
using llvm::createStringError;
using llvm::StringRef;

// In Images.S.
extern "C" const char isomerGuest[], isomerGuestEnd[], isomerProbes[],
    isomerProbesEnd[];

static std::unique_ptr<llvm::TargetMachine> createMachine(bool hasSME2) {
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64Target();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64AsmPrinter();
  llvm::Triple triple("aarch64-unknown-linux-gnu");
  std::string error, features = "+sme,+sme-f64f64,+sme-i16i64";
  if (hasSME2)
    features += ",+sme2,+sme-f16f16,+sme-b16b16";
  return std::unique_ptr<llvm::TargetMachine>(
      llvm::TargetRegistry::lookupTarget(triple, error)
          ->createTargetMachine(triple, "generic", features, {},
                                llvm::Reloc::Static));
}

llvm::Expected<std::string> isomer::emitObject(mlir::ModuleOp module,
                                               bool hasSME2) {
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> code =
      mlir::translateModuleToLLVMIR(module, context);
  if (!code)
    return createStringError("MLIR does not translate it to LLVM IR");
  std::unique_ptr<llvm::TargetMachine> machine = createMachine(hasSME2);
  code->setTargetTriple(machine->getTargetTriple());
  code->setDataLayout(machine->createDataLayout());
  // That is true of the guest's functions, and spares it the ABI's routines
  // that save ZA.
  for (llvm::Function &function : *code)
    if (function.isDeclaration() && !function.isIntrinsic()) {
      function.addFnAttr("aarch64_pstate_sm_compatible");
      function.addFnAttr("aarch64_preserves_za");
    }

  llvm::SmallString<0> object;
  llvm::raw_svector_ostream stream(object);
  llvm::legacy::PassManager passes;
  machine->addPassesToEmitFile(passes, stream, nullptr,
                               llvm::CodeGenFileType::ObjectFile);
  passes.run(*code);
  return std::string(object);
}

llvm::Expected<std::string> isomer::linkWithGuest(StringRef object) {
  MemoryFile guest(StringRef(isomerGuest, isomerGuestEnd - isomerGuest));
  MemoryFile kernel(object), executable, log;
  std::string failure;
  int status = llvm::sys::ExecuteAndWait(
      ISOMER_LLD,
      {ISOMER_LLD, "-static", "--threads=1", guest.path(), kernel.path(), "-o",
       "-"},
      {}, {StringRef(), executable.path(), log.path()}, 0, 0, &failure);
  if (status == 0)
    return executable.contents();

  std::string output = log.contents();
  for (StringRef line : llvm::split(output, '\n'))
    // The ABI's routines are wanted only for a call of something else.
    if (StringRef symbol = line.split("undefined symbol: ").second;
        !symbol.empty() && !symbol.starts_with("__arm_"))
      return createStringError("it calls " + symbol +
                               ", and the guest has no libraries");
  return createStringError("it does not link: " + failure +
                           StringRef(output).split('\n').first);
}

StringRef isomer::probesExecutable() {
  return StringRef(isomerProbes, isomerProbesEnd - isomerProbes);
}
