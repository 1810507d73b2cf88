// The Machine's memory.

#include "semantics/core/Polynomial.h"
#include "semantics/machine/Layout.h"
#include "semantics/machine/Machine.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace isomer;

unsigned Machine::addBuffer(Buffer buffer) {
  buffer.depth = buffer.isShared ? 0 : frames.size();
  buffer.birth = buffer.isShared ? graph.boolean(true) : path;
  unsigned number = buffers.size();
  buffers.push_back(std::move(buffer));
  if (procedure)
    declare(number);
  return number;
}

View Machine::allocate(Array contents, Buffer::Kind kind) {
  Scalars sizes = contents.extents();
  return View::whole(*this, addBuffer({*this, contents, kind}), contents.type(),
                     sizes, Strided::rowMajor(*this, sizes));
}

Buffer &Machine::touch(unsigned number) {
  Buffer &buffer = buffers[number];
  if (procedure)
    takeSnapshot(number);
  while (!procedure && buffer.depth < frames.size() &&
         buffer.kind != Buffer::Constant) {
    Array state = placeholderFor(buffer.contents(*this), buffer.depth + 1);
    frames[buffer.depth].touched.push_back({number, buffer, state});
    buffer.assign(state);
    ++buffer.depth;
  }
  return buffer;
}

Scalar Machine::pathFor(const Buffer &buffer) {
  return {graph, path == buffer.birth ? graph.boolean(true) : path};
}

void Machine::free(const View &view) {
  if (isInBody())
    return unsupported("a free in the body of an op has no semantics yet");
  // MLIR frees on the rule that a call returns a buffer of its own.
  if (config.calleesReturnOld && isAfter)
    return;
  for (const Target &target : view.targets)
    when(target.applies, [&] {
      Buffer &buffer = buffers[target.buffer];
      require(boolean(buffer.kind == Buffer::Heap),
              "memory is freed that is not on the heap");
      require(buffer.isLive, "memory is freed twice");
      bool isOlder =
          !frames.empty() &&
          (buffer.isShared || target.buffer < frames.back().firstBuffer);
      if (isOlder && abandonSummary())
        return;
      // Another trip may or may not have used it by then.
      if (target.buffer < firstParallelBuffer || buffer.isShared)
        require(dependOnSchedule(boolean(true))(), "memory is freed in a race");
      revealsOverlap |= buffer.overlapId.has_value();
      buffer.isLive = buffer.isLive & !pathFor(buffer);
      ++buffer.numChanges;
    });
}

Scalar Machine::isLive(const View &view) {
  Scalar live = boolean(false);
  for (const Target &target : view.targets)
    live = live | (target.applies & buffers[target.buffer].isLive);
  return live;
}

void Machine::setAlignment(const View &view, uint64_t bytes) {
  for (const Target &target : view.targets)
    buffers[target.buffer].alignment = bytes;
}

uint64_t Machine::alignmentOf(const View &view) {
  uint64_t size = view.element.storageBytes(),
           bytes = view.targets.empty() ? size : UINT64_MAX;
  for (const Target &target : view.targets) {
    const Buffer &buffer = buffers[target.buffer];
    // Memory from outside, or of unknown alignment, is taken to suit its use.
    uint64_t own = std::max(buffer.alignment, size);
    Polynomial offset(
        (target.base * buffer.type().storageBytes() + view.layout.offset * size)
            .value);
    for (const Polynomial::Monomial &summand : offset.monomials())
      own = llvm::MinAlign(own, summand.coefficient);
    bytes = std::min(bytes, own);
  }
  return bytes;
}

void Machine::withStack(function_ref<void()> body) {
  size_t first = buffers.size();
  body();
  for (Buffer &buffer : llvm::drop_begin(buffers, first))
    if (buffer.kind == Buffer::Stack)
      buffer.isLive = boolean(false);
}

void Machine::releaseStack(unsigned first) {
  if (!frames.empty() && first < frames.back().firstBuffer && abandonSummary())
    return;
  for (Buffer &buffer : llvm::drop_begin(buffers, first))
    if (buffer.kind == Buffer::Stack)
      buffer.isLive = buffer.isLive & !pathFor(buffer);
}

void Machine::setLive(unsigned number, bool isLive) {
  if (isInBody() || isInParallelLoop())
    return unsupported("it has no semantics in a body or a parallel loop yet");
  if (!isBuiltOnceFor(number) && abandonSummary())
    return;
  Buffer &buffer = buffers[number];
  buffer.isLive = select(pathFor(buffer), boolean(isLive), buffer.isLive);
}

bool Machine::isBuiltOnceFor(unsigned buffer) const {
  return !isInBody() && (frames.empty() || buffer >= frames.back().firstBuffer);
}

/// The position whose address, less the offset, is `distance`.
static std::optional<Scalars> positionAt(Scalar distance,
                                         const Strided &layout) {
  Polynomial rest(distance.value);
  Scalars position;
  for (Scalar stride : layout.strides) {
    Polynomial step(stride.value);
    if (step.monomials().size() != 1 || step.monomials()[0].coefficient < 0)
      return std::nullopt;
    Polynomial steps = rest.quotient(step.monomials()[0]);
    rest = rest - steps * step;
    position.emplace_back(*distance.graph, steps.build(*distance.graph));
  }
  return rest.asConstant() == 0 ? std::optional(position) : std::nullopt;
}

/// The axes of a target, if `wanted` is a box inside a buffer of that layout.
static std::optional<SmallVector<Strided, 2>> axesOf(Builder &b, Index sizes,
                                                     const Strided &wanted,
                                                     Index extents,
                                                     const Strided &layout) {
  std::optional<Scalars> corner =
      positionAt(wanted.offset - layout.offset, layout);
  if (!corner)
    return std::nullopt;
  SmallVector<Strided, 2> axes;
  for (Scalar start : *corner)
    axes.push_back({start, {}});
  for (Scalar stride : wanted.strides) {
    std::optional<Scalars> step = positionAt(stride, layout);
    if (!step)
      return std::nullopt;
    for (auto [axis, part] : llvm::zip_equal(axes, *step))
      axis.strides.push_back(part);
  }
  Scalars position;
  for (Term index : b.graph.indices(valuesOf(sizes)))
    position.emplace_back(b.graph, index);
  for (auto [axis, extent] : llvm::zip_equal(axes, extents))
    if (!b.inBounds(axis(position), extent).value->isTrue())
      return std::nullopt;
  return axes;
}

View Machine::reinterpret(const View &view, Index sizes, Strided layout) {
  View result = view.reinterpreted(sizes, std::move(layout));
  for (Target &target : result.targets) {
    const Buffer &buffer = buffers[target.buffer];
    Scalars extents = buffer.extents();
    if (target.base.value->isZero() && buffer.type() == view.element)
      target.axes =
          axesOf(*this, sizes, result.layout, extents,
                 buffer.layout.value_or(Strided::rowMajor(*this, extents)));
  }
  return result;
}

void Machine::logAccess(unsigned buffer, bool isWrite, Index position) {
  if (isWrite && buffers[buffer].isShared)
    (isAtomic ? writers[buffer].atomic : writers[buffer].plain)
        .insert(currentOp);
  if (!keepsAccesses || (!buffers[buffer].overlapId && !isInParallelLoop()))
    return;
  Access &access = accesses.emplace_back(Access::of(
      *this, buffer, isWrite, position, path, domain, frames.size() + 1));
  access.isAtomic = isAtomic;
  if (config.overlap == Overlap::Harmless || config.overlap == Overlap::InOrder)
    access.trips.assign(openLoops.begin(), openLoops.end());
}

/// An element of another type takes several bytes of a buffer.
static unsigned cellsPerElement(const View &view, const Buffer &buffer) {
  return view.element == buffer.type() ? 1 : view.element.storageBytes();
}

void Machine::forEachCell(
    const View &view, Index position, bool isWrite,
    function_ref<void(const Target &, unsigned, Index)> visit) {
  Scalars inside;
  for (auto [i, extent] : llvm::zip_equal(position, view.sizes)) {
    require(inBounds(i, extent), "an access is out of bounds");
    inside.emplace_back(graph, i.value);
  }
  for (const Target &target : view.targets)
    when(target.applies, [&] {
      Buffer &buffer =
          procedure && isWrite ? buffers[target.buffer] : touch(target.buffer);
      require(buffer.isLive, "memory is used after its life has ended");
      unsigned numCells = cellsPerElement(view, buffer);
      for (unsigned cell = 0; cell < numCells; ++cell) {
        Scalars at;
        if (target.axes) {
          for (const Strided &axis : *target.axes)
            at.push_back(axis(inside));
        } else {
          needsAddresses |= buffer.layout.has_value();
          Scalars extents = buffer.extents();
          Scalar address = target.base + view.layout(inside) * numCells + cell;
          require(inBounds(address, product(*this, extents)),
                  "an access is outside its buffer");
          at = delinearize(address, extents);
        }
        buffer.isRead |= !isWrite;
        buffer.numChanges += isWrite;
        logAccess(target.buffer, isWrite, at);
        visit(target, cell, at);
      }
    });
}

// Bytes are in little-endian order.
Scalar Machine::load(const View &view, Index position) {
  Type bits = Type::integer(view.element.width);
  Scalar result, sum;
  forEachCell(view, position, /*isWrite=*/false,
              [&](const Target &target, unsigned cell, Index at) {
                Buffer &buffer = buffers[target.buffer];
                Scalar value = isAbstract(buffer) ? loadInOrder(buffer, at)
                                                  : buffer.at(*this, at);
                if (view.element != buffer.type()) {
                  value = convert(value, bits, /*isSigned=*/false);
                  if (cell * 8 < bits.width)
                    sum = cell == 0 ? value : sum | value << cell * 8;
                  value = bitcast(sum, view.element);
                }
                result = result.value ? select(target.applies, value, result)
                                      : value;
              });
  return result.value ? result : poison(view.element);
}

Array Machine::load(const View &view) {
  return tabulate(view.sizes, [&](Index i) { return load(view, i); });
}

void Machine::store(const View &view, Index position, Scalar value) {
  if (isInBody())
    return unsupported("a store in the body of an op has no semantics yet");
  forEachCell(view, position, /*isWrite=*/true,
              [&](const Target &target, unsigned cell, Index at) {
                Buffer &buffer = buffers[target.buffer];
                require(boolean(buffer.kind != Buffer::Constant),
                        "a constant is written to");
                if (buffer.kind == Buffer::Constant)
                  return;
                Scalar part = value;
                if (view.element != buffer.type()) {
                  part = bitcast(value, Type::integer(value.width()));
                  part = convert(shiftRightUnsigned(part, part.like(cell * 8)),
                                 buffer.type(), /*isSigned=*/false);
                }
                if (procedure)
                  keepStore(target.buffer, at, part);
                else if (isAbstract(buffer))
                  accesses.back().stored = {part.value, part.poison};
                else
                  buffer.set(*this, at, part, pathFor(buffer));
                spoilTwins(target.buffer, at);
              });
}

void Machine::store(const View &view, Array values) {
  nest(view.sizes, [&](Index i) { store(view, i, values(i)); });
}

void Machine::atomically(function_ref<void()> body) {
  llvm::SaveAndRestore scope(isAtomic, true);
  body();
}

Array Machine::contentsOf(unsigned number) {
  Buffer &buffer = touch(number);
  Array contents = buffer.contents(*this);
  if (buffer.isLive.value->isTrue())
    return contents;
  return tabulate(contents.extents(), [&](Index i) {
    return contents(i).poisonIf(!buffer.isLive);
  });
}

Array Machine::handleOf(View view) {
  views.push_back(std::move(view));
  return size(std::ssize(views) - 1);
}

View Machine::viewOf(Array handle) {
  auto resolve = [&](auto &self, Term number) -> View {
    if (number->isConstant())
      return views[number->value.getZExtValue()];
    View a = self(self, number->operands[1]);
    View b = self(self, number->operands[2]);
    if (a.rank() == b.rank())
      return View::select({graph, number->operands[0]}, a, b);
    unsupported("the rank of a memref depends on a condition");
    return a;
  };
  return resolve(resolve, definite(handle(), "a memref").value);
}
