#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backend/backend.h"
#include "backends/memory/memory_table.h"
#include "base/clock.h"

namespace hbase_client::internal {

/// Mutations that share one reading of the clock. Each is checked and planned against the table as
/// it was before any of them, and nothing changes until Commit. They must outlive this object.
class MemoryWrite {
 public:
  /// Throws kReadOnly.
  explicit MemoryWrite(MemoryTable& table);

  bool Holds(const std::string& key, const Check& check);

  void Add(const wire::Put& put);
  void Add(const wire::Delete& deletion);
  /// These two return the new cells.
  Row Add(const wire::Increment& increment);
  Row Add(const wire::Append& append);

  void Commit();

 private:
  struct Version {
    Timestamp timestamp;
    std::string_view value;
  };
  struct Marker {
    const std::string* key;
    std::string family;
    std::optional<std::string> qualifier;
    Timestamp timestamp;
    bool and_older;
  };
  struct NewCell {
    const std::string* key;
    std::string family;
    std::string qualifier;
    Timestamp timestamp;
    std::string value;
  };

  /// The visible version that has `newer` others above it.
  std::optional<Version> Find(const std::string& key, const std::string& family,
                              const std::string& qualifier, int newer = 0) const;
  Timestamp Resolve(bool given, Timestamp timestamp) const;
  Timestamp Succeeding(const std::optional<Version>& current) const;
  void AddCell(NewCell cell);
  Row NewCells(const std::string& key, bool wanted) const;

  MemoryTable& table_;
  Timestamp now_ = WallClockNow();
  /// A conditional put is dated no earlier than the cell that it tested.
  Timestamp put_time_ = now_;
  std::vector<Marker> markers_;
  std::vector<NewCell> cells_;
};

}  // namespace hbase_client::internal
