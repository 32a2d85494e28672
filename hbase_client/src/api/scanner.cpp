#include <hbase_client/scanner.h>

#include <hbase_client/table.h>
#include "api/read_requests.h"
#include "base/errors.h"
#include "table/live_table.h"

namespace hbase_client {

struct Scanner::State {
  std::string table;
  /// Null once the scan has ended or failed.
  std::unique_ptr<internal::Cursor> rows;
  bool unordered = false;
  bool reversed = false;
  /// Empty before the first row, unless the scan was resumed.
  std::string last_key{};
  std::exception_ptr failure{};
};

Scanner Table::Scan(const keycodec::RowRange& range, const ScanOptions& options) const {
  return internal::InContext("scan", name(), "", [&] {
    auto state = std::make_unique<Scanner::State>(
        Scanner::State{.table = name(),
                       .rows = table_->Scan(internal::ToScanRequest(range, options, timeout_)),
                       .unordered = options.unordered,
                       .reversed = options.reverse});
    if (!options.resume_token.empty()) {
      state->last_key = internal::FromResumeToken(options.resume_token, options.reverse);
    }
    return Scanner(std::move(state));
  });
}

Scanner::Scanner(std::unique_ptr<State> state) : state_(std::move(state)) {}
Scanner::Scanner(Scanner&&) noexcept = default;
Scanner& Scanner::operator=(Scanner&&) noexcept = default;
Scanner::~Scanner() = default;

const Row* Scanner::Next() {
  State& state = *state_;
  if (state.failure) std::rethrow_exception(state.failure);
  if (!state.rows) return nullptr;
  try {
    const Row* row =
        internal::InContext("scan", state.table, "", [&] { return state.rows->Next(); });
    if (row == nullptr) {
      state.rows = nullptr;
    } else {
      state.last_key = row->key();
    }
    return row;
  } catch (...) {
    state.failure = std::current_exception();
    state.rows = nullptr;
    throw;
  }
}

std::string Scanner::ResumeToken() const {
  if (state_->unordered) {
    internal::Fail(ErrorCode::kUnsupported, "an unordered scan has no position to resume from");
  }
  return internal::ToResumeToken(state_->last_key, state_->reversed);
}

}  // namespace hbase_client
