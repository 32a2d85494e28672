#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal {

/// Small, ordinary puts, serialized into blocks of memory. As a wire::Put, each would need three
/// allocations that one thread makes and another frees, which costs more than all the client's
/// other work for a row.
class PackedPuts {
 public:
  /// Whether `put` is ordinary, and small enough that copying beats moving.
  static bool Takes(const wire::Put& put, std::size_t wire_size);

  void Add(const wire::Put& put, std::size_t wire_size);

  bool AnyKey(const std::function<bool(std::string_view)>& predicate) const;

  /// Replaces the contents of `puts` with the packed puts, and empties this object. Existing
  /// elements are overwritten in place, so a reused vector needs no allocations.
  void UnpackInto(std::vector<wire::Put>& puts);

 private:
  /// A put never spans two blocks.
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
