// The outcome for one function, as users see it.

#ifndef ISOMER_DRIVER_RESULT_H
#define ISOMER_DRIVER_RESULT_H

#include "oracles/strategy/Verdict.h"
#include "oracles/testing/Judge.h"

#include "llvm/Support/JSON.h"

namespace isomer {

struct Blame {
  std::string pass;
  /// Empty if it is not known, or no pattern is at fault.
  std::string pattern;
  /// What the pattern or the folder was applied to. Empty if it is not known.
  std::string op = {};
  /// For a crash, the innermost few functions that have names.
  std::vector<std::string> frames = {};
};

/// A counterexample as text.
struct Evidence {
  std::string kind;
  /// MLIR attributes, with the name of each and a remark that may be empty.
  std::vector<std::string> inputs, names, remarks;
  std::optional<int64_t> vscale, result;
  std::optional<std::vector<int64_t>> index;
  std::string before, after;
  std::optional<Picture> picture;
};

/// A command in the RUN lines of a lit test.
struct RunLine {
  int64_t line = 0;
  /// As --passes takes them.
  std::string passes;
};

/// What `isomer prove` says of a pattern, beyond its verdict.
struct Advice {
  std::string pattern;
  /// The condition under which a wrong one is right, in words and as source.
  std::string guard = {}, source = {};
  /// A program that it rewrites rightly and that the guard excludes, if any.
  std::string givenUp = {};
  /// The conditions without which a right one is still right.
  std::vector<std::string> unneeded = {};
  /// The pattern with its guard, in the language of the file to be written.
  std::string repaired = {};
};

/// What has cut a check, or a pass, short. Another run may then differ.
enum class Interruption : uint8_t { None, ByClock, ByDeath };

struct Result {
  /// Also says so in the reason.
  void noteClockStruck();

  std::string file;
  int64_t line = 1, column = 1;
  /// Empty for input that has no function to speak of.
  std::string function;
  Verdict verdict = Verdict::Unknown;
  std::string reason;
  /// MLIR's own diagnostics, with their source lines.
  std::string diagnostics;
  /// What else the user's opt program printed before it crashed.
  std::string output;
  std::string hint;
  std::string oracle;
  std::string policy;
  /// On the clock, and as counted work.
  double seconds = 0, work = 0;
  Interruption interruption = Interruption::None;
  int64_t runs = 0;
  std::vector<Bound> bounds;
  std::optional<Blame> blame;
  std::optional<Evidence> counterexample;
  std::optional<RunLine> run;
  std::optional<Advice> advice;
  /// The lit test expects this `rejected`, or is not to be run.
  bool isExpected = false;
  /// The id of the finding that the function had, and no longer has.
  std::string fixed;

  // The rest is for findings.
  /// What tells it from the others that no pattern or op is blamed for.
  std::string footprint;
  std::string id;
  /// The id under which an earlier release stored it, if that was vaguer.
  std::string formerId;
  bool isKnown = false;
  /// When it goes wrong, if `isomer explain` has said so.
  std::string explanation;
  /// The command that replays it, if it is stored.
  std::string replay;
  /// The function on each side, with what it needs.
  std::string beforeText, afterText;
  /// The same on each side of the blamed pass, if there are others.
  std::string beforePassText, afterPassText;
};

/// Receives results in the order of the input.
using Report = llvm::function_ref<void(const Result &)>;

/// The object that --json prints.
llvm::json::Value toJSON(const Result &result);
/// Reads such an object from a file, which may hold anything.
bool fromJSON(const llvm::json::Value &value, Result &result,
              llvm::json::Path path);

} // namespace isomer

#endif // ISOMER_DRIVER_RESULT_H
