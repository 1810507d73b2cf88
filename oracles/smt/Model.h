// An assignment from the solver.

#ifndef ISOMER_ORACLES_SMT_MODEL_H
#define ISOMER_ORACLES_SMT_MODEL_H

#include "oracles/interpreter/Tensor.h"

#include "llvm/Support/JSON.h"

namespace isomer {

/// The values that the solver chose. It says nothing of the other elements.
struct Model {
  struct Element {
    uint64_t input = 0;
    Shape position;
    APInt value;
  };
  Shape extents;
  std::vector<Element> elements;
  /// The values of the index variables, by slot.
  Shape position;

  /// The other elements of each input are zero, or copy one that was chosen.
  Valuation complete(const Graph &graph, ArrayRef<Term> aliases,
                     bool copiesChosen) const;
};

llvm::json::Value toJSON(const Model &model);
Model modelFromJSON(const Graph &graph, const llvm::json::Object &object);

} // namespace isomer

#endif // ISOMER_ORACLES_SMT_MODEL_H
