// The inputs that the two sides of a check share.

#ifndef ISOMER_SEMANTICS_TRANSLATE_INPUTS_H
#define ISOMER_SEMANTICS_TRANSLATE_INPUTS_H

#include "semantics/core/Instance.h"
#include "semantics/machine/Buffer.h"
#include "semantics/machine/View.h"
#include "semantics/translate/Types.h"

#include "llvm/Support/Error.h"

#include <deque>

namespace isomer {

struct InputOptions {
  bool areFinite = false;
  bool mayBePoison = false;
  /// Memref arguments may overlap.
  bool mayAlias = false;
  /// A strided memref comes with the gaps between its elements.
  bool hasAddresses = false;
};

/// Arguments, globals, elided constants and what external calls give back.
class Inputs {
public:
  /// A buffer that is there before the function begins.
  struct Memory {
    std::string name;
    Array contents;
    bool hasAddresses = true;
    Buffer::Kind kind = Buffer::Heap;
    /// Whether the caller looks at what is left in it.
    bool isObserved = true;
    /// Set if it may overlap another that has one, and is modelled apart.
    std::optional<unsigned> overlapId = std::nullopt;
  };
  struct Entry {
    std::string name;
    mlir::Type type;
    /// For a memref, the elements that it names.
    Array array;
    /// Where they are. The view's target has no buffer number yet.
    const Memory *memory = nullptr;
    View view = View();
    /// Another entry has the same name and elements.
    bool isCopy = false;
  };
  struct Argument {
    std::string name;
    mlir::Type type;
    /// A memref that stands for a tensor overlaps nothing.
    bool wasTensor = false;
    bool isObserved = true;
    /// The elements, if they are known.
    std::optional<Array> value = std::nullopt;
    /// It is promised to overlap nothing that is written.
    bool isNoAlias = false;
  };

  Inputs(Instance &instance, InputOptions options)
      : graph(instance.graph), instance(instance), options(options),
        b(graph, FloatPolicy::Exact) {}

  /// `globals` are those that an argument may overlap. The error names a type
  /// that has no semantics or no rank.
  llvm::Error declare(ArrayRef<Argument> arguments,
                      ArrayRef<Argument> globals = {});
  /// Leaves out the arguments that break a Precondition. False if it names one
  /// that there is not.
  llvm::Expected<bool> assume(StringRef condition);
  const Entry &argument(size_t number) const { return list[number]; }
  auto arguments() const {
    return llvm::make_range(list.begin(), list.begin() + numArguments);
  }
  /// Any other input is known by its name and type, and made on first use. Null
  /// if the type has no semantics or no rank.
  const Entry *named(StringRef name, mlir::Type type,
                     Buffer::Kind kind = Buffer::Heap, bool isObserved = true);

  bool hasNamed(StringRef name) const;
  /// The types of what a callee sees, as the first side to call it has them.
  /// The other may hold the same bits in another type.
  ArrayRef<mlir::Type> declareCall(StringRef name, ArrayRef<mlir::Type> types) {
    return calls.try_emplace(name, types).first->second;
  }
  SmallVector<mlir::Type> typesOfCall(StringRef name) const {
    return calls.lookup(name);
  }
  /// Of its elements. Null unless all the memrefs in it have the same.
  mlir::Type typeOfMemory(StringRef name) const;

  const std::deque<Entry> &entries() const { return list; }
  const std::deque<Memory> &memories() const { return memoryList; }
  /// What makes the memrefs valid.
  const Program &assumptions() const { return b.program; }

  // These note that the program depends on the vector length.
  std::optional<ArrayType> typeOf(mlir::Type type);
  int64_t vscale();

  const TranslationConfig &config() const { return instance.config; }
  /// Whether the argument may overlap others.
  bool mayOverlap(const Entry &entry) const {
    return entry.memory &&
           (entry.memory->overlapId || entry.memory == flatMemory);
  }

  Graph &graph;
  /// The names of the globals that a callee can reach, as BEFORE has them.
  std::vector<std::string> exposedGlobals;

private:
  Scalar newExtent(const llvm::Twine &name, int64_t largest = INT64_MAX);
  Scalars newExtents(StringRef name, ArrayRef<int64_t> shape,
                     int64_t largest = INT64_MAX);
  Array newArray(StringRef name, Type type, Index extents, bool mayBePoison);
  Array newElements(const Argument &argument, Type type, Scalars extents,
                    bool mayBePoison);
  Array newValue(const Argument &argument, const ArrayType &type,
                 bool isArgument);
  View newView(const Argument &argument, const ArrayType &type);
  Entry &add(const Argument &argument, const ArrayType &type, bool isArgument,
             bool mayOverlap = false);
  void excludeSpecials(const Entry &entry);
  /// The first `numFixed` lie one after the other, and the rest anywhere.
  void giveBuffer(ArrayRef<Entry *> entries, StringRef name, bool mayBePoison,
                  size_t numFixed = 0);

  Instance &instance;
  InputOptions options;
  Builder b;
  std::deque<Entry> list;
  ptrdiff_t numArguments = 0;
  std::deque<Memory> memoryList;
  const Memory *flatMemory = nullptr;
  llvm::StringMap<const Entry *> byKey;
  llvm::StringMap<SmallVector<mlir::Type>> calls;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATE_INPUTS_H
