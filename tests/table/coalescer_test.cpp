#include <atomic>
#include <set>
#include <thread>

#include <gtest/gtest.h>

#include "backend/requests.h"
#include "batching/coalescer.h"
#include "tests/support/errors.h"

namespace hbase_client::internal {
namespace {

using namespace std::chrono_literals;
using enum ErrorCode;

constexpr std::size_t kConnections = 16;
constexpr int kThreads = 24;
constexpr int kCallsEach = 20;

template <typename Request>
Rows Call(Coalescer<Request>& coalescer, const std::string& key) {
  Request request;
  request.row = key;
  return coalescer.Call(One(std::move(request)), After(60s));
}

void FromManyThreads(const std::function<void(int thread, int call)>& body) {
  std::vector<std::jthread> threads(kThreads);
  for (int thread = 0; thread < kThreads; ++thread) {
    threads[thread] = std::jthread([&, thread] {
      for (int call = 0; call < kCallsEach; ++call) body(thread, call);
    });
  }
}

TEST(Coalescer, ALoneCallerSendsOnItsOwnThread) {
  std::thread::id sender;
  Coalescer<wire::Put> coalescer(
      [&](const auto&, Deadline) {
        sender = std::this_thread::get_id();
        return Rows();
      },
      kConnections);
  Call(coalescer, "k");
  EXPECT_EQ(sender, std::this_thread::get_id());
}

TEST(Coalescer, GivesEachCallerItsOwnRowOrItsOwnError) {
  std::atomic<int> batches = 0;
  Coalescer<wire::Get> coalescer(
      [&](const std::vector<wire::Get>& gets, Deadline) {
        std::this_thread::sleep_for(1ms);
        PageBuilder page;
        for (const wire::Get& get : gets) {
          if (get.row == "bad") Fail(kServer, "a bad get");
          page.CopyRow(get.row, {});
        }
        if (gets.size() > 1) ++batches;
        return page.Finish();
      },
      kConnections);
  FromManyThreads([&](int thread, int call) {
    if (thread == 0 && call % 4 == 0) {
      EXPECT_TRUE(test::Fails(kServer, "a bad get", [&] { Call(coalescer, "bad"); }));
    } else {
      const std::string key = std::to_string(thread * kCallsEach + call);
      EXPECT_EQ(Call(coalescer, key).at(0).key(), key);
    }
  });
  EXPECT_GT(batches, 0);
}

TEST(Coalescer, SendsEachPutOnceAndSharesAnUnknownOutcome) {
  std::atomic<std::size_t> sent = 0;
  std::atomic<std::size_t> sent_in_batches = 0;
  Coalescer<wire::Put> coalescer(
      [&](const std::vector<wire::Put>& puts, Deadline) {
        std::this_thread::sleep_for(1ms);
        std::set<std::string> keys;
        for (const wire::Put& put : puts) EXPECT_TRUE(keys.insert(put.row).second);
        sent += puts.size();
        if (puts.size() == 1) return Rows();
        sent_in_batches += puts.size();
        Fail(kOutcomeUnknown, "the reply was lost");
      },
      kConnections);
  std::atomic<std::size_t> unknown = 0;
  FromManyThreads([&](int thread, int) {
    try {
      Call(coalescer, std::to_string(thread / 2));
    } catch (const OutcomeUnknownError&) {
      ++unknown;
    }
  });
  EXPECT_EQ(sent, kThreads * kCallsEach);
  EXPECT_EQ(unknown, sent_in_batches);
  EXPECT_GT(unknown, 0);
}

TEST(Coalescer, StuckCallsHoldNobodyBack) {
  std::atomic<int> stuck = 0;
  std::atomic<bool> released = false;
  Coalescer<wire::Put> coalescer(
      [&](const std::vector<wire::Put>& puts, Deadline) {
        if (puts.front().row == "stuck") {
          ++stuck;
          released.wait(false);
        }
        return Rows();
      },
      kConnections);
  std::vector<std::jthread> callers(4);
  for (std::jthread& caller : callers) caller = std::jthread([&] { Call(coalescer, "stuck"); });
  while (stuck < 4) std::this_thread::sleep_for(1ms);
  EXPECT_TRUE(Call(coalescer, "free").empty());
  released = true;
  released.notify_all();
}

}  // namespace
}  // namespace hbase_client::internal
