#include "semantics/common/RetainedMemory.h"
#include "semantics/machine/EventMatching.h"
#include "semantics/machine/Layout.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;

static constexpr llvm::StringLiteral unmatched =
    "the calls could not be paired, to tell which buffers they keep";

static const View *findGiven(ArrayRef<Reached> given, size_t argument) {
  const Reached *found = std::ranges::find(given, argument, &Reached::argument);
  return found == given.end() ? nullptr : &found->view;
}

/// The elements of a view where `condition` holds, and else poison.
static Array loadIf(Machine &b, const View &view, Scalar condition) {
  Array seen;
  b.when(condition, [&] { seen = b.load(view); });
  return b.choose(condition, seen, absent(b, seen));
}

static Scalar beginAlike(Machine &b, const View &x, const View &y) {
  return shareBuffer(b, x, y) & (startOf(b, x) == startOf(b, y));
}

/// Their shapes are compared as those of the event's arguments.
static Scalar isSameMemory(Machine &b, const View &x, const View &y) {
  if (x.rank() != y.rank())
    return b.boolean(false);
  return shareBuffer(b, x, y) & (x.layout.offset == y.layout.offset) &
         isSamePosition(b, x.layout.strides, y.layout.strides);
}

RetainedMemory::Call RetainedMemory::plan(Machine &b, StringRef name,
                                          ArrayRef<size_t> keepable,
                                          ArrayRef<Reached> given,
                                          size_t numOperands) {
  Call call{name.str(), b.runs()};
  size_t numOld = kept.size();
  for (size_t argument : keepable) {
    const View &view = *findGiven(given, argument);
    size_t number =
        llvm::find_if(kept,
                      [&](const View &old) { return old.isPlainly(view); }) -
        kept.begin();
    if (number == kept.size()) {
      kept.push_back(view);
      record.isKept.push_back(b.boolean(false));
    }
    call.gifts.push_back({argument, number});
    record.isKept[number] = record.isKept[number] | call.happens;
  }
  for (size_t number = 0; number < numOld; ++number)
    if (Scalar isThere = record.isKept[number] & b.isLive(kept[number]);
        !isThere.value->isFalse() &&
        std::ranges::find(call.gifts, number, &Call::Gift::kept) ==
            call.gifts.end())
      call.reached.emplace_back(number, isThere);
  for (size_t second = 0; second < numOperands; ++second)
    for (size_t first = 0; first < second; ++first)
      if (const View *x = findGiven(given, first),
          *y = findGiven(given, second);
          !x || !y || shareBuffer(b, *x, *y).value->isFalse())
        call.apart.emplace_back(first, second);
      else
        call.together.emplace_back(first, second, beginAlike(b, *x, *y));
  return call;
}

void RetainedMemory::loseTrack(Machine &b) {
  isLost = true;
  b.program.guesses.push_back(unmatched.str());
  b.program.unmodelled.insert(
      {"makes other calls than BEFORE, which may keep buffers", ""});
}

void RetainedMemory::beforeCall(Machine &b, StringRef name, size_t numOperands,
                                ArrayRef<size_t> keepable, Arrays &arguments,
                                std::vector<Reached> &reached) {
  if (!b.isAfter)
    record.calls.push_back(plan(b, name, keepable, reached, numOperands));
  if (isLost || numCalls == record.calls.size() ||
      record.calls[numCalls].name != name)
    return loseTrack(b);
  const Call &call = record.calls[numCalls++];
  if (call.happens.value != b.runs().value) {
    b.require(call.happens, unmatched);
    b.program.guesses.push_back(unmatched.str());
  }

  for (const Call::Gift &gift : call.gifts) {
    const View *view = findGiven(reached, gift.argument);
    if (!view)
      return loseTrack(b);
    if (gift.kept == kept.size())
      kept.push_back(*view);
    else if (!view->isPlainly(kept[gift.kept]))
      b.require(isSameMemory(b, *view, kept[gift.kept]),
                "a callee is given another buffer than it keeps");
  }
  // A callee may write through one operand before it reads the other.
  for (auto [first, second] : call.apart) {
    auto x = std::ranges::find(reached, first, &Reached::argument);
    auto y = std::ranges::find(reached, second, &Reached::argument);
    if (x != reached.end() && y != reached.end() &&
        (x->isWritable || y->isWritable) &&
        !shareBuffer(b, x->view, y->view).value->isFalse())
      b.requireApart(x->view, y->view, "two operands of a call overlap");
  }
  for (auto [first, second, wereAlike] : call.together)
    if (const View *x = findGiven(reached, first),
        *y = findGiven(reached, second);
        x && y)
      b.require(beginAlike(b, *x, *y) == wereAlike,
                "two operands of a call overlap in another way");
  std::vector<Reached> all;
  for (auto [number, condition] : call.reached) {
    all.push_back({arguments.size(), kept[number], condition});
    arguments.push_back(loadIf(b, kept[number], condition));
  }
  // What it is given is written last, so that stays as without any keeping.
  reached.insert(reached.begin(), all.begin(), all.end());
  b.burnFuel(100 * std::ssize(all));
}

void RetainedMemory::afterCall(Machine &b, ArrayRef<Array> results) {
  if (isLost || b.failure)
    return;
  Call &call = record.calls[numCalls - 1];
  for (auto [number, result] : llvm::enumerate(results))
    if (!b.isAfter && Machine::isHandle(result)) {
      call.handedOut.push_back(number);
      record.isKept.push_back(call.happens);
    }
  for (size_t number : call.handedOut) {
    if (number >= results.size() || !Machine::isHandle(results[number]))
      return loseTrack(b);
    kept.push_back(b.viewOf(results[number]));
  }
}

void RetainedMemory::finish(Machine &b) {
  if (!isLost && numCalls != record.calls.size())
    loseTrack(b);
  for (auto [number, isKept] : llvm::enumerate(record.isKept)) {
    if (!b.isAfter) {
      isKept = isKept & b.isLive(kept[number]);
      record.leftovers.push_back(loadIf(b, kept[number], isKept));
    }
    Array left = record.leftovers[number];
    // To free what BEFORE leaks is no fault.
    if (b.isAfter && !isLost && kept[number].rank() == left.rank() &&
        kept[number].element == left.type()) {
      Scalar isThere = isKept & b.isLive(kept[number]);
      left = b.choose(isThere, loadIf(b, kept[number], isThere), left);
    }
    b.program.memoryOutputs.push_back(
        {llvm::formatv("buffer {0} that a callee keeps", number + 1), left});
  }
}
