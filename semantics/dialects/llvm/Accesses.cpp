// Reads and writes through a pointer. An offset is taken apart into a position
// in the block where it can be, because proofs are far easier on positions.

#include "semantics/core/Polynomial.h"
#include "semantics/core/Replace.h"
#include "semantics/dialects/llvm/Llvm.h"
#include "semantics/machine/Layout.h"

using namespace mlir::LLVM;

namespace isomer::lowered {

/// `size / divisor`, if that is plainly whole.
static std::optional<Scalar> divided(Scalar size, int64_t divisor) {
  Polynomial whole(size.value), part = whole.quotient({divisor, {}});
  if ((whole - part * Polynomial::constant(divisor)).asConstant() != 0)
    return std::nullopt;
  return Scalar(*size.graph, part.build(*size.graph));
}

/// The steps of `stride` in an address that moves along two axes at once.
static Polynomial diagonalSteps(const Polynomial &address, int64_t stride) {
  Polynomial steps;
  for (const auto &[coefficient, factors] : address.monomials())
    if (!factors.empty() && stride > 3 &&
        (coefficient >= stride - 1 || coefficient <= 1 - stride))
      steps = steps +
              Polynomial({std::llround(double(coefficient) / double(stride)),
                          factors});
  return steps;
}

/// A position that has this address, though it need not be in bounds.
static std::optional<Scalars> guessPosition(Builder &b, const View &view,
                                            Scalar address) {
  Polynomial rest((address - view.layout.offset).value);
  Scalars position;
  for (auto [stride, extent] :
       llvm::zip_equal(view.layout.strides, view.sizes)) {
    Polynomial step(stride.value), steps;
    if (step.monomials().size() != 1 || step.monomials()[0].coefficient < 0)
      return std::nullopt;
    if (!extent.value->isOne() || position.size() + 1 == view.rank())
      steps = rest.quotient(step.monomials()[0]);
    if (stride.value->isConstant() && !extent.value->isOne())
      steps = steps + diagonalSteps(rest - steps * step,
                                    stride.value->value.getSExtValue());
    rest = rest - steps * step;
    // A step back along the next axis is no step along this one.
    if (Term left = rest.build(b.graph);
        left && stride.value->isConstant() && !extent.value->isOne() &&
        left->range.high >= stride.value->range.low &&
        2 * left->range.low > stride.value->range.low) {
      steps = steps + Polynomial::constant(1);
      rest = rest - step;
    }
    if (!steps.isValid())
      return std::nullopt;
    position.emplace_back(b.graph, steps.build(b.graph));
  }
  return rest.asConstant() == 0 ? std::optional(position) : std::nullopt;
}

/// Whether it is plain from the loops alone that an axis is left.
static bool leavesAxis(Index position, Index extents) {
  return position.size() > 1 &&
         llvm::any_of(llvm::zip_equal(position, extents), [](auto both) {
           Interval range = get<0>(both).value->range;
           return range.high >= get<1>(both).value->range.high &&
                  range.high < INT32_MAX;
         });
}

namespace {
/// One cell of a block.
struct Cell {
  Cell(Translator &b, const Pointer &pointer, Scalar address);
  /// No cell: it only requires that the pointer is not poison.
  Cell(Translator &b, const Pointer &pointer)
      : view(pointer.block.value_or(View())) {
    requirePromises(b, pointer, /*isPosition=*/false);
  }
  View view;
  Scalars position;

private:
  /// Whether `address` is that of the cell with some coordinates set to 0.
  bool isOnTheWay(Builder &b, const View &block, Scalar address) const;
  void requirePromises(Translator &b, const Pointer &pointer,
                       bool isPosition) const;
};
} // namespace

Cell::Cell(Translator &b, const Pointer &pointer, Scalar address)
    : view(pointer.block.value_or(View())) {
  address = {b.graph, address.value};
  std::optional<Scalars> guess = guessPosition(b, view, address);
  Scalar isInside = guess ? b.inBounds(*guess, view.sizes) : b.boolean(false);
  bool isPosition = isInside.value->isTrue() ||
                    (b.guessesPositions && !isInside.value->isFalse() &&
                     !leavesAxis(guess.value_or(Scalars()), view.sizes));
  if (isPosition && guess) {
    b.require(isInside, wrongGuess);
    position = *guess;
  }
  requirePromises(b, pointer, isPosition);
  if (!isPosition) {
    int64_t bytes = std::max(pointer.cellBits / 8, 1U);
    view = view.reinterpreted(
        {}, {floorDiv(apply(Op::Wrap, address * bytes), b.size(bytes)), {}});
  }
}

bool Cell::isOnTheWay(Builder &b, const View &block, Scalar address) const {
  std::optional<Scalars> other = guessPosition(b, block, address);
  return other && llvm::equal(*other, position, [](Scalar x, Scalar y) {
           return x.value->isZero() || x.value == y.value;
         });
}

/// The address of an element fits 63 bits, and so do the sums on the way to it.
void Cell::requirePromises(Translator &b, const Pointer &pointer,
                           bool isPosition) const {
  View origin = view;
  origin.layout.offset = b.size(0);
  int64_t cellBytes = pointer.cellBits / 8;
  auto isKnownInside = [&](const View &block, Scalar bytes) {
    std::optional<Scalar> address = divided(bytes * 8, pointer.cellBits);
    return isPosition && address && isOnTheWay(b, block, *address);
  };
  Scalar length = b.size(0);
  for (const Target &target : view.targets) {
    const Buffer &buffer = b.buffer(target.buffer);
    Scalar cells = buffer.layout ? spanOf(b, buffer.extents(), *buffer.layout)
                                 : product(b, buffer.extents()) - target.base;
    length = select(target.applies,
                    ceilDiv(cells * pointer.cellBits, b.size(8)), length);
  }
  Scalar isPoison(b.graph, pointer.offset.poison);
  for (const Pointer::Promise &promise : pointer.promises) {
    Scalar bytes = promise.index * promise.scale;
    if (!isKnownInside(origin, unwrapped(promise.index) * promise.scale))
      isPoison = isPoison | (apply(Op::Wrap, bytes) != bytes);
    if (promise.isUnsigned)
      isPoison = isPoison | (promise.index < 0);
    if (promise.inside && !promise.inside->value->isZero() &&
        !isKnownInside(view, *promise.inside))
      isPoison = isPoison | (apply(Op::Wrap, *promise.inside) < 0) |
                 (apply(Op::Wrap, *promise.inside) > length);
  }
  Term poison = (isPoison || Scalar(b.graph, isPoison.poison)).value;
  Replacements exact;
  walk(poison, [&](Term term) {
    if (term->op == Op::Wrap && cellBytes > 0 &&
        isKnownInside(origin, Scalar(b.graph, term->operands[0]) * cellBytes))
      exact[term] = term->operands[0];
    return !term->isArray();
  });
  b.require(!Scalar(b.graph, replaceOutsideArrays(b.graph, poison, exact)),
            "the pointer is poison");
}

void requireDefined(Translator &b, const Pointer &pointer) {
  static_cast<void>(Cell(b, pointer));
}

/// Whether there is memory behind it. If not, that has been dealt with.
static bool isUsable(Translator &b, const Pointer &pointer) {
  if (pointer.block && pointer.role != Pointer::Allocated)
    return !b.failure;
  if (pointer.block ? !b.isAfter : !pointer.offset.value->isZero())
    b.unsupported("an access through such a pointer has no semantics");
  b.require(b.boolean(false),
            pointer.block ? "the pointer is the one that may only be freed"
                          : "the pointer is null or poison");
  return false;
}

static void refuseObjects(Translator &b, const Pointer &pointer) {
  View block = pointer.block.value_or(View());
  for (const Target &target : block.targets)
    if (auto next = b.objects.lower_bound({target.buffer, INT64_MIN});
        next != b.objects.end() && next->first.first == target.buffer)
      b.unsupported(
          "memory that holds a pointer has semantics only as a whole");
}

Scalar loadScalar(Translator &b, const Pointer &pointer, Scalar bits, Type type,
                  unsigned width) {
  refuseObjects(b, pointer);
  if (!isUsable(b, pointer))
    return b.poison(type);
  unsigned cellBits = pointer.cellBits;
  Scalar start = pointer.offset * 8 + bits;
  auto cellAt = [&](Scalar address) {
    Cell cell(b, pointer, address);
    Scalar value = b.load(cell.view, cell.position);
    if (width == cellBits && value.type() == type)
      return value;
    if (value.width() != cellBits)
      b.unsupported("it has no semantics for memory of such a type yet");
    return bitcast(value, Type::integer(value.width()));
  };
  std::optional<Scalar> first = divided(start, cellBits);
  if (first && width == cellBits) {
    Scalar value = cellAt(*first);
    return value.width() == type.width ? bitcast(value, type)
                                       : convert(value, type);
  }
  // Bytes are in little-endian order.
  Type integer = Type::integer(width);
  Scalar value = b.constant(integer, 0);
  if (first && width % cellBits == 0) {
    for (unsigned at = 0; at < width; at += cellBits)
      value = value | convert(cellAt(*first + at / cellBits), integer,
                              /*isSigned=*/false)
                          << at;
  } else if (cellBits % width == 0 && divided(start, width)) {
    Scalar whole = cellAt(floorDiv(start, b.size(cellBits)));
    Scalar shift = convert(mod(start, b.size(cellBits)), Type::integer(64));
    value = convert(shiftRightUnsigned(whole, convert(shift, whole.type())),
                    integer);
  } else {
    b.unsupported("an access across elements has no semantics yet");
  }
  return bitcast(convert(value, Type::integer(type.width)), type);
}

void storeScalar(Translator &b, const Pointer &pointer, Scalar bits,
                 Scalar value, unsigned width) {
  refuseObjects(b, pointer);
  if (!isUsable(b, pointer))
    return;
  unsigned cellBits = pointer.cellBits;
  Type element = pointer.block.value_or(View()).element;
  std::optional<Scalar> first = divided(pointer.offset * 8 + bits, cellBits);
  bool isOwnType = width == cellBits && value.type() == element;
  if (!first || width % cellBits != 0 ||
      (!isOwnType && element.width != cellBits))
    return b.unsupported("a store to part of an element has no semantics yet");
  if (!isOwnType)
    value = convert(bitcast(value, Type::integer(value.width())),
                    Type::integer(width), /*isSigned=*/false);
  for (unsigned at = 0; at < width; at += cellBits) {
    Cell cell(b, pointer, *first + at / cellBits);
    b.store(cell.view, cell.position,
            isOwnType
                ? value
                : bitcast(convert(shiftRightUnsigned(value, value.like(at)),
                                  Type::integer(cellBits)),
                          element));
  }
}

namespace {
/// Where the numbers of a scalar, a vector or an array of vectors lie.
struct Lanes {
  Lanes(Translator &b, mlir::Type type) : element(b.typeOf(type)) {
    std::optional<Layout> layout = Layout::of(type);
    if (!layout)
      b.unsupported("the type " + toText(type) + " has no layout yet");
    if (b.failure)
      return;
    extents = b.extentsOf(type);
    width = extents.empty() ? llvm::alignTo(element.width, 8) : element.width;
    bits.offset = b.size(0);
    while (auto array = dyn_cast<LLVMArrayType>(type)) {
      type = array.getElementType();
      bits.strides.push_back(
          b.size(8 * Layout::of(type).value_or(Layout()).size));
    }
    bits.strides.resize(extents.size(), b.size(width));
  }
  Type element;
  Scalars extents;
  unsigned width = 8;
  Strided bits;
};
} // namespace

static Pointer advanced(Pointer pointer, int64_t bytes) {
  pointer.offset = pointer.offset + bytes;
  return pointer;
}

/// A pointer has no bits, so a value that holds one is kept beside the memory.
static std::optional<std::pair<unsigned, int64_t>>
placeOfObject(Translator &b, const Pointer &pointer) {
  if (!isUsable(b, pointer) || !pointer.block)
    return std::nullopt;
  unsigned buffer = pointer.block->targets[0].buffer;
  if (pointer.block->targets.size() > 1 ||
      b.buffer(buffer).kind != Buffer::Stack ||
      !pointer.offset.value->isConstant() ||
      !pointer.offset.poison->isFalse()) {
    b.unsupported(
        "a pointer in memory has semantics only at a fixed place on the stack");
    return std::nullopt;
  }
  requireDefined(b, pointer);
  b.require(b.buffer(buffer).isLive, "memory is used after its life has ended");
  return std::pair(buffer, pointer.offset.value->value.getSExtValue());
}

Array load(Translator &b, const Pointer &pointer, mlir::Type type) {
  if (holdsPointer(type)) {
    auto place = placeOfObject(b, pointer);
    auto found = place ? b.objects.find(*place) : b.objects.end();
    if (found != b.objects.end() && found->second.first == type)
      return found->second.second;
    b.unsupported("it has no semantics unless it loads what was stored there");
    return {};
  }
  if (isLlvmObject(type)) {
    Arrays members;
    filled(b, type, [&](Type own) { return b.poison(own); });
    for (auto [member, offset] : membersOf(type))
      members.push_back(load(b, advanced(pointer, offset), member));
    return b.tupleOf(members);
  }
  Lanes lanes(b, type);
  return b.failure ? Array() : b.tabulate(lanes.extents, [&](Index i) {
    return loadScalar(b, pointer, lanes.bits(i), lanes.element, lanes.width);
  });
}

static void storeObject(Translator &b, const Pointer &pointer, mlir::Type type,
                        Array value) {
  auto place = placeOfObject(b, pointer);
  if (!place)
    return;
  const Buffer &buffer = b.buffer(place->first);
  int64_t bytes = Layout::of(type).value_or(Layout()).size;
  auto old = b.objects.find(*place);
  if (old == b.objects.end())
    refuseObjects(b, pointer);
  if (!b.isBuiltOnceFor(place->first) || b.isInParallelLoop() ||
      (old != b.objects.end() && old->second.first != type))
    return b.unsupported("such a store of a pointer has no semantics yet");
  b.require(b.boolean(place->second >= 0) &
                (product(b, buffer.extents()) * pointer.cellBits >=
                 8 * (place->second + bytes)),
            "an access is outside its buffer");
  Array before = old != b.objects.end()
                     ? old->second.second
                     : filled(b, type, [&](Type own) { return b.poison(own); });
  if (!b.failure)
    b.objects[*place] = {type, b.choose(b.pathFor(buffer), value, before)};
}

void store(Translator &b, const Pointer &pointer, mlir::Type type,
           Array value) {
  if (holdsPointer(type))
    return storeObject(b, pointer, type, value);
  if (isLlvmObject(type)) {
    for (auto [member, own] : llvm::zip(membersOf(type), b.membersOf(value)))
      store(b, advanced(pointer, member.second), member.first, own);
    return;
  }
  Lanes lanes(b, type);
  if (!b.failure)
    b.nest(lanes.extents, [&](Index i) {
      storeScalar(b, pointer, lanes.bits(i), value(i), lanes.width);
    });
}

/// Whether those bytes are plainly all of its block, and nothing else.
static bool isWhole(Builder &b, const Pointer &pointer, Scalar bytes) {
  View block = pointer.block.value_or(View());
  return pointer.block && pointer.role != Pointer::Allocated &&
         pointer.promises.empty() && pointer.offset.poison->isFalse() &&
         (pointer.offset * 8).value ==
             (block.layout.offset * pointer.cellBits).value &&
         valuesOf(block.layout.strides) ==
             valuesOf(Strided::rowMajor(b, block.sizes).strides) &&
         (bytes * 8).value ==
             (product(b, block.sizes) * pointer.cellBits).value;
}

void copy(Translator &b, const Pointer &to, const Pointer &from, Scalar bytes) {
  refuseObjects(b, to);
  refuseObjects(b, from);
  View target = to.block.value_or(View()), source = from.block.value_or(View());
  if (isWhole(b, to, bytes) && isWhole(b, from, bytes) &&
      target.element == source.element && to.cellBits == from.cellBits) {
    Array values = b.load(source);
    return b.store(target, valuesOf(source.sizes) == valuesOf(target.sizes)
                               ? values
                               : reshape(b, values, target.sizes));
  }
  std::optional<Scalar> count = divided(bytes * 8, to.cellBits);
  if (!count || !to.block)
    return b.unsupported("a copy of part of an element has no semantics yet");
  // Its length may change from trip to trip, which that of an array cannot.
  Interval range = count->value->range;
  Scalar most = range.high <= 1024 ? b.size(int64_t(range.high)) : *count;
  Array values = b.tabulate(max(most, 0), [&](Index i) {
    Scalar value;
    b.when(i[0] < *count, [&] {
      value =
          loadScalar(b, from, i[0] * to.cellBits, target.element, to.cellBits);
    });
    return value;
  });
  b.nest(*count, [&](Index i) {
    storeScalar(b, to, i[0] * to.cellBits, values(i), to.cellBits);
  });
}

void assumeAligned(Translator &b, const Pointer &pointer, uint64_t bytes) {
  if (!pointer.block)
    return;
  std::string block;
  for (const auto &[memory, number] : b.sharedBuffers)
    if (number == pointer.block->targets[0].buffer)
      block = memory->name;
  uint64_t known = pointer.alignment;
  // Memory from outside is taken to suit BEFORE's views of it.
  if (b.before &&
      b.before->unmodelled.contains({"views " + block, std::to_string(bytes)}))
    known = std::max(known, bytes);
  Polynomial offset(pointer.offset.value);
  for (const Polynomial::Monomial &summand : offset.monomials())
    known = llvm::MinAlign(known, summand.coefficient);
  if (pointer.lanes)
    known = llvm::MinAlign(known, pointer.laneScale);
  if (known < bytes)
    b.program.unmodelled.insert(
        {"assumes an alignment of " + std::to_string(bytes),
         block + " " + std::to_string(pointer.offset.value->id)});
}

} // namespace isomer::lowered
