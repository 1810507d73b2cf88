// The scf loops whose trips run in any order.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"
#include "fuzz/generators/control/Bodies.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::scf;

namespace {
struct Grid {
  /// It has no dimensions in a deep nest.
  Grid(Draft &d, bool mayBeNegative) {
    for (unsigned n = std::min(anyNestDepth(d), 2U); n > 0; --n) {
      Trips trips = anyTrips(d);
      if (!mayBeNegative && trips.lower < 0)
        trips = {0, trips.upper - trips.lower, trips.step};
      LoopBounds bounds = boundsFor(d, trips, d.getIndexType());
      nest.push_back(trips);
      lower.push_back(bounds.lower);
      upper.push_back(bounds.upper);
      steps.push_back(bounds.step);
    }
  }

  ForallOp createForall(Draft &d, ValueRange outputs) const {
    auto mixed = [&](ValueRange values) {
      return d.random.oneIn(4) ? llvm::to_vector_of<OpFoldResult>(values)
                               : getAsOpFoldResult(values);
    };
    auto from = mixed(lower), to = mixed(upper), by = mixed(steps);
    return ForallOp::create(d, from, to, by, outputs, std::nullopt);
  }

  SmallVector<Trips> nest;
  Values lower, upper, steps;
};
} // namespace

static void parallelOver(Draft &d, const Grid &grid) {
  Exchange exchange(d, grid.nest);
  Values initial;
  if (d.random.oneIn(3))
    initial.push_back(d.of(d.anyElement()));
  auto loop =
      ParallelOp::create(d, grid.lower, grid.upper, grid.steps, initial);
  d.inside(loop.getBody(), [&] {
    Value value = exchange.work(d, loop.getInductionVars(), Style::Plain);
    if (initial.empty())
      return;
    auto reduce = ReduceOp::create(
        d, ValueRange(convertTo(d, value, initial[0].getType())));
    Block *pair = &reduce.getReductions()[0].front();
    d.inside(pair, [&] {
      ReduceReturnOp::create(
          d, accumulate(d, pair->getArgument(0), pair->getArgument(1)));
    });
  });
}

static void forallOver(Draft &d, const Grid &grid) {
  Exchange exchange(d, grid.nest);
  ForallOp loop = grid.createForall(d, {});
  d.inside(loop.getBody(),
           [&] { exchange.work(d, loop.getInductionVars(), Style::Plain); });
}

/// Neighbours with the same bounds are there to be fused.
template <void (*Loop)(Draft &, const Grid &)>
static void siblings(Draft &d) {
  Grid grid(d, /*mayBeNegative=*/true);
  for (int n = d.random.anyOf({1, 1, 2}); n > 0 && !grid.nest.empty(); --n)
    Loop(d, grid);
}

/// Each trip updates its own tile of a tensor.
static void forallTiles(Draft &d) {
  Grid grid(d, /*mayBeNegative=*/false);
  if (grid.nest.empty())
    return;
  Extents shape;
  SmallVector<OpFoldResult> sizes, strides(grid.nest.size(), d.getIndexAttr(1));
  for (Trips trips : grid.nest) {
    int64_t size = d.random.oneIn(3) ? 1 : trips.step;
    shape.push_back(std::max(trips.lower + 1, trips.upper) + size - 1);
    sizes.push_back(d.getIndexAttr(size));
  }
  Value whole = d.chain(RankedTensorType::get(shape, d.anyElement()));
  ForallOp loop = grid.createForall(d, whole);
  Value shared = loop.getRegionIterArgs()[0];
  Values counters = loop.getInductionVars();
  auto offsets = llvm::to_vector_of<OpFoldResult>(counters);
  d.inside(loop.getBody(), [&] {
    Value tile = tensor::ExtractSliceOp::create(
        d, d.random.oneIn(4) ? whole : shared, offsets, sizes, strides);
    if (!d.random.oneIn(6))
      tile = updated(d, tile, counters);
    d.inside(loop.getTerminator().getBody(), [&] {
      tensor::ParallelInsertSliceOp::create(d, tile, shared, offsets, sizes,
                                            strides);
    });
  });
}

void isomer::addParallelProductions(Productions &table) {
  using enum Family;
  for (Family family : {Scf, Scf})
    table.add<ParallelOp, ReduceOp, ReduceReturnOp>(family,
                                                    siblings<parallelOver>);
  table.add<ForallOp, InParallelOp>(Scf, siblings<forallOver>);
  for (Family family : {Scf, Bufferization})
    table.add<tensor::ParallelInsertSliceOp>(family, forallTiles);
}
