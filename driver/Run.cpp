#include "driver/Run.h"
#include "driver/Check.h"
#include "driver/Functions.h"
#include "driver/Values.h"
#include "oracles/interpreter/Interpreter.h"
#include "oracles/testing/Generator.h"
#include "semantics/Rules.h"
#include "support/Worker.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using llvm::createStringError;
using llvm::formatv;

namespace {
class Runner {
public:
  Runner(Source &source, const Options &options)
      : source(source), options(options), inputs(graph, /*areFinite=*/false) {}

  /// A `tested` result holds the output in its reason.
  Result run(mlir::func::FuncOp function, ArrayRef<std::string> texts,
             bool fillsAtRandom);

private:
  llvm::Expected<Array> parseArgument(StringRef text, mlir::Type type);
  std::pair<Verdict, std::string> interpret(const Program &program,
                                            mlir::TypeRange types);

  Source &source;
  const Options &options;
  Graph graph;
  Inputs inputs;
};
} // namespace

llvm::Expected<Array> Runner::parseArgument(StringRef text, mlir::Type type) {
  source.context.loadDialect<mlir::ub::UBDialect>();
  // A value without a type of its own takes the argument's.
  mlir::Attribute attribute = mlir::parseAttribute(
      text, &source.context, text.contains(':') ? mlir::Type() : type);
  if (!attribute)
    return createStringError(source.takeErrors(Verdict::Invalid).reason);

  Rules none;
  Translator b(none, inputs, FloatPolicy::Exact);
  if (isa<mlir::ub::PoisonAttr>(attribute) && type.isIntOrIndexOrFloat())
    return Array(b.poison(b.typeOf(type)));
  auto typed = dyn_cast<mlir::TypedAttr>(attribute);
  if (!typed ||
      mlir::getElementTypeOrSelf(typed.getType()) !=
          mlir::getElementTypeOrSelf(type) ||
      failed(mlir::verifyCompatibleShape(typed.getType(), type)))
    return createStringError("it is no value of type " + toText(type));
  Array value = constantOf(b, attribute);
  if (b.failure)
    return createStringError(*b.failure);
  return value;
}

std::pair<Verdict, std::string> Runner::interpret(const Program &program,
                                                  mlir::TypeRange types) {
  Problem problem{graph, program, program, FloatPolicy::Exact};
  Valuation valuation = Generator(problem, options.seed).realistic();
  Budget budget{UINT64_MAX, uint64_t(options.memoryMiB) << 20,
                Deadline(options.timeoutSeconds)};
  Interpreter interpreter(graph, valuation, budget);
  if (const Requirement *broken = interpreter.findViolation(program))
    return {Verdict::Vacuous,
            "it is undefined on this input: " + broken->describe()};

  std::string output;
  for (auto [array, type] : llvm::zip_equal(program.results, types)) {
    ValueText text = formatValue(interpreter.array(array.values),
                                 interpreter.array(array.poison), type);
    output += text.attribute + (text.remark.empty() ? "" : "    // ") +
              text.remark + "\n";
  }
  if (interpreter.hasStopped())
    return {Verdict::Unknown,
            "time or memory ran out, or an index left 64 bits"};
  return {Verdict::Tested, output};
}

Result Runner::run(mlir::func::FuncOp function, ArrayRef<std::string> texts,
                   bool fillsAtRandom) {
  auto outcome = [&](Verdict verdict, const llvm::Twine &reason) {
    Result result = source.chunk.result(verdict, reason);
    result.function = function.getName().str();
    locate(result, function.getLoc());
    return result;
  };
  size_t count = function.getNumArguments();
  if (texts.size() > count || (texts.size() < count && !fillsAtRandom))
    return outcome(
        Verdict::Invalid,
        formatv("it takes {0} --input values, not {1}", count, texts.size()));

  Arrays arguments;
  for (auto [i, argument] : llvm::enumerate(function.getArguments())) {
    std::string name = source.nameOf(argument);
    if (i < texts.size()) {
      llvm::Expected<Array> value = parseArgument(texts[i], argument.getType());
      if (!value)
        return outcome(Verdict::Invalid,
                       "the input for " + name +
                           " is wrong: " + llvm::toString(value.takeError()));
      arguments.push_back(*value);
    } else if (auto input = inputs.argument(argument, name)) {
      arguments.push_back(*input);
    } else {
      return outcome(Verdict::Unsupported, "there is no random value of " +
                                               toText(argument.getType()));
    }
  }

  llvm::Expected<Program> program =
      translate(function, arguments, inputs, FloatPolicy::Exact);
  if (!program)
    return outcome(Verdict::Unsupported, llvm::toString(program.takeError()));
  if (!program->opaque.empty())
    return outcome(Verdict::Unsupported, program->opaque.front());
  if (!fillsAtRandom && !inputs.entries().empty())
    return outcome(Verdict::Unsupported,
                   inputs.entries().front().name +
                       " has no value; --random gives it one");
  auto [verdict, text] = interpret(*program, function.getResultTypes());
  return outcome(verdict, text);
}

std::variant<std::string, Result>
isomer::runFile(StringRef path, ArrayRef<std::string> arguments,
                bool fillsAtRandom, const Options &options) {
  std::vector<Chunk> chunks = readChunks(path);
  auto process = [&](size_t, Source &source, const Options &, Report send) {
    std::vector<Function> functions =
        functionsOf(source.module(), options.function);
    if (functions.size() > 1)
      llvm::erase_if(functions, [](Function &f) { return hasCallers(f.op); });
    for (const Function &function : functions)
      if (auto func = dyn_cast<mlir::func::FuncOp>(*function.op))
        send(Runner(source, options).run(func, arguments, fillsAtRandom));
  };
  std::vector<Result> results;
  forEachChunk(
      chunks, options, [&](const Result &result) { results.push_back(result); },
      process);

  auto isRun = [](const Result &result) { return !result.function.empty(); };
  if (llvm::count_if(results, isRun) > 1)
    return chunks[0].result(
        Verdict::Invalid,
        "it holds several functions; pick one with --function");
  auto found = llvm::find_if(results, isRun);
  const Result &result = found == results.end() ? results.front() : *found;
  if (result.verdict == Verdict::Tested)
    return result.reason;
  return result;
}
