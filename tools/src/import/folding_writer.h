#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <hbase_client/client.h>

namespace hbase_client::internal::tools {

/// A Writer for rows whose keys may repeat. A repeat would end the Writer's batch, so repeats are
/// held back and sent together, less the values that later ones would push out of the table.
class FoldingWriter {
 public:
  FoldingWriter(const Table& table, const TableDescription& description);

  void Put(std::string_view key, const std::vector<ColumnValue>& cells);
  /// Hands what is held to the Writer. Call it before Close.
  void Release();
  void Close() { writer_.Close(); }

  /// How many of the rows given are confirmed.
  std::uint64_t applied() const;
  /// Whether that is all that were written: after a failure, folded rows can't be told apart.
  bool applied_is_exact() const { return rows_ == puts_ || writer_.applied() == 0; }

 private:
  /// Each column's values, oldest first.
  using Versions = std::map<std::string, std::vector<std::string>>;

  bool IsRepeat(std::string_view key);
  void Hold(std::string_view key, const std::vector<ColumnValue>& cells);

  Writer writer_;
  /// The most that a family keeps.
  std::size_t versions_ = 1;
  /// The hashes of recent keys. One that is overwritten costs only a short batch.
  std::vector<std::size_t> seen_;
  std::map<std::string, Versions, std::less<>> held_;
  std::size_t held_bytes_ = 0;
  std::uint64_t rows_ = 0;
  std::uint64_t puts_ = 0;
};

}  // namespace hbase_client::internal::tools
