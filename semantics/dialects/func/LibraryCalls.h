// The contracts of the kernels that rewritten programs call.

#ifndef ISOMER_SEMANTICS_DIALECTS_FUNC_LIBRARYCALLS_H
#define ISOMER_SEMANTICS_DIALECTS_FUNC_LIBRARYCALLS_H

#include "semantics/translate/Translator.h"

namespace isomer {

inline constexpr llvm::StringLiteral mlpName = "mlp_external";
/// Whether the type is that of two batches of matrices, M, N and K to a batch.
bool isMlpSignature(mlir::FunctionType type);

/// The results of a call of an external function, if it has a contract.
std::optional<Arrays> callLibrary(Translator &b, mlir::func::CallOp op);

} // namespace isomer

#endif // ISOMER_SEMANTICS_DIALECTS_FUNC_LIBRARYCALLS_H
