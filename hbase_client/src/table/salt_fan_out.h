#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "gateway/request_size.h"

namespace hbase_client::internal {

/// Makes a copy of each request for every bucket, and hands them to `send(copies, first)` a batch
/// at a time, so that a call's memory does not multiply by the buckets. Counted from 0, copy n is
/// of request n / buckets and for bucket n % buckets; `first` is the number of the batch's first.
template <typename Request, typename Send>
void FanOut(const std::vector<Request>& requests, std::uint32_t buckets, const Send& send) {
  std::vector<Request> copies;
  std::size_t first = 0;
  std::size_t bytes = 0;
  for (const Request& request : requests) {
    const std::size_t size = WireSize(request);
    for (std::uint32_t bucket = 0; bucket < buckets; ++bucket) {
      if (!copies.empty() && bytes + size > kMaxBatchBytes) {
        const std::size_t count = copies.size();
        send(std::exchange(copies, {}), first);
        first += count;
        bytes = 0;
      }
      copies.push_back(request);
      bytes += size;
    }
  }
  send(std::move(copies), first);
}

}  // namespace hbase_client::internal
