// A reader that is promised more of a reply than there is would sleep for bytes that never come.

#include <algorithm>

#include <gtest/gtest.h>
#include <thrift/transport/TBufferTransports.h>

#include <hbase_client/wire/thrift1_types.h>
#include "backends/thrift/channel.h"
#include "backends/thrift/v1/rows.h"
#include "backends/thrift/v2/rows.h"

namespace hbase_client::internal {
namespace {

using apache::thrift::transport::TMemoryBuffer;

constexpr std::int32_t kRows = 500;

/// Hands out a reply in small pieces, and checks each promise against what is left of it.
class PromisedLink final : public Link {
 public:
  PromisedLink(std::string reply, std::size_t& largest_promise)
      : reply_(std::move(reply)), left_(reply_), largest_promise_(largest_promise) {}

  void Expect(std::size_t bytes) override {
    EXPECT_LE(bytes, left_.size());
    largest_promise_ = std::max(largest_promise_, bytes);
  }
  std::string_view Receive(Deadline) override {
    const std::string_view piece = left_.substr(0, 7);
    left_.remove_prefix(piece.size());
    return piece;
  }
  void Send(std::string_view, Deadline) override {}
  bool IsAlive() const override { return true; }
  bool sent() const override { return true; }

 private:
  const std::string reply_;
  std::string_view left_;
  std::size_t& largest_promise_;
};

/// The parameter says whether the protocol is compact.
class LongReply : public ::testing::TestWithParam<bool> {
 protected:
  /// A channel on which the reply to a scan has `kRows` copies of `row`.
  Channel Replying(const auto& row) {
    const auto buffer = std::make_shared<TMemoryBuffer>();
    const std::shared_ptr<TProtocol> out =
        GetParam() ? apache::thrift::protocol::TCompactProtocolFactory().getProtocol(buffer)
                   : apache::thrift::protocol::TBinaryProtocolFactory().getProtocol(buffer);
    out->writeMessageBegin("getScannerResults", apache::thrift::protocol::T_REPLY, 0);
    out->writeStructBegin("");
    out->writeFieldBegin("", TType::T_LIST, 0);
    out->writeListBegin(TType::T_STRUCT, kRows);
    for (std::int32_t i = 0; i < kRows; ++i) row.write(out.get());
    out->writeFieldStop();
    return {std::make_unique<PromisedLink>(buffer->getBufferAsString(), largest_promise_),
            {.compact = GetParam()},
            {}};
  }

  std::size_t largest_promise_ = 0;
};

INSTANTIATE_TEST_SUITE_P(Wire, LongReply, ::testing::Bool());

TEST_P(LongReply, PromisesNoMoreThanComesOverThrift2) {
  for (const std::size_t value_size : {0, 1000}) {
    wire::Result row;
    row.__isset.stale = row.__isset.partial = false;
    row.__set_row("k");
    row.cells.emplace_back().family = "d";
    row.cells.back().value.resize(value_size);
    Channel channel = Replying(row);
    EXPECT_EQ(ReadScannedRows(channel, {.rows = kRows}).rows.size(), kRows);
    EXPECT_GT(largest_promise_, 10 * kRows);
  }
}

TEST_P(LongReply, PromisesNoMoreThanComesOverThrift1) {
  wire1::Cell cell;
  cell.__set_value("");
  cell.__set_timestamp(0);
  wire1::Result row;
  row.__set_row("k");
  row.__set_columns({{"d:", cell}});
  Channel channel = Replying(row);
  PageBuilder page;
  thrift1::ReadRows(channel, "getScannerResults", {.rows = kRows}, page);
  EXPECT_EQ(page.rows(), kRows);
  EXPECT_GT(largest_promise_, 10 * kRows);
}

}  // namespace
}  // namespace hbase_client::internal
