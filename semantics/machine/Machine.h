// A Builder that also has memory, loops and effects. Unless it keeps loops, it
// leaves none of them in the Program: a buffer is the array that it holds so
// far, a store under a condition is a `select`, and a loop is summarised or
// else unrolled.

#ifndef ISOMER_SEMANTICS_MACHINE_MACHINE_H
#define ISOMER_SEMANTICS_MACHINE_MACHINE_H

#include "semantics/core/TranslationConfig.h"
#include "semantics/machine/Buffer.h"
#include "semantics/machine/Overlap.h"
#include "semantics/machine/View.h"

#include <deque>

namespace isomer {

struct Loop {
  enum Order : uint8_t {
    Sequential,
    /// A float sum or product may take the trips in any order.
    Reduction,
    /// That, and it is undefined if two trips race.
    Parallel,
  };
  /// The number of trips. It may be negative.
  Scalar count;
  Order order = Sequential;
  /// How far each trip goes towards TranslationConfig::reach.
  int64_t step = 1;
  /// The start and the step of its induction variable, if it has one.
  Scalars variable = {};
};

class Machine : public Builder {
public:
  Machine(Graph &graph, FloatPolicy policy, const TranslationConfig &config)
      : Builder(graph, policy), config(config), fuel(config.fuel),
        keepsAccesses(config.overlap == Overlap::Harmless ||
                      config.overlap == Overlap::InOrder),
        eventCount(size(0)) {
    if (config.keepsLoops)
      startProcedure();
  }

  const TranslationConfig &config;

  // Memory, in Memory.cpp. An access out of bounds or after a free is
  // undefined.

  unsigned addBuffer(Buffer buffer);
  /// A new buffer in row-major order.
  View allocate(Array contents, Buffer::Kind kind);
  void free(const View &view);
  /// A copy that may be the very memory of `source`: what is written through
  /// one is poison in the other.
  void shareOrCopy(const View &source, unsigned copy);
  /// The view that a buffer is such a copy of, or null.
  const View *sourceOf(unsigned copy) const;
  /// Runs `body`, and then ends the life of what it put on the stack.
  void withStack(function_ref<void()> body);
  /// Ends the life of the buffers on the stack from that number on.
  void releaseStack(unsigned first);
  /// Begins or ends the life of a buffer on the stack.
  void setLive(unsigned buffer, bool isLive);
  /// The condition under which the code being built changes a buffer.
  Scalar pathFor(const Buffer &buffer);
  unsigned numBuffers() const { return buffers.size(); }
  /// Whether the code being built runs once in the life of that buffer, or is
  /// built anew for each time.
  bool isBuiltOnceFor(unsigned buffer) const;

  /// As View::reinterpreted, but with positions wherever addresses plainly are.
  View reinterpret(const View &view, Index sizes, Strided layout);

  Scalar load(const View &view, Index position);
  Array load(const View &view);
  void store(const View &view, Index position, Scalar value);
  void store(const View &view, Array values);
  /// Runs `body` with accesses that race with nothing.
  void atomically(function_ref<void()> body);
  /// The condition that the buffer of a view is still there.
  Scalar isLive(const View &view);
  /// What the caller finds in a buffer. A freed one is poison.
  Array contentsOf(unsigned buffer);
  const Buffer &buffer(unsigned number) const { return buffers[number]; }
  void setAlignment(const View &view, uint64_t bytes);
  /// What the address of its first element is known to be a multiple of.
  uint64_t alignmentOf(const View &view);
  /// The ops that have written to each shared buffer: plainly, and atomically.
  struct Writers {
    std::set<const void *> plain, atomic;
  };
  std::map<unsigned, Writers> writers;

  /// A memref travels as a handle, which can be chosen like any scalar.
  Array handleOf(View view);
  View viewOf(Array handle);
  static bool isHandle(Array array) { return array.type().isSize(); }

  /// Set when an address is used in a buffer that has a shape but no addresses.
  bool needsAddresses = false;

  // Views that overlap, in Separation.cpp.

  /// It is undefined if an element of `x` is one of `y`, unless `mayMeet` holds
  /// of their positions.
  using MayMeet = function_ref<Scalar(Index, Index)>;
  void requireApart(const View &x, const View &y, StringRef reason,
                    MayMeet mayMeet = {});
  /// Notes that the program can tell, by other means than an access, whether
  /// `view` overlaps another.
  void revealOverlap(const View &view);
  /// What BEFORE keeps apart. AFTER starts with these, and adds none.
  Separations separations;

  /// It does more with memory that may overlap than to load and store.
  bool revealsOverlap = false;
  /// The accesses to such memory, each with an `overlapId` for its buffer.
  std::vector<Access> overlappingAccesses() const;

  // Loops, in Loops.cpp.

  /// `body` gives the state after a trip, from the trip's number and the state
  /// before it. It may be called any number of times.
  using Body = function_ref<Arrays(Scalar trip, ArrayRef<Array> state)>;
  Arrays repeat(const Loop &loop, ArrayRef<Array> inits, Body body);
  /// Runs `body`, for its effects, at each position in row-major order.
  void nest(Index extents, function_ref<void(Index)> body,
            Loop::Order order = Loop::Sequential);
  /// For a loop that is unrolled: whether to build one more trip, after
  /// `trips`, which runs where `condition` holds. That may become a constant.
  bool goesOn(Scalar &condition, int64_t trips, int64_t step = 1);
  /// Returns whether there is fuel left.
  bool burnFuel(int64_t trips);
  /// `value`, which the order of the parallel trips around this code may
  /// change. `cause` tells this dependence from others in one loop.
  Array dependOnSchedule(Array value, const llvm::Twine &cause = "");
  bool isInParallelLoop() const;
  bool reversesParallelLoops = false;
  bool isOutOfFuel = false, hasGuessedTrips = false;

  /// Call it once all has been built. In KeptLoops.cpp.
  void finishProcedure();

  // Effects, in Effects.cpp.

  /// Whether `emit` would add an event here.
  bool emits() {
    return !failure && frames.empty() && !isInBody() &&
           !runs().value->isFalse();
  }
  /// Returns how many events came before it.
  Scalar emit(StringRef name, Arrays arguments);
  /// The condition that the code being built runs, if every call returns.
  Scalar runs() { return Scalar(graph, path) & !hasAborted(); }
  /// The same, but also in the body of a summary, which is built as if it ran.
  Scalar runsAtAll();
  /// Under TranslationConfig::calleesExit, how many events return.
  std::optional<Scalar> numReturning;
  /// Whether something may be undefined once an event has happened.
  bool isUndefinedAfterEvent() const;
  /// Where `condition` is false, the program aborts.
  void abortUnless(Scalar condition);
  /// The name of that event.
  static constexpr llvm::StringLiteral abortName = "an abort";
  Scalar hasAborted() { return !Scalar(graph, isAlive); }

  /// Notes a case that the op's specification leaves to the implementation.
  /// `exclude` requires that it does not arise.
  void leaveOpen(Portability level, StringRef what,
                 function_ref<void()> exclude);
  std::map<Portability, std::string> openPoints;

  /// Whether the code being built runs exactly once.
  bool isUnconditional() const {
    return !isInBody() && path->isTrue() && openLoops.empty();
  }
  bool isInLoop() const { return isInBody() || !openLoops.empty(); }

private:
  /// A loop whose body is being built for its summary.
  struct Frame {
    /// Arrays without poison are supposed to stay so.
    bool trustsPoison = true;
    bool isAbandoned = false;
    /// The buffers that it has touched: as they were, and their placeholders.
    struct Touched {
      unsigned number;
      Buffer before;
      Array state;
    };
    std::vector<Touched> touched = {};
    /// The number of buffers before it.
    size_t firstBuffer = 0;
    /// The place of its statement, if it is kept and not summarised.
    std::optional<unsigned> statement = std::nullopt;
  };
  struct Attempt;
  struct OpenLoop : Trip {
    /// The number of events before the loop, and before this trip.
    Term firstEvent = nullptr, firstEventOfTrip = nullptr;
    /// The condition that it takes a trip.
    Term isEntered = nullptr;
  };

  Array placeholderFor(Array array, unsigned depth);
  /// Gives up on the innermost summary, and returns whether there is one.
  bool abandonSummary();
  bool hasStopped() const {
    return failure || (!frames.empty() && frames.back().isAbandoned);
  }
  std::optional<Arrays> summarize(const Loop &loop, ArrayRef<Array> inits,
                                  Body body, bool trustsPoison);
  std::optional<Arrays> conclude(const Loop &loop, Attempt &attempt);
  Arrays unroll(const Loop &loop, ArrayRef<Array> inits, Body body);
  /// The accesses from `first` on to buffers that are older than `firstBuffer`.
  std::vector<Access> sharedAccesses(size_t first, size_t firstBuffer) const;

  // In KeptLoops.cpp.
  void startProcedure();
  Arrays keep(const Loop &loop, ArrayRef<Array> inits, Body body);
  void keepRequirements(size_t first);
  /// Returns its place.
  unsigned addStatement(Statement statement);
  Term newStored(Type type, ArrayRef<Term> extents);
  void declare(unsigned buffer);
  void takeSnapshot(unsigned buffer);
  void keepStore(unsigned buffer, Index position, Scalar value);

  Buffer &touch(unsigned number);
  /// Calls `visit` on each element of a buffer that an element of a view takes.
  void forEachCell(const View &view, Index position, bool isWrite,
                   function_ref<void(const Target &, unsigned, Index)> visit);

  void logAccess(unsigned buffer, bool isWrite, Index position);
  /// Under Overlap::InOrder, whether a buffer holds nothing, and what a load
  /// from it gives.
  bool isAbstract(const Buffer &buffer) const {
    return config.overlap == Overlap::InOrder && buffer.overlapId;
  }
  Scalar loadInOrder(const Buffer &buffer, Index position);
  void spoilTwins(unsigned buffer, Index position);
  void noteSeparation(const View &x, const Target &own, const View &y,
                      const Target &other, MayMeet mayMeet);

  /// Null unless it keeps loops.
  Procedure *procedure = nullptr;
  unsigned procedureNumber = 0;
  /// The buffers whose contents are what they hold now, and those that have
  /// been stored to.
  llvm::DenseSet<unsigned> upToDate, storedTo;

  std::deque<Buffer> buffers;
  /// For each buffer of `shareOrCopy`, its source.
  std::map<unsigned, View> sources;
  bool isAtomic = false;
  std::vector<View> views;
  std::vector<Frame> frames;
  /// Neither counts a loop of exactly one trip.
  SmallVector<OpenLoop, 4> openLoops;
  unsigned numLoops = 0;
  int64_t fuel;
  /// The product of the least counts of the loops that are being unrolled.
  uint64_t numUnrolled = 1;
  /// Kept inside parallel loops, and for the proofs about overlap.
  std::vector<Access> accesses;
  bool keepsAccesses = false;
  /// The first buffer that the innermost parallel loop has made.
  size_t firstParallelBuffer = 0;
  Scalar eventCount;
  /// How many requirements came before the first event that may not return.
  std::optional<size_t> numEarlyRequirements;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_MACHINE_MACHINE_H
