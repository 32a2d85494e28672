#include "table/cluster.h"

#include "table/live_table.h"

namespace hbase_client::internal {

Cluster::Cluster(std::shared_ptr<Backend> backend, const Settings& settings, Logger logger)
    : backend_(std::move(backend)),
      settings_(settings),
      logger_(std::move(logger)),
      executor_(settings.connections) {}

Deadline Cluster::NewDeadline() const {
  fork_guard_.Check();
  return After(settings_.timeout);
}

void Cluster::Log(LogLevel level, std::string_view message) const {
  if (logger_) logger_(level, message);
}

std::shared_ptr<StoredTable> Cluster::Stored(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<StoredTable>& table = tables_[name];
  if (!table) table = std::make_shared<StoredTable>(name, backend_, executor_, settings_);
  return table;
}

std::shared_ptr<LiveTable> Cluster::Share(std::shared_ptr<LiveTable> opened) {
  std::shared_ptr<LiveTable> earlier;  // May be the last owner, so destroy it outside the lock.
  const std::scoped_lock lock(mutex_);
  std::weak_ptr<LiveTable>& shared = shared_[opened->name()];
  earlier = shared.lock();
  if (earlier && earlier->route()->layout().descriptor == opened->route()->layout().descriptor)
    return earlier;
  shared = opened;
  return opened;
}

void Cluster::ExpireSchema(const std::string& name) {
  if (!remote()) StoredTable::ExpireLocalSchemas();
  const std::scoped_lock lock(mutex_);
  if (const auto table = tables_.find(name); table != tables_.end()) table->second->ExpireSchema();
}

void Cluster::Forget(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  shared_.erase(name);
  const auto table = tables_.find(name);
  if (table != tables_.end() && table->second.use_count() == 1) tables_.erase(table);
}

Stats Cluster::stats() const {
  fork_guard_.Check();
  Stats stats{.gateways = backend_->stats()};
  const std::scoped_lock lock(mutex_);
  for (const auto& [name, table] : tables_) table->meter().AppendStats(name, stats.buckets);
  return stats;
}

}  // namespace hbase_client::internal
