#pragma once

#include <memory>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hbase_client/proxy.h>
#include <hbase_client/wire/Thrift2.h>
#include "handlers/stream.h"
#include "tests/support/mocked_table.h"

namespace hbase_client::test {

using apache::thrift::protocol::TProtocol;
using apache::thrift::transport::TTransport;
using internal::server::Dialect;

/// The layers that a program puts on its socket, opened.
std::shared_ptr<TProtocol> Speak(std::shared_ptr<TTransport> socket, const Dialect& dialect = {});

wire::Get GetOf(const std::string& key);
wire::Put PutOf(const std::string& key, const std::string& value = "v");

/// The keys of the scanner's next `count` rows.
std::vector<std::string> FetchKeys(wire::Thrift2Client& client, int scanner, int count);
/// MockedTable::Key of the numbers from `first` up to `last`, which is left out.
std::vector<std::string> Keys(int first, int last);

template <typename Exception = wire::IoError>
auto FailsWith(const std::string& text) {
  return ::testing::Throws<Exception>(
      ::testing::Field(&Exception::message, ::testing::HasSubstr(text)));
}

}  // namespace hbase_client::test
