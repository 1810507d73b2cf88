// What has to be fixed before a function becomes a Program.

#ifndef ISOMER_SEMANTICS_CORE_TRANSLATIONCONFIG_H
#define ISOMER_SEMANTICS_CORE_TRANSLATIONCONFIG_H

#include "semantics/core/Term.h"
#include "support/Deadline.h"

#include <functional>
#include <map>
#include <string>
#include <variant>

namespace isomer {

inline constexpr int64_t allVscales[] = {1, 2, 4, 8, 16};

/// The reason of the requirement that `guessesPositions` makes.
inline constexpr llvm::StringLiteral wrongGuess =
    "an address is not the position that it seemed to be";

/// How the memrefs that may overlap are modelled. See machine/Overlap.h.
enum class Overlap : uint8_t {
  /// Each is a buffer of its own.
  None,
  /// That, and all that AFTER has to show is that no overlap would matter.
  Harmless,
  /// They hold nothing, and AFTER has to make BEFORE's accesses in order.
  InOrder,
  /// They lie anywhere in one buffer.
  Flat,
};

/// Which inputs count, where a specification leaves BEFORE's behaviour to the
/// implementation. Each level leaves out more.
enum class Portability : uint8_t {
  /// All of them, with the behaviour that implementations usually have.
  None,
  /// Those on which the values do not depend on the implementation.
  OfValues,
  /// Of those, the ones that no implementation may treat as an error.
  OfErrors,
};

/// The inputs are unknown, and the program is to be compared with another.
struct ForChecking {};
/// All inputs are known, and the program is to be run on them once.
struct ForRunning {
  /// The value of a loop's condition.
  std::function<bool(Term)> isTrue;
};

struct TranslationConfig {
  bool isForRunning() const {
    return std::holds_alternative<ForRunning>(purpose);
  }

  std::variant<ForChecking, ForRunning> purpose = ForChecking();
  int64_t vscale = 1;
  /// A loop that has neither a summary nor a known count is unrolled until it
  /// has gone this far, and assumed to end there.
  int64_t unrollBound = 5;
  /// Values for some dynamic extents and integer arguments, by name.
  std::map<std::string, int64_t> fixedInputs = {};
  /// The trips that all loops together may be unrolled for.
  int64_t fuel = 2'000'000;
  Deadline deadline{1e9};
  /// Without summaries every loop is unrolled.
  bool summarizes = true;
  /// A loop that stores or has no summary stays a loop, in a Procedure.
  bool keepsLoops = false;
  /// AFTER's addresses are taken apart into positions, which are required to be
  /// in bounds. If they are not, that is no fault of the program.
  bool guessesPositions = false;
  /// AFTER takes the trips of its parallel loops from the last to the first.
  bool reversesAfter = false;
  Overlap overlap = Overlap::None;
  /// Callees keep the buffers that they are given or hand out.
  bool calleesKeep = false;
  /// A call may return a memref that it is given, or that the outside has.
  bool calleesReturnOld = false;
  /// Some call, which an input picks, does not return.
  bool calleesExit = false;
  Portability portability = Portability::None;
  /// Whether a callee is proved and pure, and so may be one unknown function on
  /// both sides.
  std::function<bool(StringRef)> isSummarized = nullptr;
  /// Whether to fill Program::origins.
  bool keepsOrigins = false;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_TRANSLATIONCONFIG_H
