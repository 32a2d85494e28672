#include <map>
#include <random>
#include <set>

#include <gmock/gmock.h>

#include "backends/thrift/batches.h"

namespace hbase_client::internal {
namespace {

using Puts = std::vector<wire::Put>;

/// Puts to 6 keys, of which one to ten fill a call. A put's qualifier is its position.
Puts AnyPuts(std::mt19937& random) {
  Puts puts(1 + random() % 12);
  for (int position = 0; wire::Put& put : puts) {
    put.row = std::to_string(random() % 6);
    if (random() % 3 != 0) put.__set_timestamp(1);
    wire::Cell& cell = put.cells.emplace_back();
    cell.qualifier = std::to_string(position++);
    cell.value.resize(kMaxBatchBytes / (2 + random() % 10));
  }
  return puts;
}

TEST(Repeats, ShareACallUnlessAllHaveTimestampsAndKeepTheirOrder) {
  using ByKey = std::map<std::string, std::vector<std::string>>;
  for (unsigned seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    Puts puts = AnyPuts(random);
    ByKey given;
    std::set<std::string> unstamped;
    for (const wire::Put& put : puts) {
      given[put.row].push_back(put.cells[0].qualifier);
      if (!IsStamped(put)) unstamped.insert(put.row);
    }

    ByKey sent;
    InBatches(puts, [&](std::span<const wire::Put> call) {
      std::size_t bytes = 0;
      std::set<std::string> keys;
      for (const wire::Put& put : call) {
        bytes += WireSize(put);
        const bool first_in_call = keys.insert(put.row).second;
        EXPECT_FALSE(first_in_call && sent.contains(put.row) && unstamped.contains(put.row));
        sent[put.row].push_back(put.cells[0].qualifier);
      }
      EXPECT_TRUE(bytes <= kMaxBatchBytes || (keys.size() == 1 && unstamped.contains(call[0].row)));
    });
    EXPECT_EQ(sent, given);
  }
}

}  // namespace
}  // namespace hbase_client::internal
