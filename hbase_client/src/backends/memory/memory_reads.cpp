#include <algorithm>
#include <iterator>
#include <limits>
#include <optional>
#include <set>

#include <keycodec/codec.h>
#include <keycodec/row_range.h>
#include "backends/memory/memory_table.h"
#include "backends/memory/running_filter.h"
#include "base/clock.h"
#include "filter/syntax.h"

namespace hbase_client::internal {
namespace {

struct Interval {
  Timestamp min = 0;
  Timestamp max = std::numeric_limits<Timestamp>::max();
};

Interval Checked(const wire::TimeRange& range) {
  Require(0 <= range.min && range.min <= range.max, "a time range needs 0 <= min <= max");
  return {range.min, range.max};
}

/// Picks the cells of a row that one get or scan returns.
class RowReader {
 public:
  RowReader(const MemoryTable& table, const wire::Get& get) : table_(table) {
    CheckStoredKey(get.row);
    RefuseInMemory(get.__isset.store_limit || get.__isset.store_offset,
                   "storeLimit or storeOffset");
    RefuseInMemory(get.existence_only, "existence_only");
    Configure(get);
    if (get.__isset.timestamp) {
      Require(get.timestamp >= 0 && get.timestamp < Interval().max, "a timestamp is out of range");
      times_ = {get.timestamp, get.timestamp + 1};
    }
  }

  RowReader(const MemoryTable& table, const wire::Scan& scan)
      : table_(table), reversed_(scan.reversed) {
    Require(std::max(scan.start.size(), scan.stop.size()) <= keycodec::kMaxKeySize,
            "a scan's bound may have 32767 bytes");
    RefuseInMemory(scan.__isset.cells_per_result, "batchSize");
    Configure(scan);
    const auto is_for_gets = [](const FilterNode& node) {
      return node.kind == FilterKind::kColumnCountGet;
    };
    RefuseInMemory(syntax_ && AnyNode(*syntax_, is_for_gets), "ColumnCountGetFilter in a scan");
    for (const auto& [family, range] : scan.family_time_ranges) {
      family_times_[family] = Checked(range);
    }
  }

  RowReader(const RowReader&) = delete;
  RowReader& operator=(const RowReader&) = delete;

  /// HBase starts the filter afresh in each region.
  void EnterRegion() {
    filter_ = syntax_ ? StartFilter(*syntax_, reversed_) : std::make_unique<RunningFilter>();
  }

  /// Whether the filter has ended the region.
  bool Finished() {
    filter_->Reset();
    return filter_->Finished();
  }

  /// The cells are good until the next call.
  const std::vector<Cell>& Read(const std::string& key, const MemoryRow& row) {
    cells_.clear();
    filter_->Reset();
    verdict_ = {};
    if (filter_->RejectsKey(key)) return cells_;
    for (const auto& [name, family] : row) ReadFamily(table_.Family(name), family);
    filter_->Trim(cells_);
    if (!cells_.empty() && filter_->RejectsRow()) cells_.clear();
    return cells_;
  }

 private:
  template <typename Request>
  void Configure(const Request& request) {
    RefuseInMemory(request.__isset.filter_bytes, "filterBytes");
    RefuseInMemory(request.__isset.authorizations, "visibility labels");
    RefuseInMemory(request.replica > 0, "region replicas");
    CheckAttributes(request.attributes);
    if (request.__isset.max_versions) versions_ = request.max_versions;
    Require(versions_ > 0, "a read must ask for at least 1 version");
    if (request.__isset.time_range) times_ = Checked(request.time_range);
    if (request.__isset.filter) syntax_ = ParseFilter(request.filter);
    // As in HBase, the later of a whole family and one of its columns replaces the earlier.
    for (const wire::Column& column : request.columns) {
      auto& qualifiers = columns_[table_.Family(column.family).name];
      if (column.__isset.qualifier) {
        qualifiers.insert(column.qualifier);
      } else {
        qualifiers.clear();
      }
    }
    EnterRegion();
  }

  bool Selects(const std::string& family, const std::string& qualifier) const {
    const auto found = columns_.find(family);
    if (found == columns_.end()) return columns_.empty();
    return found->second.empty() || found->second.contains(qualifier);
  }

  void ReadFamily(const wire::FamilyDescriptor& schema, const MemoryFamily& family) {
    const auto own_times = family_times_.find(schema.name);
    const Interval times = own_times == family_times_.end() ? times_ : own_times->second;
    for (const auto& [qualifier, column] : family.columns()) {
      if (!Selects(schema.name, qualifier)) continue;
      int newer = 0;
      int passed = 0;
      for (const auto& [timestamp, value] : column.versions) {
        if (newer == schema.max_versions || HasExpired(schema, timestamp, newer, now_)) break;
        ++newer;
        if (timestamp < times.min || timestamp >= times.max) continue;
        Cell cell{schema.name, qualifier, value, timestamp};
        // The filter sees versions before they are counted, and so may pass an older one.
        if (!Passes(cell)) continue;
        if (passed++ == versions_) break;
        filter_->Transform(cell);
        cells_.push_back(cell);
      }
    }
  }

  bool Passes(const Cell& cell) {
    if (filter_->Finished() || verdict_.Skips(judged_, cell)) return false;
    judged_ = cell;
    verdict_ = filter_->Judge(cell);
    return verdict_.passes;
  }

  const MemoryTable& table_;
  Timestamp now_ = WallClockNow();
  bool reversed_ = false;
  /// No qualifiers means the whole family.
  std::map<std::string, std::set<std::string>> columns_;
  int versions_ = 1;
  Interval times_;
  std::map<std::string, Interval> family_times_;
  std::optional<FilterNode> syntax_;
  std::unique_ptr<RunningFilter> filter_;
  Verdict verdict_;
  Cell judged_;
  std::vector<Cell> cells_;
};

keycodec::RowRange ScannedKeys(const wire::Scan& scan) {
  if (!scan.start.empty() && scan.start == scan.stop) {
    return keycodec::RowRange::Closed(scan.start, scan.start);
  }
  return keycodec::RowRange::FromScanBounds(scan.start, scan.stop, scan.reversed);
}

template <typename Iterator>
Page FillPage(const MemoryTable& table, const PageRequest& request, Iterator entry,
              const Iterator& end) {
  RowReader reader(table, request.scan);
  const std::size_t wanted =
      request.scan.limit > 0 ? std::min(request.rows, request.scan.limit) : request.rows;
  PageBuilder builder;
  bool cut = false;
  std::optional<std::size_t> region;
  std::size_t rows_before_region = 0;
  for (; entry != end && builder.rows() < wanted; ++entry) {
    const auto& [key, row] = *entry;
    if (const std::size_t next = table.RegionOf(key); next != region) {
      if (region) reader.EnterRegion();
      region = next;
      rows_before_region = builder.rows();
    }
    if (reader.Finished()) continue;
    if (const std::vector<Cell>& cells = reader.Read(key, row); !cells.empty()) {
      cut = builder.rows() >= 2 && builder.bytes() >= request.max_bytes;
      if (cut) break;
      builder.CopyRow(key, cells);
    }
    // A filter that ends a region ends the whole scan only if that region gave no rows.
    if (reader.Finished() && builder.rows() == rows_before_region) break;
  }
  return FinishPage(builder, cut);
}

}  // namespace

Rows GetFromMemory(const MemoryTable& table, const std::vector<wire::Get>& gets) {
  const MemoryRow none;
  PageBuilder builder;
  for (const wire::Get& get : gets) {
    RowReader reader(table, get);
    const auto found = table.rows.find(get.row);
    const auto& cells = reader.Read(get.row, found == table.rows.end() ? none : found->second);
    builder.CopyRow(cells.empty() ? std::string_view() : get.row, cells);
  }
  return builder.Finish();
}

Page ReadPageFromMemory(const MemoryTable& table, const PageRequest& request) {
  Require(request.rows > 0 && (!request.scan.__isset.limit || request.scan.limit != 0),
          "a page must ask for at least 1 row");
  const keycodec::RowRange keys = ScannedKeys(request.scan);
  const auto end = keys.stop() ? table.rows.lower_bound(*keys.stop()) : table.rows.end();
  const auto begin = keys.empty() ? end : table.rows.lower_bound(keys.start());
  if (!request.scan.reversed) return FillPage(table, request, begin, end);
  return FillPage(table, request, std::reverse_iterator(end), std::reverse_iterator(begin));
}

}  // namespace hbase_client::internal
