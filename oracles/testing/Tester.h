// Chooses inputs, runs them, and keeps what they show.

#ifndef ISOMER_ORACLES_TESTING_TESTER_H
#define ISOMER_ORACLES_TESTING_TESTER_H

#include "oracles/testing/Generator.h"
#include "oracles/testing/Shrink.h"

namespace isomer {

/// What the runs so far have shown.
struct RunRecord {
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
  /// A difference that BEFORE may or may not allow, which no number of agreeing
  /// runs outvotes.
  Trial::Doubt doubt = Trial::Slight;
  /// The largest dynamic extent in a run that agreed, if there is one.
  std::optional<int64_t> largestExtent;
};

class Tester {
public:
  Tester(const Problem &problem, Deadline deadline, unsigned memoryMiB,
         uint64_t seed, Executor *executor = nullptr);

  /// Tiny inputs, until BEFORE was defined on `runs` of them or seems not to
  /// be.
  void quickCheck(unsigned runs);
  /// A few small hostile inputs.
  void testBriefly();
  /// More of them, and single elements of large results.
  void testQuickly();
  /// A few inputs of full size.
  void testSparingly();
  /// The same for loops that run trip by trip, and then some small inputs.
  void testLoops();
  /// Inputs on which such loops get to the numbers in their source.
  void testLongLoops();
  /// Ordinary elements, with these extents and these inputs of rank 0.
  void testAt(const Shape &extents, const std::map<size_t, APInt> &scalars);
  /// Many.
  void testFully();
  /// Looks for an input that carries a change at this stage of BEFORE to an
  /// output.
  void pursue(const Stage &stage);
  /// From now on no float input is a NaN, an infinity, huge or tiny.
  void keepOrdinary() { generator.keepOrdinary(); }
  /// Runs an input that may differ at `place`, at any size.
  void replay(const Valuation &valuation, const Difference &place);

  /// These run BEFORE alone, and return whether there is a witness now.
  bool findWitness();
  /// The same for a program whose every run is long.
  bool findLongWitness();
  bool tryWitness(const Valuation &valuation);

  /// The counterexample, which must exist, made small.
  Counterexample shrunk();

  RunRecord record;

private:
  struct Effort;

  Budget budget(uint64_t fuel) const { return {fuel, bytes, deadline}; }
  bool isOver() const;
  void note(const Valuation &valuation, const Trial &trial);
  bool tryWitness(const Valuation &valuation, uint64_t fuel);
  void test(const Effort &effort);
  void probeCorners();
  void probeTiles();
  void testLandmarks();
  /// Runs that count only if they differ, until their fuel is spent.
  void probe(size_t count, llvm::function_ref<Valuation(size_t)> generate);

  const Problem &problem;
  Deadline deadline;
  uint64_t bytes;
  Judge judge;
  Generator generator;
};

} // namespace isomer

#endif // ISOMER_ORACLES_TESTING_TESTER_H
