#include "oracles/search/Fingerprints.h"
#include "semantics/core/Evaluate.h"

#include "llvm/Support/xxhash.h"

using namespace isomer;

static constexpr uint64_t numSamples = 8;
/// The solver takes a smaller term in one piece, unless there are so many that
/// they are likely to be layers, which repeat a question.
static constexpr size_t deepTerm = 32, manyTerms = 16;

static uint64_t mix(uint64_t a, uint64_t b) {
  uint64_t words[] = {a, b};
  return llvm::xxh3_64bits(
      ArrayRef(reinterpret_cast<const uint8_t *>(words), sizeof words));
}

Fingerprints::Samples Fingerprints::samplesOf(Term term) {
  if (term->isConstant())
    return Samples(numSamples, term->value);
  if (auto found = samples.find(term); found != samples.end())
    return found->second;

  bool isUnknown = term->op < Op::Nondet;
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

uint64_t Fingerprints::fingerprint(Term term) {
  uint64_t hash = mix(term->type.kind, term->type.width);
  for (const APInt &value : samplesOf(term))
    hash = mix(hash, value.getRawData()[0]);
  return hash;
}

/// The number of the last array that `term` reads, which tells layers apart.
unsigned Fingerprints::newestArray(Term term) {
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
Terms Fingerprints::likeliest(Term term, ArrayRef<Term> alike) {
  Terms inLayer = llvm::filter_to_vector<4>(alike, [&](Term other) {
    return newestArray(other) == newestArray(term);
  });
  return Terms(llvm::reverse((inLayer.empty() ? alike : inLayer).take_back(3)));
}

Guesser::FindEquals Fingerprints::startSweep(ArrayRef<Term> before,
                                             ArrayRef<Term> after) {
  if (before.size() < deepTerm &&
      (!before.back()->type.isFloat() || ++numSmallTerms < manyTerms))
    return nullptr;
  std::map<uint64_t, Terms> alike;
  for (Term target : after)
    if (!target->type.isSize() && !target->type.isBoolean())
      alike[fingerprint(target)].push_back(target);
  return [this, alike = std::move(alike)](Term term) mutable {
    return likeliest(term, alike[fingerprint(term)]);
  };
}
