// Runs the loops of a Procedure trip by trip. Each term becomes one
// instruction, which comes as soon as its operands are there.

#ifndef ISOMER_ORACLES_INTERPRETER_PROCEDURES_H
#define ISOMER_ORACLES_INTERPRETER_PROCEDURES_H

#include "oracles/interpreter/Interpreter.h"

namespace isomer {

/// Binds each Op::Stored of the procedure. It ends at the first check that
/// fails. Unset bits are taken for poison.
void runProcedure(Interpreter &interpreter, Graph &graph,
                  const Procedure &procedure);

} // namespace isomer

#endif // ISOMER_ORACLES_INTERPRETER_PROCEDURES_H
