#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace hbase_client::internal::tools {

/// Lists of records, each a number and some bytes, that overflow into one file under $TMPDIR.
/// The file is made on first need and has no name, so nothing is left behind, even after a kill.
/// Throws std::system_error if it can't be made, written or read.
class Spool {
 public:
  using Visitor = std::function<void(std::uint64_t number, std::string_view bytes)>;

  /// Each list holds up to about `block_size` bytes in memory.
  Spool(std::size_t lists, std::size_t block_size) : lists_(lists), block_size_(block_size) {}
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool();

  void Add(std::size_t list, std::uint64_t number, std::string_view bytes);
  /// Visits the records of a list in the order that they were added.
  void Replay(std::size_t list, const Visitor& visit) const;
  /// The room that a list's records take.
  std::uint64_t bytes(std::size_t list) const { return lists_[list].bytes; }

 private:
  struct Block {
    std::uint64_t offset;
    std::size_t size;
  };
  struct List {
    std::vector<Block> blocks;
    std::string tail;
    std::uint64_t bytes = 0;
  };

  void Spill(List& list);

  std::vector<List> lists_;
  std::size_t block_size_;
  int descriptor_ = -1;
  std::uint64_t file_size_ = 0;
};

}  // namespace hbase_client::internal::tools
