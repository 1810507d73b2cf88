#include "support/Worker.h"

#include "llvm/Support/ErrorHandling.h"
#include "gtest/gtest.h"

#include <csignal>
#include <unistd.h>

using namespace isomer;
using llvm::StringRef;

static Ending endingOf(WorkerLimits limits,
                       llvm::function_ref<void(const Channel &)> task) {
  return runWorker(limits, task, [](StringRef) { return true; });
}

TEST(Worker, ReportsInOrderOfTasks) {
  std::vector<std::string> log;
  auto task = [](size_t i, const Channel &channel) {
    usleep(i == 0 ? 50'000 : 0);
    channel.send(std::string(i * 100'000, 'x'));
  };
  auto receive = [&](size_t, StringRef message) {
    log.push_back(std::to_string(message.size()));
    return true;
  };
  runWorkers(3, 3, {}, task, receive, [&](size_t, const Ending &ending) {
    log.push_back(ending.description);
  });
  EXPECT_EQ(log, (std::vector<std::string>{"0", "finished", "100000",
                                           "finished", "200000", "finished"}));
}

TEST(Worker, KeepsTheLastNoteOfACrash) {
  Ending ending = endingOf({}, [](const Channel &channel) {
    channel.note("a longer first note");
    channel.note("second");
    std::raise(SIGSEGV);
  });
  EXPECT_EQ(ending.kind, Ending::Crashed);
  EXPECT_EQ(ending.lastNote, "second");
}

TEST(Worker, NamesTheTopFramesOfACrash) {
  Ending ending = endingOf(
      {}, [](const Channel &) { llvm::report_fatal_error("on purpose"); });
  ASSERT_FALSE(ending.frames.empty());
  EXPECT_EQ(ending.frames[0], "llvm::report_fatal_error");
}

TEST(Worker, InAPoolEndsOutOfOrder) {
  std::vector<std::string> log;
  WorkerPool pool;
  auto start = [&](llvm::function_ref<void(const Channel &)> task) {
    pool.start(
        {}, task, [&](StringRef message) { log.push_back(message.str()); },
        [&](const Ending &ending) { log.push_back(ending.description); });
  };
  start([](const Channel &) { pause(); });
  start([](const Channel &channel) { channel.send("second"); });
  while (pool.size() > 1)
    pool.wait(60);
  EXPECT_EQ(log, (std::vector<std::string>{"second", "finished"}));
}

TEST(Worker, DoesNotTakeAnExitForSuccess) {
  EXPECT_EQ(endingOf({}, [](const Channel &) { _exit(0); }).kind,
            Ending::Crashed);
}

TEST(Worker, EndsAHang) {
  EXPECT_EQ(endingOf({0.05}, [](const Channel &) { pause(); }).kind,
            Ending::TimedOut);
  auto withTimer = [](const Channel &) {
    Channel::setTimer(0.05);
    pause();
  };
  EXPECT_EQ(endingOf({}, withTimer).kind, Ending::TimedOut);
}

TEST(Worker, LimitsMemory) {
  auto task = [](const Channel &channel) {
    channel.send(std::string(size_t(1) << 30, 'x'));
  };
  EXPECT_EQ(endingOf({HUGE_VAL, 256}, task).kind, Ending::OutOfMemory);
}

TEST(Worker, StopsWhenTheParentHasHeardEnough) {
  auto task = [](const Channel &channel) {
    channel.send("enough");
    pause();
  };
  EXPECT_EQ(runWorker({}, task, [](StringRef) { return false; }).kind,
            Ending::Finished);
}
