#include "driver/Recipe.h"
#include "oracles/host/Host.h"
#include "oracles/qemu/Qemu.h"

using namespace isomer;
using llvm::createStringError;

llvm::Expected<Pipeline> Recipe::createPipeline() const {
  if (passes && rewrite)
    return createStringError("give only one of --passes and --rewrite");
  if (!isCheck && !passes && !rewrite && exec == Exec::None)
    return createStringError(
        "verify needs one of --passes and --rewrite, or --exec");
  if (rewrite)
    return Pipeline::ofRewrite(*rewrite, droppedGuards, isAsPublished);
  if (isAsPublished || !droppedGuards.empty())
    return createStringError(
        "--drop-guard and --as-published go with --rewrite");
  return passes ? Pipeline::parse(*passes) : Pipeline();
}

llvm::Expected<Setup> Recipe::setUp(Options options) const {
  llvm::Expected<Pipeline> pipeline = createPipeline();
  if (!pipeline)
    return pipeline.takeError();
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
  return Setup{isCheck, std::move(*pipeline), std::move(platform),
               std::move(options)};
}
