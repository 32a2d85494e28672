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

/// The keys of a call, packed into one buffer, for the rare case that they are needed after the
/// requests have been moved from.
class KeyList {
 public:
  template <typename Requests>
  explicit KeyList(const Requests& requests) {
    ends_.reserve(requests.size());
    for (const auto& request : requests) Add(request.row);
  }

  void Add(std::string_view key) { ends_.push_back(bytes_.append(key).size()); }
  std::size_t size() const { return ends_.size(); }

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

/// Names the part of a put, increment or append that HBase would store in cell tags, if any.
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

/// Whether a put has only a key, cells and a durability. The client can check beforehand every
/// reason for HBase to refuse such a put, so it may be batched with other callers' puts.
inline bool IsBatchable(const wire::Put& put) {
  return put.attributes.empty() && !put.__isset.visibility;
}

template <typename Write>
wire::Durability::type DurabilityOf(const Write& write) {
  return write.__isset.durability ? write.durability : wire::Durability::kDefault;
}

/// Names the feature of a write that needs Capabilities::takes_any_write; empty if there is none.
std::string_view Thrift2OnlyFeature(wire::Durability::type durability);
std::string_view Thrift2OnlyFeature(const wire::Put& put);
std::string_view Thrift2OnlyFeature(const wire::Delete& deletion);
/// Throws kUnsupported. `backend` is a Capabilities::name.
[[noreturn]] void FailAsUnsupported(std::string_view backend, std::string_view what);

inline wire::Cell& AddCell(std::vector<wire::Cell>& cells, std::string_view family,
                           std::string_view qualifier, std::string_view value = {}) {
  wire::Cell& cell = cells.emplace_back();
  cell.family = family;
  cell.qualifier = qualifier;
  cell.value = value;
  return cell;
}

/// Adds the column of `cell`, with its timestamp, to `deletion`.
inline wire::Column& AddColumn(wire::Delete& deletion, const Cell& cell) {
  wire::Column& column = deletion.columns.emplace_back();
  column.family = cell.family;
  column.__set_qualifier(std::string(cell.qualifier));
  column.__set_timestamp(cell.timestamp);
  deletion.__isset.columns = true;
  return column;
}

/// A raw read shows delete markers, and the cells that they hide.
inline constexpr const char* kRawAttribute = "_raw_";
inline void MakeRaw(wire::Scan& scan) { scan.__set_attributes({{kRawAttribute, "\xFF"}}); }

/// How many of `items`, from the first, fit in kMaxBatchBytes after `bytes`; one at least.
template <typename Items>
std::size_t CountInBatch(const Items& items, std::size_t bytes = 0) {
  std::size_t count = 0;
  for (const auto& item : items) {
    bytes += WireSize(item);
    if (bytes > kMaxBatchBytes && count > 0) break;
    ++count;
  }
  return count;
}

}  // namespace hbase_client::internal
