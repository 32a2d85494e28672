#include <keycodec/row_range.h>

#include <algorithm>
#include <utility>

#include <keycodec/codec.h>
#include <keycodec/escape.h>

namespace keycodec {
namespace {

// The lowest key above `key`.
std::string Next(std::string_view key) { return std::string(key) + '\0'; }

// The lowest key above all that begin with `prefix`. There is none if it is all 0xFF.
std::optional<std::string> PrefixEnd(std::string_view prefix) {
  const std::size_t last = prefix.find_last_not_of('\xFF');
  if (last == std::string_view::npos) return std::nullopt;
  std::string end(prefix.substr(0, last + 1));
  end.back() = static_cast<char>(static_cast<unsigned char>(end.back()) + 1);
  return end;
}

}  // namespace

RowRange::RowRange(std::string start, std::optional<std::string> stop)
    : start_(std::move(start)), stop_(std::move(stop)) {
  if (empty()) {
    start_.clear();
    stop_.emplace();
  }
}

RowRange RowRange::All() { return {"", std::nullopt}; }

RowRange RowRange::Empty() { return {"", ""}; }

RowRange RowRange::Prefix(std::string_view prefix) {
  return {std::string(prefix), PrefixEnd(prefix)};
}

RowRange RowRange::HalfOpen(std::string_view start, std::string_view stop) {
  return {std::string(start), std::string(stop)};
}

RowRange RowRange::Closed(std::string_view first, std::string_view last) {
  return {std::string(first), Next(last)};
}

RowRange RowRange::AtLeast(std::string_view key) { return {std::string(key), std::nullopt}; }

RowRange RowRange::Above(std::string_view key) { return {Next(key), std::nullopt}; }

RowRange RowRange::AtMost(std::string_view key) { return Closed("", key); }

RowRange RowRange::Below(std::string_view key) { return HalfOpen("", key); }

RowRange RowRange::FromScanBounds(std::string_view start, std::string_view stop, bool reversed) {
  if (!reversed) return stop.empty() ? AtLeast(start) : HalfOpen(start, stop);
  return (start.empty() ? All() : AtMost(start)).Intersect(stop.empty() ? All() : Above(stop));
}

RowRange RowRange::Intersect(const RowRange& other) const {
  const bool ends_first = stop_ && (!other.stop_ || *stop_ < *other.stop_);
  return {std::max(start_, other.start_), ends_first ? stop_ : other.stop_};
}

RowRange RowRange::Beyond(std::string_view key, bool reversed) const {
  return key.empty() ? *this : Intersect(reversed ? Below(key) : Above(key));
}

// No key lies between a long bound and the end of the prefix made of its first kMaxKeySize bytes,
// so that end can stand for it.
RowRange RowRange::WithShortBounds() const {
  const auto shortened = [](const std::string& bound) {
    return bound.size() <= kMaxKeySize ? bound : Prefix(bound.substr(0, kMaxKeySize)).stop();
  };
  std::optional<std::string> start = shortened(start_);
  return start ? RowRange(*std::move(start), stop_ ? shortened(*stop_) : std::nullopt) : Empty();
}

RowRange RowRange::WithPrefix(std::string_view prefix) const {
  const std::string head(prefix);
  return {head + start_, stop_ ? head + *stop_ : PrefixEnd(prefix)};
}

RowRange RowRange::WithoutPrefix(std::string_view prefix) const {
  const RowRange inside = Intersect(Prefix(prefix));
  if (inside.empty()) return Empty();
  const std::string start = inside.start_.substr(prefix.size());
  if (!inside.stop_ || !inside.stop_->starts_with(prefix)) return AtLeast(start);
  return HalfOpen(start, inside.stop_->substr(prefix.size()));
}

std::string_view RowRange::CommonPrefix() const {
  const std::string_view start = start_;
  if (!stop_) return start.substr(0, start.find_first_not_of('\xFF'));
  const std::size_t shared = std::ranges::mismatch(start, *stop_).in1 - start.begin();
  if (shared == start.size() || stop_ != PrefixEnd(start.substr(0, shared + 1))) {
    return start.substr(0, shared);
  }
  // As in ['a\xFF1', 'b'): the range ends where 'a' does, and so where 'a\xFF' does.
  return start.substr(0, start.find_first_not_of('\xFF', shared + 1));
}

bool RowRange::HoldsOneKey() const {
  return stop_ && stop_->size() == start_.size() + 1 && stop_->back() == '\0' &&
         stop_->starts_with(start_);
}

std::string RowRange::ToString() const {
  if (empty()) return "(empty)";
  return "[" + (start_.empty() ? ".." : "'" + Escape(start_) + "'") + ", " +
         (stop_ ? "'" + Escape(*stop_) + "'" : "..") + ")";
}

}  // namespace keycodec
