#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <hbase_client/client.h>

namespace hbase_client::inline tools {

struct ImportOptions {
  enum class Format { kDetect, kCsv, kTsv, kJsonLines };

  /// The columns that make the key, in order. The others become cells.
  std::vector<std::string> key_columns{};
  /// What goes between the parts of a key. Unset means the codec's delimiter.
  std::optional<std::string> join{};
  /// For columns not named "family:qualifier". Unset means the table's only family.
  std::optional<std::string> family{};
  Format format = Format::kDetect;
  /// Whether quotes in CSV and TSV rows enclose a field, or are ordinary text. If unset, they
  /// enclose a field, but the import stops if that would join lines that each look like a row.
  std::optional<bool> quotes{};
  /// Read what Exporter writes: \xNN is a byte, and in CSV "" is an empty value. Otherwise text is
  /// stored as it is typed, and an empty CSV field gives no cell.
  bool escaped = false;
  /// Rows that repeat a key are always reported, and the later row's cells win. Unless this is set,
  /// the import also throws, after it has written every row.
  bool allow_duplicate_keys = false;
  /// Called now and then, on the caller's thread, with the number of rows read.
  std::function<void(std::uint64_t rows)> on_progress{};
};

/// A row whose key an earlier row had.
struct DuplicateKey {
  std::string key{};
  std::uint64_t first_line = 0;
  std::uint64_t line = 0;

  bool operator==(const DuplicateKey&) const = default;
};

struct ImportReport {
  /// The file's rows that HBase confirmed.
  std::uint64_t rows = 0;
  /// How many of them repeat a key, and the first ten of those.
  std::uint64_t duplicate_rows = 0;
  std::vector<DuplicateKey> duplicates{};
  /// Notes for the user on how the file was read, one sentence each.
  std::vector<std::string> notes{};
};

/// An import failed after it began reading rows. The message gives the line and what was written.
class ImportError : public Error {
 public:
  ImportError(ErrorDetails details, std::uint64_t rows) : Error(std::move(details)), rows_(rows) {}

  /// The file's rows that HBase confirmed.
  std::uint64_t rows() const { return rows_; }

 private:
  std::uint64_t rows_;
};

/// Writes the rows of a CSV, TSV or JSON Lines file to `table`, which `client` opened.
///
/// The file is streamed, and duplicates are found through a temporary file, so memory use is
/// bounded. The client timestamps the puts, so they can be retried if a gateway restarts. A bad
/// header or option throws Error, and a stream that fails before the first row throws
/// std::system_error; in both cases nothing is written. Later failures throw ImportError.
ImportReport Import(const Client& client, const Table& table, std::istream& in,
                    const ImportOptions& options);

}  // namespace hbase_client::inline tools
