#include "oracles/smt/Sweep.h"
#include "semantics/core/Evaluate.h"
#include "semantics/core/Scalar.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/xxhash.h"

#include <map>

using namespace isomer;

static constexpr uint64_t numSamples = 8;
/// The solver takes a smaller term in one piece, unless there are so many that
/// they are likely to be layers, which repeat a question.
static constexpr size_t deepTerm = 32, manyTerms = 16;

/// The scalar terms in `term`, operands first.
static Terms partsOf(Term term) {
  Terms parts;
  walk(term, [&](Term part) {
    if (!part->isArray())
      parts.push_back(part);
    return !part->isArray();
  });
  llvm::sort(parts, [](Term a, Term b) { return a->id < b->id; });
  return parts;
}

static uint64_t mix(uint64_t a, uint64_t b) {
  uint64_t words[] = {a, b};
  return llvm::xxh3_64bits(
      ArrayRef(reinterpret_cast<const uint8_t *>(words), sizeof words));
}

Sweep::Samples Sweep::samplesOf(Term term) {
  if (term->isConstant())
    return Samples(numSamples, term->value);
  if (auto found = samples.find(term); found != samples.end())
    return found->second;

  bool isUnknown = term->op < Op::Mark;
  SmallVector<Samples, 3> operands;
  for (Term operand : valueOperands(term))
    if (!operand->isArray())
      operands.push_back(samplesOf(operand));
  Samples values;
  for (uint64_t sample = 0; sample < numSamples; ++sample) {
    SmallVector<APInt, 3> arguments;
    uint64_t hash =
        mix(sample, term->op == Op::Element ? term->operands[0]->id : term->id);
    for (const Samples &operand : operands) {
      arguments.push_back(operand[sample]);
      hash = mix(hash, operand[sample].getRawData()[0]);
    }
    double number = term->type.isSize()
                        ? static_cast<double>(hash % 5)
                        : static_cast<double>(hash % 4096) / 128 - 16;
    std::optional<APInt> value =
        isUnknown ? std::nullopt : evaluate(*term, arguments);
    values.push_back(value.value_or(term->type.encode(number)));
  }
  return samples[term] = values;
}

uint64_t Sweep::fingerprint(Term term) {
  uint64_t hash = mix(term->type.kind, term->type.width);
  for (const APInt &value : samplesOf(term))
    hash = mix(hash, value.getRawData()[0]);
  return hash;
}

/// The number of the last array that `term` reads, which tells layers apart.
unsigned Sweep::newestArray(Term term) {
  if (term->isArray())
    return term->id;
  if (auto found = newest.find(term); found != newest.end())
    return found->second;
  unsigned id = 0;
  for (Term operand : valueOperands(term))
    id = std::max<unsigned>(id, newestArray(operand));
  return newest[term] = id;
}

/// Of several equal values, the last is the one that AFTER goes on with. Those
/// that saturate look equal in many layers.
Terms Sweep::likeliest(Term term, ArrayRef<Term> alike) {
  Terms inLayer = llvm::filter_to_vector<4>(alike, [&](Term other) {
    return newestArray(other) == newestArray(term);
  });
  return Terms(llvm::reverse((inLayer.empty() ? alike : inLayer).take_back(3)));
}

bool Sweep::proveEqual(Term a, Term b) {
  if (auto known = pairs.find({a, b}); known != pairs.end())
    return known->second;
  Terms own = partsOf(a), others = partsOf(b);
  llvm::DenseSet<Term> inA(own.begin(), own.end());
  llvm::DenseSet<Term> inB(others.begin(), others.end());
  llvm::DenseMap<Term, Term> done;
  unsigned numUnknowns = 0;
  auto generalize = [&](auto &self, Term term) -> Term {
    if (term->isConstant() || term->isArray() || term->op == Op::Index)
      return term;
    if (Term found = done.lookup(term))
      return found;
    Term result =
        inA.contains(term) && inB.contains(term) && !term->type.isSize()
            ? graph.opaque(term->type, "cut " + std::to_string(numUnknowns++),
                           {})
            : graph.mapOperands(term, [&](Term x) { return self(self, x); });
    return done[term] = result;
  };
  auto bitsOf = [&](Term term) {
    return graph.make({Op::Bitcast, Type::integer(term->type.width)},
                      generalize(generalize, term));
  };
  Term x = bitsOf(a), y = bitsOf(b);
  Term differ = graph.logicalNot(graph.make(Op::Equal, {x, y}));
  auto [answer, isNew] = answers.try_emplace(differ, false);
  if (isNew)
    answer->second = solver.refutesQuickly(differ);
  return pairs[{a, b}] = answer->second;
}

Term Sweep::run(Term before, Term after) {
  Terms parts = partsOf(before), targets = partsOf(after);
  if (parts.size() < deepTerm &&
      (!before->type.isFloat() || ++numSmallTerms < manyTerms))
    return before;
  llvm::DenseSet<Term> inAfter(targets.begin(), targets.end());
  std::map<uint64_t, Terms> alike;
  for (Term target : targets)
    if (!target->type.isSize() && !target->type.isBoolean())
      alike[fingerprint(target)].push_back(target);

  llvm::DenseMap<Term, Term> swept;
  for (Term part : parts) {
    Term term = graph.mapOperands(
        part, [&](Term operand) { return swept.lookup_or(operand, operand); });
    if (!inAfter.contains(term) && !term->isConstant())
      for (Term target : likeliest(term, alike[fingerprint(term)]))
        if (target->type == term->type && proveEqual(term, target)) {
          term = target;
          break;
        }
    swept[part] = term;
  }
  return swept[before];
}
