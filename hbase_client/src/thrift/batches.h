#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

#include "gateway/repeats.h"
#include "gateway/request_size.h"
#include "gateway/write_context.h"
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
