#include "driver/Recipe.h"
#include "oracles/native/host/Host.h"
#include "oracles/native/qemu/Qemu.h"

#include "llvm/ADT/StringExtras.h"

using namespace isomer;
using llvm::createStringError;

llvm::Expected<Pipeline> Recipe::createPipeline() const {
  int numWays =
      passes.has_value() + rewrite.has_value() + pdl.has_value() + isLit;
  if (numWays > 1)
    return createStringError(
        "give only one of --passes, --rewrite, --pdl and --lit");
  if (!isCheck && numWays == 0 && exec == Exec::None)
    return createStringError(
        "verify needs one of --passes, --rewrite, --pdl and --lit, or --exec");
  if (tools.opt && isCheck)
    return Pipeline::ofReader(tools);
  if (tools.opt && !passes && !isLit)
    return createStringError("--opt goes with --passes or --lit");
  if (rewrite && tools.dialects && tools.dialects->getDialectAllocator("onnx"))
    return createStringError("--rewrite needs isomer's own onnx dialect, and a "
                             "plugin has replaced it");
  if (rewrite)
    return Pipeline::ofRewrite(*rewrite, droppedGuards, isAsPublished);
  if (isAsPublished || !droppedGuards.empty())
    return createStringError(
        "--drop-guard and --as-published go with --rewrite");
  if (pdl)
    return Pipeline::ofPatterns(pdl->text);
  return passes ? Pipeline::parse(*passes, tools) : Pipeline();
}

llvm::Expected<Setup> Recipe::setUp(Options options) const {
  llvm::Expected<Pipeline> pipeline = createPipeline();
  if (!pipeline)
    return pipeline.takeError();
  pipeline->disabledPatterns = disabledPatterns;
  tools.configure(options);
  if (llvm::Error error = pdl ? pdl->check(options) : llvm::Error::success())
    return std::move(error);
  if (exec != Exec::Host && !libraries.empty())
    return createStringError("--shared-libs goes with --exec=host");
  if (exec != Exec::Qemu && emulator)
    return createStringError("--qemu goes with --exec=qemu");
  std::unique_ptr<Platform> platform;
  if (exec != Exec::None)
    if (llvm::Error error =
            (exec == Exec::Host ? createHost(libraries)
                                : createQemu(emulator.value_or("qemu-aarch64")))
                .moveInto(platform))
      return std::move(error);
  options.platform = platform.get();
  options.allowsUnregisteredDialects |= pipeline->allowsUnregisteredDialects;
  pipeline->allowsUnregisteredDialects = options.allowsUnregisteredDialects;
  return Setup{std::move(*pipeline), std::move(platform), std::move(options)};
}

std::vector<std::string> Recipe::replayFlags() const {
  std::vector<std::string> flags = tools.pluginFlags();
  if (tools.opt)
    flags.insert(flags.begin(), "--opt=" + *tools.opt);
  for (const std::string &path : tools.semantics)
    flags.push_back("--semantics=" + path);
  if (pdl)
    flags.push_back("--pdl=" + pdl->file);
  if (!libraries.empty())
    flags.push_back("--shared-libs=" + llvm::join(libraries, ","));
  return flags;
}

std::vector<std::string> Recipe::plainCommand(const Options &options) const {
  if (!passes && !rewrite)
    return {};
  std::optional<Pipeline> pipeline = llvm::expectedToOptional(
      passes ? Pipeline::read(*passes, tools) : createPipeline());
  if (!pipeline)
    return {};
  pipeline->allowsUnregisteredDialects |= options.allowsUnregisteredDialects;
  std::vector<std::string> words = tools.optCommand;
  if (words.empty()) {
    words = tools.pluginFlags();
    words.insert(words.begin(), "");
  }
  words[0] = tools.opt.value_or(rewrite ? "isomer-opt" : "mlir-opt");
  llvm::append_range(words, pipeline->flags());
  return words;
}
