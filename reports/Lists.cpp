#include "reports/Lists.h"
#include "driver/Source.h"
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

void isomer::printOps(raw_ostream &out, bool asJSON) {
  mlir::DialectRegistry registry;
  registerDialects(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  for (const OpCoverage &op : listOps(context))
    if (asJSON)
      printLine(out, Object{{"op", op.name},
                            {"semantics", op.hasSemantics},
                            {"generated", false}});
    else
      out << formatv("{0,-44} {1}\n", op.name,
                     op.hasSemantics ? "semantics" : "-");
}
