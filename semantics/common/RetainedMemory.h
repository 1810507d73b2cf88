// The memrefs that callees hold on to, under TranslationConfig::calleesKeep.
// They can do only what is defined in BEFORE, so BEFORE writes down what each
// call may reach, and AFTER follows that record call by call.

#ifndef ISOMER_SEMANTICS_COMMON_RETAINEDMEMORY_H
#define ISOMER_SEMANTICS_COMMON_RETAINEDMEMORY_H

#include "semantics/machine/Machine.h"

namespace isomer {

/// Memory that a call can see and write where `condition` holds.
struct Reached {
  /// Its number among the event's arguments.
  size_t argument;
  View view;
  Scalar condition;
  bool isWritable = true;
};

class RetainedMemory {
public:
  /// Makes this AFTER's keeper.
  void follow(const RetainedMemory &before) { record = before.record; }

  /// Comes before a call that is given the memrefs in `reached`. Those at
  /// `keepable` may be kept. Adds what else the call can see and reach.
  void beforeCall(Machine &b, StringRef name, size_t numOperands,
                  ArrayRef<size_t> keepable, Arrays &arguments,
                  std::vector<Reached> &reached);
  /// Comes after it, with what it returns.
  void afterCall(Machine &b, ArrayRef<Array> results);
  /// Adds a trace for each buffer that outlives the function.
  void finish(Machine &b);

  /// Some call has a memref that only TranslationConfig::calleesKeep follows.
  bool isNeeded = false;

private:
  struct Call {
    std::string name;
    Scalar happens;
    /// Each kept memref that it reaches but is not given, with the condition.
    std::vector<std::pair<size_t, Scalar>> reached = {};
    struct Gift {
      size_t argument, kept;
    };
    std::vector<Gift> gifts = {};
    /// The pairs of arguments that are in different buffers.
    std::vector<std::pair<size_t, size_t>> apart = {};
    /// The others, each with the condition that the two begin at one address.
    std::vector<std::tuple<size_t, size_t, Scalar>> together = {};
    /// The results that are memrefs.
    std::vector<size_t> handedOut = {};
  };
  struct Record {
    std::vector<Call> calls;
    /// For each kept memref, the condition that it is, and what is left in it.
    Scalars isKept;
    Arrays leftovers;
  };

  Call plan(Machine &b, StringRef name, ArrayRef<size_t> keepable,
            ArrayRef<Reached> given, size_t numOperands);
  void loseTrack(Machine &b);

  Record record;
  std::vector<View> kept;
  size_t numCalls = 0;
  bool isLost = false;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_COMMON_RETAINEDMEMORY_H
