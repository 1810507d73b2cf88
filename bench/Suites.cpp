// What large inputs cost: many functions, many calls, and large weights.

#include "Bench.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <random>

using namespace isomer;
using llvm::ArrayRef;
using llvm::formatv;
using llvm::StringRef;

static constexpr char withOpt[] = "--opt=" LLVM_TOOLS "/mlir-opt";

/// Returns the exit status.
static int verify(StringRef path, ArrayRef<std::string> flags,
                  double &mebibytes) {
  // A child of this process would begin with its peak.
  llvm::SmallString<128> log;
  expect(!llvm::sys::fs::createTemporaryFile("isomer-bench", "txt", log),
         "a scratch file");
  llvm::FileRemover remover(log);
  std::vector<StringRef> words{"/usr/bin/time", "--quiet", "--format=%M",
                               "--output",      log,       ISOMER_PROGRAM,
                               "verify",        path};
  llvm::append_range(words, flags);
  int status = llvm::sys::ExecuteAndWait(
      words[0], words, {}, {StringRef(), StringRef(), StringRef()});
  auto peak = llvm::MemoryBuffer::getFile(log);
  expect(peak && llvm::to_float((*peak)->getBuffer().trim(), mebibytes),
         "GNU time");
  mebibytes /= 1024;
  return status;
}

Cost isomer::costOf(StringRef program, ArrayRef<std::string> flags,
                    int status) {
  llvm::SmallString<128> path;
  expect(!llvm::sys::fs::createTemporaryFile("isomer-bench", "mlir", path),
         "a scratch file");
  llvm::FileRemover remover(path);
  llvm::cantFail(llvm::writeToOutput(path, [&](llvm::raw_ostream &out) {
    out << program;
    return llvm::Error::success();
  }));
  Cost cost{};
  auto run = [&] {
    expect(verify(path, flags, cost.mebibytes) == status,
           "status " + llvm::Twine(status) + " with " + flags[0]);
  };
  cost.seconds = millisecondsOf(run, 3) / 1000;
  return cost;
}

static constexpr char rightFunction[] = R"(
func.func @f{0}(%x: i32, %y: i32) -> i32 {{
  %one = arith.constant 1 : i32
  %own = arith.constant {0} : i32
  %same = arith.muli %x, %one : i32
  %sum = arith.addi %same, %own : i32
  %mixed = arith.xori %sum, %y : i32
  return %mixed : i32
})";

static constexpr char wrongFunction[] = R"(
func.func @f{0}(%x: index) -> index {{
  %narrow = arith.index_cast %x : index to i8
  %wide = arith.index_cast %narrow : i8 to index
  return %wide : index
})";

static constexpr char callingFunction[] = R"(
func.func @f{0}(%x: i32, %y: i32) -> i32 {{
  %first = call @f{1}(%y, %x) : (i32, i32) -> i32
  %second = call @f{1}(%x, %first) : (i32, i32) -> i32
  return %second : i32
})";

static void compare(StringRef name, int status,
                    llvm::function_ref<std::string(int)> function, int few) {
  auto cost = [&](int count) {
    std::string module;
    for (int i = 0; i < count; ++i)
      module += function(i);
    return costOf(module,
                  {"--passes=--canonicalize", "--require=proved", "--jobs=1"},
                  status)
        .seconds;
  };
  double small = cost(few), large = cost(10 * few);
  llvm::outs() << formatv(
      "{0}: {1:F2} s for {2}, {3:F2} s for {4}, ratio {5:F1}, {6:F2} ms each\n",
      name, small, few, large, 10 * few, large / small, 100 * large / few);
}

static std::string modelWith(int mebibytes) {
  std::string text =
      "!t = tensor<512x512xf32>\nfunc.func @f(%x0: !t) -> !t {\n";
  std::mt19937 random(1);
  std::vector<float> weights(size_t(512) * 512);
  for (int i = 0; i < mebibytes; ++i) {
    std::ranges::generate(
        weights, [&] { return std::generate_canonical<float, 24>(random); });
    text +=
        formatv("  %w{0} = \"tosa.const\"() <{{values = dense<\"0x{2}\"> : "
                "!t}> : () -> !t\n"
                "  %x{1} = tosa.add %x{0}, %w{0} : (!t, !t) -> !t\n",
                i, i + 1,
                llvm::toHex(StringRef(reinterpret_cast<char *>(weights.data()),
                                      size_t(1) << 20)));
  }
  return text + formatv("  return %x{0} : !t\n}\n", mebibytes).str();
}

static void benchWeights() {
  std::string model = modelWith(100);
  double size = static_cast<double>(model.size()) / (1 << 20);
  for (const char *where : {"--jobs=1", withOpt}) {
    Cost cost =
        costOf(model, {"--passes=func.func(tosa-to-linalg,tosa-to-arith)",
                       "--require=proved", where});
    llvm::outs() << formatv("100 MiB of weights{0}: {1:F1} s and {2:F0} MiB "
                            "for a file of {3:F0} MiB, ratio {4:F1}\n",
                            where == StringRef(withOpt) ? ", with --opt" : "",
                            cost.seconds, cost.mebibytes, size,
                            cost.mebibytes / size);
  }
}

void isomer::benchSuites() {
  auto right = [](int i) { return formatv(rightFunction, i).str(); };
  compare("small functions", 0, right, 500);
  compare(
      "with every tenth wrong", 1,
      [&](int i) {
        return i % 10 ? right(i) : formatv(wrongFunction, i).str();
      },
      500);
  compare(
      "a diamond of calls", 0,
      [&](int i) {
        return i == 0 ? right(i) : formatv(callingFunction, i, i - 1).str();
      },
      50);
  benchWeights();
}

void isomer::benchCache(StringRef tests) {
  llvm::SmallString<128> cache;
  expect(!llvm::sys::fs::createUniqueDirectory("isomer-bench", cache),
         "a scratch directory");
  double mebibytes = 0;
  std::vector<int> statuses;
  auto run = [&] {
    statuses.push_back(verify(tests,
                              {"--lit", withOpt, "--timeout=10", "--json",
                               ("--cache=" + cache).str()},
                              mebibytes));
  };
  double first = millisecondsOf(run, 1) / 1000,
         second = millisecondsOf(run, 1) / 1000;
  expect(llvm::all_equal(statuses) && !llvm::sys::fs::remove_directories(cache),
         "one exit status");
  llvm::outs() << formatv(
      "a lit suite: {0:F1} s, and {1:F1} s with its cache, ratio {2:F1}\n",
      first, second, first / second);
}
