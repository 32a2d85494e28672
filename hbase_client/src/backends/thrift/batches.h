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
#include "base/errors.h"

namespace hbase_client::internal {

// HBase gives one timestamp to all the writes to a key that come in one call, so the last replaces
// the others. In two calls they would be two versions. A batch that takes several calls must
// therefore keep them together.

/// The indexes of `writes`, reordered so that writes with the same `key_of(write)` are adjacent and
/// keep their order. Returns an empty list if they are in that order already.
template <typename Write, typename KeyOf>
std::vector<std::size_t> GatheredOrder(const std::vector<Write>& writes, const KeyOf& key_of) {
  using Key = std::invoke_result_t<KeyOf, const Write&>;
  boost::unordered_flat_map<Key, std::size_t> first_of_key(writes.size());
  // For each write, the position of its key's first write and its own.
  std::vector<std::pair<std::size_t, std::size_t>> order(writes.size());
  for (std::size_t i = 0; i < writes.size(); ++i) {
    order[i] = {first_of_key.try_emplace(key_of(writes[i]), i).first->second, i};
  }
  if (std::ranges::is_sorted(order)) return {};
  std::ranges::sort(order);
  std::vector<std::size_t> positions(order.size());
  std::ranges::transform(order, positions.begin(), [](const auto& pair) { return pair.second; });
  return positions;
}

/// Returns `cut`, unless ending a call there would separate writes to one key that lack timestamps.
/// Then the call ends before that key's writes, or after them if they come first.
template <typename Write>
std::size_t CutAtKeyBoundary(std::span<const Write> writes, std::size_t cut) {
  std::size_t first = cut;
  std::size_t last = cut;
  while (first > 0 && writes[first - 1].row == writes[cut].row) --first;
  while (last < writes.size() && writes[last].row == writes[cut].row) ++last;
  const auto is_stamped = [](const Write& write) { return IsStamped(write); };
  if (std::ranges::all_of(writes.subspan(first, last - first), is_stamped)) return cut;
  return first > 0 ? first : last;
}

/// Calls `send` with spans of `items`, each within kMaxBatchBytes or of one key. Gets keep their
/// order, and so do the writes to each key.
template <typename Item, typename Send>
void InBatches(const std::vector<Item>& items, const Send& send) {
  constexpr bool kWrites = !std::is_same_v<Item, wire::Get>;
  std::span<const Item> rest = items;
  std::size_t count = CountInBatch(rest);
  std::vector<Item> gathered;
  if (kWrites && count < rest.size()) {
    const auto key_of = [](const Item& item) -> std::string_view { return item.row; };
    for (const std::size_t from : GatheredOrder(items, key_of)) gathered.push_back(items[from]);
    if (!gathered.empty()) count = CountInBatch(rest = gathered);
  }
  for (; !rest.empty(); count = CountInBatch(rest = rest.subspan(count))) {
    if constexpr (kWrites) {
      if (count < rest.size()) count = CutAtKeyBoundary(rest, count);
    }
    send(rest.first(count));
  }
}

/// WritePart for call `number` of a write, counted from 0. It skips the calls that an earlier try
/// made, and stops where the permit has run out.
template <typename Send>
void WritePart(std::size_t number, const WriteContext& context, const Send& send) {
  if (context.calls_made != nullptr) {
    if (number < *context.calls_made) return;
    if (context.permit != nullptr && context.permit->expired()) throw PermitExpired();
  }
  WritePart(number == 0, send);
  if (context.calls_made != nullptr) ++*context.calls_made;
}

/// InBatches for writes, with each batch sent through WritePart.
template <typename Item, typename Send>
void WriteInBatches(const std::vector<Item>& items, const WriteContext& context, const Send& send) {
  std::size_t number = 0;
  InBatches(items, [&](std::span<const Item> batch) {
    WritePart(number++, context, [&] { send(batch); });
  });
}

}  // namespace hbase_client::internal
