// What loops and branches share: their bounds, and the code inside them.

#ifndef ISOMER_FUZZ_GENERATORS_CONTROL_BODIES_H
#define ISOMER_FUZZ_GENERATORS_CONTROL_BODIES_H

#include "fuzz/generators/memory/Accesses.h"

namespace isomer {

struct Trips {
  int64_t lower, upper, step;
};
/// A few, or none.
Trips anyTrips(Draft &d);

struct LoopBounds {
  mlir::Value lower, upper, step;
};
/// Made at the function's entry. Those that depend on the input stay within
/// `trips`.
LoopBounds boundsFor(Draft &d, Trips trips, mlir::Type type);
/// How many more loops to nest here. It is 0 in a deep nest.
unsigned anyNestDepth(Draft &d);

bool canCarry(mlir::Type type);
/// Values for an op to take through its regions; maybe none.
Values anyCarried(Draft &d);
/// `carried`, changed in a way that depends on `inputs`, which are scalars.
mlir::Value updated(Draft &d, mlir::Value carried, mlir::ValueRange inputs);
/// The code of a body. It gives the next values of `carried`, and stores
/// something if there are none.
Values work(Draft &d, mlir::ValueRange carried, mlir::ValueRange counters = {},
            Style style = Style::Plain);

/// The two buffers of a parallel loop. Each trip has its own element of the
/// output, and reads any of the input.
class Exchange {
public:
  /// It is made before the loop.
  Exchange(Draft &d, llvm::ArrayRef<Trips> nest);
  /// The loop's body. It returns what it stores.
  mlir::Value work(Draft &d, mlir::ValueRange counters, Style style) const;

private:
  llvm::SmallVector<Trips> nest;
  Buffer input, output;
};

/// Runs `fill` in `block`, and yields its values unless the block's builder has
/// ended it already.
template <typename YieldT>
void fillBody(Draft &d, mlir::Block *block, llvm::function_ref<Values()> fill) {
  d.inside(block, [&] {
    Values results = fill();
    if (!block->mightHaveTerminator())
      YieldT::create(d, mlir::ValueRange(results));
  });
}

/// Moves `symbol` to the module, and gives it a name that is not taken.
mlir::StringAttr addSymbol(Draft &d, mlir::Operation *symbol);

} // namespace isomer

#endif // ISOMER_FUZZ_GENERATORS_CONTROL_BODIES_H
