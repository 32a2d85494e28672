#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "backend/requests.h"
#include "backend/timestamps.h"
#include "backend/write_context.h"
#include "backends/thrift/call_error.h"

namespace hbase_client::internal {

// HBase gives one timestamp to all the writes to a key that come in one call, so the last replaces
// the others. In two calls they would be two versions. A batch that takes several calls must
// therefore keep them together.

/// Moves each write up behind the earlier ones with the same `key_of(write)`.
template <typename Write, typename KeyOf>
void GatherBy(std::vector<Write>& writes, const KeyOf& key_of) {
  using Key = std::invoke_result_t<KeyOf, const Write&>;
  boost::unordered_flat_map<Key, std::size_t> first_of_key(writes.size());
  // For each write, the position of its key's first write and its own.
  std::vector<std::pair<std::size_t, std::size_t>> order(writes.size());
  for (std::size_t i = 0; i < writes.size(); ++i) {
    order[i] = {first_of_key.try_emplace(key_of(writes[i]), i).first->second, i};
  }
  if (std::ranges::is_sorted(order)) return;

  std::ranges::sort(order);
  std::vector<Write> gathered;
  gathered.reserve(writes.size());
  for (const auto& [first, own] : order) gathered.push_back(std::move(writes[own]));
  writes = std::move(gathered);
}

template <typename Write>
void GatherRepeats(std::vector<Write>& writes) {
  GatherBy(writes, [](const Write& write) -> std::string_view { return write.row; });
}

/// Where a call of gathered `writes` may end: at `cut`, unless that parts repeats which lack
/// timestamps. Then before them or, if the call begins with them, after.
template <typename Write>
std::size_t CutBesideRepeats(std::span<const Write> writes, std::size_t cut) {
  std::size_t first = cut;
  std::size_t last = cut;
  while (first > 0 && writes[first - 1].row == writes[cut].row) --first;
  while (last < writes.size() && writes[last].row == writes[cut].row) ++last;
  const auto is_stamped = [](const Write& write) { return IsStamped(write); };
  if (std::ranges::all_of(writes.subspan(first, last - first), is_stamped)) return cut;
  return first > 0 ? first : last;
}

/// How many of `items`, from the first, fit in kMaxBatchBytes; one at least.
template <typename Item>
std::size_t CountInBatch(std::span<const Item> items) {
  std::size_t count = 1;
  std::size_t bytes = WireSize(items.front());
  for (; count < items.size(); ++count) {
    bytes += WireSize(items[count]);
    if (bytes > kMaxBatchBytes) break;
  }
  return count;
}

/// Calls `send` with consecutive spans of `items`, each within kMaxBatchBytes or of one key.
template <typename Item, typename Send>
void InBatches(const std::vector<Item>& items, const Send& send) {
  for (std::span<const Item> rest = items; !rest.empty();) {
    std::size_t count = CountInBatch(rest);
    if constexpr (!std::is_same_v<Item, wire::Get>) {
      if (count < rest.size()) count = CutBesideRepeats(rest, count);
    }
    send(rest.first(count));
    rest = rest.subspan(count);
  }
}

/// Runs one of the calls that make up a write. Once the first is applied, any failure leaves the
/// outcome unknown.
template <typename Send>
void WritePart(bool first, const Send& send) {
  try {
    send();
  } catch (const Error& error) {
    if (first || error.may_have_applied()) throw;
    throw Unconfirmed(error.details());
  }
}

/// The same for call `number` of a write, counted from 0, that a connection makes in `context`.
template <typename Send>
void WritePart(std::size_t number, const WriteContext& context, const Send& send) {
  if (context.calls_made != nullptr) {
    if (number < *context.calls_made) return;
    if (context.permit != nullptr && context.permit->expired()) throw PermitExpired();
  }
  WritePart(number == 0, send);
  if (context.calls_made != nullptr) ++*context.calls_made;
}

/// InBatches for mutations.
template <typename Item, typename Send>
void WriteInBatches(const std::vector<Item>& items, const WriteContext& context, const Send& send) {
  std::size_t number = 0;
  InBatches(items, [&](std::span<const Item> batch) {
    WritePart(number++, context, [&] { send(batch); });
  });
}

}  // namespace hbase_client::internal
