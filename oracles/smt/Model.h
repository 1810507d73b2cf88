// An assignment from the solver.

#ifndef ISOMER_ORACLES_SMT_MODEL_H
#define ISOMER_ORACLES_SMT_MODEL_H

#include "semantics/core/Shape.h"

#include "llvm/Support/JSON.h"

namespace isomer {

/// The values that the solver chose. It says nothing of the other elements.
struct Model {
  struct Element {
    uint64_t input = 0;
    std::vector<int64_t> position;
    APInt value;
  };
  std::vector<int64_t> extents;
  std::vector<Element> elements;
  /// The values of the index variables, by slot.
  std::vector<int64_t> position;
};

llvm::json::Value toJSON(const Model &model);
bool fromJSON(const llvm::json::Value &value, Model &model,
              llvm::json::Path path);

} // namespace isomer

#endif // ISOMER_ORACLES_SMT_MODEL_H
