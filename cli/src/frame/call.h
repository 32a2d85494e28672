#pragma once

#include <chrono>
#include <cstdint>
#include <istream>
#include <limits>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include <hbase_client/client.h>
#include <keycodec/codec.h>
#include "frame/command.h"
#include "frame/command_line.h"
#include "frame/program.h"

namespace cli {

class ErrorOutput;

/// One run of a command: its command line, its console and its connection to HBase. Flags are named
/// without their dashes. A value that can't be parsed throws UsageError.
class Call {
 public:
  Call(CommandLine line, const Console& console);

  const std::vector<std::string>& arguments() const { return line_.arguments; }
  const std::string& argument(std::size_t index) const { return line_.arguments.at(index); }
  /// Unescapes an argument as a row key. Throws if --codec, or every codec, would refuse the key.
  std::string Key(std::size_t index) const;
  /// The same, of the arguments from `first` on.
  std::vector<std::string> Keys(std::size_t first) const;

  bool Has(std::string_view flag) const { return line_.flags.contains(flag); }
  /// Throws UsageError if both were given.
  void RefuseBoth(std::string_view flag, std::string_view other) const;
  /// As typed.
  std::optional<std::string> Text(std::string_view flag) const;
  std::vector<std::string> Texts(std::string_view flag) const;
  /// With each \xNN undone.
  std::optional<std::string> Bytes(std::string_view flag) const;
  std::optional<std::int64_t> Number(
      std::string_view flag, std::int64_t min = 0,
      std::int64_t max = std::numeric_limits<std::int64_t>::max()) const;
  /// Such as 500ms or 7d.
  std::optional<std::chrono::milliseconds> Duration(std::string_view flag) const;
  std::optional<keycodec::Codec> Codec(std::string_view flag = "codec") const;

  /// --url, or the default.
  std::string url() const;
  /// Connects on first use.
  const hbase_client::Client& client();
  /// Connects a separate client, whose warnings are printed as by Note.
  hbase_client::Client Connect(std::string_view url) const;
  /// These two throw if --codec was given and the table has a different codec.
  hbase_client::Table OpenTable(std::string_view name);
  hbase_client::TableDescription DescribeTable(std::string_view name);

  /// The stream for results. It fails on a closed pipe or a full disk. A command with unbounded
  /// output should then stop, and let main report the error.
  std::ostream& out() const { return console_.out; }
  std::istream& in() const { return console_.in; }
  /// Opens a file, or standard input for "-". The stream lives as long as the call.
  std::istream& OpenInput(const std::string& path);
  /// Prints a line on standard error. Safe from any thread.
  void Note(std::string_view line) const;
  /// Shows `line` on standard error until the next one, if that is a terminal. See Progress.
  void ShowStatus(std::string_view line) const;
  /// Returns if --yes was given, or the user answers yes to `question`. Throws otherwise.
  void Confirm(std::string_view question) const;
  /// Like Confirm, for an action on a table. The user may take hours to answer, so this also throws
  /// if the table has meanwhile been replaced, restored, enabled or disabled.
  void ConfirmOn(std::string_view table, std::string_view question);

 private:
  CommandLine line_;
  const Console& console_;
  std::shared_ptr<ErrorOutput> errors_;
  std::vector<std::unique_ptr<std::istream>> files_;
  std::optional<hbase_client::Client> client_;
};

/// `text` with each \xNN undone. An error names it as `what`.
std::string ParseBytes(std::string_view what, std::string_view text);
/// A whole number from `min` to `max`. An error names it as `what`.
std::int64_t ParseNumber(std::string_view what, std::string_view text, std::int64_t min,
                         std::int64_t max);

/// A line such as "1,200,000 rows read, 250,000 a second" on standard error, if that is a terminal.
/// It is redrawn a few times a second, and wiped at the end.
class Progress {
 public:
  /// `what` is the text after the count, such as "rows read".
  Progress(const Call& call, std::string what) : call_(call), what_(std::move(what)) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// `done` counts from the start. For one thread at a time.
  void Update(std::uint64_t done);

 private:
  using Clock = std::chrono::steady_clock;

  const Call& call_;
  std::string what_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_ = started_;
};

}  // namespace cli
