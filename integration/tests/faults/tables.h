#pragma once

// What the workloads do to their tables, apart from the clients under test.

#include <cstdint>
#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include <hbase_client/client.h>
#include "integration/support/child_process.h"

namespace hbase_client::test {

/// "PREFIX#NUMBER", in a form that sorts as the numbers do.
std::string Key(std::string_view prefix, int number);

/// A directory with the zone ZA# on shard 1, ZB# on shard 2, and all else on shard 3.
keycodec::Codec ThreeZones();

/// A name for a table with the family "d", which is dropped with this object. Each call uses a new
/// client, so what it sees does not depend on what a client remembers of an earlier table.
class ScratchTable {
 public:
  explicit ScratchTable(std::string_view stem);
  ScratchTable(const ScratchTable&) = delete;
  ScratchTable& operator=(const ScratchTable&) = delete;
  ~ScratchTable();

  const std::string& name() const { return name_; }

  /// A directory gets a lease of a second, so that its moves are quick.
  Table Create(const keycodec::Codec& codec) const;
  Table Open() const;
  void Drop() const;
  /// The newest value of every column in "d", wherever it is stored. It reads with a generated
  /// Thrift client, and so finds the rows that the table's codec would not.
  std::set<std::string> StoredValues() const;

 private:
  std::string name_;
};

/// The launcher's `admin`. It is safe to share between threads, whose commands take turns.
class Admin {
 public:
  Admin();

  /// Returns when the command is done, and throws if it failed.
  void Run(const std::string& command);

 private:
  std::mutex mutex_;
  ChildProcess process_;
};

/// A snapshot of a table, which is deleted with this object.
class Snapshot {
 public:
  Snapshot(Admin& admin, const ScratchTable& table);
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  ~Snapshot();

  /// The table stays disabled for longer than a lease. A client can't be
  /// expected to notice a restore that is over before its lease is.
  void Restore() const;

 private:
  Admin& admin_;
  std::string table_;
  std::string name_;
};

}  // namespace hbase_client::test
