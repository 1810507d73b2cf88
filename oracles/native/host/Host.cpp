#include "oracles/native/host/Host.h"
#include "kernels/guest/Printing.h"
#include "kernels/mlp/MlpExternal.h"
#include "oracles/native/Harness.h"
#include "oracles/native/Lowering.h"
#include "oracles/native/host/ExternalCalls.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/TargetSelect.h"

#include <csetjmp>
#include <dlfcn.h>
#include <unistd.h>

using namespace isomer;
using llvm::createStringError;
using mlir::ModuleOp;

namespace {
class Host : public Platform {
public:
  explicit Host(bool optimizes) : optimizes(optimizes) {}
  llvm::Error addLibrary(const std::string &path);
  llvm::Error tryLibraries() const;

  StringRef name() const override { return "host"; }
  bool isScalable() const override { return false; }
  double secondsPerStep() const override { return 1e-7; }
  uint64_t maxBytes() const override { return uint64_t(1) << 40; }
  std::vector<StringRef> passes(ModuleOp module) const override;
  llvm::Expected<std::vector<StringRef>>
  findKernels(ModuleOp module) const override;
  llvm::Expected<Launch> compile(ModuleOp module,
                                 Deadline deadline) const override;

private:
  llvm::Error serve(ModuleOp module) const;

  bool optimizes;
  std::vector<std::string> libraries;
  llvm::StringSet<> exported;
};
} // namespace

/// Only other processes load it, so that its code cannot bring isomer down.
llvm::Error Host::addLibrary(const std::string &path) {
  auto file = llvm::object::ObjectFile::createObjectFile(path);
  if (!file)
    return llvm::createFileError(path, file.takeError());
  auto *elf =
      llvm::dyn_cast<llvm::object::ELFObjectFileBase>(file->getBinary());
  if (!elf || elf->getEType() != llvm::ELF::ET_DYN)
    return createStringError("'" + path + "' is not a shared library");
  for (llvm::object::ELFSymbolRef symbol : elf->getDynamicSymbolIterators())
    if (!(llvm::expectedToOptional(symbol.getFlags()).value_or(0) &
          llvm::object::SymbolRef::SF_Undefined))
      exported.insert(llvm::expectedToOptional(symbol.getName()).value_or(""));
  // The loader would search for a bare name elsewhere.
  llvm::SmallString<256> absolute(path);
  std::error_code error = llvm::sys::fs::make_absolute(absolute);
  libraries.emplace_back(absolute);
  return llvm::errorCodeToError(error);
}

/// The engine only warns of a library that does not load.
llvm::Error Host::tryLibraries() const {
  constexpr double loadSeconds = 60;
  auto load = [&](const Channel &channel) {
    for (const std::string &path : libraries)
      if (!dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL))
        channel.send(dlerror());
  };
  std::string problem;
  Ending ending = runWorker({loadSeconds}, load, [&](StringRef message) {
    problem = message;
    return false;
  });
  if (ending.kind != Ending::Finished)
    problem = "loading the libraries " + ending.description;
  return problem.empty() ? llvm::Error::success() : createStringError(problem);
}

std::vector<StringRef> Host::passes(ModuleOp module) const {
  std::vector<StringRef> all = passesToLoops(module);
  llvm::append_values(
      all, "lower-vector-ops", "func.func(lower-vector-multi-reduction)",
      "func.func(lower-vector-mask)", "convert-vector-to-scf{full-unroll}",
      "lower-affine", "convert-math-to-funcs", "convert-vector-to-llvm");
  llvm::append_range(all, passesToLLVM());
  return all;
}

/// Without this, a misspelt kernel would leave its contract to pass for it.
llvm::Expected<std::vector<StringRef>>
Host::findKernels(ModuleOp module) const {
  std::vector<StringRef> names;
  module.walk([&](mlir::FunctionOpInterface function) {
    StringRef name = function.getName();
    if (exported.contains(name) ||
        exported.contains((cInterfacePrefix + name).str()))
      names.push_back(name);
  });
  if (names.empty() && !libraries.empty())
    return createStringError("the libraries define no function of this file; "
                             "a kernel in C++ needs extern \"C\"");
  return names;
}

/// A function that is called `exp` or `malloc` must not get the calls that the
/// lowering makes of the C library.
static void renameDefinitions(ModuleOp module) {
  mlir::SymbolTable table(module);
  for (auto function : module.getOps<mlir::FunctionOpInterface>())
    if (!function.isExternal() && function.getName() != entryName)
      (void)table.rename(function, "isomer." + function.getName().str());
}

static bool usesScalableVectors(ModuleOp module) {
  auto isScalable = [](mlir::Type type) {
    auto vector = dyn_cast<mlir::VectorType>(type);
    return vector && vector.isScalable();
  };
  auto visit = [&](mlir::Operation *op) {
    return isa<mlir::vector::VectorScaleOp>(op) ||
                   op->getName().getDialectNamespace() == "arm_sme" ||
                   llvm::any_of(op->getResultTypes(), isScalable)
               ? mlir::WalkResult::interrupt()
               : mlir::WalkResult::advance();
  };
  return module.walk(visit).wasInterrupted();
}

static void *allocate(size_t size) {
  void *data = guest::Arena::get().allocate(size);
  if (!data)
    std::longjmp(*static_cast<std::jmp_buf *>(guest::Arena::get().escape), 1);
  return data;
}

static void keep(void *) {}

static void enter(void *entry) {
  std::jmp_buf escape;
  guest::Arena &arena = guest::Arena::get();
  arena.escape = &escape;
  if (setjmp(escape) == 0)
    reinterpret_cast<void (*)(void *)>(entry)(arena.frame);
}

/// This processor, less the instructions with which LLVM rounds to bf16: they
/// flush subnormals, and would give findings that depend on the machine.
static llvm::Expected<std::unique_ptr<llvm::TargetMachine>> createTarget() {
  auto builder = llvm::orc::JITTargetMachineBuilder::detectHost();
  if (!builder)
    return builder.takeError();
  if (builder->getTargetTriple().isX86())
    builder->addFeatures({"-avx512bf16", "-avxneconvert"});
  return builder->createTargetMachine();
}

/// Runs in the guest.
llvm::Error Host::serve(ModuleOp module) const {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  SmallVector<StringRef> paths(libraries.begin(), libraries.end());
  paths.push_back(ISOMER_RUNNER_UTILS);

  mlir::ExecutionEngineOptions options;
  options.sharedLibPaths = paths;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  auto target = createTarget();
  if (!target)
    return target.takeError();
  auto optimize = [](llvm::Module *code) {
    // A call of `calloc` would get memory from outside the arena.
    for (llvm::Function &function : *code)
      function.addFnAttr("no-builtins");
    return mlir::makeOptimizingTransformer(2, 0, nullptr)(code);
  };
  if (optimizes)
    options.transformer = optimize;
  auto engine =
      mlir::ExecutionEngine::create(module, options, std::move(*target));
  if (!engine)
    return engine.takeError();
  (*engine)->registerSymbols([&](llvm::orc::MangleAndInterner intern) {
    llvm::orc::SymbolMap symbols;
    auto define = [&](StringRef symbol, auto *function) {
      auto declared = module.lookupSymbol<mlir::FunctionOpInterface>(symbol);
      if (declared && declared.isExternal() &&
          declared.getNumArguments() ==
              llvm::function_traits<decltype(function)>::num_args)
        symbols[intern(symbol)] = {llvm::orc::ExecutorAddr::fromPtr(function),
                                   llvm::JITSymbolFlags::Exported};
    };
    define("malloc", allocate);
    define("free", keep);
    using enum guest::Printed::Kind;
    define("printI64", guest::printNumber<Signed, int64_t>);
    define("printU64", guest::printNumber<Unsigned, uint64_t>);
    define("printF16", guest::printNumber<F16, uint16_t>);
    define("printBF16", guest::printNumber<BF16, uint16_t>);
    define("printF32", guest::printNumber<F32, float>);
    define("printF64", guest::printNumber<F64, double>);
    define("printOpen", guest::printMark<Open>);
    define("printClose", guest::printMark<Close>);
    define("printComma", guest::printMark<Comma>);
    define("printNewline", guest::printMark<NewLine>);
    define("printString", guest::printText);
    if (!exported.contains(mlpName))
      define(mlpName, mlp_external);
    return symbols;
  });
  llvm::Expected<void *> entry = (*engine)->lookup(entryName);
  if (!entry)
    return entry.takeError();

  for (char byte = 0; write(guest::bellDescriptor, &byte, 1) == 1 &&
                      read(guest::bellDescriptor, &byte, 1) == 1;)
    enter(*entry);
  return llvm::Error::success();
}

llvm::Expected<Launch> Host::compile(ModuleOp module, Deadline deadline) const {
  if (usesScalableVectors(module))
    return createStringError("scalable vectors need --exec=qemu");
  if (llvm::Error error = bindExternalCalls(module, exported))
    return std::move(error);
  renameDefinitions(module);
  auto bytecode = Lowering::run(
      module, deadline, [&](Lowering &lowering) -> llvm::Expected<std::string> {
        if (llvm::Error error = lowering.apply(passes(module)))
          return std::move(error);
        if (llvm::Error error = lowering.finish())
          return std::move(error);
        std::string bytes;
        llvm::raw_string_ostream stream(bytes);
        (void)mlir::writeBytecodeToFile(module, stream);
        return bytes;
      });
  if (!bytecode)
    return bytecode.takeError();
  return [this, bytes = std::move(*bytecode), context = module.getContext()] {
    mlir::ScopedDiagnosticHandler printer(context, [](mlir::Diagnostic &error) {
      llvm::errs() << error << "\n";
    });
    if (auto lowered = mlir::parseSourceString<ModuleOp>(bytes, context))
      llvm::logAllUnhandledErrors(serve(*lowered), llvm::errs());
  };
}

llvm::Expected<std::unique_ptr<Platform>>
isomer::createHost(ArrayRef<std::string> libraries, bool optimizes) {
  auto host = std::make_unique<Host>(optimizes);
  for (const std::string &path : libraries)
    if (llvm::Error error = host->addLibrary(path))
      return std::move(error);
  if (llvm::Error error = host->tryLibraries())
    return std::move(error);
  return host;
}
