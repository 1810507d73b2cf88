// Which instances have been proved, and what that says of the pattern.

#ifndef ISOMER_PATTERNS_PROOF_COVERAGE_H
#define ISOMER_PATTERNS_PROOF_COVERAGE_H

#include "driver/Result.h"
#include "patterns/instances/Instance.h"

#include <set>

namespace isomer::patterns {

/// The instances of one family get harder with their width. So after a proof
/// has failed, the wider ones are only tested.
struct Size {
  enum Family : uint8_t { Integers, Floats, Exotic };
  static Size of(const Instance &instance);
  auto operator<=>(const Size &) const = default;

  Family family = Integers;
  unsigned width = 0;
};

class Coverage {
public:
  bool isWorthProving(Size size) const;
  /// Call it before each proof, in the order of their sizes.
  void pace(Size size);
  void addProved(const Instance &instance, bool isSampled, double work);
  void addUnproved(const Instance &instance, StringRef reason);
  void addMeaningless(StringRef reason);

  /// Gives `result` its verdict, its reason and its bounds.
  void conclude(Result &result) const;

  /// What the sweeps and the lemmas have shown of the instances not tried.
  bool coversElements = false, coversRanks = false, coversWidths = false;
  bool isExhaustive = false, hasRunOut = false;
  /// The work on a family after which it is not taken to another width.
  double patience = HUGE_VAL;

private:
  struct Proved {
    Size size;
    llvm::SmallVector<Type> types;
    bool isSampled;
  };

  std::vector<Proved> proved;
  /// The least width of each family that has no proof.
  std::map<Size::Family, unsigned> limits;
  std::map<Size::Family, double> work;
  Size last;
  unsigned numExoticFailures = 0, numMeaningless = 0;
  std::string whyUnproved, whyMeaningless;
};

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_PROOF_COVERAGE_H
