// A Builder that also has memory, loops and effects. It leaves none of them in
// the Program: a buffer is the array that it holds so far, a store under a
// condition is a `select`, and a loop is summarised or else unrolled.

#ifndef ISOMER_SEMANTICS_MACHINE_MACHINE_H
#define ISOMER_SEMANTICS_MACHINE_MACHINE_H

#include "semantics/core/Setting.h"
#include "semantics/machine/Buffer.h"
#include "semantics/machine/Races.h"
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
  /// How far each trip goes towards Setting::reach.
  int64_t step = 1;
};

class Machine : public Builder {
public:
  Machine(Graph &graph, FloatPolicy policy, const Setting &setting)
      : Builder(graph, policy), setting(setting), fuel(setting.fuel),
        eventCount(size(0)) {}

  const Setting &setting;

  // Memory, in Memory.cpp. An access out of bounds or after a free is
  // undefined.

  unsigned addBuffer(Buffer buffer);
  /// A new buffer in row-major order.
  View allocate(Array contents, Buffer::Kind kind);
  void free(const View &view);
  /// Runs `body`, and then ends the life of what it put on the stack.
  void withStack(function_ref<void()> body);

  /// As View::reinterpreted, but with positions wherever addresses plainly are.
  View reinterpret(const View &view, Index sizes, Strided layout);

  Scalar load(const View &view, Index position);
  Array load(const View &view);
  void store(const View &view, Index position, Scalar value);
  void store(const View &view, Array values);
  /// Runs `body` with accesses that race with nothing.
  void atomically(function_ref<void()> body);
  /// What the caller finds in a buffer. A freed one is poison.
  Array contentsOf(unsigned buffer);
  const Buffer &buffer(unsigned number) const { return buffers[number]; }

  /// A memref travels as a handle, which can be chosen like any scalar.
  Array handleOf(View view);
  View viewOf(Array handle);
  static bool isHandle(Array array) { return array.type().isSize(); }

  /// Set when an address is used in a buffer that has a shape but no addresses.
  bool needsAddresses = false;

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
  /// Notes that the order of the parallel trips around this code may show.
  void dependOnSchedule();
  bool reversesParallelLoops = false;
  bool isOutOfFuel = false, hasGuessedTrips = false;

  // Effects, in Effects.cpp.

  /// Returns how many events came before it.
  Scalar emit(StringRef name, Arrays arguments);
  /// Where `condition` is false, the program aborts.
  void abortUnless(Scalar condition);
  /// The name of that event.
  static constexpr llvm::StringLiteral abortName = "an abort";
  Scalar hasAborted() { return !Scalar(graph, isAlive); }

  /// Whether the code being built runs exactly once.
  bool isUnconditional() const {
    return !isInBody() && path->isTrue() && openLoops == 0;
  }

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
    std::vector<Touched> touched;
  };
  struct Attempt;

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

  Buffer &touch(unsigned number);
  /// The condition under which the code being built changes a buffer.
  Scalar pathFor(const Buffer &buffer);
  /// Calls `visit` on each element of a buffer that an element of a view takes.
  void forEachCell(const View &view, Index position, bool isWrite,
                   function_ref<void(const Target &, unsigned, Index)> visit);

  std::deque<Buffer> buffers;
  std::vector<View> views;
  std::vector<Frame> frames;
  /// Neither counts a loop of exactly one trip.
  unsigned openLoops = 0, numLoops = 0;
  /// Each as its number among all loops of several trips so far.
  SmallVector<unsigned, 4> openParallelLoops;
  int64_t fuel;
  /// Kept inside parallel loops only.
  std::vector<Access> accesses;
  bool keepsAccesses = false;
  /// The first buffer that the innermost parallel loop has made.
  size_t firstParallelBuffer = 0;
  Scalar eventCount;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_MACHINE_MACHINE_H
