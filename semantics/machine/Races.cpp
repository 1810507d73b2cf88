#include "semantics/machine/Races.h"

using namespace isomer;

Access Access::of(Builder &b, unsigned buffer, bool isWrite, Index position,
                  Term guard, ArrayRef<Term> domain, unsigned depth) {
  Graph &graph = b.graph;
  Terms counters;
  for (Term extent : domain) {
    counters.push_back(graph.newCounter(depth, extent));
    guard =
        graph.make(Op::And, {guard, (b.size(0) < Scalar(graph, extent)).value});
  }
  Access access{buffer, isWrite, false, {guard}};
  access.terms.append(valuesOf(position));
  Opener open(graph, depth);
  for (Term &term : access.terms) {
    term = open(graph.substitute(term, counters));
    if (!term->isClosed())
      b.unsupported("an access in a parallel loop depends on a reduction");
  }
  return access;
}

static bool mayConflict(const Access &a, const Access &b) {
  auto mayBeEqual = [](Term x, Term y) {
    return x->range.low <= y->range.high && y->range.low <= x->range.high;
  };
  return a.buffer == b.buffer && (a.isWrite || b.isWrite) &&
         !(a.isAtomic && b.isAtomic) &&
         llvm::equal(llvm::drop_begin(a.terms), llvm::drop_begin(b.terms),
                     mayBeEqual);
}

Terms Access::elsewhere(Graph &graph, unsigned depth,
                        Replacements renamed) const {
  Terms all = terms;
  for (const Trip &trip : trips)
    all.push_back(trip.number);
  for (Term counter : findAll(all, Op::Counter, depth))
    if (!renamed.contains(counter)) {
      Term count = replace(graph, counter->operands[0], renamed);
      renamed[counter] = graph.newCounter(depth, count);
    }
  for (Term &term : all)
    term = replace(graph, term, renamed);
  return all;
}

/// `b` gets counters of its own, and those of `renamed`.
static Term conflict(Graph &graph, const Access &a, const Access &b,
                     unsigned depth, Replacements renamed) {
  Terms other = b.elsewhere(graph, depth, std::move(renamed));
  Term both = graph.make(Op::And, {a.terms[0], other[0]});
  for (auto [own, at] : llvm::drop_begin(llvm::zip(a.terms, other)))
    both = graph.make(Op::And, {both, graph.make(Op::Equal, {own, at})});
  return both;
}

static bool requireNever(Builder &b, Term conflict, unsigned depth) {
  return requireForAll(
      b, b.graph.logicalNot(conflict), depth,
      {nullptr, nullptr, "two trips of a parallel loop race", b.origin});
}

bool isomer::requireNoRace(Builder &b, ArrayRef<Access> accesses, Term trip) {
  Graph &graph = b.graph;
  unsigned depth = trip->depth;
  Scalar own(graph, trip), count(graph, trip->operands[0]);
  Scalar gap(graph, graph.newCounter(depth, graph.size(INT64_MAX)));
  Scalar later(graph, graph.newCounter(depth, count.value));
  for (const Access &x : accesses)
    for (const Access &y : accesses) {
      auto conflictAt = [&](Scalar other) {
        return Scalar(graph,
                      conflict(graph, x, y, depth, {{trip, other.value}}));
      };
      if (mayConflict(x, y) && !conflictAt(own + gap + 1).value->isFalse() &&
          !requireNever(b, (conflictAt(later) & (own < later)).value, depth))
        return false;
    }
  return true;
}

bool isomer::requireNoRace(Builder &b, ArrayRef<Access> first,
                           ArrayRef<Access> second, unsigned depth) {
  for (const Access &x : first)
    for (const Access &y : second)
      if (mayConflict(x, y) &&
          !requireNever(b, conflict(b.graph, x, y, depth, Replacements()),
                        depth))
        return false;
  return true;
}
