#include "driver/lit/Script.h"
#include "driver/lit/RunLines.h"
#include "driver/pipeline/Flags.h"

#include "mlir/Support/ToolUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <map>

using namespace isomer;
namespace path = llvm::sys::path;

namespace {
/// What has been done to the IR on its way through pipes and files.
using Stream = LitRun;

class ScriptReader {
public:
  ScriptReader(StringRef file, const Toolchain &tools)
      : file(absolutePath(file.contains('/') ? file.str() : "./" + file.str())),
        tools(tools) {}

  void read(const ScriptLine &line);

  std::vector<LitRun> runs;

private:
  bool isOpt(StringRef program) const;
  Stream open(StringRef name) const;
  /// Sets `output` if the command has -o.
  Stream runOpt(ArrayRef<std::string> words, Stream input,
                std::string &output) const;
  void addFlag(LitRun &run, StringRef flag) const;
  void keep(Stream stream, int64_t line);

  std::string file;
  const Toolchain &tools;
  /// The temporary files that earlier commands have written.
  std::map<std::string, Stream, std::less<>> files;
};
} // namespace

bool ScriptReader::isOpt(StringRef program) const {
  StringRef name = path::filename(program);
  name.consume_back("}");
  return name.ends_with("-opt") || name.ends_with("_opt") || name == "%opt" ||
         name == "%{opt" || (tools.opt && name == path::filename(*tools.opt));
}

Stream ScriptReader::open(StringRef name) const {
  if (name == "%s")
    return LitRun();
  auto found = files.find(name);
  return found != files.end()
             ? found->second
             : LitRun{{}, "", false, "its input is not the test's own file"};
}

void ScriptReader::addFlag(LitRun &run, StringRef flag) const {
  auto [name, value] = flag.ltrim('-').split('=');
  if (name == "split-input-file")
    run.marker = value.empty() ? mlir::kDefaultSplitMarker : value;
  run.verifiesDiagnostics |= name == "verify-diagnostics";
  // The plugins are those on isomer's own command line.
  if (llvm::is_contained({FlagKind::Idle, FlagKind::LoadsCode},
                         kindOfFlag(name, tools)))
    return;

  std::string word;
  for (StringRef rest = flag; !rest.empty();)
    if (rest.consume_front("%%")) {
      word += '%';
    } else if (rest.consume_front("%s")) {
      word += file;
    } else if (rest.consume_front("%S") || rest.consume_front("%p")) {
      word += path::parent_path(file);
    } else {
      if (rest.front() == '%')
        run.obstacle = ("only lit knows what is in " + flag).str();
      word += rest.front();
      rest = rest.drop_front();
    }
  llvm::raw_string_ostream out(run.run.passes);
  out << (run.run.passes.empty() ? "" : " ");
  llvm::sys::printArg(out, word, /*Quote=*/flag.contains('\''));
}

Stream ScriptReader::runOpt(ArrayRef<std::string> words, Stream input,
                            std::string &output) const {
  std::vector<std::string> flags, strays;
  for (StringRef word : words) {
    bool lacksValue = !flags.empty() && !StringRef(flags.back()).contains('=');
    bool needsValue =
        lacksValue && llvm::is_contained({"o", "p", "pass-pipeline"},
                                         StringRef(flags.back()).ltrim('-'));
    bool isFile = word == "-" || word == "%s" || files.contains(word);
    if (needsValue || (lacksValue && !isFile && !word.starts_with("-") &&
                       !word.starts_with("%")))
      flags.back() += "=" + word.str();
    else if (isFile)
      input = word == "-" ? input : open(word);
    else
      (word.starts_with("-") ? flags : strays).push_back(word.str());
  }
  for (StringRef flag : flags) {
    if (StringRef rest = flag.ltrim('-'); rest.consume_front("o="))
      output = rest == "-" ? output : rest;
    addFlag(input, flag);
  }
  if (!strays.empty())
    input.obstacle = "only lit knows what is in " + strays[0];
  return input;
}

void ScriptReader::keep(Stream stream, int64_t line) {
  if (llvm::any_of(runs, [&](const LitRun &old) {
        return old.run.passes == stream.run.passes &&
               old.marker == stream.marker && old.obstacle == stream.obstacle;
      }))
    return;
  stream.run.line = line;
  runs.push_back(stream);
}

void ScriptReader::read(const ScriptLine &line) {
  Stream stream = open("");
  bool isFromOpt = false;
  for (const ShellCommand &command : line.commands) {
    ArrayRef<std::string> words =
        ArrayRef(command.words).drop_while([](StringRef word) {
          return word == "env" || word.contains('=');
        });
    StringRef program = words.empty() ? "" : StringRef(words[0]);
    // A chain ends where something else than an opt program takes over.
    if (isFromOpt && !(command.isPiped && isOpt(program)))
      keep(stream, line.number);
    if (!command.input.empty() || !command.isPiped)
      stream = open(command.input);
    std::string output = command.output;
    isFromOpt = isOpt(program);
    if (isFromOpt)
      stream = runOpt(words.drop_front(), stream, output);
    else if (program == "cat" && words.size() == 2)
      stream = open(words[1]);
    else if (program == "tee" && words.size() == 2)
      output = words[1];
    else
      stream = open("");
    if (!output.empty())
      files[output] = stream;
    // An exported test does its own checking.
    if (path::filename(program) == "isomer")
      keep({}, line.number);
    if (program == "%if" &&
        llvm::any_of(words, [&](StringRef word) { return isOpt(word); }))
      runs.push_back(
          {{line.number, "%if"}, "", false, "only lit knows if its %if holds"});
  }
  if (isFromOpt)
    keep(stream, line.number);
}

std::vector<LitRun> isomer::findLitRuns(StringRef path, StringRef text,
                                        const Toolchain &tools) {
  ScriptReader reader(path, tools);
  for (const ScriptLine &line : readRunLines(text))
    reader.read(line);
  return reader.runs;
}
