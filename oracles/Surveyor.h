// Decides one vector length: for all inputs if it can, and else within bounds.

#ifndef ISOMER_ORACLES_SURVEYOR_H
#define ISOMER_ORACLES_SURVEYOR_H

#include "oracles/Pins.h"
#include "oracles/Survey.h"

namespace isomer {

class Surveyor {
public:
  /// One witness serves all vector lengths, so they share `hasWitness`.
  Surveyor(Instantiate instantiate, const LadderOptions &options,
           int64_t vscale, bool &hasWitness)
      : instantiate(instantiate), options(options), hasWitness(hasWitness) {
    setting.vscale = vscale;
    setting.deadline = options.deadline.share(0.75);
  }

  Decision run();

  /// The verdict, if this proof stays without a witness.
  std::optional<Decision> unwitnessed;

private:
  std::shared_ptr<Instance> unrolledTo(int64_t reach);
  std::shared_ptr<Instance> chooseReach();
  std::optional<Decision> testOnly(const std::shared_ptr<Instance> &instance);
  std::optional<Decision> enumerate(const Pins &pins, bool testsTheRest);
  std::optional<Decision> enumerateFewest(const Pins &pins);
  Decision withOtherRuns(Decision decision, Ladder &ladder,
                         ArrayRef<Bound> bounds);
  std::optional<Decision> findHang(const Pins &pins);
  std::optional<Decision> testEach(ArrayRef<Pins::Values> all);
  std::optional<Decision> lookBeyond(const Pins &pins);
  std::optional<Decision> unrollFurther();

  Instantiate instantiate;
  LadderOptions options;
  Setting setting;
  bool &hasWitness;
  /// Whether the unrolled loops go past a tile.
  bool reachesFar = true;
  /// The runs that agreed in other instances than the general one.
  unsigned runs = 0;
};

} // namespace isomer

#endif // ISOMER_ORACLES_SURVEYOR_H
