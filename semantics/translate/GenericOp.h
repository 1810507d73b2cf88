// An op whose C++ class is not in the build, as its rule sees it.

#ifndef ISOMER_SEMANTICS_TRANSLATE_GENERICOP_H
#define ISOMER_SEMANTICS_TRANSLATE_GENERICOP_H

#include "semantics/translate/AttributeReader.h"
#include "semantics/translate/Translator.h"

namespace isomer {

/// How many of each an op must have for its rule to apply.
struct Arity {
  static constexpr unsigned any = UINT_MAX;
  unsigned operands = 0, results = 1, regions = 0;
};

class GenericOp : public AttributeReader {
public:
  using Rule = function_ref<Arrays(Translator &, GenericOp &)>;

  /// Applies `rule`, and checks what the op's verifier and its class would.
  static Arrays translate(Translator &b, mlir::Operation *op, Arity arity,
                          Rule rule);

  mlir::Operation *operator->() const { return op; }
  mlir::Operation *getOperation() const { return op; }
  /// Gives up on the op if the types of two operands rule out one shape.
  void expectOneShape();

private:
  GenericOp(Translator &b, mlir::Operation *op);

  mlir::Operation *op;
};

/// The rule of an op of which it is only known that it has effects.
Arrays effectRule(Translator &b, GenericOp &op);

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATE_GENERICOP_H
