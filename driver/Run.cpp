#include "driver/Run.h"
#include "driver/check/Check.h"
#include "driver/check/Signature.h"
#include "driver/check/Values.h"
#include "driver/input/Functions.h"
#include "driver/opt/Batches.h"
#include "oracles/interpreter/Interpreter.h"
#include "oracles/testing/Generator.h"
#include "semantics/Rules.h"
#include "semantics/translate/FunctionPair.h"
#include "support/Worker.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using llvm::createStringError;
using llvm::formatv;

namespace {
class Runner {
public:
  /// It keeps loops if it has no `fuel` to unroll them.
  Runner(Source &source, const Options &options, int64_t fuel)
      : source(source), options(options),
        budget{UINT64_MAX, uint64_t(options.memoryMiB) << 20,
               Deadline(options.timeoutSeconds)},
        pair(config(fuel), FloatPolicy::Exact, {}) {}

  /// A `tested` result holds the output in its reason.
  Result run(mlir::FunctionOpInterface function, ArrayRef<std::string> texts,
             bool fillsAtRandom);

private:
  TranslationConfig config(int64_t fuel);
  /// Gives the inputs that have no value yet a random one.
  Interpreter &interpreter();
  llvm::Expected<Array> parseArgument(StringRef text, mlir::Type type);
  mlir::Type elementsOf(const MemoryOutput &memoryOutput,
                        mlir::Operation *function) const;
  std::pair<Verdict, std::string> interpret(const Program &program,
                                            mlir::FunctionOpInterface function);

  Source &source;
  const Options &options;
  Budget budget;
  FunctionPair pair;
  Graph &graph = pair.graph;
  Inputs &inputs = pair.inputs;
  Valuation valuation;
  Interpreter evaluator{graph, valuation, budget};
};
} // namespace

TranslationConfig Runner::config(int64_t fuel) {
  TranslationConfig own;
  own.keepsLoops = fuel == 0;
  own.fuel = own.keepsLoops ? own.fuel : fuel;
  own.vscale = options.vscale;
  own.deadline = budget.deadline;
  own.purpose = ForRunning{
      [this](Term condition) { return interpreter().isTrue(condition); }};
  return own;
}

Interpreter &Runner::interpreter() {
  if (valuation.inputs.size() < graph.inputs().size()) {
    Valuation all = Generator(pair.problem, options.seed).realistic();
    llvm::append_range(valuation.extents,
                       llvm::drop_begin(all.extents, valuation.extents.size()));
    llvm::append_range(valuation.inputs,
                       llvm::drop_begin(all.inputs, valuation.inputs.size()));
  }
  return evaluator;
}

/// A memref takes a tensor, and a scalable vector one of its present length.
static bool fits(mlir::Type given, mlir::Type wanted, int64_t vscale) {
  std::optional<ArrayType> x = ArrayType::of(given, vscale);
  std::optional<ArrayType> y = ArrayType::of(wanted, vscale);
  return scalarTypeOf(given) == scalarTypeOf(wanted) &&
         isa<mlir::ShapedType>(given) == isa<mlir::ShapedType>(wanted) &&
         (!x || !y || !y->isRanked ||
          succeeded(mlir::verifyCompatibleShape(x->shape, y->shape)));
}

llvm::Expected<Array> Runner::parseArgument(StringRef text, mlir::Type type) {
  if (isa<mlir::NoneType>(type) && text == "unit")
    return Array(Scalar(graph, graph.boolean(false)));
  source.context.loadDialect<mlir::ub::UBDialect>();
  // A value without a type of its own takes the argument's.
  mlir::Type implied = type;
  if (std::optional<ArrayType> known = inputs.typeOf(type);
      known && known->isRanked && (known->isScalable || isMemRef(type)))
    implied = mlir::RankedTensorType::get(known->shape, scalarTypeOf(type));
  mlir::Attribute attribute = mlir::parseAttribute(
      text, &source.context, text.contains(':') ? mlir::Type() : implied);
  if (!attribute)
    return createStringError(source.takeErrors(Verdict::Invalid).reason);

  Rules none;
  Translator b(none, inputs, FloatPolicy::Exact);
  if (isa<mlir::ub::PoisonAttr>(attribute) &&
      (type.isIntOrIndexOrFloat() || isa<mlir::ComplexType>(type)))
    return Array(b.poison(b.typeOf(type)));
  mlir::Type given = typeOfConstant(attribute);
  if (!given || !fits(given, type, options.vscale))
    return createStringError("it is no value of type " + toText(type));
  Array value = constantOf(b, attribute);
  if (b.failure)
    return createStringError(*b.failure);
  return value;
}

mlir::Type Runner::elementsOf(const MemoryOutput &memoryOutput,
                              mlir::Operation *function) const {
  mlir::Type type = inputs.typeOfMemory(memoryOutput.name);
  // A global with an initial value is no input.
  if (StringRef name = memoryOutput.name; name.consume_front("@"))
    if (auto global =
            mlir::SymbolTable::lookupNearestSymbolFrom<mlir::memref::GlobalOp>(
                function, mlir::StringAttr::get(&source.context, name)))
      type = global.getType();
  return type ? scalarTypeOf(type)
              : toMlir(memoryOutput.contents.type(), &source.context);
}

std::pair<Verdict, std::string>
Runner::interpret(const Program &program, mlir::FunctionOpInterface function) {
  pair.before = program;
  Interpreter &interpreter = this->interpreter();
  for (const Tensor &input : valuation.inputs)
    if (input.numElements() > Tensor::maxDenseElements)
      return {Verdict::Unknown,
              formatv("an input is larger than the limit of {0:N} elements "
                      "for --random",
                      Tensor::maxDenseElements)};
  if (const Requirement *broken = interpreter.findViolation(program))
    return {Verdict::Vacuous,
            "it is undefined on this input: " + broken->describe()};
  if (interpreter.isTrue(program.hasAborted))
    return {Verdict::Vacuous, "it aborts on this input"};

  std::string output;
  auto print = [&](StringRef prefix, Array array, mlir::Type type) {
    ValueText text = formatValue(interpreter.array(array.values),
                                 interpreter.array(array.poison), type);
    output += prefix.str() + text.attribute +
              (text.remark.empty() ? "" : "    // ") + text.remark + "\n";
  };
  for (auto [array, type] :
       llvm::zip_equal(program.results, flatten(function.getResultTypes())))
    print("", array, type);
  for (const MemoryOutput &memoryOutput : program.memoryOutputs)
    print(memoryOutput.name + " = ", memoryOutput.contents,
          mlir::UnrankedTensorType::get(elementsOf(memoryOutput, function)));
  if (interpreter.hasStopped())
    return {Verdict::Unknown,
            "time or memory ran out, or an index left 64 bits"};
  return {Verdict::Tested, output};
}

Result Runner::run(mlir::FunctionOpInterface function,
                   ArrayRef<std::string> texts, bool fillsAtRandom) {
  auto outcome = [&](Verdict verdict, const llvm::Twine &reason) {
    Result result = source.chunk.result(verdict, reason);
    result.function = function.getName().str();
    locate(result, function.getLoc());
    return result;
  };
  std::vector<Inputs::Argument> arguments;
  for (mlir::BlockArgument own : function.getArguments())
    llvm::append_range(arguments,
                       argumentsFor(source.nameOf(own), own.getType()));
  size_t count = arguments.size();
  if (texts.size() > count || (texts.size() < count && !fillsAtRandom))
    return outcome(
        Verdict::Invalid,
        formatv("it takes {0} --input values, not {1}", count, texts.size()));

  for (auto [argument, text] : llvm::zip(arguments, texts)) {
    llvm::Expected<Array> value = parseArgument(text, argument.type);
    if (!value)
      return outcome(Verdict::Invalid,
                     "the input for " + argument.name +
                         " is wrong: " + llvm::toString(value.takeError()));
    argument.value = *value;
  }
  if (llvm::Error error = inputs.declare(arguments))
    return outcome(Verdict::Unsupported, llvm::toString(std::move(error)));

  std::optional<Program> program = pair.translate(function);
  if (!program)
    return outcome(pair.isOutOfFuel ? Verdict::Unknown : Verdict::Unsupported,
                   pair.failure.value_or(""));
  if (!program->opaque.empty())
    return outcome(Verdict::Unsupported, program->opaque.front());
  auto isMissing = [](const Inputs::Entry &entry) {
    return entry.array.values->dependsOnInput;
  };
  if (auto missing = llvm::find_if(inputs.entries(), isMissing);
      !fillsAtRandom && missing != inputs.entries().end())
    return outcome(Verdict::Unsupported,
                   missing->name + " has no value; --random gives it one");
  auto [verdict, text] = interpret(*program, function);
  return outcome(verdict, text);
}

/// Unrolling is exact about unset bits and can run any loop, but it is slow.
static Result runFunction(Source &source, const Options &options,
                          mlir::FunctionOpInterface function,
                          ArrayRef<std::string> texts, bool fillsAtRandom) {
  auto runWith = [&](int64_t fuel) {
    return Runner(source, options, fuel).run(function, texts, fillsAtRandom);
  };
  constexpr int64_t briefFuel = 20'000;
  if (Result brief = runWith(briefFuel); brief.verdict != Verdict::Unknown)
    return brief;
  Result kept = runWith(0);
  return kept.verdict == Verdict::Unsupported
             ? runWith(TranslationConfig().fuel)
             : kept;
}

std::variant<std::string, Result>
isomer::runFile(StringRef path, ArrayRef<std::string> arguments,
                bool fillsAtRandom, const Options &options,
                const Pipeline &reader) {
  std::vector<Chunk> chunks = readChunks(path);
  auto process = [&](size_t, Source &source, const Options &, Report send) {
    if (!source.module())
      return send(source.takeErrors(Verdict::Invalid));
    std::vector<Function> functions =
        functionsOf(source.module(), options.function);
    if (functions.size() > 1)
      llvm::erase_if(functions, [](Function &f) { return hasCallers(f.op); });
    for (const Function &function : functions)
      if (hasSemantics(function.op))
        send(runFunction(source, options, function.op, arguments,
                         fillsAtRandom));
  };
  std::vector<Result> results;
  forEachJob(
      readJobs(chunks, reader, options), options,
      [&](const Result &result) { results.push_back(result); }, process);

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
