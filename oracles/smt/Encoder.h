// Normal terms as Z3 expressions. Floats are bit-vectors, so that NaN and the
// zeros are compared exactly without the floating-point theory.

#ifndef ISOMER_ORACLES_SMT_ENCODER_H
#define ISOMER_ORACLES_SMT_ENCODER_H

#include "semantics/core/Graph.h"

#include "llvm/ADT/MapVector.h"

#include <map>
#include <z3++.h>

namespace isomer {

struct Encoding {
  /// Sizes are bit-vectors of this width, which must hold every value that they
  /// can take, and the formula is pure bit-vector logic. With 0 they are
  /// integers.
  unsigned sizeWidth = 0;
  /// Float arithmetic is IEEE's. If not, it is uninterpreted.
  bool isIEEE = false;
  /// It does without the ops that Z3 adds to SMT-LIB.
  bool isStandard = false;
};

class Encoder {
public:
  Encoder(z3::context &context, const Graph &graph, Encoding encoding)
      : context(context), graph(graph), encoding(encoding) {}

  /// A boolean term is a Z3 boolean.
  z3::expr operator()(Term term);
  /// What must hold besides: bounds of variables, and that functions are
  /// functions. Call it last.
  z3::expr sideConditions();
  z3::expr allOf(ArrayRef<z3::expr> conditions);

  /// The terms that read inputs, extents and positions.
  Terms variables() const;
  APInt valueIn(const z3::model &model, Term term);

private:
  z3::expr compute(Term term);
  z3::sort sortOf(Type type);
  z3::expr constant(Type type, const APInt &bits);
  z3::expr bits(Term term);
  z3::expr fromBits(const z3::expr &bits, Type type);
  z3::expr apply(const std::string &name, ArrayRef<z3::expr> arguments,
                 Type type);
  z3::expr unknownFunction(Term term, const std::string &name);
  z3::expr ofVariable(Term term);
  z3::expr ofElement(Term term);
  z3::expr ofSize(Term term);
  z3::expr ofInteger(Term term);
  z3::expr toSize(Term integer);
  z3::expr toInteger(const z3::expr &bits, bool isSigned);
  z3::expr toBits(Term term, const z3::expr &integer);

  // These are in EncoderFloats.cpp.
  z3::expr ofFloat(Term term);
  z3::expr ofNondet(Term nondet);
  z3::expr ofIEEE(Term term);
  z3::expr asIEEE(Term term);
  z3::expr isFinite(const z3::expr &bits, Type type);

  z3::context &context;
  const Graph &graph;
  Encoding encoding;
  std::vector<z3::expr> constraints;
  llvm::MapVector<Term, std::optional<z3::expr>> known;
  /// The IEEE values of the terms that were computed as such.
  llvm::DenseMap<Term, std::optional<z3::expr>> ieeeValues;
  /// The integer values of i64 terms, which spare the solver a conversion.
  llvm::MapVector<Term, std::optional<z3::expr>> integerValues;

  struct Application {
    std::vector<z3::expr> arguments;
    z3::expr result;
  };
  std::map<std::string, std::vector<Application>> applications;
};

} // namespace isomer

#endif // ISOMER_ORACLES_SMT_ENCODER_H
