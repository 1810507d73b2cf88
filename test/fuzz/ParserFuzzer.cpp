// A libFuzzer target for the parsers that isomer has of its own. The first line
// of an input says which one gets the rest.

#include "driver/Run.h"
#include "driver/findings/Finding.h"
#include "driver/findings/KnownFindings.h"
#include "driver/findings/StoredResults.h"
#include "driver/lit/Conditions.h"
#include "driver/lit/Script.h"
#include "fuzz/run/Campaign.h"
#include "fuzz/run/Stats.h"
#include "support/Files.h"

#include "llvm/Support/FileSystem.h"

using namespace isomer;

static const char *const program =
    "func.func @f(%a: tensor<2x?xf32>, %b: complex<f32>, %c: memref<2xi8>,\n"
    "             %d: vector<[2]xi1>, %e: f8E4M3FN) { return }\n";

static void write(const llvm::Twine &path, StringRef text) {
  llvm::cantFail(replaceFile(path, text));
}

template <typename T>
static void ignore(llvm::Expected<T> value) {
  llvm::consumeError(value.takeError());
}

/// They are read in a worker, whose death would otherwise go unnoticed.
static void readInputs(StringRef text) {
  auto inputs = llvm::to_vector_of<std::string>(llvm::split(text.trim(), '\n'));
  auto outcome = runFile("before.mlir", inputs, /*fillsAtRandom=*/true, {});
  if (const auto *failure = std::get_if<Result>(&outcome);
      failure && StringRef(failure->reason).starts_with("reading it crashed"))
    llvm::reportFatalInternalError(StringRef(failure->reason));
}

static int test(const uint8_t *data, size_t size) {
  auto [parser, text] = llvm::toStringRef(ArrayRef(data, size)).split('\n');
  if (parser == "lit") {
    findLitRuns("test.mlir", text, {});
    findExemption(text, {});
  } else if (parser == "input") {
    readInputs(text);
  } else if (parser == "campaign") {
    write("campaign.json", text);
    ignore(readCampaign("campaign.json", {}, {}, {}));
  } else if (parser == "finding") {
    write("finding.json", text);
    ignore(StoredFinding::load(".", {}));
  } else if (parser == "stats") {
    write("stats.json", text);
    ignore(Stats::read("."));
  } else if (parser == "results") {
    write("results.json", text);
    ignore(StoredResults::read("results.json"));
  } else if (parser == "known") {
    write("known.txt", text);
    ignore(KnownFindings::read("known.txt"));
  } else {
    return -1;
  }
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerRunDriver(int *argc, char ***argv,
                                   int (*test)(const uint8_t *, size_t));

/// It writes its files into the current directory.
int main(int argc, char **argv) {
  registerPasses();
  write("before.mlir", program);
  write("after.mlir", program);
  return LLVMFuzzerRunDriver(&argc, &argv, test);
}
