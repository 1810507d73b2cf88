#include "fuzz/run/Campaign.h"
#include "driver/findings/Finding.h"
#include "driver/findings/StoredJSON.h"

#include "llvm/Support/Path.h"

using namespace isomer;
using llvm::createStringError;
namespace json = llvm::json;

static constexpr int64_t format = 1;

llvm::Expected<FuzzTarget>
FuzzTarget::create(Recipe recipe, Options options,
                   std::vector<std::string> dialects) {
  bool hasWay = recipe.passes || recipe.rewrite || recipe.pdl;
  if (options.question == Question::DoOraclesAgree && !hasWay)
    recipe.passes = "isomer-tweak";
  else if (!hasWay && recipe.exec == Exec::None)
    return createStringError("fuzz needs one of --passes, --rewrite, --pdl, "
                             "--campaign and --oracles, or --exec");
  options.keepsPrograms = true;
  options.wantsHints = false;
  options.jobs = 1;
  llvm::Expected<Setup> setup = recipe.setUp(options);
  if (!setup)
    return setup.takeError();
  if (dialects.empty() && recipe.rewrite)
    dialects = {*recipe.rewrite};
  llvm::Expected<ProgramGenerator> generator =
      ProgramGenerator::create(dialects, recipe.pdl ? recipe.pdl->text : "");
  if (!generator)
    return generator.takeError();
  std::string words = recipe.passes.value_or(recipe.rewrite.value_or("exec"));
  return FuzzTarget{nameFor(words, words), std::move(recipe), std::move(*setup),
                    std::move(dialects), std::move(*generator)};
}

llvm::Error isomer::addTargets(Campaign &campaign, const Recipe &recipe,
                               const Options &options,
                               const std::vector<std::string> &dialects,
                               double weight) {
  llvm::Expected<FuzzTarget> whole =
      FuzzTarget::create(recipe, options, dialects);
  if (!whole)
    return whole.takeError();
  whole->weight = weight;
  if (!recipe.pdl) {
    campaign.push_back(std::move(*whole));
    return llvm::Error::success();
  }
  auto patterns = recipe.pdl->split(whole->setup.options);
  for (const auto &[name, pattern] : patterns) {
    Recipe own = recipe;
    own.pdl = pattern;
    llvm::Expected<FuzzTarget> target =
        FuzzTarget::create(own, options, dialects);
    if (!target)
      return target.takeError();
    target->name = nameFor("pdl " + name, name);
    target->weight = weight / static_cast<double>(patterns.size());
    campaign.push_back(std::move(*target));
  }
  return llvm::Error::success();
}

bool FuzzTarget::overlaps(const FuzzTarget &other) const {
  return topics.empty() || other.topics.empty() ||
         llvm::any_of(topics, [&](const std::string &topic) {
           return llvm::is_contained(other.topics, topic);
         });
}

static llvm::Error readEntry(Campaign &campaign, StringRef directory,
                             const json::Value &entry, Recipe recipe,
                             Options options,
                             std::vector<std::string> dialects) {
  static constexpr StringRef keys[] = {
      "passes", "rewrite",       "dialects",      "weight", "fp", "exec",
      "alias",  "assume-finite", "poison-inputs", "note",   "pdl"};
  std::optional<std::string> pdl;
  double weight = 1;
  std::string policy = nameOf(options.policy).str();
  std::string exec = execNames[static_cast<size_t>(recipe.exec)].str();
  json::Path::Root root("the entry");
  json::ObjectMapper fields(entry, root);
  if (!fields || !fields.map("passes", recipe.passes) ||
      !fields.map("rewrite", recipe.rewrite) || !fields.map("pdl", pdl) ||
      !fields.mapOptional("dialects", dialects) ||
      !fields.mapOptional("weight", weight) ||
      !fields.mapOptional("fp", policy) || !fields.mapOptional("exec", exec) ||
      !fields.mapOptional("alias", options.allowsAliasing) ||
      !fields.mapOptional("assume-finite", options.assumesFinite) ||
      !fields.mapOptional("poison-inputs", options.allowsPoisonInputs))
    return root.getError();
  for (const auto &field : *entry.getAsObject())
    if (!llvm::is_contained(keys, StringRef(field.first)))
      return createStringError("there is no key '" + field.first.str() + "'");
  if (!llvm::is_contained(policyNames, policy))
    return createStringError("there is no policy '" + policy + "'");
  if (!llvm::is_contained(execNames, exec))
    return createStringError("there is no platform '" + exec + "'");
  if (!(weight > 0 && weight < 1e9))
    return createStringError("its weight must be a positive number");
  options.policy =
      static_cast<FloatPolicy>(llvm::find(policyNames, policy) - policyNames);
  recipe.exec = static_cast<Exec>(llvm::find(execNames, exec) - execNames);
  if (recipe.exec != Exec::Host)
    recipe.libraries.clear();
  if (recipe.exec != Exec::Qemu)
    recipe.emulator.reset();
  int numWays =
      recipe.passes.has_value() + recipe.rewrite.has_value() + pdl.has_value();
  if (numWays > 1 || (numWays == 0 && recipe.exec == Exec::None))
    return createStringError(
        "it needs one of 'passes', 'rewrite' and 'pdl', or 'exec'");
  if (!recipe.passes)
    recipe.tools = recipe.tools.withoutOpt();
  if (pdl) {
    llvm::SmallString<128> path(*pdl);
    llvm::sys::path::make_absolute(directory, path);
    if (llvm::Error error = Patterns::read(path, {}).moveInto(recipe.pdl))
      return error;
  }
  return addTargets(campaign, recipe, options, dialects, weight);
}

llvm::Expected<Campaign> isomer::readCampaign(StringRef path,
                                              const Recipe &recipe,
                                              const Options &options,
                                              ArrayRef<std::string> dialects) {
  auto refuse = [&](const llvm::Twine &reason) {
    return createStringError("cannot use " + path + ": " + reason);
  };
  if (recipe.passes || recipe.rewrite || recipe.pdl)
    return createStringError(
        "--campaign does not go with --passes, --rewrite or --pdl");
  llvm::Expected<json::Value> file = readStoredJSON(path, format);
  if (!file)
    return refuse(llvm::toString(file.takeError()));
  for (const auto &field : *file->getAsObject())
    if (!llvm::is_contained({"format", "note", "pipelines"},
                            StringRef(field.first)))
      return refuse("there is no key '" + field.first.str() +
                    "' outside a pipeline");
  const json::Array *entries = file->getAsObject()->getArray("pipelines");
  if (!entries || entries->empty())
    return refuse("it has no list of 'pipelines'");
  Campaign campaign;
  for (auto [number, entry] : llvm::enumerate(*entries))
    if (llvm::Error error =
            readEntry(campaign, llvm::sys::path::parent_path(path), entry,
                      recipe, options, dialects))
      return refuse("pipeline " + llvm::Twine(number + 1) + ": " +
                    llvm::toString(std::move(error)));
  return campaign;
}
