#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <boost/container/flat_set.hpp>

#include <hbase_client/error.h>

namespace hbase_client::internal {

/// Identifies a thread. Unlike std::thread::id, a value is never reused.
using ThreadId = std::uint64_t;
using ThreadIds = boost::container::flat_set<ThreadId>;
ThreadId ThisThreadId();

/// The mutations that a Writer could not confirm. Safe to share between threads.
///
/// A failure is reported to the first thread that asks, and to each thread that queued a write in
/// its batch. So a thread can't miss its own failure because another thread flushed first.
class FailureLedger {
 public:
  /// A writer stops sending at this many unreported failures.
  static constexpr std::size_t kMaxKeys = 100'000;

  void Record(std::vector<std::string> keys, ErrorDetails cause, const ThreadIds& threads);

  /// Whether Blocks can be true for any key.
  bool blocks_any() const;
  /// Whether a write to `key` must be refused: an earlier write may still be applied after it, or
  /// has failed and not yet been reported.
  bool Blocks(std::string_view key) const;

  /// How many mutations await their first report.
  std::size_t unreported() const;
  /// Throws a BatchError for the failures that were never reported, and for those in batches with
  /// writes from `thread` that have not yet been reported to it.
  void Report(const std::string& table, ThreadId thread);

 private:
  struct Entry {
    BatchFailure failure;
    /// The threads to which this failure has yet to be reported.
    ThreadIds threads_to_notify;
    bool reported = false;
  };

  void ForgetOldestKeys();

  mutable std::mutex mutex_;
  std::deque<Entry> entries_;
  std::size_t unreported_ = 0;
  /// For each thread that has not called Report for long: a failure whose keys were discarded.
  std::map<ThreadId, ErrorDetails> forgotten_;
  /// Each blocked key, and whether it stays blocked after its failure is reported.
  std::map<std::string, bool, std::less<>> blocked_;
};

}  // namespace hbase_client::internal
