#include "fuzz/generators/Productions.h"

using namespace isomer;

Productions Productions::all() {
  Productions table;
  table.ops = {"builtin.module", "func.func", "func.return", "ub.poison"};
  addArithProductions(table);
  return table;
}
