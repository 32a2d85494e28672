#include <atomic>
#include <latch>
#include <mutex>
#include <set>

#include "backend/requests.h"
#include "scan/open_scan.h"
#include "tests/support/errors.h"
#include "tests/support/mocked_table.h"

namespace hbase_client::test {
namespace {

using internal::Deadline;
using internal::Page;
using internal::PageRequest;
using keycodec::RowRange;
using testing::ThrowError;
using enum ErrorCode;

/// Reads on from row `first`, checks each key, and returns the number after the last.
int ReadInOrder(Scanner rows, int first = 0) {
  for (const Row& row : rows) EXPECT_EQ(row.key(), MockedTable::Key(first++));
  return first;
}

/// Shows each request for a page to `look`, which may throw, before it is answered.
void WatchPages(const MockedTable& mocked, const std::function<void(const PageRequest&)>& look) {
  ON_CALL(*mocked.gateway, ReadPage)
      .WillByDefault([look, &backing = mocked.gateway->backing()](
                         const std::string& table, const PageRequest& request, Deadline deadline) {
        look(request);
        return backing.ReadPage(table, request, deadline);
      });
}

TEST(FanOut, AsksEveryBucketAtOnce) {
  std::latch all_asked(8);
  const MockedTable mocked("hash:8");
  mocked.Fill(40);
  WatchPages(mocked, [&](const PageRequest& request) {
    if (request.scan.start < "\x08") all_asked.arrive_and_wait();  // The gap is read last.
  });
  EXPECT_EQ(ReadInOrder(mocked.table.Scan()), 40);
}

TEST(FanOut, AsksEveryBucketAtOnceAgainWhenTheReaderOutrunsItsGuess) {
  std::latch all_asked_again(8);
  std::atomic<int> pages = 0;
  const MockedTable mocked("hash:8");
  mocked.Fill(400);
  WatchPages(mocked, [&](const PageRequest&) {
    if (++pages > 8) all_asked_again.arrive_and_wait();
  });
  internal::Executor executor(8);
  const auto rows = internal::OpenScan(
      std::make_shared<internal::StoredTable>("t", mocked.gateway, executor, internal::Settings()),
      mocked.table.codec(), {.expected_rows = 8, .page_timeout = std::chrono::minutes(1)});
  int count = 0;
  for (; count < 8; ++count) ASSERT_NE(rows->Next(), nullptr);
  EXPECT_EQ(pages, 8);
  while (rows->Next() != nullptr) ++count;
  EXPECT_EQ(count, 400);
  EXPECT_EQ(pages, 16);
}

TEST(FanOut, MergesKeysWhoseCommonBeginningShrinksAsTheScanGoes) {
  const MockedTable mocked("hash:3");
  std::set<std::string> keys;
  for (const std::size_t stem : {0, 1, 15, 16, 17, 40}) {
    for (const char next : {'\0', 'a', 'z', '\xFF'}) {
      for (std::size_t zeros = 0; zeros < 20; zeros += 3) {
        keys.insert(std::string(stem, 'm') + next + std::string(zeros, '\0'));
      }
    }
  }
  for (const std::string& key : keys) mocked.table.Put(key, {{"d:q", "v"}});

  const auto scanned = [&](const RowRange& range, bool reverse) {
    std::vector<std::string> found;
    for (const Row& row : mocked.table.Scan(range, {.reverse = reverse, .page_rows = 2})) {
      found.emplace_back(row.key());
    }
    if (reverse) std::ranges::reverse(found);
    return found;
  };
  const auto middle = keys.find(std::string(40, 'm') + 'a');
  EXPECT_EQ(scanned(RowRange::AtLeast(*middle), false), std::vector(middle, keys.end()));
  EXPECT_EQ(scanned(RowRange::Below(*middle), true), std::vector(keys.begin(), middle));
}

TEST(FanOut, NeedsOnlyOneConnection) {
  const MockedTable mocked("hash:8", {.connections = 1});
  mocked.Fill(100);
  EXPECT_EQ(ReadInOrder(mocked.table.Scan(RowRange::All(), {.page_rows = 3})), 100);
}

TEST(FanOut, ReadsLittleMoreThanTheLimit) {
  std::atomic<int> rows_asked = 0;
  const MockedTable mocked("hash:16");
  mocked.Fill(3000);
  WatchPages(mocked, [&](const PageRequest& request) { rows_asked += request.rows; });
  EXPECT_EQ(ReadInOrder(mocked.table.Scan(RowRange::All(), {.limit = 100})), 100);
  EXPECT_LE(rows_asked, 300);
}

TEST(FanOut, APinnedScanIsOneCallAndAnEmptyOneIsNone) {
  const MockedTable mocked("hash:64,delim=#,fields=1");
  for (int i = 0; i < 100; ++i) mocked.table.Put("ada#" + std::to_string(i), {{"d:q", "v"}});
  mocked.table.Put("adam#1", {{"d:q", "v"}});
  EXPECT_CALL(*mocked.gateway, ReadPage).Times(1);
  EXPECT_EQ(std::ranges::distance(mocked.table.Scan(RowRange::Prefix("ada#"))), 100);
  EXPECT_EQ(mocked.table.Count(RowRange::HalfOpen("ada#1", "ada#1")), 0);
  EXPECT_EQ(mocked.table.Count(RowRange::All(), {.limit = 0}), 0);
}

TEST(FanOut, ReadsAheadNoFurtherThanItsMemory) {
  constexpr std::size_t kMemory = 256 << 10;
  std::atomic<std::size_t> fetched = 0;
  const MockedTable mocked("hash:4", {.scan_memory = kMemory});
  mocked.Fill(2000, 1000);
  ON_CALL(*mocked.gateway, ReadPage).WillByDefault([&](const auto&... arguments) {
    Page page = mocked.gateway->backing().ReadPage(arguments...);
    fetched += page.rows.size();
    return page;
  });
  std::size_t read = 0;
  for (const Row& row : mocked.table.Scan()) {
    ASSERT_LE((fetched - ++read) * row.at("d:q").size(), kMemory);
  }
  EXPECT_EQ(read, 2000);
}

TEST(FanOut, HalvesPagesThatAreTooLargeOrTooSlow) {
  for (const ErrorCode code : {kTooLarge, kTimeout}) {
    const MockedTable mocked("none");
    mocked.Fill(500);
    WatchPages(mocked, [code](const PageRequest& request) {
      if (request.rows > 100) ThrowError(code, "too much");
    });
    EXPECT_EQ(ReadInOrder(mocked.table.Scan()), 500);
  }
}

TEST(FanOut, AFailedBucketFailsTheScanWhichCanBeResumed) {
  std::atomic<int> pages_left = 6;
  const MockedTable mocked("hash:4");
  mocked.Fill(200);
  WatchPages(mocked, [&](const PageRequest& request) {
    if (request.scan.start.starts_with('\x02') && --pages_left == 0) ThrowError(kServer, "broken");
  });

  Scanner rows = mocked.table.Scan(RowRange::All(), {.page_rows = 3});
  int read = 0;
  EXPECT_TRUE(Fails(kServer, "scan 't': bucket 2: broken", [&] {
    for (const Row& row : rows) EXPECT_EQ(row.key(), MockedTable::Key(read++));
  }));
  EXPECT_TRUE(Fails(kServer, "broken", [&] { rows.Next(); }));
  EXPECT_GT(read, 0);
  EXPECT_EQ(
      ReadInOrder(mocked.table.Scan(RowRange::All(), {.resume_token = rows.ResumeToken()}), read),
      200);
}

TEST(FanOut, NamesARowThatWasWrittenPastTheCodec) {
  const MockedTable mocked("hash:4");
  wire::Put put;
  put.row = mocked.table.codec().Encode("stray");
  put.row[0] = static_cast<char>(put.row[0] ^ 1);
  put.cells.emplace_back().family = "d";
  mocked.gateway->backing().Put("t", internal::One(put), Deadline::max());
  EXPECT_TRUE(Fails(kMisplacedRow, "stray", [&] { mocked.table.Count(); }));
}

TEST(FanOut, FailsIfTheCodecChangesUnderIt) {
  const MockedTable mocked("hash:4");
  mocked.Fill(100);
  Scanner rows = mocked.table.Scan(RowRange::All(), {.page_rows = 2});
  const Table following = mocked.client.OpenTable("t");
  Scanner followed = following.Scan(RowRange::All(), {.page_rows = 2});
  mocked.client.Detach("t");
  EXPECT_TRUE(Fails(kCodecMismatch, "has changed", [&] { followed.Next(); }));
  // A handle that was given the codec goes on reading with it.
  EXPECT_EQ(ReadInOrder(std::move(rows)), 100);
}

TEST(FanOut, DoesNotCallTheRowsOfAReplacedTableMisplaced) {
  const MockedTable mocked("hash:4");
  const Table table = mocked.client.OpenTable("t");
  std::once_flag replaced;
  WatchPages(mocked, [&](const PageRequest&) {
    std::call_once(replaced, [&] {
      mocked.client.DropTable("t");
      const Table plain = mocked.client.CreateTable("t", {.families = {"d"}});
      for (char bucket = 0; bucket < 4; ++bucket) {
        for (char key = 'a'; key <= 'z'; ++key) plain.Put(std::string{bucket, key}, {{"d:q", "v"}});
      }
    });
  });
  EXPECT_TRUE(Fails(kCodecMismatch, "replaced", [&] { table.Count(); }));
}

TEST(FanOut, RowsAndScannersOutliveTheirClient) {
  std::optional<MockedTable> mocked(std::in_place, "hash:4");
  mocked->Fill(100);
  Scanner rows = mocked->table.Scan(RowRange::All(), {.page_rows = 5});
  mocked.reset();
  const Row first = *rows.Next();
  EXPECT_EQ(ReadInOrder(std::move(rows), 1), 100);
  EXPECT_EQ(first.at("d:q"), "v");
}

}  // namespace
}  // namespace hbase_client::test
