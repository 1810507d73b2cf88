// What `isomer prove` takes for a proof and for a repair, and how its guards
// compare with those that were written by hand.

#include "Bench.h"
#include "rewrites/Rewrite.h"
#include "support/Command.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"

using namespace isomer;
using llvm::formatv;
using llvm::StringRef;
namespace json = llvm::json;

/// A rule that has the guard, for each of those of the rewrites in DRR.
static constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral>
    rulesOfGuards[] = {
        {"onnx-combine gemm-rank-two", "ProductPlusBias"},
        {"onnx-combine gemm-bias-rank", "ProductPlusBias"},
        {"onnx-combine gemm-bias-unidirectional", "ProductPlusBias"},
        {"onnx-combine gemm-result-type", "ProductPlusBias"},
        {"onnx-combine identity-same-type", "DropIdentity"},
        {"onnx-combine pad-value-present", "ConstantPads"},
        {"onnx-combine pad-value-is-array", "ConstantPads"},
        {"onnx-combine pad-non-negative", "ConstantPads"},
        {"onnx-combine pad-result-type", "ConstantPads"},
        {"tensor-simplify same-type", "TosaTransposeNoop"},
        {"tensor-simplify result-type", "OnnxTransposeCompose"},
        {"tensor-simplify perm-known", "OnnxTransposeNoop"},
        {"tensor-simplify identity-perm", "TosaTransposeNoop"},
        {"tensor-simplify order-kept", "TosaTransposeToReshape"},
        {"tensor-simplify one-dynamic-dim", "TosaTransposeToReshape"},
        {"tensor-simplify no-zero-extent", "OnnxTransposeToReshape"},
        {"tensor-simplify unit-dims-only", "TosaReshapeToTranspose"},
        {"tensor-simplify swaps-last-two", "TransposeIntoGemmA"},
        {"tensor-simplify flag-was-zero", "TransposeIntoGemmA"},
        {"tensor-simplify rank-two", "MatMulTransposedToGemm"},
        {"tensor-simplify no-bias-yet", "GemmPlusBias"},
        {"tensor-simplify reset-beta", "GemmPlusBias"},
        {"tensor-simplify gemm-bias-rank", "GemmPlusBias"},
        {"tensor-simplify gemm-bias-unidirectional", "GemmPlusBias"},
        {"tensor-simplify rank-at-least-two", "TransposeOfMatMul"},
        {"tensor-simplify no-broadcast", "OnnxMulOne"},
        {"tensor-simplify shift-zero", "TosaMulOne"},
        {"tensor-simplify same-element-type", "MulOneToTile"},
        {"tensor-simplify static-shapes", "MulOneToTile"},
        {"tensor-simplify negative-zero", "OnnxAddZero"},
        {"tensor-simplify integer-only", "OnnxMulZero"},
        {"tensor-simplify shape-from-other-operand", "SplatToScalarSub"},
        {"tensor-simplify not-yet-scalar", "SplatToScalarAdd"},
        {"tensor-simplify rank-aligned", "TosaAddSelf"},
        {"tensor-simplify commutative", "OnnxConstantRightSub"},
        {"tensor-simplify other-not-constant", "OnnxConstantRightAdd"},
        {"tensor-simplify ranked-operands", "AddToTosaSameRanks"},
        {"tensor-simplify leading-ones", "AddToTosaExpandLeft1"},
        {"tensor-simplify no-overflow", "AddToTosaSameShapes"},
        {"tensor-simplify real-elements", "SliceToTosa"},
        {"tensor-simplify unit-steps", "SliceToTosa"},
        {"tensor-simplify starts-non-negative", "SliceToTosa"},
        {"tensor-simplify size-positive", "SliceToTosa"},
        {"tensor-simplify ends-in-bounds", "SliceToTosa"},
        {"tensor-simplify all-axes-in-order", "SliceToTosa"},
};

static std::vector<json::Object> prove(std::vector<std::string> words) {
  words.insert(words.begin(), {ISOMER_PROGRAM, "prove", "--json", "--jobs=1"});
  CommandOutcome outcome = runCommand(words, "", {});
  expect(outcome.ending.status != 2, "isomer to read " + words[4]);
  std::vector<json::Object> results;
  for (StringRef line : llvm::split(StringRef(outcome.output).trim(), '\n'))
    results.push_back(*llvm::cantFail(json::parse(line)).getAsObject());
  return results;
}

static bool isWrong(const json::Object &result) {
  return result.getString("verdict") == "different" ||
         result.getString("verdict") == "crashed";
}

static void benchRules() {
  llvm::SmallString<128> scratch;
  expect(!llvm::sys::fs::createTemporaryFile("isomer-bench", "pdll", scratch),
         "a scratch file");
  llvm::FileRemover remover(scratch);
  std::vector<double> proofs, repairs;
  std::map<std::string, unsigned> verdicts;
  unsigned numGuards = 0;
  for (const std::string &path :
       listFiles(ISOMER_SOURCE "/examples/rules", ".pdll")) {
    for (const json::Object &result : prove({path})) {
      proofs.push_back(*result.getNumber("seconds"));
      ++verdicts[result.getString("verdict")->str()];
    }
    // The same rules, without their conditions.
    std::string bare;
    auto file = llvm::MemoryBuffer::getFile(path);
    for (StringRef line : llvm::split((*file)->getBuffer(), '\n'))
      if (!llvm::Regex("^  [A-Z]").match(line))
        bare += line.str() + "\n";
    expect(!writeFile(scratch, bare), "a scratch file");
    for (const json::Object &result : prove({std::string(scratch)}))
      if (isWrong(result)) {
        repairs.push_back(*result.getNumber("seconds"));
        numGuards += result.getString("guard").has_value();
      }
  }
  llvm::outs() << formatv("{0} rules: median {1:F2} s, most {2:F1} s;",
                          proofs.size(), median(proofs),
                          *llvm::max_element(proofs));
  for (const auto &[verdict, count] : verdicts)
    llvm::outs() << " " << count << " " << verdict;
  llvm::outs() << formatv("\n{0} are wrong without their conditions, and {1} "
                          "get a guard: median {2:F2} s, most {3:F1} s\n",
                          repairs.size(), numGuards, median(repairs),
                          *llvm::max_element(repairs));
}

static void benchGuards() {
  unsigned numRefuted = 0, numAsWeak = 0;
  for (auto [which, rule] : rulesOfGuards) {
    auto [rewrite, guard] = which.split(' ');
    json::Object result = prove(
        {formatv("{0}/rewrites/{1}/{2}.td", ISOMER_SOURCE, rewrite,
                 rewrite == "onnx-combine" ? "OnnxCombine" : "TensorSimplify"),
         ("--rewrite=" + rewrite).str(), ("--drop-guard=" + guard).str(),
         ("--function=" + rule).str()})[0];
    llvm::SmallVector<StringRef> counts;
    bool isAsWeak =
        llvm::Regex("it keeps ([0-9]+) of ([0-9]+)")
            .match(result.getString("hint").value_or(""), &counts) &&
        counts[1] == counts[2];
    numRefuted += isWrong(result);
    numAsWeak += isAsWeak;
    llvm::outs() << formatv("{0,-42} {1,-9} {2,-8} {3}\n", which,
                            *result.getString("verdict"),
                            isAsWeak ? "as weak" : "stronger",
                            result.getString("guard").value_or("no guard"));
  }
  llvm::outs() << formatv(
      "Of {0} guards, {1} are refuted, and {2} are inferred at least as weak\n",
      std::size(rulesOfGuards), numRefuted, numAsWeak);
}

void isomer::benchPatterns() {
  benchRules();
  benchGuards();
}
