// The table that says how each op is generated.

#ifndef ISOMER_FUZZ_GENERATORS_PRODUCTIONS_H
#define ISOMER_FUZZ_GENERATORS_PRODUCTIONS_H

#include "fuzz/generators/Draft.h"

#include "llvm/ADT/StringSet.h"

#include <map>

namespace isomer {

class Productions {
public:
  /// Those of every dialect and every rewrite.
  static Productions all();

  /// `OpTs` are the ops that it is there to make, terminators included.
  template <typename... OpTs>
  void add(Family family, Production production) {
    (makers[OpTs::getOperationName()].push_back(production), ...);
    families[family].push_back(std::move(production));
    (ops.insert(OpTs::getOperationName()), ...);
  }

  /// The same for ops whose classes are not in the build.
  void add(Family family, llvm::ArrayRef<llvm::StringRef> names,
           Production production) {
    for (llvm::StringRef name : names)
      makers[ops.insert(name).first->getKey()].push_back(production);
    families[family].push_back(std::move(production));
  }

  std::map<Family, std::vector<Production>> families;
  llvm::StringSet<> ops;
  /// The productions that may make each op.
  std::map<llvm::StringRef, std::vector<Production>> makers;
};

void addDirectedProductions(Productions &table);
/// From a module of PDL. It draws on the productions that `table` has already.
void addPatternProductions(Productions &table, std::string patterns);
void addArithProductions(Productions &table);
void addIndexProductions(Productions &table);
void addLinalgProductions(Productions &table);
void addLinalgAggregateProductions(Productions &table);
void addLlvmProductions(Productions &table);
void addLlvmMemoryProductions(Productions &table);
void addMathProductions(Productions &table);
void addBitEncodedProductions(Productions &table);
void addTensorShapeProductions(Productions &table);
void addTensorSliceProductions(Productions &table);
void addNamedLinalgProductions(Productions &table);
void addOnnxProductions(Productions &table);
void addOnnxByNameProductions(Productions &table);
void addStableHloProductions(Productions &table);
void addTosaProductions(Productions &table);

void addVectorDataMovementProductions(Productions &table);
void addVectorReductionProductions(Productions &table);
void addVectorTransferProductions(Productions &table);
void addVectorMemoryProductions(Productions &table);
void addArmSMEProductions(Productions &table);
void addMemRefProductions(Productions &table);
void addViewProductions(Productions &table);
void addBufferizationProductions(Productions &table);
void addScfProductions(Productions &table);
void addParallelProductions(Productions &table);
void addAffineExpressionProductions(Productions &table);
void addAffineLoopProductions(Productions &table);
void addBranchProductions(Productions &table);
void addCallProductions(Productions &table);

} // namespace isomer

#endif // ISOMER_FUZZ_GENERATORS_PRODUCTIONS_H
