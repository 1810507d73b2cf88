// What the Machine knows of views that may name the same elements.

#include "semantics/machine/Layout.h"
#include "semantics/machine/Machine.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;

/// The position in a buffer of a view's element, which must be of its type.
static Scalars cellOf(const View &view, const Target &target,
                      const Buffer &buffer, Index position) {
  if (!target.axes)
    return delinearize(target.base + view.layout(position), buffer.extents());
  Scalars cell;
  for (const Strided &axis : *target.axes)
    cell.push_back(axis(position));
  return cell;
}

namespace {
/// The position in a view of a buffer's element, if the view names it.
struct Place {
  Scalars position;
  Scalar isNamed;
};
} // namespace

/// Nothing unless the view is a box in its buffer, or a run of addresses.
static std::optional<Place> locate(Builder &b, const View &view,
                                   const Target &target, const Buffer &buffer,
                                   Index cell) {
  if (view.element != buffer.type())
    return std::nullopt;
  if (!target.axes) {
    if (valuesOf(view.layout.strides) !=
        valuesOf(Strided::rowMajor(b, view.sizes).strides))
      return std::nullopt;
    Scalar offset =
        linearize(b, cell, buffer.extents()) - target.base - view.layout.offset;
    return Place{delinearize(offset, view.sizes),
                 b.inBounds(offset, product(b, view.sizes))};
  }
  Scalars position(view.rank(), b.size(0));
  for (auto [dim, at] : llvm::enumerate(position)) {
    auto follows = [dim](const Strided &axis) {
      return llvm::all_of(llvm::enumerate(axis.strides), [&](auto stride) {
        return stride.index() == dim ? stride.value().value->range.low > 0
                                     : stride.value().value->isZero();
      });
    };
    const Strided *axis = llvm::find_if(*target.axes, follows);
    if (axis != target.axes->end())
      at = floorDiv(cell[axis - target.axes->begin()] - axis->offset,
                    axis->strides[dim]);
    else if (!view.sizes[dim].value->isOne())
      return std::nullopt;
  }
  return Place{
      position,
      b.inBounds(position, view.sizes) &
          isSamePosition(b, cellOf(view, target, buffer, position), cell)};
}

/// For two targets in one buffer.
static void requireApartIn(Builder &b, const Buffer &buffer, const View &x,
                           const Target &own, const View &y,
                           const Target &other, StringRef reason,
                           Machine::MayMeet mayMeet) {
  auto addressesOf = [&](const View &view, const Target &target, Index i) {
    int64_t size =
        view.element == buffer.type() ? 1 : view.element.storageBytes();
    Scalar first = target.base + view.layout(i) * size;
    return std::pair(first, first + size);
  };
  b.forEach(x.sizes, [&](Index i) {
    if (x.element == buffer.type())
      if (std::optional<Place> place =
              locate(b, y, other, buffer, cellOf(x, own, buffer, i)))
        return b.require(!place->isNamed | mayMeet(i, place->position), reason);
    b.forEach(y.sizes, [&](Index j) {
      auto [start, end] = addressesOf(x, own, i);
      auto [otherStart, otherEnd] = addressesOf(y, other, j);
      b.require((end <= otherStart) | (otherEnd <= start) | mayMeet(i, j),
                reason);
    });
  });
}

/// For two buffers that are modelled apart, and may not be.
void Machine::noteSeparation(const View &x, const Target &own, const View &y,
                             const Target &other, MayMeet mayMeet) {
  Buffer &first = buffers[own.buffer], &second = buffers[other.buffer];
  ++first.numChanges;
  second.isRead = true;
  if (config.overlap == Overlap::None)
    return;
  revealsOverlap |= x.element != first.type() || y.element != second.type();
  if (revealsOverlap)
    return;
  if (config.overlap == Overlap::InOrder)
    return forEach(x.sizes, [&](Index i) {
      forEach(y.sizes, [&](Index j) {
        Terms parts = domain;
        parts.append(valuesOf(cellOf(x, own, first, i)));
        parts.append(valuesOf(cellOf(y, other, second, j)));
        parts.append({mayMeet(i, j).value, path, eventCount.value});
        std::string name =
            llvm::formatv("{0} {1}", *first.overlapId, *second.overlapId);
        program.unmodelled.insert(
            {"needs memrefs to be apart",
             std::to_string(graph.opaque(Type::boolean(), name, parts)->id)});
      });
    });
  if (isAfter)
    return forEach(x.sizes, [&](Index i) {
      forEach(y.sizes, [&](Index j) {
        Term meets = separations.mayMeet(
            graph, *first.overlapId, valuesOf(cellOf(x, own, first, i)),
            *second.overlapId, valuesOf(cellOf(y, other, second, j)));
        require(!Scalar(graph, meets) | mayMeet(i, j), overlapMatters);
      });
    });

  // After an event, what is undefined does not excuse all that came before.
  if (isInLoop() || !program.events.empty())
    return;
  Scalars cells;
  for (const Buffer *buffer : {&first, &second})
    for (Scalar extent : buffer->extents())
      cells.emplace_back(graph, graph.index(cells.size(), extent.value));
  size_t rank = first.extents().size();
  std::optional<Place> here =
      locate(*this, x, own, first, Index(cells).take_front(rank));
  std::optional<Place> there =
      locate(*this, y, other, second, Index(cells).drop_front(rank));
  if (here && there)
    separations.add(*first.overlapId, *second.overlapId,
                    (runs() & here->isNamed & there->isNamed &
                     !mayMeet(here->position, there->position))
                        .value);
}

void Machine::requireApart(const View &x, const View &y, StringRef reason,
                           MayMeet mayMeet) {
  auto never = [&](Index, Index) { return boolean(false); };
  if (!mayMeet)
    mayMeet = never;
  for (const Target &own : x.targets)
    for (const Target &other : y.targets)
      when(own.applies & other.applies, [&] {
        if (own.buffer == other.buffer)
          requireApartIn(*this, buffers[own.buffer], x, own, y, other, reason,
                         mayMeet);
        else if (buffers[own.buffer].overlapId &&
                 buffers[other.buffer].overlapId)
          noteSeparation(x, own, y, other, mayMeet);
      });
}

void Machine::revealOverlap(const View &view) {
  for (const Target &target : view.targets)
    if (Buffer &buffer = buffers[target.buffer]; buffer.overlapId)
      revealsOverlap = buffer.isRead = true;
}

std::vector<Access> Machine::overlappingAccesses() const {
  std::vector<Access> found;
  for (const Access &access : accesses)
    if (std::optional<unsigned> id = buffers[access.buffer].overlapId)
      found.emplace_back(access).buffer = *id;
  return found;
}

/// The same only for a load that comes between the same stores and events.
Scalar Machine::loadInOrder(const Buffer &buffer, Index position) {
  size_t numStores = llvm::count_if(
      accesses, [](const Access &access) { return !access.stored.empty(); });
  burnFuel(std::ssize(accesses) / 64);
  Terms operands = valuesOf(position);
  operands.append(
      {graph.size(static_cast<int64_t>(numStores)), eventCount.value});
  std::string name = llvm::formatv("memory {0} in loops", *buffer.overlapId);
  for (const OpenLoop &open : openLoops) {
    name += " " + std::to_string(open.loop);
    operands.push_back(open.number);
  }
  return {graph, graph.opaque(buffer.type(), name, operands),
          graph.opaque(Type::boolean(), "poison of " + name, operands)};
}

void Machine::shareOrCopy(const View &source, unsigned copy) {
  if (procedure)
    unsupported("a copy that may be its source has no semantics beside loops "
                "that are kept");
  sources[copy] = source;
}

const View *Machine::sourceOf(unsigned copy) const {
  auto found = sources.find(copy);
  return found == sources.end() ? nullptr : &found->second;
}

/// After a store to that element.
void Machine::spoilTwins(unsigned written, Index position) {
  for (const auto &[copy, source] : sources)
    for (const Target &target : source.targets) {
      // The store may reach the source by another name.
      revealsOverlap |= written != target.buffer &&
                        buffers[written].overlapId &&
                        buffers[target.buffer].overlapId &&
                        !buffers[copy].isLive.value->isFalse();
      if (written != copy && written != target.buffer)
        continue;
      bool isPunned = source.element != buffers[target.buffer].type();
      Buffer &twin = touch(written == copy ? target.buffer : copy);
      if (twin.kind == Buffer::Constant || twin.isLive.value->isFalse())
        continue;
      revealsOverlap |= written == copy && twin.overlapId;
      auto cellAt = [&](Index i) {
        return cellOf(source, target, buffers[target.buffer], i);
      };
      Array old = twin.contents(*this);
      twin.assign(tabulate(old.extents(), [&](Index i) {
        Scalar isHit = isPunned ? boolean(true)
                       : written == copy
                           ? isSamePosition(*this, cellAt(position), i)
                           : isSamePosition(*this, cellAt(i), position);
        return old(i).poisonIf(isHit & target.applies & pathFor(twin));
      }));
      ++twin.numChanges;
    }
}
