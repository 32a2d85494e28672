#include "routing/codec_check.h"

#include <cmath>
#include <set>

#include <keycodec/escape.h>
#include "base/errors.h"
#include "filter/filter_plan.h"
#include "scan/range_pager.h"

namespace hbase_client::internal {
namespace {

using keycodec::Codec;
using keycodec::RowRange;

constexpr std::size_t kKeysAtEachEdge = 64;

std::set<std::string> Edges(StoredTable& table, const Codec& codec, Deadline deadline) {
  std::set<std::string> edges = {""};
  for (const keycodec::StoredRange& range : codec.Plan(RowRange::All()).ranges) {
    edges.insert(range.keys.start());
    if (range.keys.stop()) edges.insert(*range.keys.stop());
  }
  for (const wire::RegionLocation& location : table.backend().Regions(table.name(), deadline)) {
    edges.insert(location.region.start);
  }
  return edges;
}

}  // namespace

std::size_t CheckRowsFit(StoredTable& table, const Codec& codec, Deadline deadline) {
  const std::set<std::string> edges = Edges(table, codec, deadline);
  wire::Scan keys_only;
  keys_only.__set_filter(FilterPlan().ForServer("", /*keys_only=*/true));
  std::size_t seen = 0;
  for (auto edge = edges.begin(); edge != edges.end();) {
    RangePager pager(RowRange::AtLeast(*edge), /*reversed=*/false);
    const Rows rows = ReadStoredRows(table, pager, keys_only, kKeysAtEachEdge, deadline);
    for (const Row& row : rows) {
      if (codec.Fits(row.key())) continue;
      Fail(ErrorCode::kCodecMismatch,
           "the table records no codec, and its row " + keycodec::Quote(row.key()) +
               " does not fit " + codec.spec() +
               ". If its keys are encoded already, check the codec's bucket count and options, and "
               "`hbsalt attach` the right one. If they are plain, "
               "create a new table and `hbsalt copy` the rows. If only a few are plain, save and "
               "delete those before you attach");
    }
    seen += rows.size();
    if (pager.done()) break;
    edge = edges.upper_bound(std::string(rows.back().key()));
  }
  return seen;
}

bool RowsProve(const Codec& codec, std::size_t rows) {
  // Under `salt` any key fits any bucket; `reverse` has one bucket.
  if (codec.kind() == Codec::Kind::kSalt) return false;
  return static_cast<double>(rows) * std::log10(codec.buckets()) >= 6;
}

}  // namespace hbase_client::internal
