#pragma once

#include <optional>
#include <string>
#include <vector>

#include <hbase_client/client.h>

namespace hbase_client::internal {
class Backend;
}

namespace hbase_client::test {

/// What a call returned, as text: a line for each row or result.
using Answer = std::vector<std::string>;

/// A row, with "now" in place of any timestamp that a clock gave.
std::string Render(const std::optional<Row>& row);

internal::Backend& BackendOf(const Client& client);

/// Reads a table past the client's request, scan and filter layers: in stored keys, with one
/// gateway call, and with the filter as it was written.
class Oracle {
 public:
  Oracle(Client client, std::string table) : client_(std::move(client)), table_(std::move(table)) {}

  std::optional<Row> Get(const std::string& key, const GetOptions& options = {}) const;
  /// Heeds only the direction and the options that a get has too. Keys must be under 32 bytes.
  std::vector<Row> Scan(const keycodec::RowRange& range = keycodec::RowRange::All(),
                        const ScanOptions& options = {}) const;

 private:
  Client client_;
  std::string table_;
};

}  // namespace hbase_client::test
