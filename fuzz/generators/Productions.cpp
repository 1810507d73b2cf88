#include "fuzz/generators/Productions.h"

using namespace isomer;

Productions Productions::all() {
  Productions table;
  table.ops = {"builtin.module", "func.func", "func.return", "ub.poison"};
  addArithProductions(table);
  addIndexProductions(table);
  addLinalgProductions(table);
  addMathProductions(table);
  addTensorShapeProductions(table);
  addTensorSliceProductions(table);
  return table;
}
