// All the values that a term's marks allow. The enclosure is itself made of
// terms, so the interpreter computes it at full speed. It may be too wide,
// which loses findings, and must never be too narrow, which invents them.

#ifndef ISOMER_ORACLES_TESTING_ENCLOSURE_H
#define ISOMER_ORACLES_TESTING_ENCLOSURE_H

#include "semantics/core/Fold.h"
#include "semantics/core/Program.h"

#include "llvm/ADT/DenseMap.h"

namespace isomer {

struct Range {
  /// A float lies between these, with -0 below +0; both are NaN if it must be
  /// NaN. For any other type, both are its usual value.
  Scalar low, high;
  /// A float may also be NaN. Any other type may have any value.
  Scalar isUnsure;

  /// The number of ops that may be reassociated with a user of this value.
  unsigned chainLength = 0;
  /// Their result on the magnitudes of their operands, in f64.
  Scalar chainMagnitude;
  /// The result of a product that may be fused into a sum.
  bool isFusible = false;

  static Range of(Scalar low, Scalar high, Scalar isUnsure);
  static Range point(Scalar value);
  bool isPlainlyPoint() const {
    return low.value == high.value && isUnsure.value->isFalse();
  }

  /// The greatest magnitude in the range, in f64.
  Scalar magnitude() const;
  Scalar contains(Scalar value) const;
  /// Whether the range is about as wide as its value.
  Scalar isVague() const;
  /// This range, or every value where `condition` holds.
  Range anythingIf(Scalar condition) const;
};

/// The range of `head` applied to any values in the ranges of `operands`.
Range encloseOp(const Head &head, ArrayRef<Range> operands);

class Enclosure {
public:
  Enclosure(Graph &graph, FloatPolicy policy);

  /// The range of a scalar. Of an array, the parts are arrays.
  Range of(Term term);
  /// From now on, `array` has only the value that the interpreter gives it.
  void pin(Term array);

private:
  Range compute(Term term);
  Range ofChoose(Term array);
  Range ofElement(Term element);
  Range ofFold(const Fold &fold);
  Range ofUnorderedFold(const Fold &fold, const Fold::Combiner &combiner);
  Range ofMark(Term mark);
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
