#include "scan/range_pager.h"

#include <algorithm>

#include <keycodec/codec.h>
#include <keycodec/escape.h>
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

using keycodec::kMaxKeySize;
using keycodec::RowRange;

/// The same keys, with bounds short enough for HBase. Empty if the range holds no valid key.
RowRange Sendable(const RowRange& range) {
  return range.stop() == std::string(1, '\0') ? RowRange::Empty() : range.WithShortBounds();
}

/// Only a key that ends in 0x00 has a predecessor that can be written down.
bool HasPredecessor(std::string_view key) { return key.ends_with('\0'); }

/// The predecessor of `key` if it has one, else a key so close below that few rows lie between.
std::string JustBelow(std::string key) {
  if (key.empty()) return key;
  if (HasPredecessor(key)) {
    key.pop_back();
  } else {
    key.back() = static_cast<char>(key.back() - 1);
    key.resize(std::min(key.size() + 8, kMaxKeySize), '\xFF');
  }
  return key;
}

/// Whether `key` lies between the bounds of `scan`, as HBase reads them.
bool WasAskedFor(std::string_view key, const wire::Scan& scan, bool reversed) {
  if (reversed) return (scan.start.empty() || key <= scan.start) && key > scan.stop;
  return key >= scan.start && (scan.stop.empty() || key < scan.stop);
}

/// Throws unless `rows` can be the answer to `scan`. Any scanner's rows are sorted, so the first
/// and the last stand for them all.
void RequireAnswerTo(const wire::Scan& scan, bool reversed, const Rows& rows) {
  if (rows.empty()) return;
  const auto fail = [](const std::string& what) {
    Fail(ErrorCode::kServer, "the gateway sent " + what +
                                 ". It is likely the reply to another scan, as when a load "
                                 "balancer spreads one scanner's calls over several gateways");
  };
  const std::string_view first = rows.front().key();
  const std::string_view last = rows.back().key();
  for (const std::string_view key : {first, last}) {
    if (WasAskedFor(key, scan, reversed)) continue;
    fail("the stored row " + keycodec::Quote(key) + ", which was not asked for");
  }
  if (reversed ? first < last : first > last) fail("rows in the wrong direction");
}

}  // namespace

RangePager::RangePager(const RowRange& range, bool reversed)
    : unread_(Sendable(range)), reversed_(reversed) {}

void RangePager::Prepare(PageRequest& request, std::size_t rows) const {
  const std::string stop = unread_.stop().value_or("");
  if (reversed_) {
    // HBase includes the high bound and excludes the low one, the opposite of a RowRange.
    const bool may_repeat_stop = !stop.empty() && !HasPredecessor(stop);
    request.scan.__set_start(may_repeat_stop ? stop : JustBelow(stop));
    request.scan.__set_stop(JustBelow(unread_.start()));
    if (may_repeat_stop) ++rows;
  } else {
    request.scan.__set_start(unread_.start());
    request.scan.__set_stop(stop);
  }
  request.SetRows(rows);
}

void RangePager::Advance(const PageRequest& request, Page& page) {
  RequireAnswerTo(request.scan, reversed_, page.rows);
  RowRange rest = RowRange::Empty();
  if (page.resume_after) {
    rest = Sendable(unread_.Beyond(*page.resume_after, reversed_));
    if (rest == unread_ || (!page.rows.empty() && rest.Contains(page.rows.back().key())))
      Fail(ErrorCode::kServer, "a page says to resume at a key that the scan has passed");
  } else if (std::cmp_greater_equal(page.rows.size(), request.rows)) {
    rest = Sendable(unread_.Beyond(page.rows.back().key(), reversed_));
  }
  // Only a reversed page asks for more than is unread: the stop key, and a few below the start.
  while (!page.rows.empty() && !unread_.Contains(page.rows.back().key())) page.rows.pop_back();
  if (!page.rows.empty() && !unread_.Contains(page.rows.front().key())) {
    page.rows.erase(page.rows.begin());
  }
  unread_ = std::move(rest);
}

Rows ReadStoredRows(const StoredTable& table, RangePager& pager, wire::Scan scan, std::size_t rows,
                    Deadline deadline) {
  PageRequest request{.scan = std::move(scan)};
  Page page;
  while (page.rows.empty() && !pager.done()) {
    pager.Prepare(request, rows);
    page = table.backend().ReadPage(table.name(), request, deadline);
    pager.Advance(request, page);
  }
  return std::move(page.rows);
}

}  // namespace hbase_client::internal
