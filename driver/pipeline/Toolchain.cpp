#include "driver/pipeline/Toolchain.h"
#include "driver/input/Source.h"
#include "driver/pipeline/Patterns.h"
#include "semantics/Extension.h"
#include "semantics/translate/Definitions.h"
#include "support/Command.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace isomer;
using llvm::createStringError;
namespace fs = llvm::sys::fs;

std::string isomer::absolutePath(StringRef path) {
  llvm::SmallString<128> absolute(path);
  if (path.contains('/') && !fs::make_absolute(absolute))
    llvm::sys::path::remove_dots(absolute);
  return std::string(absolute);
}

llvm::Error Toolchain::findOpt() {
  opt = absolutePath(*opt);
  llvm::Expected<std::string> path = findProgram(*opt);
  if (!path)
    return path.takeError();
  optCommand = {*path};
  llvm::Expected<OptProgram> answer = OptProgram::ask(*path);
  if (!answer)
    return answer.takeError();
  program = std::make_shared<OptProgram>(std::move(*answer));
  return llvm::Error::success();
}

static llvm::Error checkSemantics(const mlir::DialectRegistry &plugins) {
  mlir::DialectRegistry registry;
  registerDialects(registry, &plugins);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  context.loadAllAvailableDialects();
  for (mlir::Dialect *dialect : context.getLoadedDialects())
    if (auto *extension = dialect->getRegisteredInterface<SemanticsExtension>();
        extension && !extension->isCompatible(version))
      return createStringError("the semantics of " + dialect->getNamespace() +
                               " is for isomer " + extension->builtFor +
                               "; build its plugin again");
  return llvm::Error::success();
}

namespace {
struct DefinitionsExtension
    : mlir::DialectExtension<DefinitionsExtension, mlir::BuiltinDialect> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DefinitionsExtension)

  void apply(mlir::MLIRContext *context,
             mlir::BuiltinDialect *builtin) const override {
    // A defined op needs no dialect.
    context->allowUnregisteredDialects();
    for (const Definitions &file : files)
      file.addTo(SemanticsExtension::of(builtin).rules);
  }

  std::vector<Definitions> files;
};
} // namespace

llvm::Error Toolchain::loadSemantics(mlir::DialectRegistry &registry) {
  auto extension = std::make_unique<DefinitionsExtension>();
  Options options;
  options.dialects = dialects;
  options.allowsUnregisteredDialects = true;
  llvm::StringMap<StringRef> owners;
  for (std::string &path : semantics) {
    llvm::Expected<Patterns> file = Patterns::read(path, {});
    if (!file)
      return file.takeError();
    path = file->file;
    Source source({path, 1, file->text, ""}, options);
    if (Result error = source.takeErrors(Verdict::Invalid); !source.module())
      return createStringError("cannot read the semantics:\n" +
                               StringRef(error.diagnostics.empty()
                                             ? error.reason
                                             : error.diagnostics)
                                   .trim());
    llvm::Expected<Definitions> own =
        Definitions::read(file->text, source.module());
    if (!own)
      return llvm::createFileError(path, own.takeError());
    for (const std::string &name :
         llvm::concat<const std::string>(own->ops, own->callees))
      if (auto [owner, isNew] = owners.try_emplace(name, path); !isNew)
        return createStringError(name + " is defined in both " + owner->second +
                                 " and " + path);
    extension->files.push_back(*own);
  }
  if (!semantics.empty())
    registry.addExtension(mlir::TypeID::get<DefinitionsExtension>(),
                          std::move(extension));
  return llvm::Error::success();
}

llvm::Error Toolchain::loadDialects() {
  auto all = std::make_shared<mlir::DialectRegistry>();
  for (std::string &path : dialectPlugins) {
    path = absolutePath(path);
    llvm::Expected<mlir::DialectPlugin> plugin =
        mlir::DialectPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    mlir::DialectRegistry own;
    plugin->registerDialectRegistryCallbacks(own);
    // The dialect of isomer's own plugin is here already.
    if (plugin->getPluginName() != "isomer")
      own.appendTo(*all);
    if (opt && !llvm::all_of(own.getDialectNames(), [&](StringRef name) {
          return llvm::is_contained(program->dialects, name);
        }))
      optCommand.push_back("--load-dialect-plugin=" + path);
  }
  dialects = all;
  if (llvm::Error error = checkSemantics(*all))
    return error;
  return loadSemantics(*all);
}

llvm::Error Toolchain::load() {
  if (llvm::Error error = opt ? findOpt() : llvm::Error::success())
    return error;
  for (std::string &path : passPlugins) {
    path = absolutePath(path);
    if (opt) {
      optCommand.push_back("--load-pass-plugin=" + path);
      continue;
    }
    llvm::Expected<mlir::PassPlugin> plugin = mlir::PassPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    // The passes of isomer's own plugin are here already.
    if (plugin->getPluginName() != "isomer")
      plugin->registerPassRegistryCallbacks();
  }
  return dialectPlugins.empty() && semantics.empty() ? llvm::Error::success()
                                                     : loadDialects();
}

void Toolchain::configure(Options &options) const {
  options.dialects = dialects;
  options.allowsDialectsOfOpt = opt.has_value();
  options.hasOptOfOtherRelease = program && program->isOfOtherRelease();
}

Toolchain Toolchain::withoutOpt() const {
  return {.passPlugins = opt ? std::vector<std::string>() : passPlugins,
          .dialectPlugins = dialectPlugins,
          .semantics = semantics,
          .dialects = dialects};
}

std::vector<std::string> Toolchain::pluginFlags() const {
  std::vector<std::string> flags;
  for (const std::string &path : dialectPlugins)
    flags.push_back("--load-dialect-plugin=" + path);
  for (const std::string &path : passPlugins)
    flags.push_back("--load-pass-plugin=" + path);
  return flags;
}
