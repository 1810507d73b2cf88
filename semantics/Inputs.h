// The inputs that the two sides of a check share.

#ifndef ISOMER_SEMANTICS_INPUTS_H
#define ISOMER_SEMANTICS_INPUTS_H

#include "semantics/Types.h"
#include "semantics/core/Program.h"

#include "mlir/IR/Value.h"

namespace isomer {

/// Arguments, elided constants and the results of external calls.
class Inputs {
public:
  struct Entry {
    std::string name;
    mlir::Type type;
    Array array;
  };

  Inputs(Graph &graph, bool areFinite) : graph(graph), areFinite(areFinite) {}

  // Each input is made on first use. There is none of a type that has no
  // semantics or no rank.

  /// An argument is known by its number; `name` is only shown.
  std::optional<Array> argument(mlir::BlockArgument argument, StringRef name,
                                bool mayBePoison = false);
  /// Any other input is known by its name and type.
  std::optional<Array> named(StringRef name, mlir::Type type);

  ArrayRef<Entry> entries() const { return list; }

  Graph &graph;

private:
  std::optional<Array> get(StringRef key, StringRef name, mlir::Type type,
                           bool mayBePoison);

  bool areFinite;
  std::vector<Entry> list;
  llvm::StringMap<Array> byKey;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_INPUTS_H
