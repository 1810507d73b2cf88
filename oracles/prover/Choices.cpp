#include "oracles/prover/Choices.h"
#include "semantics/core/Fold.h"
#include "semantics/core/Simplify.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <map>
#include <set>

using namespace isomer;

static Term withoutNondets(Term term) {
  while (term->op == Op::Nondet)
    term = term->operands[0];
  return term;
}

namespace {
/// Hashes of a value without its nondets. Each fold and each output has index
/// variables of its own, so a position that has any does not count.
class Looks {
public:
  /// The same for values that take the same ops in the same order.
  uint64_t form(Term term);
  /// The same also for those that only round in another way.
  uint64_t meaning(Term term);

private:
  uint64_t ofOperands(Term term, llvm::function_ref<uint64_t(Term)> hash);
  /// A sum of hashes, so that neither order nor brackets matter.
  uint64_t leaves(Term term, Op op);

  llvm::DenseMap<Term, uint64_t> forms, meanings;
  std::map<std::pair<Term, Op>, uint64_t> sums;
};
} // namespace

uint64_t Looks::ofOperands(Term term, llvm::function_ref<uint64_t(Term)> hash) {
  if (term->type.isSize() && !term->isClosed())
    return 0;
  if (term->isConstant() || (term->isArray() && term->op != Op::Fold))
    return term->id;
  SmallVector<uint64_t> parts = llvm::map_to_vector(term->operands, hash);
  if (isCommutative(term->op))
    llvm::sort(parts);
  return llvm::hash_combine(term->op, term->type.kind, term->type.width,
                            term->op == Op::Fold ? 0 : term->attribute,
                            llvm::hash_combine_range(parts));
}

uint64_t Looks::form(Term term) {
  term = withoutNondets(term);
  if (auto found = forms.find(term); found != forms.end())
    return found->second;
  uint64_t hash = ofOperands(term, [&](Term part) { return form(part); });
  return forms[term] = hash;
}

uint64_t Looks::leaves(Term term, Op op) {
  term = withoutNondets(term);
  if (auto found = sums.find({term, op}); found != sums.end())
    return found->second;
  ArrayRef<Term> x = term->operands;
  uint64_t sum = 0;
  if (term->op == op)
    sum = leaves(x[0], op) + leaves(x[1], op);
  else if (op == Op::Add && term->op == Op::Fma)
    sum = llvm::hash_combine(llvm::hash_combine(
              Op::Mul, leaves(x[0], Op::Mul) + leaves(x[1], Op::Mul))) +
          leaves(x[2], op);
  else
    sum = llvm::hash_combine(meaning(term));
  return sums[{term, op}] = sum;
}

static bool isSumOrProduct(Term term) {
  return term->type.isFloat() &&
         llvm::is_contained({Op::Add, Op::Mul, Op::Fma}, term->op);
}

uint64_t Looks::meaning(Term term) {
  term = withoutNondets(term);
  if (auto found = meanings.find(term); found != meanings.end())
    return found->second;
  Op op = term->op == Op::Mul ? Op::Mul : Op::Add;
  uint64_t hash =
      isSumOrProduct(term) ? uint64_t(llvm::hash_combine(op, leaves(term, op)))
      : term->op == Op::Fold
          ? form(term)
          : ofOperands(term, [&](Term part) { return meaning(part); });
  return meanings[term] = hash;
}

/// For the form of each float, all the freedom that `roots` give it.
static std::map<uint64_t, uint64_t>
freedomByForm(Looks &looks, ArrayRef<Term> roots, unsigned flagged) {
  std::map<uint64_t, uint64_t> freedom;
  walkValues(roots, [&](Term term) {
    if (!term->type.isFloat() || term->isConstant())
      return true;
    uint64_t &own = freedom[looks.form(term)];
    if (term->op == Op::Nondet)
      own |=
          (term->attribute & Partial ? Reassociate : term->attribute) & flagged;
    if (term->op == Op::Fold && Fold(term).isOrderFree)
      own |= Partial;
    return true;
  });
  return freedom;
}

bool isomer::addsFreedomToValue(ArrayRef<Term> before, ArrayRef<Term> after,
                                unsigned flagged) {
  Looks looks;
  auto allowed = freedomByForm(looks, before, flagged);
  return llvm::any_of(freedomByForm(looks, after, flagged), [&](auto entry) {
    auto own = allowed.find(entry.first);
    return own != allowed.end() && (entry.second & ~own->second);
  });
}

bool isomer::roundsInTwoWays(ArrayRef<Term> before, ArrayRef<Term> after) {
  Looks looks;
  struct Value {
    std::set<uint64_t> allowedForms, forms;
    unsigned numUses = 0;
  };
  std::map<uint64_t, Value> values;
  auto use = [&](Term term) {
    if (term->op != Op::Nondet ||
        !(term->attribute & (Contract | Reassociate)) ||
        !isSumOrProduct(withoutNondets(term)))
      return;
    Value &value = values[looks.meaning(term)];
    value.allowedForms.insert(looks.form(term));
    ++value.numUses;
  };
  llvm::for_each(before, use);
  walkValues(before, [&](Term term) {
    llvm::for_each(valueOperands(term), use);
    return term->isNondeterministic;
  });
  if (values.empty())
    return false;

  walkValues(after, [&](Term term) {
    if (isSumOrProduct(term))
      if (auto value = values.find(looks.meaning(term)); value != values.end())
        value->second.forms.insert(looks.form(term));
    return true;
  });
  return llvm::any_of(llvm::make_second_range(values), [](const Value &value) {
    return value.numUses > 1 && value.forms.size() > value.allowedForms.size();
  });
}
