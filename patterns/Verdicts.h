// All that `isomer prove` finds out about one pattern.

#ifndef ISOMER_PATTERNS_VERDICTS_H
#define ISOMER_PATTERNS_VERDICTS_H

#include "driver/Recipe.h"
#include "fuzz/generators/Productions.h"
#include "patterns/input/Rule.h"

namespace isomer::patterns {

struct Task {
  const RuleFile &file;
  const Rule &rule;
  /// How a finding is made, and replayed.
  Recipe recipe;
  Options options;
  /// That of the repaired file.
  Language language;
};

/// Call it in a worker. `source` lends its context. Each report is better than
/// the one before.
void decideRule(const Task &task, Source &source, const Productions &table,
                Report report);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_VERDICTS_H
