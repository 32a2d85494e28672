#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <hbase_client/import.h>
#include "import/row_source.h"

namespace hbase_client::internal::tools {

/// Makes a file's named fields into a key and cells. Faults throw Error with their line.
class RowBuilder {
 public:
  /// Checks the options, and the source's header if it has one, against the table. `source` and
  /// `options` must outlive the builder.
  RowBuilder(const RowSource& source, const ImportOptions& options, const TableDescription& table);

  /// Builds the source's current row. The result is valid until the next Build or source row.
  void Build();
  const std::string& key() const { return key_; }
  const std::vector<ColumnValue>& cells() const { return cells_; }

  /// Whether the file's names were put in lower case to agree with the key columns.
  bool lowered_names() const { return lowered_names_; }

 private:
  struct Column {
    std::size_t field = 0;
    std::string name{};
    std::string unescaped_value{};
  };

  void MapNames();
  bool MapKeyNames();
  std::string ColumnFor(const std::string& name) const;
  void BuildKey();
  std::string_view Decoded(std::string_view text, std::string& storage) const;

  const RowSource& source_;
  const ImportOptions& options_;
  std::vector<std::string> families_;
  std::string join_;
  bool join_is_delimiter_ = false;
  bool lowered_names_ = false;

  std::vector<std::size_t> key_fields_;
  std::vector<Column> columns_;
  std::string key_;
  std::string unescaped_key_part_;
  std::vector<ColumnValue> cells_;
};

}  // namespace hbase_client::internal::tools
