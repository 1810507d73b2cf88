// The ops that make a tensor, or move its elements to fixed places. Each
// dynamic form takes as an operand what the static one has as an attribute.

#include "semantics/dialects/stablehlo/StableHlo.h"

namespace isomer::stablehlo {

/// What an op's result type gives, if that is static, or else its last operand.
static Scalars extentsOfResult(Translator &b, GenericOp &op, bool isDynamic) {
  SmallVector<int64_t> shape = shapeOfResult(b, op);
  if (!isDynamic) {
    expect(b, mlir::ShapedType::isStaticShape(shape),
           "its result has no static shape");
    return b.sizes(shape);
  }
  Scalars extents = sizesIn(b, op->getOperands().back(), shape.size());
  for (auto [extent, declared] : llvm::zip_equal(extents, shape)) {
    b.require(extent >= 0, "an extent is negative");
    if (mlir::ShapedType::isStatic(declared)) {
      b.require(extent == declared, "an extent is not the declared one");
      extent = b.size(declared);
    }
  }
  return extents;
}

static Array constant(Translator &b, GenericOp &op) {
  auto value = op.get<mlir::ElementsAttr>("value");
  return value ? constantOf(b, value) : Array();
}

template <bool IsDynamic>
static Array iota(Translator &b, GenericOp &op) {
  Scalars extents = extentsOfResult(b, op, IsDynamic);
  unsigned dim = op.dimension("iota_dimension", extents.size());
  if (b.failure)
    return {};
  mlir::Type type = op->getResult(0).getType();
  NumberType i64 = NumberType::of(NumberType::Signed, Type::integer(64));
  return quantized(b, type, extents, [&](Index i) {
    return Number{&b, i64, convert(i[dim], i64.stored)}.to(
        expressedTypeOf(b, type));
  });
}

Array broadcast(Builder &b, Array operand, Index extents,
                ArrayRef<int64_t> dimensions) {
  if (!expect(b, dimensions.size() == operand.rank(),
              "its broadcast_dimensions have the wrong length"))
    return operand;
  Scalars own = operand.extents(), wanted = selected(extents, dimensions);
  for (auto [extent, full] : llvm::zip_equal(own, wanted))
    b.require((extent == full) | (extent == 1),
              "the operand cannot be broadcast");
  return b.tabulate(extents, [&](Index i) {
    return operand(broadcastPosition(selected(i, dimensions), wanted, own));
  });
}

static Array broadcastInDim(Translator &b, GenericOp &op) {
  Array operand = b[op->getOperand(0)];
  SmallVector<int64_t> shape = shapeOfResult(b, op);
  Dimensions dimensions = op.dimensions("broadcast_dimensions", shape.size());
  Scalars extents = b.sizes(shape);
  // A bounded extent is the operand's.
  for (auto [dim, own] : llvm::zip(dimensions, operand.extents()))
    if (mlir::ShapedType::isDynamic(shape[dim])) {
      extents[dim] = own;
      shape[dim] = 0;
    }
  return expect(b, mlir::ShapedType::isStaticShape(shape),
                "its result has no static shape")
             ? broadcast(b, operand, extents, dimensions)
             : Array();
}

static Array dynamicBroadcastInDim(Translator &b, GenericOp &op) {
  Array operand = b[op->getOperand(0)];
  Scalars extents = extentsOfResult(b, op, /*isDynamic=*/true);
  Dimensions dimensions = op.dimensions("broadcast_dimensions", extents.size());
  Array result = broadcast(b, operand, extents, dimensions);
  for (StringRef name :
       {"known_expanding_dimensions", "known_nonexpanding_dimensions"})
    if (op.has(name) && !b.failure)
      for (int64_t dim : op.dimensions(name, operand.rank()))
        b.require(operand.extent(dim) == (name.contains("nonexpanding")
                                              ? extents[dimensions[dim]]
                                              : b.size(1)),
                  ("its " + name + " are wrong").str());
  return result;
}

static Array broadcastToFront(Translator &b, GenericOp &op) {
  Array operand = b[op->getOperand(0)];
  SmallVector<int64_t> sizes = op.integers("broadcast_sizes");
  if (!expect(b, llvm::all_of(sizes, [](int64_t n) { return n >= 0; }),
              "an extent is negative"))
    return {};
  return b.tabulate(joined(b.sizes(sizes), operand.extents()), [&](Index i) {
    return operand(i.take_back(operand.rank()));
  });
}

static Array reshapeOp(Translator &b, GenericOp &op) {
  Array operand = b[op->getOperand(0)];
  SmallVector<int64_t> shape = shapeOfResult(b, op);
  Scalars extents = b.sizes(shape);
  // One bounded extent is what the others leave.
  if (size_t dim =
          llvm::find_if(shape, mlir::ShapedType::isDynamic) - shape.begin();
      dim < shape.size()) {
    shape[dim] = 1;
    if (!expect(b, mlir::ShapedType::isStaticShape(shape),
                "its result has no static shape"))
      return {};
    extents[dim] = floorDiv(product(b, operand.extents()),
                            max(product(b, b.sizes(shape)), 1));
  }
  return b.failure ? Array() : reshape(b, operand, extents);
}

static Array transpose(Translator &b, GenericOp &op) {
  Array operand = b[op->getOperand(0)];
  Dimensions permutation = op.dimensions("permutation", operand.rank());
  if (!expect(b, permutation.size() == operand.rank(),
              "its permutation has the wrong length"))
    return {};
  return b.tabulate(selected(operand.extents(), permutation), [&](Index i) {
    Scalars at(i.size());
    assign(at, permutation, i);
    return operand(at);
  });
}

static Array reverse(Translator &b, GenericOp &op) {
  Array operand = b[op->getOperand(0)];
  Dimensions dimensions = op.dimensions("dimensions", operand.rank());
  return b.tabulate(operand.extents(), [&](Index i) {
    Scalars at(i);
    for (int64_t dim : dimensions)
      at[dim] = operand.extent(dim) - 1 - i[dim];
    return operand(at);
  });
}

static Array concatenate(Translator &b, GenericOp &op) {
  Arrays parts = b[op->getOperands()];
  if (!expect(b, !parts.empty(), "it has no operands"))
    return {};
  unsigned dim = op.dimension("dimension", parts[0].rank());
  for (Array part : parts)
    expect(b, part.rank() == parts[0].rank() && part.type() == parts[0].type(),
           "the types of its operands differ");
  return b.failure ? Array() : concat(b, parts, dim);
}

/// Three lists with an entry for each dimension of the first operand.
static std::array<Scalars, 3> listsOf(Translator &b, GenericOp &op,
                                      bool areOperands,
                                      std::array<StringRef, 3> names) {
  unsigned rank = b[op->getOperand(0)].rank();
  std::array<Scalars, 3> lists;
  for (auto [i, list] : llvm::enumerate(lists))
    list = areOperands ? sizesIn(b, op->getOperands().take_back(3)[i], rank)
                       : sizesOr(b, op, names[i], rank);
  return lists;
}

template <bool IsDynamic>
static Array slice(Translator &b, GenericOp &op) {
  Array operand = b[op->getOperand(0)];
  auto [starts, limits, strides] =
      listsOf(b, op, IsDynamic, {"start_indices", "limit_indices", "strides"});
  Scalars extents;
  for (auto [start, limit, stride, whole] :
       llvm::zip_equal(starts, limits, strides, operand.extents())) {
    b.require((start >= 0) & (start <= limit) & (limit <= whole),
              "the slice is out of bounds");
    b.require(stride > 0, "a stride is not positive");
    extents.push_back(max(ceilDiv(limit - start, max(stride, 1)), 0));
  }
  return b.tabulate(extents, [&](Index i) {
    Scalars at;
    for (auto [start, position, stride] : llvm::zip_equal(starts, i, strides))
      at.push_back(start + position * stride);
    return operand(at);
  });
}

Array padded(Builder &b, Array operand, Scalar fill, Index low, Index high,
             Index interior) {
  Scalars extents = operand.extents();
  for (auto [extent, before, after, gap] :
       llvm::zip_equal(extents, low, high, interior)) {
    b.require(gap >= 0, "an interior padding is negative");
    extent = before + extent + max(extent - 1, 0) * gap + after;
    b.require(extent >= 0, "it crops more than there is");
    if (extent.value->isConstant())
      extent = max(extent, 0);
  }
  return b.tabulate(extents, [&](Index i) {
    Scalars at;
    Scalar isInside = b.boolean(true);
    for (auto [position, before, gap] : llvm::zip_equal(i, low, interior)) {
      Scalar step = max(gap, 0) + 1;
      at.push_back(floorDiv(position - before, step));
      isInside = isInside & (mod(position - before, step) == 0);
    }
    return select(isInside & b.inBounds(at, operand.extents()), operand(at),
                  fill);
  });
}

template <bool IsDynamic>
static Array padOp(Translator &b, GenericOp &op) {
  auto [low, high, interior] =
      listsOf(b, op, IsDynamic,
              {"edge_padding_low", "edge_padding_high", "interior_padding"});
  Array fill = b[op->getOperand(1)];
  return expect(b, fill.rank() == 0, "its padding value is no scalar")
             ? padded(b, b[op->getOperand(0)], fill(), low, high, interior)
             : Array();
}

/// The pieces of a wider element lie along a last dimension, lowest first.
static Array bitcastConvert(Translator &b, GenericOp &op) {
  Array operand = b[op->getOperand(0)];
  Type type = b.typeOf(op->getResult(0));
  unsigned from = operand.type().width, to = type.width;
  Scalars extents = operand.extents();
  auto bitsAt = [&](Index i) {
    return bitcast(operand(i), Type::integer(from));
  };
  if (from == to)
    return b.tabulate(extents,
                      [&](Index i) { return bitcast(operand(i), type); });
  if (!expect(b, from % to == 0 || (to % from == 0 && !extents.empty()),
              "the widths of its types do not fit"))
    return {};
  if (from > to)
    return b.tabulate(joined(extents, b.size(from / to)), [&](Index i) {
      Scalar whole = bitsAt(i.drop_back());
      return bitcast(convert(whole >> convert(i.back() * to, whole.type()),
                             Type::integer(to)),
                     type);
    });
  b.require(extents.pop_back_val() == to / from, "its last extent is wrong");
  return b.tabulate(extents, [&](Index i) {
    Scalar whole = b.constant(Type::integer(to), 0);
    for (unsigned piece = 0; piece < to / from; ++piece)
      whole = whole | (convert(bitsAt(joined(i, b.size(piece))), whole.type(),
                               /*isSigned=*/false)
                       << (piece * from));
    return bitcast(whole, type);
  });
}

static Array getDimensionSize(Translator &b, GenericOp &op) {
  Array operand = b[op->getOperand(0)];
  unsigned dim = op.dimension("dimension", operand.rank());
  if (b.failure)
    return {};
  b.leaveOpen(Portability::OfValues, "an extent does not fit 32 bits", [&] {
    b.require(operand.extent(dim) <= INT32_MAX, "it overflows");
  });
  return convert(operand.extent(dim), Type::integer(32));
}

/// The elements past the operand's own are uninitialised.
static Array setDimensionSize(Translator &b, GenericOp &op) {
  Array operand = b[op->getOperand(0)];
  NumberArray size = dequantized(b, op->getOperand(1));
  unsigned dim = op.dimension("dimension", operand.rank());
  if (!expect(b, size.rank() == 0, "its size is no scalar"))
    return {};
  Scalar extent = sizeOf(b, size[{}]);
  b.require(extent >= 0, "an extent is negative");
  b.leaveOpen(Portability::OfErrors, "an extent grows",
              [&] { b.require(extent <= operand.extent(dim), "it grows"); });
  return b.tabulate(replaced(operand.extents(), dim, extent), [&](Index i) {
    return select(i[dim] < operand.extent(dim), operand(i),
                  b.unset(operand.type()));
  });
}

void addDataMovementRules(Rules &rules) {
  add(rules, "stablehlo.constant", {0}, constant);
  add(rules, "chlo.constant", {0}, constant);
  add(rules, "stablehlo.iota", {0}, iota<false>);
  add(rules, "stablehlo.dynamic_iota", {1}, iota<true>);
  add(rules, "stablehlo.broadcast", {1}, broadcastToFront);
  add(rules, "stablehlo.broadcast_in_dim", {1}, broadcastInDim);
  add(rules, "stablehlo.dynamic_broadcast_in_dim", {2}, dynamicBroadcastInDim);
  add(rules, "stablehlo.reshape", {1}, reshapeOp);
  add(rules, "stablehlo.dynamic_reshape", {2},
      [](Translator &b, GenericOp &op) {
        return reshape(b, b[op->getOperand(0)],
                       extentsOfResult(b, op, /*isDynamic=*/true));
      });
  add(rules, "stablehlo.transpose", {1}, transpose);
  add(rules, "stablehlo.reverse", {1}, reverse);
  add(rules, "stablehlo.concatenate", {Arity::any}, concatenate);
  add(rules, "stablehlo.slice", {1}, slice<false>);
  add(rules, "stablehlo.real_dynamic_slice", {4}, slice<true>);
  add(rules, "stablehlo.pad", {2}, padOp<false>);
  add(rules, "stablehlo.dynamic_pad", {5}, padOp<true>);
  add(rules, "stablehlo.bitcast_convert", {1}, bitcastConvert);
  add(rules, "stablehlo.get_dimension_size", {1}, getDimensionSize);
  add(rules, "stablehlo.set_dimension_size", {2}, setDimensionSize);
}

} // namespace isomer::stablehlo
