#include "driver/opt/Bundles.h"

#include "llvm/ADT/StringExtras.h"

using namespace isomer;

static constexpr size_t bundleSize = 12;
static constexpr StringRef opening = "module {\n  func.func @f";

/// What follows the name of the function, if the module has nothing else.
static StringRef restOfLoneFunction(StringRef input) {
  input = input.rtrim();
  return input.count('@') == 1 && input.consume_front(opening) &&
                 input.starts_with("(") && input.consume_back("}")
             ? input
             : "";
}

/// A module for each function, or none if the passes have added or moved one.
static std::vector<std::string> unbundle(StringRef module, size_t count) {
  size_t end = module.rfind("\n})");
  auto parts =
      llvm::to_vector(llvm::split(module.take_front(end), "\n  \"func.func\""));
  if (end == StringRef::npos || parts.size() != count + 1 ||
      llvm::count(parts[0], '\n') > 0)
    return {};
  std::vector<std::string> modules;
  for (auto [number, function] : llvm::enumerate(llvm::drop_begin(parts))) {
    auto [head, tail] =
        function.split("sym_name = \"f" + std::to_string(number) + "\"");
    if (tail.empty() || tail.contains("\n  \""))
      return {};
    modules.push_back((parts[0] + "\n  \"func.func\"" + head +
                       "sym_name = \"f\"" + tail + module.drop_front(end))
                          .str());
  }
  return modules;
}

std::vector<OptOutput> isomer::runOptInBundles(const OptCommand &command,
                                               ArrayRef<std::string> inputs,
                                               const Options &options) {
  // Without aliases, the text of each function stands alone.
  OptCommand inlined = command;
  inlined.words.emplace_back("--mlir-print-local-scope");
  if (!command.program.takes(inlined.words.back()))
    return runOptOnEach(command, inputs, options);

  std::vector<std::string> bundles;
  std::vector<SmallVector<size_t>> members;
  for (auto [place, input] : llvm::enumerate(inputs)) {
    StringRef rest = restOfLoneFunction(input);
    if (rest.empty())
      continue;
    if (members.empty() || members.back().size() == bundleSize) {
      bundles.emplace_back();
      members.emplace_back();
    }
    bundles.back() +=
        ("func.func @f" + llvm::Twine(members.back().size()) + rest).str();
    members.back().push_back(place);
  }
  std::vector<OptOutput> outputs(inputs.size());
  for (auto [places, output] :
       llvm::zip_equal(members, runOptOnEach(inlined, bundles, options)))
    for (auto [place, module] :
         llvm::zip(places, unbundle(output.program, places.size())))
      outputs[place].program = module;

  std::vector<std::string> left;
  std::vector<OptOutput *> places;
  for (auto [input, output] : llvm::zip_equal(inputs, outputs))
    if (output.program.empty()) {
      left.push_back(input);
      places.push_back(&output);
    }
  for (auto [place, output] :
       llvm::zip_equal(places, runOptOnEach(command, left, options)))
    *place = output;
  return outputs;
}
