// The speed of `isomer fuzz`, and its memory over time.

#include "Bench.h"
#include "fuzz/run/Stats.h"
#include "rewrites/Rewrite.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"

#include <thread>

using namespace isomer;
using llvm::formatv;
using llvm::outs;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace {
struct Scratch {
  Scratch() {
    expect(!fs::createUniqueDirectory("bench", path), "a directory");
  }
  ~Scratch() { std::ignore = fs::remove_directories(path); }

  llvm::SmallString<128> path;
};
} // namespace

/// Lowers both sides of a rewrite, and runs each with mlir-runner.
static double baselinePairsPerSecond() {
  Scratch scratch;
  std::string lowered = (scratch.path + "/lowered.mlir").str();
  auto run = [](llvm::ArrayRef<StringRef> command) {
    expect(llvm::sys::ExecuteAndWait(command[0], command, {}, {"", "", ""}) ==
               0,
           command[0] + " to succeed");
  };
  auto pair = [&] {
    for (StringRef rewrite : {"", "tosa-elementwise,"}) {
      std::string passes =
          formatv("--pass-pipeline=builtin.module(func.func({0}tosa-to-linalg),"
                  "one-shot-bufferize{{bufferize-function-boundaries},"
                  "convert-linalg-to-loops,convert-scf-to-cf,convert-to-llvm)",
                  rewrite);
      run({ISOMER_OPT, ISOMER_BASELINE, passes, "-o", lowered});
      run({LLVM_TOOLS "/mlir-runner", lowered});
    }
  };
  return 1000 / millisecondsOf(pair, 15);
}

static llvm::sys::ProcessInfo startFuzzing(StringRef rewrite, int seconds,
                                           StringRef directory) {
  return llvm::sys::ExecuteNoWait(ISOMER_PROGRAM,
                                  {ISOMER_PROGRAM, "fuzz", "--rewrite", rewrite,
                                   "--time", std::to_string(seconds), "--out",
                                   directory},
                                  {}, {"", "", ""});
}

static void awaitNoFinding(const llvm::sys::ProcessInfo &process) {
  expect(llvm::sys::Wait(process, std::nullopt).ReturnCode == 0, "no finding");
}

void isomer::benchFuzzing() {
  double baseline = baselinePairsPerSecond();
  outs() << formatv("mlir-runner: {0:F2} pairs/s\n", baseline);
  for (const Rewrite *rewrite : allRewrites()) {
    Scratch scratch;
    awaitNoFinding(startFuzzing(rewrite->name, 60, scratch.path));
    Stats stats = llvm::cantFail(Stats::read(scratch.path));
    auto per = [&](Count count, double whole) {
      return static_cast<double>(stats.counts[count]) / whole;
    };
    double all = per(Count::Programs, 1),
           rate = per(Count::Checked, stats.seconds);
    outs() << formatv("{0}: {1:F0} checked/s, ratio {2:F0}; {3:P1} valid, "
                      "{4:P1} defined, {5:P1} changed\n",
                      rewrite->name, rate, rate / baseline,
                      per(Count::Valid, all), per(Count::Defined, all),
                      per(Count::Fired, all));
    outs().flush();
  }
}

static std::string readProc(StringRef process, const llvm::Twine &file) {
  auto buffer = llvm::MemoryBuffer::getFileAsStream("/proc/" + process + file);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

static double residentMiB(StringRef process) {
  uint64_t pages = 0;
  std::string sizes = readProc(process, "/statm");
  StringRef(sizes).split(' ').second.consumeInteger(10, pages);
  return static_cast<double>(pages *
                             llvm::sys::Process::getPageSizeEstimate()) /
         (1 << 20);
}

/// That of the run and its worker, at its highest in each minute.
void isomer::benchFuzzingMemory() {
  constexpr int minutes = 10;
  Scratch scratch;
  llvm::sys::ProcessInfo run =
      startFuzzing("tensor-simplify", 60 * minutes, scratch.path);
  std::string self = std::to_string(run.Pid);
  std::vector<double> peaks(minutes);
  for (double &peak : peaks)
    for (Deadline minute(60); !minute.hasPassed();
         std::this_thread::sleep_for(std::chrono::milliseconds(200))) {
      std::string children = readProc(self, "/task/" + self + "/children");
      peak = std::max(peak, residentMiB(self) +
                                residentMiB(llvm::getToken(children).first));
    }
  awaitNoFinding(run);
  outs() << formatv("MiB in each minute: {0:$[ ]@[F0]}, ratio {1:F2}\n",
                    llvm::iterator_range(peaks), peaks.back() / peaks.front());
}
