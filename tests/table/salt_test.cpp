#include <map>
#include <set>
#include <thread>

#include "backend/requests.h"
#include "tests/support/differential/dice.h"
#include "tests/support/errors.h"
#include "tests/support/mocked_table.h"

namespace hbase_client::test {
namespace {

using keycodec::RowRange;
using enum ErrorCode;

using State = std::map<std::string, std::string>;

State StateOf(const std::optional<Row>& row) {
  State state;
  if (!row) return state;
  for (const Cell& cell : row->cells()) state[std::string(cell.qualifier)] = cell.value;
  return state;
}

/// A reader whose buckets are read one by one, in any order, with another client's writes between.
class SaltRaces : public ::testing::Test {
 protected:
  SaltRaces() {
    // HBase keeps replaced versions until a flush, and mem:// only as many as the family says.
    hbase.client.AlterTable("t", {.modify = {{"d", {.versions = 1000}}}});
    ON_CALL(*gateway_, Get)
        .WillByDefault([this](const auto& name, const auto& gets, auto deadline) {
          testing::Rows rows(gets.size());
          for (std::size_t turn = 0, first = dice.Below(gets.size()); turn < gets.size(); ++turn) {
            between_buckets();
            const std::size_t i = (first + turn) % gets.size();
            rows[i] = hbase.gateway->Get(name, internal::One(gets[i]), deadline).front();
          }
          return rows;
        });
  }

  /// Applies `mutation` and notes the state that follows.
  void Write(const Mutation& mutation) {
    hbase.table.Apply(mutation);
    states.push_back(StateOf(hbase.table.Get("k")));
  }

  /// The row had the state that is read at some moment of the read.
  void ExpectARealState() {
    states = {StateOf(hbase.table.Get("k"))};
    const State read = StateOf(reader.Get("k"));
    EXPECT_THAT(states, ::testing::Contains(read));
  }

  const MockedTable hbase{"salt:4"};
  /// --gtest_random_seed picks other races.
  Dice dice{static_cast<std::uint64_t>(GTEST_FLAG_GET(random_seed))};
  std::vector<State> states;
  std::function<void()> between_buckets = [] {};

 private:
  std::shared_ptr<testing::MockGateway> gateway_ = testing::MockGateway::Create(hbase.gateway);

 protected:
  const Table reader = testing::Connect(gateway_).OpenTable("t");
};

TEST_F(SaltRaces, AGetReturnsAStateThatTheRowHadMeanwhile) {
  int writes = 0;
  between_buckets = [&] {
    if (!dice.OneIn(3)) return;
    const std::string column = "d:" + std::to_string(dice.Below(3));
    Mutation mutation("k");
    if (dice.OneIn(4)) {
      dice.OneIn(2) ? mutation.DeleteRow() : mutation.DeleteColumn(column);
    } else {
      mutation.Put(column, std::to_string(++writes));
    }
    Write(mutation);
  };
  for (int i = 0; i < 100; ++i) ExpectARealState();
}

TEST_F(SaltRaces, SoItDoesBesidePutsWithOldTimestamps) {
  Timestamp event_time = 0;
  between_buckets = [&] {
    if (dice.OneIn(4))
      Write(Mutation("k").Put("d:" + std::to_string(dice.Below(3)), std::to_string(event_time),
                              event_time + 1));
    ++event_time;
  };
  for (int i = 0; i < 100; ++i) ExpectARealState();
}

TEST_F(SaltRaces, AKeyThatNeverHoldsStillStaysReadable) {
  int writes = 0;
  between_buckets = [&] { Write(Mutation("k").Put("d:a", std::to_string(++writes))); };
  for (int i = 0; i < 10; ++i) ExpectARealState();
  EXPECT_LE(writes, 11 * 2 * 4) << "two readings should do";

  between_buckets = [&] {
    ++writes;
    Write(Mutation("k").Put("d:" + std::to_string(writes % 5), std::to_string(writes)));
  };
  for (int i = 0; i < 10; ++i) ExpectARealState();
}

TEST(Salt, ADeleteThatStopsHalfwayHasDeletedAllOrNothing) {
  for (const Mutation& deletion : {Mutation("k").DeleteRow(), Mutation("k").DeleteFamily("d"),
                                   Mutation("k").DeleteColumn("d:q")}) {
    const MockedTable mocked("salt:4");
    for (Timestamp time = 1; time <= 20; ++time)
      mocked.table.Put("k", {{"d:q", "v"}}, {.timestamp = time});
    EXPECT_CALL(*mocked.gateway, Delete)
        .WillOnce([&](const auto& name, auto deletes, auto context) {
          deletes.pop_back();
          mocked.gateway->backing().Delete(name, deletes, context);
          testing::ThrowError(kOutcomeUnknown, "one region is offline");
        });
    EXPECT_THROW(mocked.table.Apply(deletion), OutcomeUnknownError);
    EXPECT_FALSE(mocked.table.Get("k"));
    EXPECT_FALSE(mocked.table.Get("k", {.columns = {"d:q"}, .filter = "ColumnPrefixFilter('q')"}));
    EXPECT_FALSE(mocked.table.Exists("k"));
    EXPECT_EQ(mocked.table.Count(), 0);
  }
}

TEST(Salt, AFinishedDeleteHidesNothingOnceItsFamilyHasBeenRemoved) {
  for (const Mutation& deletion : {Mutation("k").DeleteRow(), Mutation("k").DeleteFamily("e"),
                                   Mutation("k").DeleteColumn("e:q")}) {
    const MockedTable mocked("salt:4");
    mocked.client.AlterTable("t", {.add = {"e"}});
    mocked.table.Apply(deletion);
    mocked.table.Put("k", {{"e:q", "hidden"}}, {.timestamp = 500});
    EXPECT_FALSE(mocked.table.Get("k"));

    mocked.client.AlterTable("t", {.remove = {"e"}});
    mocked.client.AlterTable("t", {.add = {"e"}});
    mocked.table.Put("k", {{"e:q", "restored"}}, {.timestamp = 500});
    // A row that was written just now is read again in any case.
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
    EXPECT_EQ(mocked.table.Get("k").value().at("e:q"), "restored");
    EXPECT_TRUE(mocked.table.Exists("k"));
    EXPECT_EQ(mocked.table.Count(), 1);
  }
}

TEST(Salt, AScanNeitherTearsNorSkipsTheRowsThatAreWrittenMeanwhile) {
  constexpr int kRows = 200;
  const MockedTable mocked("salt:4");
  const auto write_each = [&](const std::function<void(Mutation&)>& change) {
    // Timestamps that differ from row to row leave the buckets at different keys.
    Writer writer = mocked.table.NewWriter({.batch_rows = 20});
    for (int i = 0; i < kRows; ++i) {
      Mutation mutation(MockedTable::Key(i));
      change(mutation);
      writer.Apply(mutation);
    }
    writer.Close();
  };
  write_each([](Mutation& row) { row.Put("d:old", "y"); });
  // Rows of the scan's own millisecond would all be read ahead, before any of them had changed.
  std::this_thread::sleep_for(std::chrono::milliseconds(3));

  std::set<State> seen;
  int rows = 0;
  for (const Row& row : mocked.table.Scan(RowRange::All(), {.page_rows = 15})) {
    seen.insert(StateOf(row));
    if (++rows != 10) continue;
    write_each([](Mutation& next) { next.Put("d:paid", "y"); });
    write_each([](Mutation& next) { next.Put("d:shipped", "y"); });
    write_each([](Mutation& next) { next.DeleteColumn("d:old"); });
  }
  EXPECT_EQ(rows, kRows);
  EXPECT_THAT(seen,
              ::testing::ElementsAre(State{{"old", "y"}}, State{{"paid", "y"}, {"shipped", "y"}}));
}

TEST(Salt, DeletedRowsDoNotCountTowardALimit) {
  const MockedTable mocked("salt:4");
  mocked.Fill(60);
  for (int i = 0; i < 50; ++i) mocked.table.Delete(MockedTable::Key(i));
  EXPECT_EQ(mocked.table.Count(RowRange::All(), {.limit = 5}), 5);
  EXPECT_EQ(mocked.table.Scan(RowRange::All(), {.limit = 1}).Next()->key(), MockedTable::Key(50));
}

}  // namespace

}  // namespace hbase_client::test
