#include "salt/salt_reader.h"

#include <algorithm>
#include <optional>

#include "base/clock.h"
#include "base/errors.h"
#include "encoding/encode_request.h"
#include "salt/merge_buckets.h"
#include "salt/salt_traces.h"

namespace hbase_client::internal {
namespace {

/// A client without write permission can't read the cluster's clock. It assumes that its own clock
/// is within this margin, which allows for a wrong time zone.
constexpr Timestamp kWorstClockError = std::chrono::hours(25) / std::chrono::milliseconds(1);

int VersionsOf(const auto& read) { return read.__isset.max_versions ? read.max_versions : 1; }

bool AnyCell(std::span<const Row> parts, const auto& test) {
  return std::ranges::any_of(
      parts, [&](const Row& part) { return std::ranges::any_of(part.cells(), test); });
}

/// One reading of all a key's buckets.
class Reading {
 public:
  /// `earlier` has the parts from the previous reading, if there was one.
  Reading(Rows parts, const Layout& layout, int versions, Rows earlier = {})
      : parts_(std::move(parts)),
        earlier_(std::move(earlier)),
        row_(MergeBuckets(parts_, layout, versions, earlier_)) {
    for (const Row& part : parts_) {
      std::ranges::copy_if(part.cells(), std::back_inserter(deletes_), [&](const Cell& cell) {
        return cell.family == layout.marker && IsTraceOfDelete(cell);
      });
    }
    std::ranges::sort(deletes_, InRowOrder);
    deletes_.erase(std::ranges::unique(deletes_).begin(), deletes_.end());
  }

  const Rows& parts() const { return parts_; }
  const Rows& earlier() const { return earlier_; }
  const Row& row() const { return row_; }

  bool SameDeletes(const Reading& other) const { return deletes_ == other.deletes_; }

  /// If this reading missed a write older than one that it includes, `next` has that write. So the
  /// reading is valid if nothing changed, or if only columns that its newest write set have
  /// changed, as in a hot key whose writers all set the same columns.
  bool IsConfirmedBy(const Reading& next, int versions) const {
    if (!SameDeletes(next)) return false;
    const std::span<const Cell> cells = row_.cells();
    Timestamp newest = -1;
    for (const Cell& cell : cells) newest = std::max(newest, cell.timestamp);
    for (const Cell& trace : deletes_) newest = std::max(newest, trace.timestamp);
    return std::ranges::equal(cells, next.row_.cells(), [&](const Cell& was, const Cell& is) {
      return was == is || (versions == 1 && was.timestamp == newest && InOneColumn(was, is));
    });
  }

  /// The time of the newest put or delete that `earlier` lacks.
  std::optional<Timestamp> NewestChangeSince(const Reading& earlier) const {
    std::optional<Timestamp> newest;
    for (const Cell& cell : row_.cells()) {
      if (std::ranges::binary_search(earlier.row_.cells(), cell, InRowOrder)) continue;
      newest = std::max(newest.value_or(0), cell.timestamp);
    }
    for (const Cell& trace : deletes_) {
      if (std::ranges::binary_search(earlier.deletes_, trace, InRowOrder)) continue;
      newest = std::max(newest.value_or(0), TimeOf(trace));
    }
    return newest;
  }

  /// Whether `up_to_limit`, a later reading of timestamps up to `limit`, has each such cell here or
  /// a newer version. If not, HBase has dropped old versions meanwhile, perhaps including some that
  /// this reading missed.
  bool SurvivesIn(const Row& up_to_limit, Timestamp limit) const {
    return std::ranges::all_of(row_.cells(), [&](const Cell& cell) {
      const auto older = std::ranges::upper_bound(up_to_limit.cells(), cell, InRowOrder);
      return cell.timestamp > limit ||
             (older != up_to_limit.cells().begin() && InOneColumn(*std::prev(older), cell));
    });
  }

 private:
  Rows parts_;
  Rows earlier_;
  Row row_;
  /// The traces of deletes, in row order.
  std::vector<Cell> deletes_;
};

/// A row that is being read again.
struct Unstable {
  std::size_t position;
  Reading last;
  /// The row as of the newest change in `last`. Valid unless a delete has arrived since `last`.
  std::optional<Row> as_of_change{};
};

}  // namespace

template <typename Read>
int SaltReader::Prepare(Read& read) const {
  if (VersionsOf(read) > 1 && layout_->families.empty()) {
    Fail(ErrorCode::kUnsupported,
         "under random salt, reading several versions needs the right to read the table's "
         "descriptor, which says how many each family keeps");
  }
  const std::string& marker = layout_->marker;
  if (!marker.empty() && !read.columns.empty() && read.columns.back().family != marker) {
    read.columns.emplace_back().family = marker;
  }
  return VersionsOf(read);
}

template int SaltReader::Prepare(wire::Scan&) const;

Timestamp SaltReader::NoWriteBefore(Clock::time_point moment, Deadline deadline) const {
  const auto row = [this] { return layout_->codec.Encode(ClusterClock::kQualifier); };
  ClusterClock& clock = clock_->cluster();
  return clock.TrySynchronize({*stored_, layout_->clock_family, row}, deadline)
             ? clock.Earliest(moment)
             : WallClockNow() - kWorstClockError;
}

bool SaltReader::MustReadAgain(std::span<const Row> parts, Timestamp since) const {
  const auto is_outlived = [&](const Cell& trace) {
    return AnyCell(parts, [&](const Cell& cell) { return Outlives(cell, trace); });
  };
  const auto is_recent = [&](const Cell& cell) {
    if (cell.family == layout_->marker) return TimeOf(cell) >= since || is_outlived(cell);
    // A cell dated far ahead was not stamped by the client, so its write left a trace instead.
    return cell.timestamp >= since && cell.timestamp - since < 4 * kWorstClockError;
  };
  return AnyCell(parts, is_recent);
}

Rows SaltReader::Get(std::vector<wire::Get> gets, bool keys_only, Deadline deadline) const {
  for (wire::Get& get : gets) Prepare(get);
  // If this client has just written the key, a brief wait avoids a second reading.
  const Timestamp stamp = clock_->LastStamp(gets.front().row);
  if (stamp != 0 && stamp - clock_->cluster().Earliest() < 2)
    clock_->cluster().AwaitEarliest(stamp + 1);
  const Clock::time_point began = Clock::now();
  std::vector<Parts> readings = ReadParts(gets, keys_only, deadline);
  const Timestamp since = NoWriteBefore(began, deadline);

  Rows rows(gets.size());
  std::vector<std::size_t> positions;
  std::vector<wire::Get> again;
  std::vector<Parts> first_readings;
  for (std::size_t i = 0; i < gets.size(); ++i) {
    if (MustReadAgain(readings[i], since)) {
      positions.push_back(i);
      again.push_back(std::move(gets[i]));
      first_readings.push_back(std::move(readings[i]));
    } else {
      rows[i] = MergeBuckets(readings[i], *layout_, VersionsOf(gets[i]));
    }
  }
  for (auto position = positions.begin();
       Row& row : ReadUntilStable(again, std::move(first_readings), keys_only, deadline)) {
    rows[*position++] = std::move(row);
  }
  return rows;
}

std::vector<SaltReader::Parts> SaltReader::ReadParts(const std::vector<wire::Get>& gets,
                                                     bool keys_only, Deadline deadline) const {
  std::vector<Parts> readings(gets.size());
  if (gets.empty()) return readings;
  const keycodec::Codec& codec = layout_->codec;
  FanOut(gets, codec.buckets(), [&](std::vector<wire::Get> parts, std::size_t first) {
    GetEncoder encoder(codec, keys_only);
    encoder.EncodeAll(parts, first);
    Rows found = stored_->Get(std::move(parts), deadline);
    encoder.Finish(stored_->meter(), found);
    for (Row& part : found) {
      if (!part.key().empty()) readings[first / codec.buckets()].push_back(std::move(part));
      ++first;
    }
  });
  return readings;
}

/// Reads each row until a reading is confirmed by the next. A hot key may change every time, so
/// between readings it is also read as of its newest change, which excludes later puts.
Rows SaltReader::ReadUntilStable(const std::vector<wire::Get>& gets, std::vector<Parts> readings,
                                 bool keys_only, Deadline deadline) const {
  Rows rows(gets.size());
  std::vector<Unstable> unstable;
  unstable.reserve(gets.size());
  for (std::size_t i = 0; i < gets.size(); ++i) {
    unstable.push_back({i, Reading(std::move(readings[i]), *layout_, VersionsOf(gets[i]))});
  }
  while (!unstable.empty()) {
    if (Clock::now() >= deadline) {
      Fail({.code = ErrorCode::kTimeout,
            .reason = "the row changed too often to be read whole from all its buckets within the "
                      "deadline",
            .key = gets[unstable.front().position].row});
    }
    std::vector<wire::Get> asked;
    asked.reserve(unstable.size());
    for (const Unstable& row : unstable) asked.push_back(gets[row.position]);
    readings = ReadParts(asked, keys_only, deadline);

    std::vector<Unstable> changed;
    std::vector<wire::Get> as_of;
    for (std::size_t i = 0; i < unstable.size(); ++i) {
      auto& [position, last, as_of_change] = unstable[i];
      const int versions = VersionsOf(asked[i]);
      Reading next(std::move(readings[i]), *layout_, versions, last.parts());
      if (last.IsConfirmedBy(next, versions)) {
        rows[position] = last.row();
      } else if (as_of_change && last.SameDeletes(next)) {
        rows[position] = *std::move(as_of_change);
      } else {
        wire::Get& get = as_of.emplace_back(std::move(asked[i]));
        get.time_range.max = next.NewestChangeSince(last).value_or(-1) + 1;
        get.__isset.time_range = true;
        changed.push_back({position, std::move(next)});
      }
    }
    readings = ReadParts(as_of, keys_only, deadline);
    for (std::size_t i = 0; i < changed.size(); ++i) {
      const Reading& last = changed[i].last;
      const Timestamp limit = as_of[i].time_range.max - 1;
      const int versions = VersionsOf(as_of[i]);
      const auto merge = [&] {
        return MergeBuckets(readings[i], *layout_, versions, last.earlier());
      };
      if (limit < 0 || !last.SurvivesIn(merge(), limit)) continue;
      readings[i].insert(readings[i].end(), last.parts().begin(), last.parts().end());
      changed[i].as_of_change = merge();
    }
    unstable = std::move(changed);
  }
  return rows;
}

}  // namespace hbase_client::internal
