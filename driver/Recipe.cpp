#include "driver/Recipe.h"
#include "oracles/host/Host.h"
#include "oracles/qemu/Qemu.h"

using namespace isomer;
using llvm::createStringError;

llvm::Expected<Pipeline> Recipe::createPipeline() const {
  if ((passes && rewrite) ||
      (!isCheck && !passes && !rewrite && exec == Exec::None))
    return createStringError(
        "verify needs one of --passes and --rewrite, or --exec");
  if (rewrite)
    return Pipeline::ofRewrite(*rewrite, droppedGuards, isAsPublished);
  if (isAsPublished || !droppedGuards.empty())
    return createStringError(
        "--drop-guard and --as-published go with --rewrite");
  return passes ? Pipeline::parse(*passes) : Pipeline();
}

llvm::Expected<std::unique_ptr<Platform>> Recipe::createPlatform() const {
  if (exec != Exec::Host && !libraries.empty())
    return createStringError("--shared-libs goes with --exec=host");
  if (exec != Exec::Qemu && emulator)
    return createStringError("--qemu goes with --exec=qemu");
  if (exec == Exec::None)
    return nullptr;
  return exec == Exec::Host ? createHost(libraries)
                            : createQemu(emulator.value_or("qemu-aarch64"));
}
