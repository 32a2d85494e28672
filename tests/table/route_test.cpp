
#include "backend/retry.h"
#include "base/names.h"
#include "routing/layout_reader.h"
#include "schema/descriptor_text.h"
#include "schema/descriptors.h"
#include "tests/support/errors.h"
#include "tests/support/manual_clock.h"
#include "tests/support/mocked_table.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;
using internal::Deadline;
using keycodec::Codec;
using ::testing::DoDefault;
using testing::FailWith;
using enum ErrorCode;

/// As another process would, which tells this one nothing and waits out its lease.
void Replace(ManualClock& clock, const MockedTable& mocked, const Codec& codec) {
  testing::Backend& hbase = mocked.gateway->backing();
  hbase.DisableTable("t", Deadline::max());
  clock.Advance(internal::kLayoutLease);
  hbase.DeleteTable("t", Deadline::max());
  wire::TableDescriptor descriptor;
  descriptor.name = internal::ToWireName("t");
  descriptor.families.emplace_back().name = "d";
  internal::AddMarker(descriptor, codec);
  hbase.CreateTable(descriptor, {}, Deadline::max());
}

TEST(Route, AWriteThatLandsInAReplacedTableIsNotAcknowledged) {
  ManualClock clock;
  const MockedTable mocked("hash:4");
  EXPECT_CALL(*mocked.gateway, Put).WillOnce([&](auto&&... call) {
    Replace(clock, mocked, Codec());
    mocked.gateway->backing().Put(call...);
  });
  EXPECT_TRUE(Fails(kOutcomeUnknown, "replaced", [&] { mocked.table.Put("k", {{"d:q", "v"}}); }));
}

TEST(Route, AReadThatMeetsAReplacedTableIsDoneAgain) {
  ManualClock clock;
  const MockedTable mocked("hash:4");
  const Table table = mocked.client.OpenTable("t");
  EXPECT_CALL(*mocked.gateway, Get)
      .WillOnce([&](auto&&... call) {
        Replace(clock, mocked, Codec());
        mocked.client.OpenTable("t").Put("k", {{"d:q", "new"}});
        return mocked.gateway->backing().Get(call...);
      })
      .WillRepeatedly(DoDefault());
  EXPECT_EQ(table.Get("k").value().at("d:q"), "new");
}

TEST(Route, AWriteThatWaitedForAConnectionIsNotSentToAReplacedTable) {
  ManualClock clock;
  const MockedTable mocked("hash:4");
  EXPECT_CALL(*mocked.gateway, Put)
      .WillOnce([&](auto&&, auto&&, const testing::WriteContext& context) {
        Replace(clock, mocked, Codec::Hash(8));
        context.permit->RenewIfExpired(context);
      });
  const Table table = mocked.client.OpenTable("t");
  EXPECT_TRUE(Fails(kUnavailable, "waited to be sent", [&] { table.Put("k", {{"d:q", "v"}}); }));
}

TEST(Route, ARetryIsNotSentToAReplacedTable) {
  for (const bool replaced : {false, true}) {
    ManualClock clock;
    const MockedTable mocked("hash:4");
    const Table table = testing::Connect(internal::WithRetries(mocked.gateway)).OpenTable("t");
    int tries = 0;
    EXPECT_CALL(*mocked.gateway, Put).Times(replaced ? 1 : 2).WillRepeatedly([&] {
      if (replaced) Replace(clock, mocked, Codec::Hash(8));
      if (++tries == 1) testing::ThrowError(kUnavailable, "the region is moving");
    });
    const auto put = [&] { table.Put("k", {{"d:q", "v"}}); };
    EXPECT_EQ(bool(Fails(kUnavailable, "waited to be sent", put)), replaced);
  }
}

TEST(Route, AGetAndAPutAreOneCallEachUnderEveryCodec) {
  for (const char* spec : {"none", "hash:4", "salt:4"}) {
    const ManualClock clock;
    const MockedTable mocked(spec);
    ON_CALL(*mocked.gateway, capabilities)
        .WillByDefault(::testing::Return(testing::Capabilities{.remote = true}));
    const Table table = testing::Connect(mocked.gateway).OpenTable("t");
    table.Put("k", {{"d:q", "under salt, this one reads the cluster's clock"}});
    EXPECT_CALL(*mocked.gateway, Put).Times(50);
    EXPECT_CALL(*mocked.gateway, Get).Times(50);
    EXPECT_CALL(*mocked.gateway, Append).Times(0);
    EXPECT_CALL(*mocked.gateway, Describe).Times(::testing::AtMost(10));
    for (int i = 0; i < 50; ++i) {
      table.Put("k", {{"d:q", std::to_string(i)}});
      EXPECT_EQ(table.Get("k")->at("d:q"), std::to_string(i));
    }
  }
}

TEST(Route, AGetFailsIfAnotherRowComes) {
  const MockedTable mocked("none");
  EXPECT_CALL(*mocked.gateway, Get)
      .WillOnce(::testing::Return(testing::Rows{Row(nullptr, "other", {})}));
  EXPECT_TRUE(Fails(kServer, "not asked for", [&] { mocked.table.Get("k"); }));
}

TEST(Route, NoWriteIsResentOrStampedUnderNewVersionBehavior) {
  const MockedTable mocked("hash:4", {.client_timestamps = true});
  wire::FamilyDescriptor family;
  family.name = "d";
  family.__set_attributes({{"NEW_VERSION_BEHAVIOR", "true"}});
  mocked.gateway->ModifyFamily("t", family, Deadline::max());
  EXPECT_CALL(*mocked.gateway, Put)
      .WillOnce([](auto&&, const auto& puts, const testing::WriteContext& context) {
        EXPECT_FALSE(context.may_resend);
        EXPECT_FALSE(puts.front().__isset.timestamp);
      });
  mocked.client.OpenTable("t").Put("k", {{"d:q", "v"}});
}

/// In the form of HBase 2.6.
constexpr const char* kRefusal =
    "NoSuchColumnFamilyException: Column family hbsalt0 does not exist in region t,,1.a. in table "
    "'t', {TABLE_ATTRIBUTES => {READONLY => 'true', METADATA => {'a' => 'b'}}}, {NAME => 'd', "
    "MIN_VERSIONS => '2', VERSIONS => '3', KEEP_DELETED_CELLS => 'TTL', TTL => '100 SECONDS (1 "
    "MINUTE 40 SECOND)', METADATA => {'NEW_VERSION_BEHAVIOR' => 'true'}}, {NAME => "
    "'hbsalt1.hash.4', VERSIONS => '1', KEEP_DELETED_CELLS => 'FALSE', TTL => 'FOREVER'}\n\tat x";

TEST(DescriptorText, GivesTheSettingsThatDecideWhatIsRead) {
  const wire::TableDescriptor descriptor = internal::ParseDescriptorText(kRefusal).value();
  EXPECT_TRUE(internal::IsSealed(descriptor));
  EXPECT_EQ(internal::RecordedCodec(descriptor), Codec::Hash(4));
  const wire::FamilyDescriptor& family = descriptor.families.at(0);
  EXPECT_EQ(std::tuple(family.name, family.min_versions, family.max_versions, family.ttl_seconds),
            std::tuple("d", 2, 3, 100));
  EXPECT_EQ(family.keep_deleted_cells, wire::KeepDeletedCells::kUntilTtl);
  EXPECT_TRUE(internal::HasNewVersionBehavior(family));
  EXPECT_NO_THROW(internal::CheckNoHiddenCells({descriptor.families.at(1)}));
  EXPECT_EQ(internal::TtlOf(descriptor.families.at(1)), FamilySettings::kForever);
  EXPECT_FALSE(internal::ParseDescriptorText("the table has no column family 'hbsalt0'"));
}

TEST(DescriptorText, KeepsBareKeysOutOfAnEncodedTableThatCannotBeDescribed) {
  const MockedTable mocked("hash:4");
  ON_CALL(*mocked.gateway, Describe).WillByDefault(FailWith(kPermissionDenied));
  ON_CALL(*mocked.gateway, Exists).WillByDefault([](auto&&...) -> std::vector<bool> {
    throw Error({.code = kFamilyNotFound, .server_text = kRefusal});
  });
  EXPECT_TRUE(
      Fails(kCodecMismatch, "hash:4, not none", [&] { mocked.client.OpenTable("t", Codec()); }));
  EXPECT_EQ(mocked.client.OpenTable("t").codec(), Codec::Hash(4));
}

}  // namespace

}  // namespace hbase_client::test
