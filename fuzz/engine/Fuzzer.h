// The link to libFuzzer, whose inputs are programs as text.

#ifndef ISOMER_FUZZ_ENGINE_FUZZER_H
#define ISOMER_FUZZ_ENGINE_FUZZER_H

#include "fuzz/engine/InProcessChecker.h"
#include "fuzz/mutators/Mutator.h"

namespace isomer {

/// libFuzzer keeps no longer input.
inline constexpr size_t maxProgramBytes = 1 << 16;

class Fuzzer {
public:
  Fuzzer(const Setup &setup, const ProgramGenerator &generator,
         const Channel *channel)
      : setup(setup), generator(generator), channel(channel) {}
  virtual ~Fuzzer() = default;

  /// `arguments` are libFuzzer's command line. It ends the process.
  int run(std::vector<std::string> arguments);

  /// Returns whether libFuzzer may keep the program.
  virtual bool test(StringRef program) = 0;
  virtual std::string mutate(StringRef parent, Random &random);
  virtual std::string crossOver(StringRef first, StringRef second,
                                Random &random);

protected:
  /// However long `parent` is.
  std::string mutateAnyway(StringRef parent, Random &random);
  /// An examiner that holds the program.
  InProcessChecker &load(StringRef program);
  /// A context never frees a type or an attribute, so it is new at times.
  InProcessChecker &checker();
  /// The IR of `program`, if that is the last mutant and verifies.
  mlir::ModuleOp moduleOf(StringRef program) const {
    return program == latest.text ? latest.module.get() : nullptr;
  }

private:
  const Setup &setup;
  const ProgramGenerator &generator;
  const Channel *channel;
  std::optional<InProcessChecker> current;
  uint64_t numUses = 0;
  /// libFuzzer mostly hands it straight back, and it need not be parsed then.
  Mutant latest;
};

} // namespace isomer

#endif // ISOMER_FUZZ_ENGINE_FUZZER_H
