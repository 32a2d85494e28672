#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <hbase_client/error.h>
#include <hbase_client/log.h>
#include <hbase_client/schema.h>
#include <hbase_client/stats.h>
#include <hbase_client/table.h>
#include <keycodec/codec.h>

namespace hbase_client {

namespace internal {
class Cluster;
}

struct ClientOptions {
  Logger logger{};
};

/// A pool of connections to one HBase cluster. Cheap to copy and safe to share between threads:
/// make one for the whole program. Every call has a deadline, and throws Error when it fails. After
/// fork(), the child must make its own.
///
/// Tables are named "table" or "namespace:table".
class Client {
 public:
  /// `url` is `host:port[,host:port...]`, `http://...`, `https://...` or `mem://`, and then any
  /// settings as `?name=value&...`. Fails at once if every gateway refuses the connection.
  static Client Connect(std::string_view url, ClientOptions options = {});

  /// Creates the table, split so that each bucket begins a region, and records its codec in it.
  /// If the gateway can't split it, nothing is created and the error gives the HBase shell command.
  Table CreateTable(std::string_view name, const TableOptions& options) const;
  /// Opens a table with the codec that it records. If the table is re-created with another codec,
  /// the handle switches to that codec within about a second.
  Table OpenTable(std::string_view name) const;
  /// Opens a table that must have this codec, or throws CodecMismatchError. If the table records
  /// none, its rows are checked against `codec` and the handle is read-only.
  Table OpenTable(std::string_view name, const keycodec::Codec& codec) const;

  /// Sorted, without HBase's own tables.
  std::vector<std::string> ListTables() const;
  bool TableExists(std::string_view name) const;
  TableDescription DescribeTable(std::string_view name) const;

  /// These four keep the table's codec and its splits. Enabling or disabling twice is no error.
  /// DisableTable returns once no client can still be using the table.
  void EnableTable(std::string_view name) const;
  void DisableTable(std::string_view name) const;
  void AlterTable(std::string_view name, const Alteration& alteration) const;
  /// Deletes every row, and leaves the table enabled. A directory keeps its prefixes and shards.
  void TruncateTable(std::string_view name) const;
  /// Deletes the table, enabled or not.
  void DropTable(std::string_view name) const;

  /// Records `codec` in a table whose keys another program encoded. It first checks rows from every
  /// bucket, and from beyond the last bucket, against the codec. No row is changed.
  void Attach(std::string_view name, const keycodec::Codec& codec,
              const AttachOptions& options = {}) const;
  /// Removes the record of the codec, after which the table opens as a plain one with its keys as
  /// they are stored. A directory table refuses.
  void Detach(std::string_view name) const;

  std::vector<std::string> ListNamespaces() const;
  void CreateNamespace(std::string_view name) const;
  /// The namespace must hold no tables.
  void DropNamespace(std::string_view name) const;

  /// Counters and latencies so far. Makes no call.
  Stats stats() const;

 private:
  friend struct internal::Access;
  explicit Client(std::shared_ptr<internal::Cluster> cluster);

  std::shared_ptr<internal::Cluster> cluster_;
};

}  // namespace hbase_client
