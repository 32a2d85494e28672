#pragma once

#include <deque>
#include <functional>
#include <future>
#include <utility>
#include <vector>

#include "backend/requests.h"

namespace hbase_client::internal {

/// Gathers writes in stored keys into batches, and keeps a few in flight. The writes must carry
/// timestamps, so that their order does not matter. The destructor waits for those in flight.
template <typename Write>
class Pipeline {
 public:
  using Send = std::function<void(const std::vector<Write>&)>;

  explicit Pipeline(Send send) : send_(std::move(send)) {}

  /// These two throw what an earlier batch has thrown.
  void Add(Write write) {
    const std::size_t size = WireSize(write);
    if (batch_.size() == kBatchRows || bytes_ + size > kMaxBatchBytes) Launch();
    bytes_ += size;
    batch_.push_back(std::move(write));
  }

  void Finish() {
    Launch();
    AwaitAllBut(0);
  }

 private:
  static constexpr std::size_t kBatchRows = 4000;
  static constexpr std::size_t kBatchesAtOnce = 4;

  void Launch() {
    if (batch_.empty()) return;
    AwaitAllBut(kBatchesAtOnce - 1);
    flights_.push_back(std::async(std::launch::async, send_, std::exchange(batch_, {})));
    bytes_ = 0;
  }

  void AwaitAllBut(std::size_t count) {
    for (; flights_.size() > count; flights_.pop_front()) flights_.front().get();
  }

  Send send_;
  std::vector<Write> batch_;
  std::size_t bytes_ = 0;
  std::deque<std::future<void>> flights_;
};

}  // namespace hbase_client::internal
