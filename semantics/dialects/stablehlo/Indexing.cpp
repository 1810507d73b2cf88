// The ops whose positions come from tensors.

#include "semantics/dialects/stablehlo/StableHlo.h"

namespace isomer::stablehlo {

/// Each start is moved as little as keeps its slice within the operand.
static Scalars clamped(Index starts, Index sizes, Index extents) {
  Scalars inside;
  for (auto [start, size, extent] : llvm::zip_equal(starts, sizes, extents))
    inside.push_back(min(max(start, 0), extent - size));
  return inside;
}

static void requireFits(Builder &b, Index sizes, Index extents) {
  for (auto [size, extent] : llvm::zip_equal(sizes, extents))
    b.require((size >= 0) & (size <= extent),
              "the slice is larger than the operand");
}

/// Those of a slice of these sizes, from the operands after the first
/// `skipped`.
static Scalars startsOf(Translator &b, GenericOp &op, unsigned skipped,
                        Index sizes) {
  Scalars extents = b[op->getOperand(0)].extents(), starts;
  for (mlir::Value operand : op->getOperands().drop_front(skipped))
    if (NumberArray start = dequantized(b, operand); start.rank() == 0)
      starts.push_back(sizeOf(b, start[{}]));
  if (!expect(b,
              starts.size() == extents.size() &&
                  sizes.size() == extents.size() &&
                  skipped + starts.size() == op->getNumOperands(),
              "it does not have a start for each dimension"))
    return {};
  requireFits(b, sizes, extents);
  return clamped(starts, sizes, extents);
}

static Array dynamicSlice(Translator &b, GenericOp &op) {
  if (!expect(b, op->getNumOperands() >= 1, "it has no operands"))
    return {};
  Array operand = b[op->getOperand(0)];
  Scalars sizes = sizesOr(b, op, "slice_sizes", operand.rank());
  Scalars starts = startsOf(b, op, 1, sizes);
  if (b.failure)
    return {};
  return b.tabulate(sizes, [&](Index i) {
    Scalars at;
    for (auto [start, offset] : llvm::zip_equal(starts, i))
      at.push_back(start + offset);
    return operand(at);
  });
}

static Array dynamicUpdateSlice(Translator &b, GenericOp &op) {
  if (!expect(b, op->getNumOperands() >= 2, "it has no update"))
    return {};
  Array operand = b[op->getOperand(0)], update = b[op->getOperand(1)];
  Scalars starts = startsOf(b, op, 2, update.extents());
  if (b.failure)
    return {};
  return b.tabulate(operand.extents(), [&](Index i) {
    Scalars at;
    for (auto [start, position] : llvm::zip_equal(starts, i))
      at.push_back(position - start);
    return select(b.inBounds(at, update.extents()), update(at), operand(i));
  });
}

namespace {
/// The dimension numbers of a gather or a scatter. Either has a tensor of
/// slices, in which a position is a batch and an offset into that batch's
/// slice.
struct Slices {
  /// `names` are those of the first five members, as the op's attribute has
  /// them.
  Slices(Translator &b, AttributeReader &numbers,
         std::array<StringRef, 5> names, unsigned operandRank,
         unsigned slicesRank, mlir::Value indexOperand);

  /// What the indices say, for each dimension of the operand.
  Scalars start(Index batch) const;
  /// `start`, moved to the batch's own part of the operand.
  Scalars withBatching(Scalars start, Index batch) const;
  /// For `indices_are_sorted`.
  void requireSorted(function_ref<Scalars(Index)> startOf) const;

  Dimensions offsetDims, collapsedDims, operandBatchingDims, batchingDims,
      indexMap;
  /// The dimensions of the slices' tensor, and of the operand, that are left.
  Dimensions batchDims, windowDims;
  Translator &b;
  NumberArray indices;
  unsigned operandRank, vectorDim = 0;
  Scalars batchExtents;
};
} // namespace

Slices::Slices(Translator &b, AttributeReader &numbers,
               std::array<StringRef, 5> names, unsigned operandRank,
               unsigned slicesRank, mlir::Value indexOperand)
    : b(b), indices(dequantized(b, indexOperand)), operandRank(operandRank),
      batchExtents(indices.extents()) {
  auto read = [&](StringRef name, unsigned rank) {
    return numbers.has(name) ? numbers.dimensions(name, rank) : Dimensions();
  };
  offsetDims = read(names[0], slicesRank);
  collapsedDims = read(names[1], operandRank);
  operandBatchingDims = read(names[2], operandRank);
  batchingDims = read(names[3], indices.rank());
  indexMap = read(names[4], operandRank);
  if (numbers.has("index_vector_dim"))
    vectorDim = numbers.dimension("index_vector_dim", indices.rank() + 1);
  batchDims = otherDimensions(b, slicesRank, offsetDims);
  windowDims =
      otherDimensions(b, operandRank, collapsedDims, operandBatchingDims);
  otherDimensions(b, operandRank, indexMap, operandBatchingDims);

  Scalar length = b.size(1);
  if (vectorDim < indices.rank()) {
    length = batchExtents[vectorDim];
    batchExtents.erase(batchExtents.begin() + vectorDim);
  }
  b.require(length == indexMap.size(), "an index has the wrong length");
  expect(b,
         llvm::is_sorted(offsetDims) &&
             windowDims.size() == offsetDims.size() &&
             batchDims.size() == batchExtents.size() &&
             batchingDims.size() == operandBatchingDims.size() &&
             !llvm::is_contained(batchingDims, vectorDim),
         "its dimension numbers do not fit its operands");
  for (int64_t &dim : batchingDims)
    dim -= dim > vectorDim;
}

Scalars Slices::start(Index batch) const {
  Scalars start(operandRank, b.size(0));
  for (auto [entry, dim] : llvm::enumerate(indexMap)) {
    Scalars at(batch);
    if (vectorDim < indices.rank())
      at.insert(at.begin() + vectorDim, b.size(entry));
    start[dim] = sizeOf(b, indices[at]);
  }
  return start;
}

Scalars Slices::withBatching(Scalars start, Index batch) const {
  assign(start, operandBatchingDims, selected(batch, batchingDims));
  return start;
}

void Slices::requireSorted(function_ref<Scalars(Index)> startOf) const {
  b.forEach(max(product(b, batchExtents) - 1, 0), [&](Index number) {
    Scalars first = delinearize(number[0], batchExtents),
            second = delinearize(number[0] + 1, batchExtents);
    Scalars x = startOf(first), y = startOf(second);
    Scalar isInOrder = b.boolean(true);
    for (unsigned dim = operandRank; dim-- > 0;)
      isInOrder = (x[dim] < y[dim]) | ((x[dim] == y[dim]) & isInOrder);
    b.require(isInOrder | !isSamePosition(b, selected(first, batchingDims),
                                          selected(second, batchingDims)),
              "the indices are not sorted");
  });
}

static void requireBatching(Builder &b, const Slices &slices, Array operand) {
  b.require(
      isSamePosition(b, selected(operand.extents(), slices.operandBatchingDims),
                     selected(slices.batchExtents, slices.batchingDims)),
      "the batching dimensions differ");
}

static bool isSet(GenericOp &op, StringRef flag) {
  return op.has(flag) && op.flag(flag);
}

template <bool IsDynamic>
static Array gather(Translator &b, GenericOp &op) {
  Array operand = b[op->getOperand(0)];
  unsigned rank = shapeOfResult(b, op).size();
  Slices slices(b, op.fields("dimension_numbers", "stablehlo.gather"),
                {"offset_dims", "collapsed_slice_dims", "operand_batching_dims",
                 "start_indices_batching_dims", "start_index_map"},
                operand.rank(), rank, op->getOperand(1));
  Scalars sizes = IsDynamic ? sizesIn(b, op->getOperand(2), operand.rank())
                            : sizesOr(b, op, "slice_sizes", operand.rank());
  if (b.failure)
    return {};
  requireFits(b, sizes, operand.extents());
  requireBatching(b, slices, operand);
  for (int64_t dim :
       llvm::concat<int64_t>(slices.collapsedDims, slices.operandBatchingDims))
    b.require(sizes[dim] <= 1, "a dimension that it drops has a size above 1");
  auto startOf = [&](Index batch) {
    Scalars start = slices.start(batch);
    Scalars inside = clamped(start, sizes, operand.extents());
    assign(start, slices.indexMap, selected(inside, slices.indexMap));
    return start;
  };
  if (isSet(op, "indices_are_sorted"))
    slices.requireSorted(startOf);

  Scalars extents(rank);
  assign(extents, slices.batchDims, slices.batchExtents);
  assign(extents, slices.offsetDims, selected(sizes, slices.windowDims));
  return b.tabulate(extents, [&](Index i) {
    Scalars batch = selected(i, slices.batchDims);
    Scalars at = slices.withBatching(startOf(batch), batch);
    for (auto [dim, offsetDim] :
         llvm::zip_equal(slices.windowDims, slices.offsetDims))
      at[dim] = at[dim] + i[offsetDim];
    // A slice of size 0 may start just past the end.
    Scalar element = operand(at);
    for (int64_t dim : slices.collapsedDims)
      element = element.poisonIf((sizes[dim] == 0) &
                                 (at[dim] >= operand.extent(dim)));
    return element;
  });
}

namespace {
class Scatter {
public:
  Scatter(Translator &b, GenericOp &op, unsigned count);
  Arrays results(GenericOp &op);

private:
  /// Whether the slice of that batch covers `position`, and with which update.
  std::pair<Scalar, Scalars> find(Index position, Index batch) const;
  Scalars initial(Index position) const;
  Scalars step(Index position, Index batch, Index state) const;
  Scalars updated(Index position, bool isBackwards) const;
  void requireAnyOrder(Index position) const;

  Translator &b;
  mlir::Region &body;
  Slices slices;
  Arrays inputs, updates;
};
} // namespace

Scatter::Scatter(Translator &b, GenericOp &op, unsigned count)
    : b(b), body(op->getRegion(0)),
      slices(b, op.fields("scatter_dimension_numbers", "stablehlo.scatter"),
             {"update_window_dims", "inserted_window_dims",
              "input_batching_dims", "scatter_indices_batching_dims",
              "scatter_dims_to_operand_dims"},
             b[op->getOperand(0)].rank(), b[op->getOperand(count + 1)].rank(),
             op->getOperand(count)) {
  for (auto [i, type] : llvm::enumerate(op->getResultTypes())) {
    inputs.push_back(converted(b, op->getOperand(i), type));
    updates.push_back(converted(b, op->getOperand(count + 1 + i), type));
  }
  requireSameShape(b, inputs);
  requireSameShape(b, updates);
}

std::pair<Scalar, Scalars> Scatter::find(Index position, Index batch) const {
  Scalars offset = slices.withBatching(slices.start(batch), batch);
  for (auto [own, at] : llvm::zip_equal(offset, position))
    own = at - own;
  Scalars sizes(offset.size(), b.size(1)), from(updates[0].rank());
  assign(sizes, slices.windowDims,
         selected(updates[0].extents(), slices.offsetDims));
  assign(from, slices.batchDims, batch);
  assign(from, slices.offsetDims, selected(offset, slices.windowDims));
  return {b.inBounds(offset, sizes), from};
}

Scalars Scatter::initial(Index position) const {
  return llvm::map_to_vector<4>(inputs, [&](Array x) { return x(position); });
}

Scalars Scatter::step(Index position, Index batch, Index state) const {
  Scalars next, arguments(state);
  auto [isHit, from] = find(position, batch);
  for (Array update : updates)
    arguments.push_back(update(from));
  b.when(isHit, [&] { next = runOnScalars(b, body, arguments, state); });
  for (auto [value, old] : llvm::zip_equal(next, state))
    value = select(isHit, value, old);
  return next;
}

Scalars Scatter::updated(Index position, bool isBackwards) const {
  return b.reduce(
      slices.batchExtents, initial(position), [&](Index k, Index state) {
        Scalars batch(k);
        for (auto [own, extent] : llvm::zip_equal(batch, slices.batchExtents))
          own = isBackwards ? extent - 1 - own : own;
        return step(position, batch, state);
      });
}

void Scatter::requireAnyOrder(Index position) const {
  auto requireSame = [&](Index first, Index second) {
    for (auto [x, y] : llvm::zip_equal(first, second))
      b.require(isSameValue(x, y), "the order matters");
  };
  requireSame(updated(position, /*isBackwards=*/false),
              updated(position, /*isBackwards=*/true));
  Scalars start = initial(position);
  b.forEach(slices.batchExtents, [&](Index j) {
    b.forEach(slices.batchExtents, [&](Index k) {
      requireSame(step(position, j, step(position, k, start)),
                  step(position, k, step(position, j, start)));
    });
  });
}

Arrays Scatter::results(GenericOp &op) {
  if (b.failure)
    return {};
  Scalars extents = inputs[0].extents(), given = updates[0].extents();
  requireBatching(b, slices, inputs[0]);
  requireFits(b, selected(given, slices.offsetDims),
              selected(extents, slices.windowDims));
  b.require(
      isSamePosition(b, selected(given, slices.batchDims), slices.batchExtents),
      "there is not one update for each index");
  if (isSet(op, "indices_are_sorted"))
    slices.requireSorted([&](Index batch) { return slices.start(batch); });

  bool isUnique = isSet(op, "unique_indices");
  Type i64 = Type::integer(64);
  if (isUnique)
    b.forEach(extents, [&](Index i) {
      Scalar hits = b.reduce(
          slices.batchExtents, b.constant(i64, 0), [&](Index k, Scalar count) {
            return count + convert(find(i, k).first, i64, /*isSigned=*/false);
          });
      b.require(hits <= 1, "the indices are not unique");
    });
  else
    b.leaveOpen(Portability::OfValues, "the order of its updates matters", [&] {
      b.forEach(extents, [&](Index i) { requireAnyOrder(i); });
    });
  if (!isUnique && !(product(b, slices.batchExtents) <= 1).value->isTrue())
    b.program.unmodelled.insert({"scatters in an order that is left open", ""});

  Arrays arrays;
  for (size_t result = 0; result < inputs.size(); ++result)
    arrays.push_back(b.tabulate(extents, [&](Index i) {
      return updated(i, /*isBackwards=*/false)[result];
    }));
  return arrays;
}

static Arrays scatter(Translator &b, GenericOp &op) {
  unsigned count = op->getNumResults();
  return expect(b, count > 0 && op->getNumOperands() == 2 * count + 1,
                "it does not have an input and an update for each result")
             ? Scatter(b, op, count).results(op)
             : Arrays();
}

/// As PyTorch's `index_select`, which an index out of bounds makes undefined.
static Array torchIndexSelect(Translator &b, GenericOp &op) {
  Array operand = b[op->getOperand(0)];
  NumberArray indices = dequantized(b, op->getOperand(1));
  int64_t dim = op.integer("dim"), numBatch = op.integer("batch_dims");
  dim += dim < 0 ? operand.rank() : 0;
  numBatch += numBatch < 0 ? indices.rank() : 0;
  if (!expect(b,
              0 <= numBatch && numBatch <= dim && dim < operand.rank() &&
                  numBatch <= indices.rank(),
              "its dimensions do not fit its operands"))
    return {};
  Scalars own = operand.extents(), given = indices.extents();
  b.require(isSamePosition(b, Index(own).take_front(numBatch),
                           Index(given).take_front(numBatch)),
            "the batching dimensions differ");
  Index picked = Index(given).drop_front(numBatch),
        after = Index(own).drop_front(dim + 1);
  return b.tabulate(
      joined(Index(own).take_front(dim), picked, after), [&](Index i) {
        Scalar at = sizeOf(b, indices[joined(i.take_front(numBatch),
                                             i.slice(dim, picked.size()))]);
        return b.read(operand,
                      joined(i.take_front(dim), at, i.take_back(after.size())));
      });
}

void addIndexingRules(Rules &rules) {
  add(rules, "stablehlo.dynamic_slice", {Arity::any}, dynamicSlice);
  add(rules, "stablehlo.dynamic_update_slice", {Arity::any},
      dynamicUpdateSlice);
  add(rules, "stablehlo.gather", {2}, gather<false>);
  add(rules, "stablehlo.dynamic_gather", {3}, gather<true>);
  add(rules, "stablehlo.scatter", {Arity::any, Arity::any, 1}, scatter);
  add(rules, "stablehlo.torch_index_select", {2}, torchIndexSelect);
}

} // namespace isomer::stablehlo
