#include "fuzz/run/Campaign.h"
#include "driver/Finding.h"
#include "driver/StoredJSON.h"

using namespace isomer;
using llvm::createStringError;
namespace json = llvm::json;

static constexpr int64_t format = 1;

llvm::Expected<Target> Target::create(Recipe recipe, Options options,
                                      std::vector<std::string> dialects) {
  if (options.comparesOracles && !recipe.passes && !recipe.rewrite)
    recipe.passes = "isomer-tweak";
  if (!recipe.passes && !recipe.rewrite && recipe.exec == Exec::None)
    return createStringError("fuzz needs one of --passes, --rewrite, "
                             "--campaign and --oracles, or --exec");
  if (options.comparesOracles && recipe.exec != Exec::None)
    return createStringError("--oracles does not go with --exec, which "
                             "compares the interpreter with machine code");
  options.keepsPrograms = true;
  options.wantsHints = false;
  options.jobs = 1;
  llvm::Expected<Setup> setup = recipe.setUp(options);
  if (!setup)
    return setup.takeError();
  if (dialects.empty() && recipe.rewrite)
    dialects = {*recipe.rewrite};
  llvm::Expected<ProgramGenerator> generator =
      ProgramGenerator::create(dialects);
  if (!generator)
    return generator.takeError();
  std::string words = recipe.passes.value_or(recipe.rewrite.value_or("exec"));
  return Target{nameFor(words, words), std::move(recipe), std::move(*setup),
                std::move(dialects), std::move(*generator)};
}

bool Target::overlaps(const Target &other) const {
  return topics.empty() || other.topics.empty() ||
         llvm::any_of(topics, [&](const std::string &topic) {
           return llvm::is_contained(other.topics, topic);
         });
}

static llvm::Expected<Target> readTarget(const json::Value &entry,
                                         Recipe recipe, Options options,
                                         std::vector<std::string> dialects) {
  static constexpr StringRef keys[] = {
      "passes", "rewrite", "dialects",      "weight",        "fp",
      "exec",   "alias",   "assume-finite", "poison-inputs", "note"};
  double weight = 1;
  std::string policy = nameOf(options.policy).str();
  std::string exec = execNames[static_cast<size_t>(recipe.exec)].str();
  json::Path::Root root("the entry");
  json::ObjectMapper fields(entry, root);
  if (!fields || !fields.map("passes", recipe.passes) ||
      !fields.map("rewrite", recipe.rewrite) ||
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
  if (recipe.passes.has_value() == recipe.rewrite.has_value() &&
      (recipe.passes || recipe.exec == Exec::None))
    return createStringError(
        "it needs one of 'passes' and 'rewrite', or 'exec'");

  llvm::Expected<Target> target = Target::create(recipe, options, dialects);
  if (target)
    target->weight = weight;
  return target;
}

llvm::Expected<Campaign> isomer::readCampaign(StringRef path,
                                              const Recipe &recipe,
                                              const Options &options,
                                              ArrayRef<std::string> dialects) {
  auto refuse = [&](const llvm::Twine &reason) {
    return createStringError("cannot use " + path + ": " + reason);
  };
  if (recipe.passes || recipe.rewrite)
    return createStringError(
        "--campaign does not go with --passes or --rewrite");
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
  for (const json::Value &entry : *entries) {
    llvm::Expected<Target> target =
        readTarget(entry, recipe, options, dialects);
    if (!target)
      return refuse("pipeline " + llvm::Twine(campaign.size() + 1) + ": " +
                    llvm::toString(target.takeError()));
    campaign.push_back(std::move(*target));
  }
  return campaign;
}
