#include <hbase_client/import.h>

#include <algorithm>
#include <system_error>

#include <keycodec/escape.h>
#include "base/errors.h"
#include "import/duplicate_finder.h"
#include "import/row_builder.h"
#include "import/row_source.h"
#include "text/line_reader.h"
#include "text/wording.h"

namespace hbase_client::internal::tools {
namespace {

constexpr std::string_view kOperation = "import into";
constexpr std::uint64_t kRowsBetweenProgress = 1024;

std::string DescribeDuplicates(const ImportReport& report) {
  std::string text = "found " + Counted(report.duplicate_rows, "row") +
                     " with a duplicate key, whose values replaced the earlier ones:";
  for (const DuplicateKey& duplicate : report.duplicates) {
    text += "\n  line " + std::to_string(duplicate.line) + " repeats " +
            keycodec::Quote(duplicate.key) + " from line " + std::to_string(duplicate.first_line);
  }
  return report.duplicate_rows > report.duplicates.size() ? text + "\n  ..." : text;
}

class Importer {
 public:
  Importer(const TableDescription& description, const Table& table, std::istream& in,
           const ImportOptions& options)
      : options_(options),
        table_name_(table.name()),
        lines_(in),
        source_(OpenRowSource(lines_, options, report_.notes)),
        builder_(*source_, options, description),
        writer_(table.NewWriter({.client_timestamps = true})) {}

  ImportReport Run() {
    Attempt([&] { QueueRows(); });
    Attempt([&] { writer_.Close(); });
    if (!failure_) Attempt([&] { duplicates_.Report(report_); });
    if (failure_) Throw(*failure_);

    report_.rows = writer_.applied();
    if (builder_.lowered_names()) {
      report_.notes.emplace_back(
          "the columns' names were put in lower case, as the key's was given; to keep them, give "
          "the key's as the file spells it");
    }
    if (report_.duplicate_rows == 0) return report_;
    if (!options_.allow_duplicate_keys)
      Throw({.code = ErrorCode::kInvalidArgument, .reason = DescribeDuplicates(report_)});
    report_.notes.push_back(DescribeDuplicates(report_));
    return report_;
  }

 private:
  void QueueRows() {
    while (source_->Next()) {
      builder_.Build();
      Put();
      last_line_ = source_->line();
      if (++queued_ % kRowsBetweenProgress == 0 && options_.on_progress) {
        options_.on_progress(queued_);
      }
      duplicates_.Add(builder_.key(), last_line_);
    }
    reached_end_ = true;
  }

  void Put() try { writer_.Put(builder_.key(), builder_.cells()); } catch (const BatchError&) {
    throw;
  } catch (const Error& error) {
    FailAtLine(source_->line(), error.details().reason, error.code());
  }

  /// Runs one step and keeps the first failure, so that the steps after it can still settle what
  /// was written.
  void Attempt(const std::function<void()>& step) {
    std::optional<ErrorDetails> failure;
    try {
      step();
    } catch (const BatchError& error) {
      failure = error.details();
      in_doubt_ |= std::ranges::any_of(error.failures(), &BatchFailure::outcome_unknown);
      if (!error.failures().empty()) failure->reason = Explain(error.failures().front().cause);
      if (failure_ && failure_->code != ErrorCode::kBatch) {
        failure_->code = ErrorCode::kBatch;
        failure_->reason += "; and a write failed: " + failure->reason;
      }
    } catch (const Error& error) {
      failure = error.details();
    } catch (const std::system_error& error) {
      failure = {.code = ErrorCode::kUnavailable, .reason = error.what()};
    }
    if (!failure_) failure_ = failure;
  }

  std::string WhatWasWritten() const {
    const std::uint64_t applied = writer_.applied();
    if (queued_ == 0) return "Nothing was written.";
    const std::string reach =
        reached_end_ ? "the whole file" : "up to and including line " + std::to_string(last_line_);
    if (applied == queued_) return "Written: " + Counted(applied, "row") + ", " + reach + ".";
    const bool refused = !in_doubt_;
    if (refused && applied == 0) return "Nothing was written.";
    return "Sent: " + Counted(queued_, "row") + ", " + reach + ". HBase confirmed " +
           WithCommas(applied) + "; the other " + WithCommas(queued_ - applied) +
           (refused ? " were not written." : " may or may not be written. Import the file again.");
  }

  [[noreturn]] void Throw(ErrorDetails details) const {
    details.operation = kOperation;
    details.table = table_name_;
    details.key.clear();
    details.reason = Explain(details) + "\n" + WhatWasWritten();
    details.remedy = {};
    throw ImportError(std::move(details), writer_.applied());
  }

  const ImportOptions& options_;
  std::string table_name_;
  ImportReport report_;
  LineReader lines_;
  std::unique_ptr<RowSource> source_;
  RowBuilder builder_;
  Writer writer_;
  DuplicateFinder duplicates_;

  std::uint64_t queued_ = 0;
  std::uint64_t last_line_ = 0;
  bool reached_end_ = false;
  /// Some write that failed may have been applied.
  bool in_doubt_ = false;
  std::optional<ErrorDetails> failure_;
};

}  // namespace
}  // namespace hbase_client::internal::tools

namespace hbase_client::inline tools {

ImportReport Import(const Client& client, const Table& table, std::istream& in,
                    const ImportOptions& options) {
  return internal::InContext(internal::tools::kOperation, table.name(), "", [&] {
    if (options.key_columns.empty()) {
      internal::Fail(ErrorCode::kInvalidArgument, "name at least one key column");
    }
    return internal::tools::Importer(client.DescribeTable(table.name()), table, in, options).Run();
  });
}

}  // namespace hbase_client::inline tools
