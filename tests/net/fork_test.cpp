#include <unistd.h>
#include <algorithm>
#include <optional>

#include <gtest/gtest.h>
#include <hbase_client/client.h>
#include <sys/wait.h>
#include "tests/support/errors.h"

namespace hbase_client::test {
namespace {

TEST(Fork, AChildIsRefusedItsParentsClientAndCanLetGoOfIt) {
  std::optional<Client> client = Client::Connect("mem://");
  std::optional<Table> table =
      client->CreateTable("t", {.families = {"d"}, .codec = keycodec::Codec::Hash(4)});
  std::optional<Writer> writer = table->NewWriter();
  writer->Put("flushed", {{"d:q", "v"}});
  writer->Flush();
  writer->Put("queued", {{"d:q", "v"}});
  Writer reassigned = table->NewWriter();
  std::optional<Scanner> scanner = table->Scan();

  const pid_t child = fork();
  if (child == 0) {
    alarm(30);
    const std::vector<std::function<void()>> calls = {[&] { table->Get("flushed"); },
                                                      [&] { table->Put("k", {{"d:q", "v"}}); },
                                                      [&] { writer->Put("k", {{"d:q", "v"}}); },
                                                      [&] { writer->Flush(); },
                                                      [&] { scanner->Next(); },
                                                      [&] { client->ListTables(); },
                                                      [&] { client->OpenTable("t"); }};
    const bool refused = std::ranges::all_of(calls, [](const auto& call) {
      return bool(Fails(ErrorCode::kUnsupported, "fork()", call));
    });
    scanner.reset();
    writer.reset();
    table.reset();
    client.reset();
    const Table own = Client::Connect("mem://").CreateTable("t", {.families = {"d"}});
    reassigned = own.NewWriter();
    _exit(refused && !own.Exists("k") ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  writer->Close();
  EXPECT_EQ(table->Count(), 2);
}

}  // namespace

}  // namespace hbase_client::test
