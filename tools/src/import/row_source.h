#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hbase_client/import.h>
#include "text/line_reader.h"

namespace hbase_client::internal::tools {

/// The rows of a file to import, as named fields. Faults throw kInvalidArgument with their line.
class RowSource {
 public:
  virtual ~RowSource() = default;

  /// Moves to the next row. False at the end.
  virtual bool Next() = 0;

  /// The names of the row's fields. A file with a header has them before its first row.
  /// A field named "" holds nothing.
  virtual const std::vector<std::string>& names() const = 0;
  /// Whether the last call to Next changed names().
  virtual bool names_changed() const = 0;
  /// Returns nullopt if the field has no value. The view is valid until the next call to Next.
  virtual std::optional<std::string_view> field(std::size_t index) const = 0;
  /// Where the row, or else the header, begins.
  virtual std::uint64_t line() const = 0;
};

/// `lines` must outlive the source. Anything skipped in the file is reported in `notes`.
std::unique_ptr<RowSource> OpenRowSource(LineReader& lines, const ImportOptions& options,
                                         std::vector<std::string>& notes);
std::unique_ptr<RowSource> OpenJsonLines(LineReader& lines);

}  // namespace hbase_client::internal::tools
