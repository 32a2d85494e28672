#include <array>
#include <atomic>
#include <latch>
#include <set>
#include <thread>

#include <gtest/gtest.h>

#include "backend/requests.h"
#include "batching/coalescer.h"
#include "tests/support/errors.h"
#include "tests/support/manual_clock.h"

namespace hbase_client::internal {
namespace {

using namespace std::chrono_literals;
using enum ErrorCode;

constexpr std::size_t kConnections = 16;
/// With this many calls in flight, further callers gather.
constexpr int kBusy = 3;
constexpr int kCallers = 24;

template <typename Request>
Rows Call(Coalescer<Request>& coalescer, const std::string& key, SendPermit* permit = nullptr) {
  Request request;
  request.row = key;
  WriteContext context(After(60s));
  context.permit = permit;
  return coalescer.Call(One(std::move(request)), context);
}

/// A coalescer whose first kBusy calls stay in flight until the end of the test.
template <typename Request>
class Busy {
 public:
  explicit Busy(Coalescer<Request>::Send send, std::size_t connections = kConnections)
      : coalescer_(
            [this, send = std::move(send)](const std::vector<Request>& requests,
                                           Deadline deadline) {
              if (requests.front().row != "busy") return send(requests, deadline);
              arrived_.count_down();
              released_.wait();
              return Rows(1);
            },
            connections) {
    for (std::jthread& caller : callers_) caller = std::jthread([this] { Call("busy"); });
    arrived_.wait();
  }
  ~Busy() { released_.count_down(); }

  Rows Call(const std::string& key, SendPermit* permit = nullptr) {
    return internal::Call(coalescer_, key, permit);
  }

  /// Runs `body` on kCallers threads, of which `gathering` wait for one batch, and lets that leave
  /// once `await_others` has returned.
  void Gather(
      std::size_t gathering, const std::function<void(int caller)>& body,
      const std::function<void()>& await_others = [] {}) {
    std::vector<std::jthread> threads(kCallers);
    for (int caller = 0; caller < kCallers; ++caller) threads[caller] = std::jthread(body, caller);
    clock.AwaitWaiters(gathering);
    await_others();
    clock.Advance(1ms);
  }

  test::ManualClock clock;

 private:
  std::latch arrived_{kBusy};
  std::latch released_{1};
  Coalescer<Request> coalescer_;
  std::array<std::jthread, kBusy> callers_;
};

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
  for (const bool one_is_bad : {false, true}) {
    std::atomic<int> batches = 0;
    Busy<wire::Get> busy([&](const std::vector<wire::Get>& gets, Deadline) {
      if (gets.size() == kCallers) ++batches;
      PageBuilder page;
      for (const wire::Get& get : gets) {
        if (get.row == "bad") Fail(kServer, "a bad get");
        page.CopyRow(get.row, {});
      }
      return page.Finish();
    });
    busy.Gather(kCallers, [&](int caller) {
      if (one_is_bad && caller == 7) {
        EXPECT_TRUE(test::Fails(kServer, "a bad get", [&] { busy.Call("bad"); }));
      } else {
        const std::string key = std::to_string(caller);
        EXPECT_EQ(busy.Call(key).at(0).key(), key);
      }
    });
    EXPECT_EQ(batches, 1);
  }
}

TEST(Coalescer, APutWhosePermitHasExpiredDoesNotGoUnderAnothersPermit) {
  std::atomic<std::size_t> sent_with_it = 0;
  Busy<wire::Put> busy([&](const std::vector<wire::Put>& puts, Deadline) {
    if (puts.back().row == "late") sent_with_it = puts.size();
    return Rows();
  });
  SendPermit expired(Clock::now(), nullptr);
  busy.Gather(
      kCallers, [&](int caller) { busy.Call(std::to_string(caller)); },
      [&] { busy.Call("late", &expired); });
  EXPECT_EQ(sent_with_it, 1);
}

TEST(Coalescer, SendsEachPutOnceAndSharesAnUnknownOutcome) {
  std::atomic<std::size_t> sent = 0;
  std::atomic<std::size_t> sent_in_batches = 0;
  std::latch sent_alone(kCallers / 2);
  Busy<wire::Put> busy([&](const std::vector<wire::Put>& puts, Deadline) {
    std::set<std::string> keys;
    for (const wire::Put& put : puts) EXPECT_TRUE(keys.insert(put.row).second);
    sent += puts.size();
    if (puts.size() > 1) {
      sent_in_batches += puts.size();
      Fail(kOutcomeUnknown, "the reply was lost");
    }
    sent_alone.count_down();
    return Rows();
  });
  std::atomic<std::size_t> unknown = 0;
  // Each key has two callers, and the second of them can't join the batch.
  const auto call = [&](int caller) {
    try {
      busy.Call(std::to_string(caller / 2));
    } catch (const OutcomeUnknownError&) {
      ++unknown;
    }
  };
  busy.Gather(kCallers / 2, call, [&] { sent_alone.wait(); });
  EXPECT_EQ(sent, kCallers);
  EXPECT_EQ(unknown, sent_in_batches);
  EXPECT_EQ(unknown, kCallers / 2);
}

TEST(Coalescer, StuckCallsHoldNobodyBack) {
  std::atomic<bool> sent = false;
  Busy<wire::Put> busy(
      [&](const auto&, Deadline) {
        sent = true;
        return Rows();
      },
      /*connections=*/2);
  const std::jthread caller([&] { EXPECT_TRUE(busy.Call("free").empty()); });
  for (const auto time : {1ms, 19ms}) {
    busy.clock.AwaitWaiters(1);
    busy.clock.Advance(time);
  }
  busy.clock.AwaitWaiters(1);
  EXPECT_FALSE(sent) << "with no connection to spare, it waits until the others count as stuck";
  busy.clock.Advance(1ms);
}

}  // namespace
}  // namespace hbase_client::internal
