#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <keycodec/codec.h>
#include <keycodec/row_range.h>

namespace hbase_client::internal {

/// A filter on logical keys, taken apart into what narrows a scan, what HBase can run on stored
/// keys, and what the client must check. Immutable; safe to share between threads.
class FilterPlan {
 public:
  /// An unordered scan still counts as forward or reversed, since its filter sees a direction.
  enum class Use { kGet, kScan, kReversedScan };

  FilterPlan();
  /// Throws kInvalidArgument for a filter that HBase would reject, and kUnsupported, naming the
  /// term, for one whose answer under `codec`, read in pages, would differ from a plain table's.
  /// `range` is the scan's own, in logical keys.
  FilterPlan(std::string_view filter, const keycodec::Codec& codec, Use use,
             const keycodec::RowRange& range = keycodec::RowRange::All());

  /// No row outside these logical keys passes. The caller must enforce it, on gets too.
  const keycodec::RowRange& range() const;
  /// No more rows than this pass.
  std::optional<std::size_t> limit() const;
  /// Whether Keeps can be false.
  bool checks_keys() const;
  /// Whether the key passes the part of the filter that the client checks.
  bool Keeps(std::string_view logical_key) const;
  /// The part of the filter that HBase runs on rows stored under `prefix`; "" if there is none.
  /// With `keys_only` it passes the same rows, with as few cells and value bytes as is safe.
  std::string ForServer(std::string_view prefix, bool keys_only = false) const;

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace hbase_client::internal
