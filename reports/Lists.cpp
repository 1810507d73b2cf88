#include "reports/Lists.h"
#include "driver/input/Source.h"
#include "fuzz/generators/ProgramGenerator.h"
#include "rewrites/Rewrite.h"
#include "semantics/Rules.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace isomer;
using llvm::formatv;
using llvm::raw_ostream;
using llvm::json::Object;

static void printLine(raw_ostream &out, Object object) {
  out << llvm::json::Value(std::move(object)) << "\n";
}

void isomer::printRewrites(raw_ostream &out, bool asJSON) {
  for (const Rewrite *rewrite : allRewrites())
    if (asJSON)
      printLine(out, Object{{"rewrite", rewrite->name},
                            {"summary", rewrite->summary}});
    else
      out << formatv("{0,-18} {1}\n", rewrite->name, rewrite->summary);
}

void isomer::printGuards(raw_ostream &out, bool asJSON) {
  for (const Rewrite *rewrite : allRewrites())
    for (const Guard &guard : rewrite->guards)
      if (asJSON)
        printLine(out, Object{{"rewrite", rewrite->name},
                              {"guard", guard.name},
                              {"published", guard.isPublished},
                              {"fp", guard.policy}});
      else
        out << formatv(
            "{0,-18} {1,-26} {2,-14} --fp={3}\n", rewrite->name, guard.name,
            guard.isPublished ? "published" : "not published", guard.policy);
}

void isomer::printOps(raw_ostream &out, bool asJSON, const Toolchain &tools) {
  mlir::DialectRegistry registry;
  registerDialects(registry, tools.dialects.get());
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  llvm::StringSet<> generated = Productions::all().ops;
  for (const OpCoverage &op : listOps(context))
    if (asJSON)
      printLine(out, Object{{"op", op.name},
                            {"semantics", op.hasSemantics},
                            {"generated", generated.contains(op.name)}});
    else
      out << formatv("{0,-44} {1,-10} {2}\n", op.name,
                     op.hasSemantics ? "semantics" : "-",
                     generated.contains(op.name) ? "generated" : "-");
}

llvm::Error isomer::printPrograms(raw_ostream &out,
                                  std::vector<std::string> topics,
                                  const Recipe &recipe, uint64_t count,
                                  uint64_t seed) {
  if (recipe.rewrite)
    topics.push_back(*recipe.rewrite);
  if (recipe.pdl)
    if (llvm::Error error = recipe.pdl->check(
            {.function = "", .dialects = recipe.tools.dialects}))
      return error;
  llvm::Expected<ProgramGenerator> generator =
      ProgramGenerator::create(topics, recipe.pdl ? recipe.pdl->text : "");
  if (!generator)
    return generator.takeError();
  mlir::DialectRegistry registry;
  registerDialects(registry, recipe.tools.dialects.get());
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  ProgramGenerator::loadDialects(context);
  Random random(seed);
  for (uint64_t i = 0; i < count; ++i)
    out << (i > 0 ? "// -----\n" : "") << *generator->generate(context, random)
        << "\n";
  return llvm::Error::success();
}
