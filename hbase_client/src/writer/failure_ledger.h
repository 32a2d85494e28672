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

/// Stands for one thread. Unlike a thread's id, it is never used again.
using ThreadId = std::uint64_t;
using ThreadIds = boost::container::flat_set<ThreadId>;
ThreadId ThisThreadId();

/// The mutations that a Writer could not confirm. Safe to share between threads.
///
/// A failure is reported to the first thread that asks, and to each thread that queued a part of
/// its batch, so no thread takes another's report for its own success.
class FailureLedger {
 public:
  /// A writer stops at this many failures that nobody has been told of.
  static constexpr std::size_t kMostKeys = 100'000;

  void Record(std::vector<std::string> keys, ErrorDetails cause, const ThreadIds& threads);

  /// Whether Blocks can be true for any key.
  bool blocks_any() const;
  /// Whether a write to `key` must be refused: an earlier one may still land after it, or has
  /// failed without the caller's knowing yet.
  bool Blocks(std::string_view key) const;

  /// How many mutations await their first report.
  std::size_t unreported() const;
  /// Throws a BatchError if there are failures that nobody has been told of, or that `thread` had a
  /// part in and has not been told of.
  void Report(const std::string& table, ThreadId thread);

 private:
  struct Entry {
    BatchFailure failure;
    /// Who has yet to be told.
    ThreadIds owed;
    bool reported = false;
  };

  void ForgetOldestKeys();

  mutable std::mutex mutex_;
  std::deque<Entry> entries_;
  std::size_t unreported_ = 0;
  /// For a thread that has not asked for a long time: a failure whose keys are no longer kept.
  std::map<ThreadId, ErrorDetails> forgotten_;
  /// Each blocked key, and whether it stays so after the report.
  std::map<std::string, bool, std::less<>> blocked_;
};

}  // namespace hbase_client::internal
