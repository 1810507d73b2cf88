// Replaces a tosa.matmul and the ReLU after it by a call of `mlp_external`.

#ifndef ISOMER_REWRITES_MLP_OFFLOAD_MLPOFFLOAD_H
#define ISOMER_REWRITES_MLP_OFFLOAD_MLPOFFLOAD_H

#include "rewrites/Rewrite.h"

namespace isomer {

extern const Rewrite mlpOffload;

} // namespace isomer

#endif // ISOMER_REWRITES_MLP_OFFLOAD_MLPOFFLOAD_H
