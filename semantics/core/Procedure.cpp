#include "semantics/core/Procedure.h"
#include "semantics/core/Replace.h"

using namespace isomer;

SmallVector<Term *> Statement::terms() {
  SmallVector<Term *> all;
  for (Term *term : {&guard, &value, &poison})
    if (*term)
      all.push_back(term);
  for (Term &term : position)
    all.push_back(&term);
  return all;
}

Terms Statement::terms() const {
  Terms all{guard, value, poison};
  llvm::erase(all, nullptr);
  all.append(position);
  return all;
}

Procedure::Key Procedure::Key::of(Term stored) {
  uint32_t low = llvm::Lo_32(stored->attribute);
  return {low >> 1, llvm::Hi_32(stored->attribute), (low & 1) != 0};
}

uint64_t Procedure::Key::encode() const {
  return llvm::Make_64(number, procedure << 1 | unsigned(isNondeterministic));
}

SmallVector<unsigned, 4> Procedure::loopsAround(unsigned place) const {
  SmallVector<unsigned, 4> loops;
  for (std::optional<unsigned> loop = statements[place].loop; loop;
       loop = statements[*loop].loop)
    loops.insert(loops.begin(), *loop);
  return loops;
}

static bool isNever(Term poison) {
  return poison->op == Op::Tabulate && poison->operands.back()->isFalse();
}

void Procedure::removeAbsentPoison(Graph &graph) {
  // Supposes that none holds any, and then drops those that do.
  std::vector<bool> isClean;
  for (const Buffer &buffer : buffers)
    isClean.push_back(!buffer.poison || isNever(buffer.poison));
  Replacements absent;
  for (bool hasDropped = true; std::exchange(hasDropped, false);) {
    absent.clear();
    for (const Statement &own : statements)
      if (own.kind == Statement::Snapshot && isClean[own.buffer])
        absent[own.poison] =
            graph.tabulate(own.poison->extents(), graph.boolean(false));
    for (const Statement &own : statements)
      if (own.kind == Statement::Store && isClean[own.buffer] &&
          (own.value->hasUnset ||
           !replace(graph, own.poison, absent)->isFalse())) {
        isClean[own.buffer] = false;
        hasDropped = true;
      }
  }
  for (auto [number, buffer] : llvm::enumerate(buffers))
    buffer.mayHoldPoison = !isClean[number];
  for (Statement &own : statements)
    for (Term *term : own.terms())
      if (own.kind != Statement::Snapshot)
        *term = replace(graph, *term, absent);
}
