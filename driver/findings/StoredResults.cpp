#include "driver/findings/StoredResults.h"
#include "driver/findings/StoredJSON.h"
#include "support/Files.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
namespace json = llvm::json;

static constexpr int64_t format = 1;

std::vector<std::string> StoredResults::find(StringRef run) {
  return listFiles(run + "/results", ".json");
}

llvm::Expected<StoredResults> StoredResults::read(const llvm::Twine &path) {
  llvm::Expected<json::Value> value = readStoredJSON(path, format);
  if (!value)
    return value.takeError();
  StoredResults stored;
  json::Path::Root root("the file");
  json::ObjectMapper fields(*value, root);
  if (!fields.map("only-findings", stored.areOnlyFindings) ||
      !fields.map("results", stored.results))
    return root.getError();
  return stored;
}

llvm::Error StoredResults::write(const llvm::Twine &path) const {
  json::Value value = json::Object{{"format", format},
                                   {"only-findings", areOnlyFindings},
                                   {"results", results}};
  return replaceFile(path, llvm::formatv("{0}\n", value).str());
}
