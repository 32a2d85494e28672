#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <hbase_client/row.h>
#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal {

/// Under a TTL, cells can expire between the reads of a row and of its copy, even if nobody writes
/// to either. This class tells such a difference from a real one.
class Expiry {
 public:
  /// `left` and `right` are the families of the two sides. `now` gives the cluster's time, and is
  /// called only when it is needed.
  Expiry(const std::vector<wire::FamilyDescriptor>& left,
         const std::vector<wire::FamilyDescriptor>& right, std::function<Timestamp()> now);

  /// Whether the rows differ only in cells that have expired, or soon will, under both TTLs.
  bool Explains(std::span<const Cell> left, std::span<const Cell> right) const;

 private:
  /// Of a family that has a TTL on both sides: the larger of each setting.
  struct Retention {
    Timestamp ttl_millis = 0;
    int min_versions = 0;
  };

  std::vector<Cell> Unexpired(std::span<const Cell> cells) const;

  std::map<std::string, Retention, std::less<>> families_;
  std::function<Timestamp()> now_;
};

/// Walks two Cursors or Scanners that are in key order, and pairs their rows by key.
template <typename Source>
class RowPairs {
 public:
  /// The first `prefix_size` bytes of each key are ignored.
  RowPairs(Source& left, Source& right, std::size_t prefix_size = 0)
      : left_(left), right_(right), prefix_size_(prefix_size) {}

  /// Moves to the next key of either side. False at the end.
  bool Next() {
    if (order_ <= 0) a_ = left_.Next();
    if (order_ >= 0) b_ = right_.Next();
    if (a_ == nullptr || b_ == nullptr) {
      order_ = a_ == nullptr ? 1 : -1;
    } else {
      order_ = a_->key().substr(prefix_size_).compare(b_->key().substr(prefix_size_));
    }
    return a_ != nullptr || b_ != nullptr;
  }

  /// Null on a side that lacks the key.
  const Row* left() const { return order_ <= 0 ? a_ : nullptr; }
  const Row* right() const { return order_ >= 0 ? b_ : nullptr; }
  bool left_ended() const { return a_ == nullptr; }

 private:
  Source& left_;
  Source& right_;
  const std::size_t prefix_size_;
  const Row* a_ = nullptr;
  const Row* b_ = nullptr;
  int order_ = 0;
};

}  // namespace hbase_client::internal
