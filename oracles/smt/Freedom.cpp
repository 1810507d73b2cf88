#include "oracles/smt/Freedom.h"
#include "semantics/core/Simplify.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

using namespace isomer;

Terms isomer::marksOf(Term term) {
  Terms marks;
  walk(term, [&](Term part) {
    if (part->op == Op::Mark)
      marks.push_back(part);
    return part->isLoose && !part->isArray();
  });
  return marks;
}

static bool allowsAsMuch(Term mark, Term other) {
  return other->op == Op::Mark && (other->attribute & ~mark->attribute) == 0;
}

namespace {
struct Narrower {
  Narrower(Graph &graph, ArrayRef<Term> wanted)
      : graph(graph), wanted(wanted) {}

  Term operator()(Term term) {
    if (!term->isLoose || term->isArray())
      return term;
    if (Term found = done.lookup(term))
      return found;
    Term result =
        term->op == Op::Mark ? ofMark(term) : graph.mapOperands(term, *this);
    return done[term] = result;
  }

  Term ofMark(Term mark) {
    Term value = (*this)(mark->operands[0]), best = value;
    for (Term other : wanted)
      if (other->operands[0] == value && allowsAsMuch(mark, other) &&
          (best == value || allowsAsMuch(other, best)) &&
          llvm::all_of(
              llvm::drop_begin(llvm::zip(mark->operands, other->operands)),
              [&](auto bounds) {
                return (*this)(get<0>(bounds)) == get<1>(bounds);
              }))
        best = other;
    return best;
  }

  Graph &graph;
  ArrayRef<Term> wanted;
  llvm::DenseMap<Term, Term> done;
};

struct Matcher {
  bool operator()(Term before, Term after) {
    if (before == after)
      return true;
    if (!before->isLoose || before->isArray())
      return false;
    if (auto found = done.find({before, after}); found != done.end())
      return found->second;
    bool result = before->op == Op::Mark ? matchesMark(before, after)
                                         : matchesOp(before, after);
    return done[{before, after}] = result;
  }

  bool matchesAll(ArrayRef<Term> before, ArrayRef<Term> after) {
    return llvm::equal(before, after, std::ref(*this));
  }

  bool matchesMark(Term mark, Term after) {
    return (allowsAsMuch(mark, after) &&
            matchesAll(mark->operands.take_front(after->operands.size()),
                       after->operands)) ||
           (*this)(mark->operands[0], after);
  }

  bool matchesOp(Term before, Term after) {
    if (before->op != after->op || before->type != after->type ||
        before->attribute != after->attribute)
      return false;
    return matchesAll(before->operands, after->operands) ||
           (isCommutative(before->op) &&
            matchesAll(before->operands,
                       {after->operands[1], after->operands[0]}));
  }

  llvm::DenseMap<std::pair<Term, Term>, bool> done;
};
} // namespace

Term isomer::narrowFreedom(Graph &graph, Term before, ArrayRef<Term> wanted) {
  return Narrower(graph, wanted)(before);
}

bool isomer::isNarrowing(Term before, Term after) {
  return Matcher()(before, after);
}

Term isomer::findFreeZeroSign(Term term) {
  for (; term->op == Op::Mark; term = term->operands[0])
    if (term->attribute & ZeroSign)
      return term;
  return nullptr;
}

/// For each value without its marks, the forms in which `roots` use it.
static llvm::DenseMap<Term, llvm::SmallDenseSet<uint64_t>>
formsOfValues(Graph &graph, ArrayRef<Term> roots) {
  Narrower withoutMarks(graph, {});
  llvm::DenseMap<Term, llvm::SmallDenseSet<uint64_t>> forms;
  auto note = [&](Term use) {
    // Each op flushes its own operands, so that is no shared choice.
    uint64_t freedom = 0;
    for (Term part = use; part->op == Op::Mark; part = part->operands[0])
      freedom |= part->attribute & ~uint64_t(Flush | NaNBits);
    if (use->type.isFloat() && !use->isArray() &&
        !withoutMarks(use)->isConstant())
      forms[withoutMarks(use)].insert(freedom);
  };
  llvm::for_each(roots, note);
  walkValues(roots, [&](Term term) {
    if (term->op != Op::Mark && !term->isArray())
      llvm::for_each(term->operands, note);
    return !term->isArray();
  });
  return forms;
}

bool isomer::splitsAChoice(Graph &graph, ArrayRef<Term> before,
                           ArrayRef<Term> after) {
  auto allowed = formsOfValues(graph, before);
  return llvm::any_of(formsOfValues(graph, after), [&](const auto &entry) {
    return entry.second.size() >
           std::max<size_t>(allowed.lookup(entry.first).size(), 1);
  });
}
