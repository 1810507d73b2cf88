// The known faults of QEMU's SME, which must not be blamed on a compiler.

#ifndef ISOMER_ORACLES_NATIVE_QEMU_FAULTS_H
#define ISOMER_ORACLES_NATIVE_QEMU_FAULTS_H

#include "oracles/native/Guest.h"

#include "mlir/IR/BuiltinOps.h"

namespace isomer {

class Faults {
public:
  /// In the order of kernels/guest/Probes.S.
  enum Fault : uint8_t { ByteProducts, NoSME2, MaskedColumn, NumFaults };

  /// `probes` launches that program. The error says why the emulator is of no
  /// use at all.
  static llvm::Expected<Faults> find(Launch probes);

  bool has(Fault fault) const { return found[fault]; }
  /// The error names an op that depends on a fault. Outer products must have
  /// been fused, and tile loads not yet lowered.
  llvm::Error check(mlir::ModuleOp module) const;

private:
  std::array<bool, NumFaults> found{};
};

} // namespace isomer

#endif // ISOMER_ORACLES_NATIVE_QEMU_FAULTS_H
