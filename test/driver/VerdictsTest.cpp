// Random pairs of MLIR functions go the way that a user's do, from text to
// verdict. The truth comes from trying every input in LLVM's own arithmetic.

#include "driver/check/Check.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

#include <random>

using namespace isomer;
using llvm::formatv;

namespace {
/// An op that makes `$r` from `$a` and `$b`, all of the type `$t`.
template <typename T>
struct Form {
  const char *text;
  T (*apply)(const T &, const T &);
};

/// Values are numbered: the leaves, and then the result of each step.
struct Step {
  size_t form, a, b;
};

template <typename T>
struct Language {
  StringRef type;
  std::vector<Form<T>> forms;
  /// Each is one way to give the arguments, followed by the constants.
  std::vector<std::vector<T>> leaves;
  size_t numArguments;
  std::vector<std::string> constants;

  std::string print(ArrayRef<Step> steps, size_t number) const {
    std::string text = formatv("func.func @f{0}(", number);
    size_t next = 0;
    for (; next < numArguments; ++next)
      text += formatv("{0}%v{1}: {2}", next ? ", " : "", next, type);
    text += formatv(") -> {0} {{\n", type);
    for (const std::string &constant : constants)
      text += formatv("  %v{0} = arith.constant {1} : {2}\n", next++, constant,
                      type);
    for (Step step : steps) {
      std::string line = forms[step.form].text;
      for (const auto &[key, value] : {std::pair<StringRef, std::string>(
                                           "$a", "%v" + std::to_string(step.a)),
                                       {"$b", "%v" + std::to_string(step.b)},
                                       {"$r", "%v" + std::to_string(next)},
                                       {"$t", type.str()}})
        line = llvm::join(llvm::split(line, key), value);
      text += "  " + line + "\n";
      ++next;
    }
    return text + formatv("  return %v{0} : {1}\n}\n", next - 1, type).str();
  }

  T run(ArrayRef<Step> steps, std::vector<T> values) const {
    for (Step step : steps)
      values.push_back(forms[step.form].apply(values[step.a], values[step.b]));
    return values.back();
  }
};
} // namespace

static bool isSame(const APInt &x, const APInt &y) { return x == y; }
static bool isSame(const APFloat &x, const APFloat &y) {
  return x.bitwiseIsEqual(y) || (x.isNaN() && y.isNaN());
}

template <typename T>
static void expectTrueVerdicts(const Language<T> &language, size_t numPairs,
                               size_t length) {
  std::mt19937_64 random(1);
  size_t numLeaves = language.leaves[0].size();
  auto stepAt = [&](size_t place) {
    // Most steps are to reach the result.
    size_t count = numLeaves + place, form = random() % language.forms.size();
    size_t a = place > 0 && random() % 2 ? count - 1 : random() % count;
    return Step{form, a, random() % count};
  };
  std::string before, after;
  std::vector<std::pair<bool, std::string>> truths;
  while (truths.size() < numPairs) {
    std::vector<Step> own;
    for (size_t place = 0; place < length; ++place)
      own.push_back(stepAt(place));
    std::vector<Step> other = own;
    size_t place = random() % length;
    other[place].form = stepAt(place).form;
    // Most changes show on most inputs, and those would be all that is tried.
    size_t numDiffering = 0, few = language.leaves.size() / 16;
    for (size_t i = 0; i < language.leaves.size() && numDiffering <= few; ++i) {
      const std::vector<T> &leaves =
          language.leaves[i * 40503 % language.leaves.size()];
      numDiffering +=
          !isSame(language.run(own, leaves), language.run(other, leaves));
    }
    bool wantsEqual = truths.size() % 2 == 0;
    if (other[place].form == own[place].form || numDiffering > few ||
        (numDiffering == 0) != wantsEqual)
      continue;
    std::string first = language.print(own, truths.size()),
                second = language.print(other, truths.size());
    truths.emplace_back(wantsEqual, first + second);
    before += first;
    after += second;
  }

  size_t numResults = 0;
  checkChunks(Chunk{"before.mlir", 1, before}, Chunk{"after.mlir", 1, after},
              {.policy = FloatPolicy::Exact}, [&](const Result &result) {
                auto [isEqual, text] = truths[numResults++];
                EXPECT_EQ(nameOf(result.verdict).str(),
                          isEqual ? "proved" : "different")
                    << result.reason << "\n"
                    << text;
              });
  EXPECT_EQ(numResults, numPairs);
}

TEST(Verdicts, AreTrueOfIntegers) {
  using X = const APInt &;
  // clang-format off
  Language<APInt> language{"i4", {
    {"$r = arith.addi $a, $b : $t", [](X a, X b) { return a + b; }},
    {"$r = arith.subi $a, $b : $t", [](X a, X b) { return a - b; }},
    {"$r = arith.muli $a, $b : $t", [](X a, X b) { return a * b; }},
    {"$r = arith.andi $a, $b : $t", [](X a, X b) { return a & b; }},
    {"$r = arith.ori $a, $b : $t", [](X a, X b) { return a | b; }},
    {"$r = arith.xori $a, $b : $t", [](X a, X b) { return a ^ b; }},
    {"$r = arith.minsi $a, $b : $t", [](X a, X b) { return a.slt(b) ? a : b; }},
    {"$r = arith.maxui $a, $b : $t", [](X a, X b) { return a.ugt(b) ? a : b; }},
    {"$r = math.absi $a : $t", [](X a, X) { return a.abs(); }},
    {"$r = math.ctpop $a : $t", [](X a, X) { return APInt(4, a.popcount()); }}},
    {}, 2, {"1", "-1", "-8"}};
  // clang-format on
  for (unsigned bits = 0; bits < 256; ++bits)
    language.leaves.push_back({APInt(4, bits & 15), APInt(4, bits >> 4),
                               APInt(4, 1), APInt(4, 15), APInt(4, 8)});
  expectTrueVerdicts(language, 200, 4);
}

TEST(Verdicts, AreTrueOfFloats) {
  using X = const APFloat &;
  // clang-format off
  Language<APFloat> language{"f16", {
    {"$r = arith.addf $a, $b : $t", [](X a, X b) { return a + b; }},
    {"$r = arith.subf $a, $b : $t", [](X a, X b) { return a - b; }},
    {"$r = arith.mulf $a, $b : $t", [](X a, X b) { return a * b; }},
    {"$r = arith.divf $a, $b : $t", [](X a, X b) { return a / b; }},
    {"$r = arith.minimumf $a, $b : $t", [](X a, X b) { return minimum(a, b); }},
    {"$r = arith.maximumf $a, $b : $t", [](X a, X b) { return maximum(a, b); }},
    {"$r = arith.negf $a : $t", [](X a, X) { return neg(a); }},
    {"$r = math.absf $a : $t", [](X a, X) { return abs(a); }},
    {"$rc = arith.cmpf olt, $a, $b : $t $r = arith.select $rc, $a, $b : $t",
     [](X a, X b) { return a < b ? a : b; }}},
    {}, 1, {"0.0", "-0.0", "1.0", "2.0"}};
  // clang-format on
  const llvm::fltSemantics &half = APFloat::IEEEhalf();
  for (unsigned bits = 0; bits < 1U << 16; ++bits) {
    std::vector<APFloat> &leaves =
        language.leaves.emplace_back(1, APFloat(half, APInt(16, bits)));
    for (const std::string &constant : language.constants)
      leaves.emplace_back(half, constant);
  }
  expectTrueVerdicts(language, 24, 3);
}
