#include "semantics/common/Einsum.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace isomer;

/// The letters of a term. Those that `...` stands for count up to -1.
static Dimensions labelsOf(Builder &b, StringRef term, int64_t numUnnamed) {
  auto [front, back] = term.split("...");
  Dimensions labels(front.begin(), front.end());
  if (term.contains("..."))
    llvm::append_range(labels, llvm::seq<int64_t>(-numUnnamed, 0));
  llvm::append_range(labels, back);
  expect(b, llvm::all_of(llvm::concat<const char>(front, back), llvm::isAlpha),
         "its equation has more than letters");
  return labels;
}

Einsum::Einsum(Builder &b, StringRef equation, ArrayRef<NumberArray> operands)
    : operands(operands) {
  std::string text = llvm::join(llvm::split(equation, ' '), "");
  auto [inputs, given] = StringRef(text).split("->");
  auto terms = llvm::to_vector(llvm::split(inputs, ','));
  if (!expect(b, terms.size() == operands.size(),
              "its equation does not have a term for each operand"))
    return;
  int64_t mostUnnamed = 0;
  for (auto [term, operand] : llvm::zip_equal(terms, operands)) {
    int64_t numUnnamed = std::max<int64_t>(
        operand.rank() - llvm::count_if(term, llvm::isAlpha), 0);
    mostUnnamed = std::max(mostUnnamed, numUnnamed);
    places.push_back(labelsOf(b, term, numUnnamed));
    expect(b, places.back().size() == operand.rank(),
           "its equation does not have a letter for each dimension");
  }

  std::string output = given.str();
  if (!StringRef(text).contains("->")) {
    llvm::copy_if(inputs, std::back_inserter(output), [&](char letter) {
      return llvm::isAlpha(letter) && inputs.count(letter) == 1;
    });
    llvm::sort(output);
    output.insert(0, "...");
  }
  Dimensions result = labelsOf(b, output, mostUnnamed);
  llvm::SmallSetVector<int64_t, 8> labels(llvm::from_range, result);
  expect(b,
         labels.size() == result.size() &&
             llvm::all_of(result,
                          [&](int64_t label) {
                            return label < 0 || inputs.contains(char(label));
                          }),
         "its equation has a wrong result");
  if (b.failure)
    return;

  for (const Dimensions &own : places)
    labels.insert_range(own);
  Scalars all(labels.size(), b.size(1));
  for (auto [own, operand] : llvm::zip_equal(places, operands))
    for (auto [place, extent] : llvm::zip_equal(own, operand.extents())) {
      place = llvm::find(labels, place) - labels.begin();
      all[place] = broadcastExtents(b, all[place], extent)[0];
    }
  extents = Scalars(Index(all).take_front(result.size()));
  steps = Scalars(Index(all).drop_front(result.size()));
}

SmallVector<Number> Einsum::factorsAt(Index position, Index step) const {
  SmallVector<Number> factors;
  for (auto [own, operand] : llvm::zip_equal(places, operands))
    factors.push_back(operand[broadcastPosition(
        selected(joined(position, step), own),
        selected(joined(extents, steps), own), operand.extents())]);
  return factors;
}

void Einsum::requireNoBroadcast(Builder &b) const {
  for (auto [own, operand] : llvm::zip_equal(places, operands))
    b.require(isSamePosition(b, selected(joined(extents, steps), own),
                             operand.extents()),
              "the extents of the factors do not match");
}
