#pragma once

#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <hbase_client/row.h>

namespace hbase_client::inline tools {

/// Writes rows as text that Import reads back unchanged with `escaped` and the key column "key".
/// Each cell's newest value is written, under the name "family:qualifier". Memory does not grow
/// with the rows. The caller checks the stream, which must outlive the exporter.
class Exporter {
 public:
  /// One object a line, written as the rows come.
  static std::unique_ptr<Exporter> JsonLines(std::ostream& out);
  /// An absent cell is an empty field, and an empty value is "". Text that a spreadsheet would run
  /// as a formula has its first character escaped.
  ///
  /// With `columns`, rows are written as they come, and one with another column throws Error.
  /// Without, the header needs every row, so they wait in a temporary file until Finish, and
  /// more columns than a spreadsheet holds throw Error. A failure of that file throws
  /// std::system_error.
  static std::unique_ptr<Exporter> Csv(std::ostream& out,
                                       const std::optional<std::vector<std::string>>& columns = {});

  virtual ~Exporter() = default;

  virtual void Write(const Row& row) = 0;
  /// Call it once, after the last row.
  virtual void Finish() {}
};

}  // namespace hbase_client::inline tools
