// Chooses inputs, runs them, and keeps what they show.

#ifndef ISOMER_ORACLES_TESTING_TESTER_H
#define ISOMER_ORACLES_TESTING_TESTER_H

#include "oracles/testing/Generator.h"
#include "oracles/testing/Shrink.h"

namespace isomer {

/// What the runs so far have shown.
struct Findings {
  std::optional<Counterexample> counterexample;
  /// On some input BEFORE is defined and has something to compare.
  bool hasWitness = false;
  /// It is on none.
  bool isVacuous = false;
  /// The last requirement of BEFORE that failed.
  const Requirement *violated = nullptr;
  /// The first stage that the last inconclusive run could not account for.
  const Stage *suspect = nullptr;

  unsigned agreed = 0, identical = 0, inconclusive = 0, empty = 0,
           unfinished = 0;
  /// The typical runs that agreed, less those that were inconclusive. Hostile
  /// runs often agree just because everything in them is NaN.
  int typicalBalance = 0;
};

class Tester {
public:
  Tester(const Problem &problem, Deadline deadline, unsigned memoryMiB,
         uint64_t seed, Executor *executor = nullptr);

  /// Tiny inputs, until BEFORE was defined on `runs` of them or seems not to
  /// be.
  void glance(unsigned runs);
  /// A few small hostile inputs.
  void testBriefly();
  /// More of them, and single elements of large results.
  void testQuickly();
  /// Inputs of full size.
  void testFully();
  /// Runs an input that may differ at `place`, at any size.
  void replay(const Valuation &valuation, const Difference &place);

  /// These run BEFORE alone, and return whether there is a witness now.
  bool findWitness();
  bool tryWitness(const Valuation &valuation);

  /// The counterexample, which must exist, made small.
  Counterexample shrunk();

  Findings findings;

private:
  struct Effort;

  Budget budget(uint64_t fuel) const { return {fuel, bytes, deadline}; }
  bool isOver() const;
  void note(const Valuation &valuation, const Trial &trial);
  bool tryWitness(const Valuation &valuation, uint64_t fuel);
  void test(const Effort &effort);
  void probeCorners();
  void pursueSuspect();

  const Problem &problem;
  Deadline deadline;
  uint64_t bytes;
  Judge judge;
  Generator generator;
};

} // namespace isomer

#endif // ISOMER_ORACLES_TESTING_TESTER_H
