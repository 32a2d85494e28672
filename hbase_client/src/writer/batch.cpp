#include "writer/batch.h"

#include <algorithm>

#include "directory/map_revision.h"

namespace hbase_client::internal {
namespace {

constexpr std::size_t kMallocOverhead = 32;

/// The memory that a request takes beyond its bytes.
std::size_t Overhead(const wire::Put& put) {
  return sizeof put + put.cells.size() * (sizeof(wire::Cell) + kMallocOverhead);
}

std::size_t Overhead(const wire::Delete& deletion) {
  return sizeof deletion + deletion.columns.size() * sizeof(wire::Column);
}

std::size_t Overhead(const wire::RowMutations& mutations) {
  std::size_t size = sizeof mutations;
  for (const wire::Mutation& part : mutations.mutations) {
    size += Overhead(part.put) + Overhead(part.deletion);
  }
  return size;
}

}  // namespace

template <typename Write>
WriteCost CostOf(const Write& write) {
  const std::size_t wire_size = WireSize(write);
  return {.key_hash = KeyHash(write.row),
          .wire_size = wire_size,
          .memory = wire_size + Overhead(write)};
}

template WriteCost CostOf(const wire::Put&);
template WriteCost CostOf(const wire::Delete&);
template WriteCost CostOf(const wire::RowMutations&);

void Batch::Add(wire::Put&& put, const WriteCost& cost) {
  if (PackedPuts::Takes(put, cost.wire_size)) {
    packed_puts_.Add(put, cost.wire_size);
  } else {
    writes<wire::Put>().push_back(std::move(put));
  }
  Count(cost);
}

void Batch::Add(wire::Delete&& deletion, const WriteCost& cost) {
  writes<wire::Delete>().push_back(std::move(deletion));
  Count(cost);
}

void Batch::Add(wire::RowMutations&& mutations, const WriteCost& cost) {
  writes<wire::RowMutations>().push_back(std::move(mutations));
  Count(cost);
}

void Batch::Count(const WriteCost& cost) {
  key_hashes_.insert(cost.key_hash);
  wire_size_ += cost.wire_size;
  memory_ += cost.memory;
}

void Batch::Unpack() {
  std::vector<wire::Put> puts;
  packed_puts_.UnpackInto(puts);
  std::ranges::move(puts, std::back_inserter(writes<wire::Put>()));
}

void Batch::Distribute(const std::function<Batch&(std::string_view)>& choose) && {
  Unpack();
  const Batch* last = nullptr;
  const auto distribute = [&](auto& writes) {
    for (auto& write : writes) {
      const WriteCost cost = CostOf(write);
      Batch& batch = choose(write.row);
      if (&batch != last) batch.AddThreads(threads_);
      last = &batch;
      batch.Add(std::move(write), cost);
    }
  };
  std::apply([&](auto&... lists) { (distribute(lists), ...); }, writes_);
}

void Batch::Absorb(Batch other) {
  if (rows() == 0) {
    *this = std::move(other);
  } else {
    std::move(other).Distribute([this](std::string_view) -> Batch& { return *this; });
  }
}

Batch Batch::TakeFrozen(const MapRevision& map) {
  const auto is_frozen = [&](std::string_view key) { return map.Frozen(key); };
  const auto has_frozen = [&](const auto&... lists) {
    const auto key_of = [](const auto& write) -> std::string_view { return write.row; };
    return packed_puts_.AnyKey(is_frozen) || (std::ranges::any_of(lists, is_frozen, key_of) || ...);
  };
  Batch frozen;
  if (!map.any_frozen() || !std::apply(has_frozen, writes_)) return frozen;

  std::exchange(*this, {}).Distribute(
      [&](std::string_view key) -> Batch& { return is_frozen(key) ? frozen : *this; });
  return frozen;
}

}  // namespace hbase_client::internal
