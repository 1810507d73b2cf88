// Conditionals and loops.

#include "semantics/common/Control.h"
#include "semantics/dialects/tosa/Tosa.h"

namespace isomer::tosa {

static Arrays condIf(Translator &b, IfOp op) {
  return branch(b, onlyElement(b, b[op.getCondition()]), op.getThenGraph(),
                op.getElseGraph(), b[op.getInputList()]);
}

static Arrays whileLoop(Translator &b, WhileOp op) {
  auto test = [&](ArrayRef<Array> state) {
    Arrays tested = b.run(op.getCondGraph(), state);
    if (b.failure)
      return tested;
    tested = {onlyElement(b, tested[0])};
    llvm::append_range(tested, state);
    return tested;
  };
  return loopWhile(b, b[op.getInputList()], test, [&](ArrayRef<Array> state) {
    return b.run(op.getBodyGraph(), state);
  });
}

void addControlRules(TosaRules &tosa) {
  tosa.rules.add<IfOp>(condIf);
  tosa.rules.add<WhileOp>(whileLoop);
  tosa.rules.yield<YieldOp>();
}

} // namespace isomer::tosa
