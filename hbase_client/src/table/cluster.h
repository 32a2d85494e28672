#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include <hbase_client/log.h>
#include <hbase_client/stats.h>
#include "batching/stored_table.h"
#include "stamping/key_clock.h"

namespace hbase_client::internal {

class LiveTable;

/// The state that a Client and all its tables share. Safe to share between threads. A background
/// task must not own it, since its destructor joins the executor's threads.
class Cluster {
 public:
  Cluster(std::shared_ptr<Backend> backend, const Settings& settings, Logger logger);

  Backend& backend() const { return *backend_; }
  const Settings& settings() const { return settings_; }
  /// Whether other processes can reach the same tables.
  bool remote() const { return remote_; }
  const std::shared_ptr<KeyClock>& key_clock() const { return key_clock_; }
  Deadline NewDeadline() const;
  void Log(LogLevel level, std::string_view message) const;

  /// The one StoredTable for a canonical name. Makes no call.
  std::shared_ptr<StoredTable> Stored(const std::string& name);
  /// Returns the handle from an earlier call, if it is still in use and has the same descriptor;
  /// otherwise `opened`. Callers that share a handle also share its checks of the marker.
  std::shared_ptr<LiveTable> Share(std::shared_ptr<LiveTable> opened);
  /// Makes every handle on the table read its descriptor again before its next call.
  void ExpireSchema(const std::string& name);
  /// Drops what is kept for a table that does not exist, unless a handle still uses it.
  void Forget(const std::string& name);

  Stats stats() const;

 private:
  const std::shared_ptr<Backend> backend_;
  const Settings settings_;
  const Logger logger_;
  const bool remote_ = backend_->capabilities().remote;
  const ForkGuard fork_guard_;
  const std::shared_ptr<KeyClock> key_clock_ = std::make_shared<KeyClock>(remote());
  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<StoredTable>> tables_;
  std::map<std::string, std::weak_ptr<LiveTable>> shared_;
  Executor executor_;
};

}  // namespace hbase_client::internal
