#include "backends/thrift/v1/reader.h"

#include <algorithm>
#include <map>

#include <hbase_client/wire/Thrift1.h>
#include <keycodec/codec.h>
#include "backends/thrift/batches.h"
#include "backends/thrift/channel.h"
#include "backends/thrift/v1/rows.h"
#include "base/errors.h"
#include "base/names.h"
#include "protocol/thrift1_forms.h"

namespace hbase_client::internal::thrift1 {
namespace {

/// How many scanners are opened to see whether a connection stays with one gateway.
constexpr std::size_t kTrialScanners = 4;

/// The client keeps no cookies, so a balancer can't tell its sessions apart by one.
constexpr const char* kBalancerRemedy =
    "give the load balancer sticky sessions by client address, list the gateways themselves in the "
    "URL, or use Thrift2";

bool NeedsScanner(const Selection& selection) {
  return selection.filter || !selection.cache_blocks;
}

bool IsOneColumn(const Selection& selection) {
  return selection.columns.size() == 1 && ColumnName(selection.columns.front()).qualifier;
}

/// Whether it selects one column and the marker family, as a get of one column does under salt.
bool IsOneColumnAndMarker(const Selection& selection) {
  return selection.columns.size() == 2 && ColumnName(selection.columns.front()).qualifier &&
         keycodec::Codec::IsMarker(selection.columns.back());
}

/// Merges two reads of one key. Each is a miss or holds the cells of one family.
Row Joined(Row one, Row other) {
  if (one.key().empty() || other.key().empty()) return one.key().empty() ? other : one;
  if (other.cells().front().family < one.cells().front().family) std::swap(one, other);
  std::vector<Cell> cells(one.cells().begin(), one.cells().end());
  cells.insert(cells.end(), other.cells().begin(), other.cells().end());
  PageBuilder page;
  page.CopyRow(one.key(), cells);
  return page.Finish().front();
}

bool ReadsFamily(const Selection& selection, std::string_view family) {
  return selection.columns.empty() ||
         std::ranges::any_of(selection.columns, [&](const std::string& column) {
           return ColumnName(column).family == family;
         });
}

}  // namespace

Rows Reader::Get(const std::vector<wire::Get>& gets) {
  Rows rows;
  rows.reserve(gets.size());
  InBatches(gets, [&](std::span<const wire::Get> batch) {
    while (!batch.empty()) {
      const Selection selection = LowerRead(batch.front());
      std::size_t alike = 1;
      while (alike < batch.size() && LowerRead(batch[alike]) == selection) ++alike;
      GetAlike(batch.first(alike), selection, rows);
      batch = batch.subspan(alike);
    }
  });
  return rows;
}

void Reader::GetAlike(std::span<const wire::Get> gets, const Selection& selection, Rows& rows) {
  if (selection.versions > 1 && IsOneColumn(selection) && !NeedsScanner(selection)) {
    for (const wire::Get& get : gets) rows.push_back(GetVersions(get.row, selection));
    return;
  }
  if (selection.versions > 1 && IsOneColumnAndMarker(selection) && !NeedsScanner(selection)) {
    // Read the traces last, so that if a delete has removed a cell, its trace is seen too.
    Selection traces = selection;
    traces.columns.erase(traces.columns.begin());
    for (const wire::Get& get : gets) {
      Row versions = GetVersions(get.row, selection);
      GetNewest({&get, 1}, traces, rows);
      rows.back() = Joined(std::move(versions), rows.back());
    }
    return;
  }
  RequireOneVersion(selection);
  if (NeedsScanner(selection)) {
    for (const wire::Get& get : gets) rows.push_back(GetByScan(get.row, selection));
  } else {
    GetNewest(gets, selection, rows);
  }
}

void Reader::GetNewest(std::span<const wire::Get> gets, const Selection& selection, Rows& rows) {
  channel_.Call({table_}, deadline_, [&] {
    // A batch waits for minutes on a disabled table, and is slower for one row.
    const bool single = gets.size() == 1;
    if (single) {
      client_.send_getRowWithColumnsTs(table_, gets.front().row, selection.columns,
                                       selection.before, selection.attributes);
    } else {
      std::vector<std::string> keys(gets.size());
      std::ranges::transform(gets, keys.begin(), &wire::Get::row);
      client_.send_getRowsWithColumnsTs(table_, keys, selection.columns, selection.before,
                                        selection.attributes);
    }
    PageBuilder page;
    ReadRows(channel_, single ? "getRowWithColumnsTs" : "getRowsWithColumnsTs",
             {.rows = gets.size(), .oldest = selection.oldest}, page);

    // The reply leaves out the misses.
    Rows found = page.Finish();
    auto next = found.begin();
    for (const wire::Get& get : gets) {
      rows.push_back(next != found.end() && next->key() == get.row ? std::move(*next++) : Row());
    }
    if (next != found.end()) FailAsMalformed();
  });
}

Row Reader::GetVersions(const std::string& key, const Selection& selection) {
  const std::string& column = selection.columns.front();
  std::vector<wire1::Cell> versions;
  channel_.Call({table_}, deadline_, [&] {
    client_.getVerTs(versions, table_, key, column, selection.before, selection.versions,
                     selection.attributes);
  });
  std::erase_if(versions, [&](const auto& cell) { return cell.timestamp < selection.oldest; });
  return NameCells(key, std::vector(versions.size(), column), versions);
}

// HBase makes a get as a scan with equal bounds, so a filter does the same in both.
Row Reader::GetByScan(const std::string& key, const Selection& selection) {
  wire1::Scan scan = ScanFor(selection);
  scan.__set_start(key);
  scan.__set_stop(key);
  Page page = Scan(std::move(scan), selection, 1, SIZE_MAX);
  return page.rows.empty() ? Row() : std::move(page.rows.front());
}

Page Reader::ReadPage(const PageRequest& request) {
  const Selection selection = LowerRead(request.scan);
  RequireOneVersion(selection);
  wire1::Scan scan = ScanFor(selection);
  scan.__set_start(request.scan.start);
  scan.__set_stop(request.scan.stop);
  scan.__set_reversed(request.scan.reversed);
  return Scan(std::move(scan), selection, request.rows, request.max_bytes);
}

Page Reader::Scan(wire1::Scan scan, const Selection& selection, std::size_t rows,
                  std::size_t max_bytes) {
  RequireOneGateway();
  scan.__set_caching(static_cast<std::int32_t>(rows));
  const std::int32_t scanner = channel_.Call(
      {.table = table_, .filtered = scan.__isset.filter}, deadline_,
      [&] { return client_.scannerOpenWithScan(table_, scan, selection.attributes); });
  const auto close = [&] {
    try {
      return Close(scanner);
    } catch (const Error&) {
      return true;  // This says nothing of the page, and the gateway will expire the scanner.
    }
  };
  Page page;
  try {
    page = Fetch(scanner, selection.oldest, rows, max_bytes);
  } catch (const Error&) {
    close();
    throw;
  }
  if (!close()) {
    sticky_ = false;
    Fail(ErrorCode::kServer,
         "the gateway does not know the scanner that was just read, so the rows may be "
         "another scan's. The likely cause is a load balancer before several gateways",
         {kBalancerRemedy});
  }
  return page;
}

bool Reader::Close(std::int32_t scanner) {
  return channel_.Call({table_}, deadline_, [&] {
    try {
      client_.scannerClose(scanner);
      return true;
    } catch (const wire1::IllegalArgument&) {
      return false;
    }
  });
}

// Every gateway numbers its scanners from 0, so at the wrong gateway an id may name another
// client's scanner, whose rows can look valid. One gateway's ids always rise, so an id that does
// not rise reveals several gateways. A socket always stays with one gateway.
void Reader::RequireOneGateway() {
  if (sticky_ || channel_.mode().transport == Transport::kSocket) return;
  const auto refuse = [] {
    Fail(ErrorCode::kUnsupported,
         "this address spreads its HTTP requests over several Thrift1 gateways, and a "
         "scanner is known only to the one that opened it",
         {kBalancerRemedy});
  };
  wire1::Scan scan;
  scan.__set_start(std::string(1, '\0'));
  scan.__set_stop(std::string(2, '\0'));
  scan.__set_caching(1);
  std::vector<std::int32_t> scanners;
  while (scanners.size() < kTrialScanners) {
    const std::int32_t scanner = channel_.Call(
        {table_}, deadline_, [&] { return client_.scannerOpenWithScan(table_, scan, {}); });
    // On refusal the scanners are left to expire, since a close could hit another client's.
    if (!scanners.empty() && scanner <= scanners.back()) refuse();
    scanners.push_back(scanner);
  }
  // Close in reverse. In opening order, four gateways in rotation would each get their own id.
  for (; !scanners.empty(); scanners.pop_back()) {
    if (!Close(scanners.back())) refuse();
  }
  sticky_ = true;
}

// A short page must mean the end of the range, so this fetches more if old rows were dropped.
Page Reader::Fetch(std::int32_t scanner, Timestamp oldest, std::size_t rows,
                   std::size_t max_bytes) {
  PageBuilder page;
  RowsRead read;
  std::size_t wanted = 0;
  while (page.rows() < rows && read.received == wanted && !read.cut) {
    wanted = rows - page.rows();
    read = channel_.Call({table_}, deadline_, [&] {
      client_.send_scannerGetList(scanner, static_cast<std::int32_t>(wanted));
      return ReadRows(channel_, "scannerGetList", {wanted, oldest, max_bytes}, page);
    });
  }
  return FinishPage(page, read.cut);
}

void Reader::RequireOneVersion(const Selection& selection) {
  if (selection.versions <= 1) return;
  std::map<std::string, wire1::FamilyDescriptor> families;
  channel_.Call({table_}, deadline_, [&] { client_.getColumnDescriptors(families, table_); });
  for (const auto& [name, family] : families) {
    if (family.max_versions > 1 && ReadsFamily(selection, ColumnName(name).family)) {
      Refuse("a read of several versions, other than a get of one column without a filter");
    }
  }
}

}  // namespace hbase_client::internal::thrift1
