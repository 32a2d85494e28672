#include <hbase_client/table.h>

#include "api/read_requests.h"
#include "api/write_requests.h"
#include "backend/requests.h"
#include "base/errors.h"
#include "base/page.h"
#include "table/live_table.h"
#include "writer/batch_writer.h"

namespace hbase_client {
namespace {

using internal::After;
using internal::CounterValue;
using internal::InContext;
using internal::One;

std::optional<Row> IfFound(Row row) {
  if (row.key().empty()) return std::nullopt;
  return row;
}

}  // namespace

Table::Table(std::shared_ptr<internal::LiveTable> table, std::chrono::milliseconds timeout)
    : table_(std::move(table)), timeout_(timeout) {}

const std::string& Table::name() const { return table_->name(); }

keycodec::Codec Table::codec() const { return table_->route()->codec(); }

Table Table::WithTimeout(std::chrono::milliseconds timeout) const {
  if (timeout.count() <= 0 || timeout > std::chrono::days(365)) {
    internal::Fail(ErrorCode::kInvalidArgument, "a timeout must be from 1 ms to 365 days");
  }
  return {table_, timeout};
}

std::optional<Row> Table::Get(std::string_view key, const GetOptions& options) const {
  return InContext("get", name(), key, [&] {
    internal::Rows rows = table_->Get(One(internal::ToGet(key, options)), After(timeout_));
    return IfFound(std::move(rows.front()));
  });
}

std::vector<std::optional<Row>> Table::MultiGet(ListView<std::string> keys,
                                                const GetOptions& options) const {
  return InContext("get", name(), "", [&] {
    std::vector<wire::Get> gets;
    gets.reserve(keys.size());
    for (const std::string& key : keys) gets.push_back(internal::ToGet(key, options));
    std::vector<std::optional<Row>> rows;
    rows.reserve(keys.size());
    for (Row& row : table_->Get(gets, After(timeout_))) {
      rows.push_back(IfFound(std::move(row)));
    }
    return rows;
  });
}

bool Table::Exists(std::string_view key, const GetOptions& options) const {
  return InContext("look for", name(), key, [&]() -> bool {
    return table_->Exists(One(internal::ToGet(key, options)), After(timeout_)).front();
  });
}

std::uint64_t Table::Count(const keycodec::RowRange& range, const ScanOptions& options) const {
  return InContext("count", name(), "", [&] {
    internal::ScanRequest request = internal::ToScanRequest(range, options, timeout_);
    request.keys_only = true;
    request.unordered = true;
    // The direction can change the count only through a filter.
    if (options.filter.empty()) request.scan.__set_reversed(false);
    std::uint64_t count = 0;
    for (const auto rows = table_->Scan(std::move(request)); rows->Next() != nullptr;) ++count;
    return count;
  });
}

void Table::Put(std::string_view key, ListView<ColumnValue> values,
                const WriteOptions& options) const {
  InContext("put", name(), key,
            [&] { table_->Apply(One(internal::ToPut(key, values, options)), After(timeout_)); });
}

void Table::Delete(std::string_view key, const WriteOptions& options) const {
  InContext("delete", name(), key,
            [&] { table_->Apply(One(internal::ToRowDelete(key, options)), After(timeout_)); });
}

void Table::Apply(const Mutation& mutation) const {
  InContext("mutate", name(), mutation.key(), [&] {
    internal::InSimplestForm(internal::ToMutations(mutation), [this](auto write) {
      table_->Apply(One(std::move(write)), After(timeout_));
    });
  });
}

std::int64_t Table::Increment(std::string_view key, std::string_view column, std::int64_t amount,
                              const WriteOptions& options) const {
  return IncrementColumns(key, {{column, amount}}, options).front();
}

std::vector<std::int64_t> Table::IncrementColumns(std::string_view key,
                                                  ListView<ColumnAmount> amounts,
                                                  const WriteOptions& options) const {
  return InContext("increment", name(), key, [&] {
    const Row row = table_->Modify(internal::ToIncrement(key, amounts, options), After(timeout_));
    std::vector<std::int64_t> sums;
    for (const ColumnAmount& amount : amounts) sums.push_back(CounterValue(row, amount.column));
    return sums;
  });
}

Row Table::Append(std::string_view key, ListView<ColumnValue> values,
                  const WriteOptions& options) const {
  return InContext("append to", name(), key, [&] {
    return table_->Modify(internal::ToAppend(key, values, options), After(timeout_));
  });
}

bool Table::CheckAndPut(std::string_view key, const Condition& condition,
                        ListView<ColumnValue> values, const WriteOptions& options) const {
  Mutation mutation(key, options);
  for (const ColumnValue& value : values) mutation.Put(value.column, value.value);
  return CheckAndMutate(condition, mutation);
}

bool Table::CheckAndDelete(std::string_view key, const Condition& condition,
                           const WriteOptions& options) const {
  return CheckAndMutate(condition, Mutation(key, options).DeleteRow());
}

bool Table::CheckAndMutate(const Condition& condition, const Mutation& mutation) const {
  return InContext("check and mutate", name(), mutation.key(), [&] {
    return table_->Mutate(internal::ToMutations(mutation), internal::ToCheck(condition),
                          After(timeout_));
  });
}

Writer Table::NewWriter(WriterOptions options) const {
  if (!options.on_unclosed_error) {
    options.on_unclosed_error = [table = table_](const BatchError& error) {
      table->cluster()->Log(LogLevel::kError, error.what());
    };
  }
  return Writer(std::make_unique<internal::BatchWriter>(table_, timeout_, std::move(options)));
}

}  // namespace hbase_client
