// Productions that build the pattern of a rewrite, or just miss it.

#ifndef ISOMER_FUZZ_GENERATORS_DIRECTED_DIRECTED_H
#define ISOMER_FUZZ_GENERATORS_DIRECTED_DIRECTED_H

#include "fuzz/generators/Model.h"
#include "fuzz/generators/Productions.h"

namespace isomer::model {

/// Whether to break one condition of a pattern.
inline bool misses(Draft &d) {
  return d.random.percent(weights::missesPattern);
}

/// At times makes the types around the op that defines `result` say less than
/// is known, or even what is not so. The op still verifies.
mlir::Value obscure(Draft &d, mlir::Value result);

/// Adds chains of one dialect to the family of a rewrite.
struct Aim {
  Productions &table;
  Family family;
  const Dialect &dialect;

  void operator()(Input input, std::vector<Step> steps) const {
    steps.push_back(obscure);
    table.add(family, dialect.chain(input, std::move(steps)));
  }
};

void aimAtMlpOffload(Productions &table);
void aimAtOnnxCombine(Productions &table);
void aimAtSmeSplat(Productions &table);
void aimAtTensorSimplify(Productions &table);
void aimAtTosaElementwise(Productions &table);

} // namespace isomer::model

#endif // ISOMER_FUZZ_GENERATORS_DIRECTED_DIRECTED_H
