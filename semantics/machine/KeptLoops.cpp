// How the Machine writes a Procedure, under TranslationConfig::keepsLoops.

#include "semantics/machine/Machine.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace isomer;

void Machine::startProcedure() {
  procedureNumber = graph.procedures.size();
  procedure = &graph.procedures.emplace_back();
  program.procedure = procedure;
}

unsigned Machine::addStatement(Statement statement) {
  // The loops with summaries are the innermost.
  for (const Frame &frame : frames)
    if (frame.statement)
      statement.loop = frame.statement;
  for (Term term : std::as_const(statement).terms())
    procedure->isNondeterministic |= term->isNondeterministic;
  procedure->statements.push_back(std::move(statement));
  return procedure->statements.size() - 1;
}

Term Machine::newStored(Type type, ArrayRef<Term> extents) {
  Procedure::Key key{procedureNumber, unsigned(graph.numTerms()),
                     procedure->isNondeterministic};
  return graph.intern(
      {Op::Stored, type, key.encode(), unsigned(extents.size())}, extents);
}

/// One that the function makes gets its contents from stores.
void Machine::declare(unsigned number) {
  Buffer &buffer = buffers[number];
  Array contents = buffer.contents(*this);
  ArrayRef<Term> extents = contents.values->extents();
  procedure->buffers.resize(number + 1);
  if (buffer.kind == Buffer::Constant)
    return;
  if (llvm::any_of(extents, [](Term extent) { return extent->depth > 0; }))
    return unsupported("the size of a buffer depends on a loop's trip");
  Procedure::Buffer &own = procedure->buffers[number];
  own = {contents.type(), Terms(extents)};
  if (buffer.isShared) {
    own.values = contents.values;
    own.poison = contents.poison;
    return;
  }
  if (isInBody())
    return unsupported("a buffer in the body of an op has no semantics yet");
  nest(contents.extents(), [&](Index i) { keepStore(number, i, contents(i)); });
}

void Machine::takeSnapshot(unsigned number) {
  Buffer &buffer = buffers[number];
  unsigned depth = llvm::count_if(
      frames, [](const Frame &frame) { return frame.statement.has_value(); });
  if (buffer.kind == Buffer::Constant || failure ||
      (!upToDate.insert(number).second))
    return;
  const Procedure::Buffer &declared = procedure->buffers[number];
  if (depth == 0 && declared.values && !storedTo.contains(number))
    return buffer.assign({graph, declared.values, declared.poison});
  auto fresh = [&](Type type) {
    return depth == 0 ? newStored(type, declared.extents)
                      : graph.newState(depth, type, declared.extents);
  };
  Term values = fresh(declared.type), poison = fresh(Type::boolean());
  addStatement({.kind = Statement::Snapshot,
                .value = values,
                .poison = poison,
                .buffer = number});
  buffer.assign({graph, values, poison});
}

void Machine::keepStore(unsigned number, Index position, Scalar value) {
  if (!frames.empty() && !frames.back().statement) {
    abandonSummary();
    return;
  }
  addStatement({.kind = Statement::Store,
                .guard = runs().value,
                .value = value.value,
                .poison = value.poison,
                .buffer = number,
                .position = valuesOf(position),
                .location = origin.location});
  upToDate.erase(number);
  storedTo.insert(number);
}

/// Those of the body become statements. The program then requires that each has
/// held.
void Machine::keepRequirements(size_t first) {
  for (Requirement &own : llvm::drop_begin(program.requirements, first)) {
    // An inner loop has kept it already.
    if (llvm::is_contained(llvm::map_range(procedure->statements,
                                           std::mem_fn(&Statement::verdict)),
                           own.holds))
      continue;
    if (own.maxTrips > 0)
      unsupported("a loop in it has no count");
    Term verdict = newStored(Type::boolean(), {});
    addStatement({.kind = Statement::Check,
                  .guard = std::exchange(own.guard, graph.boolean(true)),
                  .value = std::exchange(own.holds, verdict),
                  .verdict = own.isAssumption && isAfter ? nullptr : verdict});
    if (own.isAssumption && isAfter)
      own.holds = graph.tabulate({}, graph.boolean(true));
  }
}

/// What the loop carries lives in buffers of its own.
Arrays Machine::keep(const Loop &loop, ArrayRef<Array> inits, Body body) {
  if (!frames.empty() && !frames.back().statement) {
    abandonSummary();
    return Arrays(inits);
  }
  bool isOrderFree =
      loop.order == Loop::Reduction && policy != FloatPolicy::Exact;
  if (loop.order == Loop::Parallel ||
      (isOrderFree && isAfter && policy == FloatPolicy::Spec))
    unsupported("a loop in any order cannot be kept");
  procedure->isNondeterministic |= isOrderFree;
  std::vector<std::optional<View>> cells;
  {
    llvm::SaveAndRestore outside(openLoops);
    openLoops.pop_back();
    for (Array init : inits)
      cells.push_back(isHandle(init) ? std::optional<View>()
                                     : allocate(init, Buffer::Stack));
  }
  auto state = [&] {
    Arrays values;
    for (auto [cell, init] : llvm::zip_equal(cells, inits))
      values.push_back(cell ? load(*cell) : init);
    return values;
  };
  if (failure)
    return Arrays(inits);

  Term trip = graph.newCounter(frames.size() + 1, loop.count.value);
  unsigned place = addStatement(
      {.kind = Statement::Loop,
       .guard = runs().value,
       .value = trip,
       .position =
           valuesOf(loop.variable.empty() ? sizes({0, 1}) : loop.variable)});
  frames.push_back({.firstBuffer = buffers.size(), .statement = place});
  upToDate.clear();
  size_t numRequirements = program.requirements.size();
  {
    llvm::SaveAndRestore inside(isInSummary, true);
    Arrays nexts = body({graph, trip}, state());
    for (auto [cell, init, next] : llvm::zip(cells, inits, nexts))
      if (failure || next.values->extents() != init.values->extents() ||
          (!cell && (next.values != init.values || next.poison != init.poison)))
        unsupported("a loop changes a shape, a memref or a pointer");
      else if (cell)
        store(*cell, next);
  }
  keepRequirements(numRequirements);
  if (frames.back().isAbandoned)
    unsupported("a loop with an effect or a free cannot be kept");
  frames.pop_back();
  upToDate.clear();
  return failure ? Arrays(inits) : state();
}

void Machine::finishProcedure() {
  if (!procedure || failure)
    return;
  // What nothing reads need not be stored.
  for (Statement &own : procedure->statements)
    if (own.kind == Statement::Store && !buffers[own.buffer].isShared &&
        !buffers[own.buffer].isRead)
      own.guard = graph.boolean(false);
  procedure->removeAbsentPoison(graph);
}
