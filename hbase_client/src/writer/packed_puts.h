#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal {

/// Small, ordinary puts, side by side in blocks of memory. As wire::Put each would be three
/// allocations that one thread makes and another frees, which costs more than all else that the
/// client does for a row.
class PackedPuts {
 public:
  /// Whether `put` is ordinary, and small enough that copying beats moving.
  static bool Takes(const wire::Put& put, std::size_t wire_size);

  void Add(const wire::Put& put, std::size_t wire_size);

  bool AnyKey(const std::function<bool(std::string_view)>& predicate) const;

  /// Makes `puts` the puts that were added, and forgets them. The elements that it has are written
  /// over, so a list that is used again and again allocates nothing.
  void UnpackInto(std::vector<wire::Put>& puts);

 private:
  /// No put straddles two.
  struct Block {
    using Bytes = char[];  // NOLINT(modernize-avoid-c-arrays): they are not zeroed.
    explicit Block(std::size_t size)
        : bytes(std::make_unique_for_overwrite<Bytes>(size)), size(size) {}
    char* end() const { return bytes.get() + used; }

    std::unique_ptr<Bytes> bytes;
    std::size_t size;
    std::size_t used = 0;
  };

  std::vector<Block> blocks_;
  std::size_t count_ = 0;
};

}  // namespace hbase_client::internal
