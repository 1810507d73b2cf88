// Whether an array of AFTER refines one of BEFORE, element by element.

#ifndef ISOMER_ORACLES_TESTING_COMPARISON_H
#define ISOMER_ORACLES_TESTING_COMPARISON_H

#include "oracles/interpreter/Interpreter.h"
#include "oracles/testing/Enclosure.h"

namespace isomer {

/// Each method gives an array of booleans. The two shapes must be equal.
class Comparison {
public:
  Comparison(Array before, Array after, FloatPolicy policy);

  /// AFTER does not have the value that the interpreter gives BEFORE.
  Term mismatches() const { return tabulate(mismatch); }
  /// It has none of the values that BEFORE may have.
  Term violations(Enclosure &enclosure) const;
  /// It mismatches, but the enclosure is too wide to say more.
  Term doubts(Enclosure &enclosure) const;

  /// It mismatches in more than the last few digits.
  Term grossMismatches() const;
  /// BEFORE has one value, and AFTER may have others.
  Term widenings(Enclosure &enclosure) const;

  /// A sum that nearly cancels has a wide enclosure in the best of runs.
  static constexpr double toleratedDoubt = 0.125;
  /// Whether the enclosure is narrow enough for the run to count as evidence.
  bool isConvincing(Interpreter &interpreter, Enclosure &enclosure) const;

private:
  Term tabulate(Scalar body) const;

  Array before;
  Scalar expected, actual, mismatch;
};

} // namespace isomer

#endif // ISOMER_ORACLES_TESTING_COMPARISON_H
