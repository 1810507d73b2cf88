#include "oracles/prover/Freedom.h"
#include "semantics/core/Simplify.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

using namespace isomer;

Terms isomer::nondetsIn(Term term) {
  Terms nondets;
  walk(term, [&](Term part) {
    if (part->op == Op::Nondet)
      nondets.push_back(part);
    return part->isNondeterministic && !part->isArray();
  });
  return nondets;
}

static bool allowsAsMuch(Term nondet, Term other) {
  // A sum in any order may be taken as several, each in any order.
  uint64_t allowed =
      nondet->attribute | (nondet->attribute & Partial ? Reassociate : 0);
  return other->op == Op::Nondet && (other->attribute & ~allowed) == 0;
}

/// Whether `term` is a float times 2.
static bool isDoubling(Term term) {
  return term->op == Op::Mul && isFloatOf(term->operands[1], 2);
}

namespace {
struct Narrower {
  Narrower(Graph &graph, ArrayRef<Term> wanted)
      : graph(graph), wanted(wanted) {}

  Term operator()(Term term) {
    if (!term->isNondeterministic || term->isArray())
      return term;
    if (Term found = done.lookup(term))
      return found;
    Term result = term->op == Op::Nondet ? ofNondet(term)
                                         : graph.mapOperands(term, *this);
    return done[term] = result;
  }

  Term ofNondet(Term nondet) {
    Term value = (*this)(nondet->operands[0]), best = value;
    for (Term other : wanted)
      if (other->operands[0] == value && allowsAsMuch(nondet, other) &&
          (best == value || allowsAsMuch(other, best)) &&
          llvm::all_of(
              llvm::drop_begin(llvm::zip(nondet->operands, other->operands)),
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
    if (!before->isNondeterministic || before->isArray())
      return false;
    if (auto found = done.find({before, after}); found != done.end())
      return found->second;
    bool result = before->op == Op::Nondet ? matchesNondet(before, after)
                                           : matchesOp(before, after);
    return done[{before, after}] = result;
  }

  bool matchesAll(ArrayRef<Term> before, ArrayRef<Term> after) {
    return llvm::equal(before, after, std::ref(*this));
  }

  bool matchesNondet(Term nondet, Term after) {
    return (allowsAsMuch(nondet, after) &&
            matchesAll(nondet->operands.take_front(after->operands.size()),
                       after->operands)) ||
           (*this)(nondet->operands[0], after) || matchesFused(nondet, after) ||
           matchesReassociated(nondet, after) ||
           matchesDoubled(nondet, after) || matchesTwoSteps(nondet, after);
  }

  /// `rsqrt(x)` against `1 / sqrt(x)`. No step overflows or is subnormal, so
  /// each is off by at most a relative half ulp, and both by less than three.
  bool matchesTwoSteps(Term nondet, Term after) {
    Term exact = nondet->operands[0];
    if (!(nondet->attribute & Error) || exact->op != Op::Math ||
        exact->attribute != Rsqrt || after->op != Op::Div ||
        !isFloatOf(after->operands[0], 1) || after->operands[1]->op != Op::Sqrt)
      return false;
    Term relative = nondet->operands[1];
    return relative->op == Op::Constant &&
           relative->value.bitsToDouble() >=
               std::ldexp(3,
                          -1 - static_cast<int>(exact->type.fractionBits())) &&
           (*this)(exact->operands[0], after->operands[1]->operands[0]);
  }

  /// `x + x` against `x * 2`, which rounds the same number. That holds only for
  /// freedom that ends at the op, and so does not fuse or reassociate.
  bool matchesDoubled(Term nondet, Term after) {
    if (!allowsAsMuch(nondet, after) ||
        (after->attribute & ~uint64_t(AnyRounding | Flush | ZeroSign)))
      return false;
    Term sum = nondet->operands[0], product = after->operands[0];
    return sum->op == Op::Add && sum->operands[0] == sum->operands[1] &&
           isDoubling(product) &&
           (*this)(sum->operands[0], product->operands[0]);
  }

  /// `a * b + c`, both with `contract`, against their fused form.
  bool matchesFused(Term nondet, Term after) {
    Term sum = nondet->operands[0];
    if (!(nondet->attribute & Contract) || sum->op != Op::Add)
      return false;
    return llvm::any_of(std::array{0, 1}, [&](int i) {
      Term product = sum->operands[i];
      if (product->op != Op::Nondet || !(product->attribute & Contract) ||
          product->operands[0]->op != Op::Mul)
        return false;
      Term fused = allowsAsMuch(nondet, after) && allowsAsMuch(product, after)
                       ? after->operands[0]
                       : after;
      ArrayRef<Term> x = product->operands[0]->operands, y = fused->operands;
      return fused->op == Op::Fma && (*this)(sum->operands[1 - i], y[2]) &&
             (matchesAll(x, {y[0], y[1]}) || matchesAll(x, {y[1], y[0]}));
    });
  }

  /// A sum or a product whose ops all have the same flags, `reassoc` among
  /// them, against another tree over the same leaves.
  static bool matchesReassociated(Term nondet, Term after) {
    constexpr size_t maxLeaves = 4096;
    Op op = nondet->operands[0]->op;
    // A step of a longer sum may be mixed with what comes after it.
    bool isUnfinished = after->op == Op::Nondet && after->attribute == Partial;
    if (!(nondet->attribute & Reassociate) ||
        (op != Op::Add && op != Op::Mul) || isUnfinished)
      return false;
    // The steps of a fold end at its start, whatever nondets that has.
    uint64_t inside = nondet->attribute;
    for (Term operand : nondet->operands[0]->operands)
      if (operand->op == Op::Nondet && operand->attribute == Partial)
        inside = Partial;
    Terms leaves, pending{nondet};
    while (!pending.empty() && pending.size() + leaves.size() < maxLeaves) {
      Term next = pending.pop_back_val();
      if (next->op == Op::Nondet && next->operands[0]->op == op &&
          (next == nondet || next->attribute == inside))
        llvm::append_range(pending, next->operands[0]->operands);
      else
        leaves.push_back(next);
    }
    leaves.append(std::exchange(pending, {after}));
    while (!pending.empty()) {
      Term next = pending.pop_back_val();
      if (auto *leaf = llvm::find(leaves, next); leaf != leaves.end()) {
        leaves.erase(leaf);
        continue;
      }
      bool isStep = inside == Partial && next->op == Op::Nondet &&
                    next->attribute == Partial;
      next = isStep || allowsAsMuch(nondet, next) ? next->operands[0] : next;
      if (next->op != op)
        return false;
      llvm::append_range(pending, next->operands);
    }
    return leaves.empty();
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
  for (; term->op == Op::Nondet; term = term->operands[0])
    if (term->attribute & ZeroSign)
      return term;
  return nullptr;
}

/// For each value without its nondets, the forms in which `roots` use it.
static llvm::DenseMap<Term, llvm::SmallDenseSet<uint64_t>>
formsOfValues(Graph &graph, ArrayRef<Term> roots) {
  Narrower withoutNondets(graph, {});
  llvm::DenseMap<Term, llvm::SmallDenseSet<uint64_t>> forms;
  auto note = [&](Term use) {
    // Each op flushes its own operands, so that is no shared choice.
    uint64_t freedom = 0;
    for (Term part = use; part->op == Op::Nondet; part = part->operands[0])
      if (!(part->attribute & AsOperand))
        freedom |= part->attribute & ~uint64_t(Flush | NaNBits);
    if (use->type.isFloat() && !use->isArray() &&
        !withoutNondets(use)->isConstant())
      forms[withoutNondets(use)].insert(freedom);
  };
  llvm::for_each(roots, note);
  walkValues(roots, [&](Term term) {
    if (term->op != Op::Nondet && !term->isArray())
      llvm::for_each(term->operands, note);
    return !term->isArray();
  });
  return forms;
}

bool isomer::splitsAChoice(Graph &graph, ArrayRef<Term> before,
                           ArrayRef<Term> after) {
  auto allowed = formsOfValues(graph, before);
  auto used = formsOfValues(graph, after);
  return llvm::any_of(used, [&](const auto &entry) {
    // Both `x * 2` and `x + x` may stand for one sum of BEFORE.
    if (Term value = entry.first;
        isDoubling(value) &&
        llvm::any_of(entry.second, [](uint64_t form) { return form != 0; }) &&
        used.contains(
            graph.make(Op::Add, {value->operands[0], value->operands[0]})))
      return true;
    return entry.second.size() >
           std::max<size_t>(allowed.lookup(entry.first).size(), 1);
  });
}
