#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace keycodec {

/// A set of adjacent keys, in unsigned byte order. However it was made, it is held as
/// [start, stop). The empty range and the unbounded one are different values.
///
/// A string literal ends at its first NUL; write binary keys as `"a\0b"sv`.
class RowRange {
 public:
  static RowRange All();
  static RowRange Empty();
  /// The keys that begin with `prefix`.
  static RowRange Prefix(std::string_view prefix);
  /// start <= key < stop. No key is below "", so an empty `stop` gives the empty range.
  static RowRange HalfOpen(std::string_view start, std::string_view stop);
  /// first <= key <= last.
  static RowRange Closed(std::string_view first, std::string_view last);
  static RowRange AtLeast(std::string_view key);
  static RowRange Above(std::string_view key);
  static RowRange AtMost(std::string_view key);
  static RowRange Below(std::string_view key);
  /// The keys between the bounds of an HBase scan: `start` is included and `stop` is not, an empty
  /// bound is open, and in a reversed scan `start` is the high key. Equal bounds hold no key.
  static RowRange FromScanBounds(std::string_view start, std::string_view stop, bool reversed);

  /// The lowest key in the range; "" if it is open below.
  const std::string& start() const { return start_; }
  /// The lowest key above the range; nullopt if it is open above.
  const std::optional<std::string>& stop() const { return stop_; }
  bool empty() const { return stop_ && *stop_ <= start_; }

  bool Contains(std::string_view key) const { return key >= start_ && (!stop_ || key < *stop_); }
  RowRange Intersect(const RowRange& other) const;
  /// The part of the range that a scan reaches after `key`; the whole range if `key` is empty.
  RowRange Beyond(std::string_view key, bool reversed) const;
  /// The same keys, with bounds no longer than the longest key, as HBase requires for a scan.
  RowRange WithShortBounds() const;
  /// The range of `prefix + key` for every key in this one.
  RowRange WithPrefix(std::string_view prefix) const;
  /// The keys that lie in this range once `prefix` is put before them: the inverse of WithPrefix.
  RowRange WithoutPrefix(std::string_view prefix) const;
  /// The longest prefix that every key in the range has; "" if the range is empty. A view into
  /// this range.
  std::string_view CommonPrefix() const;
  /// Whether start() is the only key in the range.
  bool HoldsOneKey() const;
  /// For people: `['a', 'b')`, with `..` for an open side.
  std::string ToString() const;

  /// All empty ranges are equal.
  bool operator==(const RowRange&) const = default;

 private:
  RowRange(std::string start, std::optional<std::string> stop);

  std::string start_;
  std::optional<std::string> stop_;
};

}  // namespace keycodec
