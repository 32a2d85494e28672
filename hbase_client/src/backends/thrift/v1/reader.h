#pragma once

#include <span>
#include <string>
#include <vector>

#include "backend/backend.h"
#include "backends/thrift/v1/lower.h"

namespace hbase_client::wire1 {
class Thrift1Client;
}

namespace hbase_client::internal {
class Channel;
}

namespace hbase_client::internal::thrift1 {

/// Performs one Backend read, using whichever Thrift1 calls give exactly the same result.
class Reader {
 public:
  /// `sticky` lasts as long as the connection, and begins false. The reader sets it once it has
  /// seen that the connection's HTTP requests all reach one gateway.
  Reader(Channel& channel, wire1::Thrift1Client& client, bool& sticky, const std::string& table,
         Deadline deadline)
      : channel_(channel), client_(client), sticky_(sticky), table_(table), deadline_(deadline) {}

  Rows Get(const std::vector<wire::Get>& gets);
  Page ReadPage(const PageRequest& request);

 private:
  /// Adds a row to `rows` for each get. They all have this selection.
  void GetAlike(std::span<const wire::Get> gets, const Selection& selection, Rows& rows);
  void GetNewest(std::span<const wire::Get> gets, const Selection& selection, Rows& rows);
  Row GetVersions(const std::string& key, const Selection& selection);
  Row GetByScan(const std::string& key, const Selection& selection);

  /// Opens a scanner, fetches and closes it, all on this connection: its id means nothing
  /// elsewhere.
  Page Scan(wire1::Scan scan, const Selection& selection, std::size_t rows, std::size_t max_bytes);
  Page Fetch(std::int32_t scanner, Timestamp oldest, std::size_t rows, std::size_t max_bytes);
  /// Returns false if the gateway knows no scanner with this id.
  bool Close(std::int32_t scanner);
  /// Throws kUnsupported if a load balancer spreads this connection's calls over several gateways.
  void RequireOneGateway();
  /// Refuses a selection of several versions, unless its families keep only one.
  void RequireOneVersion(const Selection& selection);

  Channel& channel_;
  wire1::Thrift1Client& client_;
  bool& sticky_;
  const std::string& table_;
  const Deadline deadline_;
};

}  // namespace hbase_client::internal::thrift1
