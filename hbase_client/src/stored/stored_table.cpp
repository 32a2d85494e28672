#include "stored/stored_table.h"

#include "gateway/repeats.h"
#include "stored/coalescer.h"
#include "stored/put_splitter.h"
#include "thrift/batches.h"

namespace hbase_client::internal {
namespace {

auto NewGetCoalescer(Gateway& gateway, const std::string& table, const Settings& settings) {
  return std::make_unique<Coalescer<wire::Get>>(
      [&](const auto& gets, Deadline deadline) { return gateway.Get(table, gets, deadline); },
      settings.connections);
}

auto NewPutCoalescer(Gateway& gateway, const std::string& table, const Settings& settings) {
  return std::make_unique<Coalescer<wire::Put>>(
      [&](const auto& puts, Deadline deadline) {
        gateway.Put(table, puts, deadline);
        return Rows{};
      },
      settings.connections);
}

/// Whether HBase could refuse the put for a reason that the client can't check beforehand.
bool MayBeRefused(const wire::Put& put) {
  return !put.attributes.empty() || put.__isset.visibility;
}

template <typename Write>
void GatherIfCut(std::vector<Write>& writes) {
  if (CountInBatch<Write>(writes) < writes.size()) GatherRepeats(writes);
}

}  // namespace

StoredTable::StoredTable(std::string name, std::shared_ptr<Gateway> gateway, bool remote,
                         Executor& executor, const Settings& settings)
    : name_(std::move(name)),
      gateway_(std::move(gateway)),
      executor_(executor),
      settings_(settings),
      gets_(NewGetCoalescer(*gateway_, name_, settings)),
      unstamped_puts_(NewPutCoalescer(*gateway_, name_, settings)),
      stamped_puts_(NewPutCoalescer(*gateway_, name_, settings)),
      splitter_(remote ? std::make_shared<PutSplitter>(name_, gateway_, executor, settings)
                       : nullptr) {}

StoredTable::~StoredTable() = default;

Rows StoredTable::Get(std::vector<wire::Get> gets, Deadline deadline) {
  if (gets.size() == 1) return gets_->Call(std::move(gets), deadline);
  return gateway_->Get(name_, gets, deadline);
}

void StoredTable::Put(std::vector<wire::Put>&& puts, Deadline deadline) {
  GatherIfCut(puts);
  if (puts.size() == 1 && !MayBeRefused(puts.front())) {
    const auto& alike = puts.front().__isset.timestamp ? stamped_puts_ : unstamped_puts_;
    alike->Call(std::move(puts), deadline);
  } else if (splitter_) {
    splitter_->Put(std::move(puts), deadline);
  } else {
    gateway_->Put(name_, puts, deadline);
  }
}

void StoredTable::Delete(std::vector<wire::Delete> deletes, Deadline deadline) {
  GatherIfCut(deletes);
  gateway_->Delete(name_, deletes, deadline);
}

}  // namespace hbase_client::internal
