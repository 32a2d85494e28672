#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include <hbase_client/table.h>

namespace hbase_client::inline tools {

/// A stored row that is not where the table's codec would put it. A client without the codec wrote
/// the row, so its stored key is the intended logical key.
struct MisplacedRow {
  std::string key{};
  /// Why the codec can't take that key; empty if it can.
  std::string refusal{};
};

/// Both callbacks run on the caller's thread, and what they throw stops the work.
struct RepairOptions {
  /// Move the rows. Otherwise they are only found.
  bool move = false;
  /// As in CopyOptions.
  bool no_labels = false;
  std::function<void(const MisplacedRow&)> on_row{};
  std::function<void(std::uint64_t keys_read)> on_progress{};
};

struct RepairResult {
  std::uint64_t misplaced = 0;
  std::uint64_t moved = 0;
  /// Misplaced rows whose keys the codec refuses. They are not moved.
  std::uint64_t refused = 0;
};

/// Reads every stored key of the table, and finds its misplaced rows.
///
/// To move one, it writes every version with its timestamp under the key, and then deletes just
/// those versions from the old place. Where the key has a row already, the two merge by timestamp,
/// as the writes would have on a plain table. It can be stopped and run again at any point, while
/// the table is in use. Cell TTLs and cell ACLs are lost, since Thrift can't read them.
RepairResult RepairTable(const Table& table, const RepairOptions& options = {});

}  // namespace hbase_client::inline tools
