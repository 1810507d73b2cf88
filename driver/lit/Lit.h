// `isomer verify --lit`: each file under the pipelines of its own RUN lines.

#ifndef ISOMER_DRIVER_LIT_LIT_H
#define ISOMER_DRIVER_LIT_LIT_H

#include "driver/Options.h"
#include "driver/Result.h"
#include "driver/pipeline/Toolchain.h"

namespace isomer {

void verifyLitTests(ArrayRef<std::string> paths, const Toolchain &tools,
                    const Options &options, Report report);

} // namespace isomer

#endif // ISOMER_DRIVER_LIT_LIT_H
