#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hbase_client/row.h>
#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal {

/// A list of one request. A braced list would copy it.
template <typename T>
std::vector<T> One(T item) {
  std::vector<T> list;
  list.push_back(std::move(item));
  return list;
}

/// The keys of a call, in one piece of memory, for the rare case that they are needed after the
/// requests have been given away.
class KeyList {
 public:
  template <typename Requests>
  explicit KeyList(const Requests& requests) {
    ends_.reserve(requests.size());
    for (const auto& request : requests) ends_.push_back(bytes_.append(request.row).size());
  }

  std::vector<std::string> Strings() const {
    std::vector<std::string> keys;
    keys.reserve(ends_.size());
    for (std::size_t begin = 0; const std::size_t end : ends_) {
      keys.push_back(bytes_.substr(begin, end - begin));
      begin = end;
    }
    return keys;
  }

 private:
  std::string bytes_;
  std::vector<std::size_t> ends_;
};

/// What in a put, increment or append HBase would store in the cells' tags, for a message.
template <typename Write>
std::optional<std::string_view> CellTagOf(const Write& write) {
  if (write.__isset.visibility) return "a visibility label";
  if (write.attributes.empty()) return std::nullopt;
  if (write.attributes.contains("VISIBILITY")) return "a visibility label";
  if (write.attributes.contains("_ttl")) return "a cell TTL";
  if (write.attributes.contains("acl")) return "a cell ACL";
  return std::nullopt;
}

/// A batch of this size is safely under the 2 MiB frame that a gateway takes by default.
inline constexpr std::size_t kMaxBatchBytes = 1536 << 10;

/// At least as many bytes as the request takes on the wire, in either API.
std::size_t WireSize(const wire::Get& get);
std::size_t WireSize(const wire::Put& put);
std::size_t WireSize(const wire::Delete& deletion);
std::size_t WireSize(const wire::RowMutations& mutations);
/// What the cell adds to a put.
std::size_t WireSize(const Cell& cell);

}  // namespace hbase_client::internal
