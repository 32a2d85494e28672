#include "writer/batch.h"

#include <algorithm>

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

std::vector<Batch> Batch::TakeRepeats(const std::vector<wire::FamilyDescriptor>& families) {
  std::vector<Batch> later;
  for (auto& [key, writes] : std::exchange(repeats_, {})) {
    rows_ -= writes.size();
    std::vector<WriteStep> steps = PlanRepeats(std::move(writes), families);
    while (later.size() < steps.size()) later.emplace_back().threads_ = threads_;
    for (auto batch = later.begin(); WriteStep& step : steps) {
      batch->key_hashes_.insert(KeyHash(key));
      if (step.merged != 0) batch->merged_[key] = step.merged;
      const auto store = [&](auto& write) {
        const WriteCost cost = CostOf(write);
        batch->Store(std::move(write), cost);
      };
      for (AnyWrite& write : step.writes) std::visit(store, write);
      ++batch;
    }
  }
  wire_size_ -= repeats_cost_.wire_size;
  memory_ -= std::exchange(repeats_cost_, {}).memory;
  return later;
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
      Batch& batch = choose(write.row);
      if (&batch != last) batch.AddThreads(threads_);
      last = &batch;
      batch.AddFrom(*this, std::move(write));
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

Batch Batch::TakeFrozen(const Route& route) {
  const auto is_frozen = [&](std::string_view key) { return route.Frozen(key); };
  const auto has_frozen = [&](const auto&... lists) {
    const auto key_of = [](const auto& write) -> std::string_view { return write.row; };
    return packed_puts_.AnyKey(is_frozen) || (std::ranges::any_of(lists, is_frozen, key_of) || ...);
  };
  Batch frozen;
  if (!route.any_frozen() || !std::apply(has_frozen, writes_)) return frozen;

  std::exchange(*this, {}).Distribute(
      [&](std::string_view key) -> Batch& { return is_frozen(key) ? frozen : *this; });
  return frozen;
}

}  // namespace hbase_client::internal
