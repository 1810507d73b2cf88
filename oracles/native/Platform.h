// A machine that generated code can run on.

#ifndef ISOMER_ORACLES_NATIVE_PLATFORM_H
#define ISOMER_ORACLES_NATIVE_PLATFORM_H

#include "oracles/native/Guest.h"
#include "oracles/strategy/Verdict.h"

#include "mlir/IR/BuiltinOps.h"

namespace isomer {

/// What kept a function from becoming machine code.
struct Obstacle : llvm::ErrorInfo<Obstacle> {
  Obstacle(Verdict verdict, const llvm::Twine &reason, llvm::StringRef pass)
      : verdict(verdict), reason(reason.str()), pass(pass) {}

  void log(llvm::raw_ostream &out) const override { out << reason; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
  // NOLINTNEXTLINE(readability-identifier-naming): LLVM asks for this name.
  static constexpr char ID = 0;

  Verdict verdict;
  std::string reason;
  /// The pass that crashed or declined, if one did.
  std::string pass;
};

/// Any other error says why the function is unsupported.
Obstacle toObstacle(llvm::Error error);

class Platform {
public:
  virtual ~Platform() = default;

  /// As `--exec` and the JSON spell it.
  virtual llvm::StringRef name() const = 0;
  /// Whether it runs a program at each of the five vector lengths.
  virtual bool isScalable() const = 0;
  /// Well over the time that one scalar step takes.
  virtual double secondsPerStep() const = 0;
  /// The most memory that is worth sharing with its guest.
  virtual uint64_t maxBytes() const = 0;
  /// The passes that lower `module` to the llvm dialect.
  virtual std::vector<llvm::StringRef> passes(mlir::ModuleOp module) const = 0;
  /// The functions of `module` that would be run from the user's libraries. The
  /// error says that there are libraries, and no such function.
  virtual llvm::Expected<std::vector<llvm::StringRef>>
  findKernels(mlir::ModuleOp /*module*/) const {
    return std::vector<llvm::StringRef>();
  }
  /// Takes the module of a Harness, and may change it.
  virtual llvm::Expected<Launch> compile(mlir::ModuleOp module,
                                         Deadline deadline) const = 0;
};

} // namespace isomer

#endif // ISOMER_ORACLES_NATIVE_PLATFORM_H
