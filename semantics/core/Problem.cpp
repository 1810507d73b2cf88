#include "semantics/core/Problem.h"

using namespace isomer;

Terms Problem::roots() const {
  Terms all;
  for (const Program *side : {&before, &after}) {
    for (Array output : side->outputs())
      all.append({output.values, output.poison});
    for (const Requirement &requirement : side->requirements)
      all.append({requirement.guard, requirement.holds});
    if (!side->procedure)
      continue;
    for (const Statement &statement : side->procedure->statements)
      all.append(statement.terms());
    for (const Procedure::Buffer &buffer : side->procedure->buffers)
      if (buffer.values)
        all.append({buffer.values, buffer.poison});
  }
  return all;
}

std::optional<size_t> Problem::firstMismatchedEvent() const {
  auto areAlike = [](const Event &a, const Event &b) {
    return a.name == b.name &&
           llvm::equal(a.arguments, b.arguments,
                       [](Array x, Array y) { return x.type() == y.type(); });
  };
  auto [a, b] = std::ranges::mismatch(before.events, after.events, areAlike);
  if (a == before.events.end() && b == after.events.end())
    return std::nullopt;
  return a - before.events.begin();
}

Terms Problem::extentAliases() const {
  Terms aliases(graph.extents());
  auto resolve = [&](Term term) -> Term {
    if (term->op == Op::Extent)
      return aliases[term->attribute];
    return term->isConstant() && term->range.low >= 0 ? term : nullptr;
  };

  for (const Requirement &requirement : before.requirements) {
    if (!requirement.guard->isTrue() || requirement.holds->rank != 0)
      continue;
    Term holds = graph.element(requirement.holds, {});
    if (holds->op != Op::Equal || !holds->operands[0]->type.isSize())
      continue;
    Term kept = resolve(holds->operands[0]), gone = resolve(holds->operands[1]);
    if (!kept || !gone)
      continue;
    if (gone->isConstant() ||
        (!kept->isConstant() && std::pair(gone->range.high, gone->id) <
                                    std::pair(kept->range.high, kept->id)))
      std::swap(kept, gone);
    if (!gone->isConstant())
      llvm::replace(aliases, gone, kept);
  }
  return aliases;
}
