#include "oracles/smt/SmtLib.h"
#include "support/Command.h"
#include "support/Files.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/xxhash.h"

using namespace isomer;

static constexpr StringRef answerNames[] = {"unsat", "sat", "unknown"};

SmtLibScript::SmtLibScript(Graph &graph, const Query &query, Encoding encoding,
                           std::optional<int64_t> maxExtent) {
  // In Z3's own context, new expressions would change the course of its search.
  z3::context context;
  abortOnError(context);
  encoding.isStandard = true;
  Encoder encoder(context, graph, encoding);
  std::vector<z3::expr> parts{query.formula(encoder)};
  if (maxExtent)
    llvm::append_range(parts, query.limits(encoder, graph, *maxExtent));
  z3::expr formula = encoder.allOf(parts);
  StringRef script = Z3_benchmark_to_smtlib_string(
      context, "", "ALL", "unknown", "", 0, nullptr, formula);
  body = script.split("(set-logic ALL)\n").second;
  assert(StringRef(body).contains("(check-sat)") && "Z3 has printed a script");
}

std::string SmtLibScript::text(Answer status) const {
  return llvm::formatv("(set-info :smt-lib-version 2.6)\n(set-logic "
                       "ALL)\n(set-info :status {0})\n{1}",
                       answerNames[static_cast<size_t>(status)], body);
}

void SmtLibScript::dump(const SolverOptions &options, Answer status) const {
  constexpr size_t maxName = 64;
  std::string name;
  for (char c : StringRef(options.subject)
                    .ltrim('@')
                    .split(' ')
                    .first.take_front(maxName))
    name += llvm::isAlnum(c) ? c : '_';
  std::string path =
      llvm::formatv("{0}/{1}-{2:x-16}.smt2", options.dumpDirectory, name,
                    llvm::xxh3_64bits(body));
  if (status == Answer::Unknown && llvm::sys::fs::exists(path))
    return;
  if (llvm::Error error = replaceFile(path, "; " + printable(options.subject) +
                                                "\n" + text(status)))
    llvm::WithColor::warning(llvm::errs(), "isomer")
        << printable(llvm::toString(std::move(error))) << "\n";
}

llvm::Expected<Answer> SmtLibScript::askProgram(const std::string &path,
                                                double seconds) const {
  // Solvers tell the language by the file's name.
  llvm::SmallString<128> file;
  if (std::error_code error =
          llvm::sys::fs::createTemporaryFile("isomer", "smt2", file))
    return llvm::errorCodeToError(error);
  llvm::FileRemover remover(file);
  if (std::error_code error = writeFile(file, text(Answer::Unknown)))
    return llvm::createFileError(file, error);
  CommandOutcome outcome = runCommand({path, file.c_str()}, "", {seconds});
  StringRef answer = StringRef(outcome.output).trim();
  if (outcome.ending.kind == Ending::TimedOut)
    return Answer::Unknown;
  if (outcome.ending.status == 0)
    for (auto [i, name] : llvm::enumerate(answerNames))
      if (answer == name)
        return Answer(i);
  return llvm::createStringError(
      "it failed, or printed more than an answer: " +
      StringRef(outcome.output + outcome.errors).split('\n').first);
}
