// Runs both sides on one input and says whether AFTER refines BEFORE there.

#ifndef ISOMER_ORACLES_TESTING_JUDGE_H
#define ISOMER_ORACLES_TESTING_JUDGE_H

#include "oracles/testing/Comparison.h"
#include "semantics/core/Problem.h"

namespace isomer {

struct Difference {
  enum Kind : uint8_t { Value, Extents, Poison, Undefined, Effect };
  Kind kind = Value;
  /// Which of Program::outputs() differs, or for an Effect which event.
  size_t output = 0;
  Shape position;
  APInt before, after;
  Shape beforeShape, afterShape;
  /// Why AFTER is undefined, and where.
  std::string reason, location;
};

struct Trial {
  enum Outcome : uint8_t {
    Agrees,
    Differs,
    /// BEFORE is undefined on this input.
    Undefined,
    /// BEFORE has nothing to compare on this input.
    Empty,
    /// The results differ, and BEFORE allows too much to tell if they may.
    Inconclusive,
    /// The budget ran out.
    Unfinished,
  };
  Outcome outcome = Unfinished;
  Difference difference;
  /// The requirement of BEFORE that fails.
  const Requirement *violated = nullptr;
  /// The first stage of BEFORE that an inconclusive run could not account for.
  const Stage *suspect = nullptr;
  /// It agrees without using any of BEFORE's freedom.
  bool isIdentical = false;
  /// Why an inconclusive run is no mere matter of rounding, if it is not.
  enum Doubt : uint8_t {
    Slight,
    /// Many elements are far apart, as cancellation or overflow may make them.
    Gross,
    /// They differ in what depends on an open order.
    Unordered,
    /// AFTER may have several values where BEFORE has one.
    Freer,
    /// They differ as BEFORE allows only if it chooses one value twice.
    Split,
  } doubt = Slight;
};

/// Runs an AFTER that is no program of the core, such as machine code. Its
/// outputs are then stand-ins, which have BEFORE's extents.
class Executor {
public:
  virtual ~Executor() = default;
  /// Binds the stand-ins, or gives a difference that is not in an element, or
  /// stops the interpreter.
  virtual std::optional<Difference> run(Interpreter &interpreter) = 0;
  /// The arrays that AFTER computes on the way.
  virtual std::vector<Tensor> stages(Interpreter &interpreter) = 0;
};

/// The elements around a difference, in the last two dimensions.
struct Picture {
  /// That of the whole array, and the position of the first cell.
  std::vector<int64_t> shape, origin;
  /// `x` is wrong, `.` is the same, `~` differs as BEFORE allows, and at `?`
  /// BEFORE is poison.
  std::vector<std::string> rows;
};

class Judge {
public:
  explicit Judge(const Problem &problem, Executor *executor = nullptr);

  Trial run(const Valuation &valuation, Budget &budget);
  /// Looks only for a difference, in one enclosure of all of BEFORE, however
  /// deep that is.
  Trial refute(const Valuation &valuation, Budget &budget);
  /// Looks only for a difference at the place of `known`, which is quick and
  /// works on tensors too large to hold.
  Trial runAt(const Valuation &valuation, Budget &budget,
              const Difference &known);
  /// Nothing unless the difference is at an element of an array.
  std::optional<Picture> draw(const Valuation &valuation, Budget &budget,
                              const Difference &difference);
  /// The shape of one of BEFORE's outputs.
  Shape shapeOf(size_t output, const Valuation &valuation);
  /// Runs BEFORE alone. `Agrees` means that it has something to compare.
  Trial runBefore(const Valuation &valuation, Budget &budget);

private:
  Trial checkBefore(Interpreter &interpreter);
  /// The differences that are not in an element.
  std::optional<Difference>
  findGrossDifference(Interpreter &interpreter,
                      std::optional<ArrayRef<int64_t>> place = std::nullopt);
  Trial compareElements(Interpreter &interpreter);
  bool isAfterFreer(Interpreter &interpreter);
  bool compareStages(Interpreter &interpreter, const Stage *&suspect);
  Trial report(Interpreter &interpreter, const Difference &difference);
  Trial reportElement(Interpreter &interpreter, size_t output,
                      ArrayRef<int64_t> position);

  const Problem &problem;
  Executor *executor;
  Arrays before, after;
  std::vector<Comparison> comparisons;
  Enclosure enclosure;
  /// Without the sign of a zero, if several uses share that choice.
  std::optional<Enclosure> signedEnclosure;
  bool mayBeFreer = false;
};

} // namespace isomer

#endif // ISOMER_ORACLES_TESTING_JUDGE_H
