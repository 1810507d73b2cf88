#include "fuzz/generators/Productions.h"

using namespace isomer;

Productions Productions::all() {
  Productions table;
  table.ops = {"builtin.module", "func.func", "func.return", "ub.poison"};
  addDirectedProductions(table);
  addArithProductions(table);
  addIndexProductions(table);
  addLinalgProductions(table);
  addLinalgAggregateProductions(table);
  addLlvmProductions(table);
  addLlvmMemoryProductions(table);
  addMathProductions(table);
  addBitEncodedProductions(table);
  addTensorShapeProductions(table);
  addTensorSliceProductions(table);
  addOnnxProductions(table);
  addOnnxByNameProductions(table);
  addStableHloProductions(table);
  addTosaProductions(table);
  addVectorDataMovementProductions(table);
  addVectorReductionProductions(table);
  addVectorTransferProductions(table);
  addVectorMemoryProductions(table);
  addArmSMEProductions(table);
  addMemRefProductions(table);
  addViewProductions(table);
  addBufferizationProductions(table);
  addScfProductions(table);
  addParallelProductions(table);
  addAffineExpressionProductions(table);
  addAffineLoopProductions(table);
  addBranchProductions(table);
  addCallProductions(table);
  return table;
}
