#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

#include "gateway/repeats.h"
#include "gateway/request_size.h"
#include "thrift/call_error.h"

namespace hbase_client::internal {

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

/// InBatches for mutations.
template <typename Item, typename Send>
void WriteInBatches(const std::vector<Item>& items, const Send& send) {
  InBatches(items, [&](std::span<const Item> batch) {
    WritePart(batch.data() == items.data(), [&] { send(batch); });
  });
}

}  // namespace hbase_client::internal
