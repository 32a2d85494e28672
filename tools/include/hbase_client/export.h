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
  /// Writes one JSON object per line, as the rows arrive.
  static std::unique_ptr<Exporter> JsonLines(std::ostream& out);
  /// Writes an absent cell as an empty field, and an empty value as "". Text that a spreadsheet
  /// would run as a formula has its first character escaped.
  ///
  /// With `columns`, rows are written as they arrive, and a row with any other column throws Error.
  /// Without it, the header depends on every row, so rows are held in a temporary file until
  /// Finish. More columns than a spreadsheet holds then throw Error, and a failure of the temporary
  /// file throws std::system_error.
  static std::unique_ptr<Exporter> Csv(std::ostream& out,
                                       const std::optional<std::vector<std::string>>& columns = {});

  virtual ~Exporter() = default;

  virtual void Write(const Row& row) = 0;
  /// Call it once, after the last row.
  virtual void Finish() {}
};

}  // namespace hbase_client::inline tools
