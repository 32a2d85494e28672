#include "batching/stored_table.h"

#include <keycodec/escape.h>
#include "backend/requests.h"
#include "backend/timestamps.h"
#include "base/errors.h"
#include "batching/coalescer.h"
#include "batching/put_splitter.h"

namespace hbase_client::internal {
namespace {

std::atomic<std::uint64_t> local_schema_epoch = 0;

Rows GetChecked(Backend& backend, const std::string& table, const std::vector<wire::Get>& gets,
                Deadline deadline) {
  Rows rows = backend.Get(table, gets, deadline);
  for (std::size_t i = 0; i < std::min(rows.size(), gets.size()); ++i) {
    if (rows[i].key().empty() || rows[i].key() == gets[i].row) continue;
    Fail(ErrorCode::kServer, "the gateway answered with the stored row " +
                                 keycodec::Quote(rows[i].key()) + ", which was not asked for");
  }
  return rows;
}

auto NewGetCoalescer(Backend& backend, const std::string& table, const Settings& settings) {
  return std::make_unique<Coalescer<wire::Get>>(
      [&](const auto& gets, Deadline deadline) {
        return GetChecked(backend, table, gets, deadline);
      },
      settings.connections);
}

auto NewPutCoalescer(Backend& backend, const std::string& table, const Settings& settings) {
  return std::make_unique<Coalescer<wire::Put>>(
      [&](const auto& puts, const WriteContext& context) {
        backend.Put(table, puts, context);
        return Rows{};
      },
      settings.connections);
}

}  // namespace

StoredTable::StoredTable(std::string name, std::shared_ptr<Backend> backend, Executor& executor,
                         const Settings& settings)
    : name_(std::move(name)),
      remote_(backend->capabilities().remote),
      backend_(std::move(backend)),
      executor_(executor),
      settings_(settings),
      gets_(NewGetCoalescer(*backend_, name_, settings)),
      unstamped_puts_(NewPutCoalescer(*backend_, name_, settings)),
      stamped_puts_(NewPutCoalescer(*backend_, name_, settings)),
      splitter_(remote_ ? std::make_shared<PutSplitter>(name_, backend_, executor, settings)
                        : nullptr) {}

StoredTable::~StoredTable() = default;

std::uint64_t StoredTable::schema_epoch() const {
  return schema_epoch_ + (remote_ ? 0 : local_schema_epoch.load());
}

void StoredTable::ExpireLocalSchemas() { ++local_schema_epoch; }

Rows StoredTable::Get(std::vector<wire::Get> gets, Deadline deadline) {
  if (gets.size() == 1) return gets_->Call(std::move(gets), deadline);
  return GetChecked(*backend_, name_, gets, deadline);
}

void StoredTable::Put(std::vector<wire::Put>&& puts, const WriteContext& context) {
  if (puts.size() == 1 && IsBatchable(puts.front())) {
    const auto& alike =
        IsStamped(puts.front()) && context.may_resend ? stamped_puts_ : unstamped_puts_;
    alike->Call(std::move(puts), context);
  } else if (splitter_) {
    splitter_->Put(std::move(puts), context);
  } else {
    backend_->Put(name_, puts, context);
  }
}

}  // namespace hbase_client::internal
