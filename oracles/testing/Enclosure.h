// All the values that a term's nondets allow. The enclosure is itself made of
// terms, so the interpreter computes it at full speed. It may be too wide,
// which loses findings, and must never be too narrow, which invents them.

#ifndef ISOMER_ORACLES_TESTING_ENCLOSURE_H
#define ISOMER_ORACLES_TESTING_ENCLOSURE_H

#include "oracles/testing/Range.h"
#include "semantics/core/Fold.h"
#include "semantics/core/Program.h"

#include "llvm/ADT/DenseMap.h"

namespace isomer {

class Enclosure {
public:
  /// It does not honour the freedom that is `ignored`.
  Enclosure(Graph &graph, FloatPolicy policy, unsigned ignored = 0);

  /// The range of a scalar. Of an array, the parts are arrays.
  Range of(Term term);
  /// From now on, `array` has only the value that the interpreter gives it.
  void takeAsExact(Term array);

private:
  Range compute(Term term);
  Range ofList(Term list);
  Range ofChoose(Term array);
  Range ofElement(Term element);
  // These two are in EnclosureFolds.cpp.
  Range ofFold(const Fold &fold);
  Range ofUnorderedFold(const Fold &fold, const Fold::Combiner &combiner);
  Range ofNondet(Term nondet);
  Range ofRounded(Term term, unsigned freedom);
  Range exactResult(Term term);
  Range reassociate(Range range, Term term);
  Range tabulate(ArrayRef<Term> extents, Range element);
  Scalar scalar(Term term) { return {graph, term}; }

  Graph &graph;
  /// The freedoms that count under the policy.
  unsigned honoured;
  llvm::DenseMap<Term, Range> known;
  /// The same for terms with accumulators, while their fold is enclosed.
  llvm::DenseMap<Term, Range> knownInFold;
};

} // namespace isomer

#endif // ISOMER_ORACLES_TESTING_ENCLOSURE_H
