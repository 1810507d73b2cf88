#include "fuzz/engine/Fuzzer.h"

#include "llvm/ADT/StringExtras.h"

using namespace isomer;

static constexpr uint64_t usesOfContext = 20'000;

InProcessChecker &Fuzzer::checker() {
  if (!current || (++numUses >= usesOfContext && !current->isAhead())) {
    latest = {};
    numUses = 0;
    current.emplace(setup, channel);
  }
  return *current;
}

InProcessChecker &Fuzzer::load(StringRef program) {
  InProcessChecker &own = checker();
  own.load(program,
           program == latest.text ? std::move(latest.module) : nullptr);
  return own;
}

/// Long programs bring the most coverage, and would soon take most of the time.
static bool isWorthIt(size_t bytes, Random &random) {
  return random.below(bytes + 1) <= weights::bytesOfShortProgram;
}

std::string Fuzzer::mutate(StringRef parent, Random &random) {
  return mutateAnyway(isWorthIt(parent.size(), random) ? parent : "", random);
}

std::string Fuzzer::mutateAnyway(StringRef parent, Random &random) {
  latest = Mutator(generator, checker().context()).mutate(parent, random);
  return latest.text;
}

std::string Fuzzer::crossOver(StringRef first, StringRef second,
                              Random &random) {
  if (!random.percent(weights::crossesOver) ||
      !isWorthIt(first.size() + second.size(), random))
    return "";
  latest =
      Mutator(generator, checker().context()).crossOver(first, second, random);
  return latest.text;
}

/// libFuzzer's callbacks have no argument of ours, and it runs once in a
/// process.
static Fuzzer &theFuzzer(Fuzzer *first = nullptr) {
  static Fuzzer *const fuzzer = first;
  return *fuzzer;
}

static StringRef textOf(const uint8_t *data, size_t size) {
  return llvm::toStringRef(ArrayRef(data, size));
}

/// On 0, libFuzzer asks again.
static size_t handOver(StringRef program, uint8_t *data, size_t capacity) {
  return program.size() > capacity ? 0 : llvm::copy(program, data) - data;
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer asks for these names.
extern "C" {
int LLVMFuzzerRunDriver(int *argc, char ***argv,
                        int (*test)(const uint8_t *data, size_t size));

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity,
                               unsigned seed) {
  Random random(seed);
  return handOver(theFuzzer().mutate(textOf(data, size), random), data,
                  capacity);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t firstSize,
                                 const uint8_t *second, size_t secondSize,
                                 uint8_t *data, size_t capacity,
                                 unsigned seed) {
  Random random(seed);
  return handOver(theFuzzer().crossOver(textOf(first, firstSize),
                                        textOf(second, secondSize), random),
                  data, capacity);
}
}
// NOLINTEND(readability-identifier-naming)

int Fuzzer::run(std::vector<std::string> arguments) {
  theFuzzer(this);
  // Of two flags of one name, the later counts.
  arguments.insert(arguments.begin() + 1,
                   {"-max_len=" + std::to_string(maxProgramBytes),
                    "-len_control=0", "-mutate_depth=2"});
  std::vector<char *> words;
  for (std::string &argument : arguments)
    words.push_back(argument.data());
  int argc = static_cast<int>(words.size());
  words.push_back(nullptr);
  char **argv = words.data();
  return LLVMFuzzerRunDriver(
      &argc, &argv, [](const uint8_t *data, size_t size) {
        // It begins with two inputs of its own, and needs one in its corpus.
        StringRef program = textOf(data, size);
        return program.trim().empty() || theFuzzer().test(program) ? 0 : -1;
      });
}
