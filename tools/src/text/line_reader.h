#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

#include "base/errors.h"

namespace hbase_client::internal::tools {

/// The lines of UTF-8 text as people save it: with any line ending, and with or without a
/// byte-order mark. It holds about one line at a time, and waits for no more input than that.
///
/// Throws Error (kInvalidArgument, naming the line) for a line that is not UTF-8 or is longer than
/// kLongestLine, and std::system_error if the stream fails.
class LineReader {
 public:
  static constexpr std::size_t kLongestLine = 64 << 20;

  /// `in` must outlive the reader.
  explicit LineReader(std::istream& in) : in_(in) {}

  /// Returns the next line without its ending, or nullopt at the end. Valid until the next call.
  std::optional<std::string_view> Next();
  /// The same, passing over lines of nothing but spaces and tabs.
  std::optional<std::string_view> NextNonBlank();

  /// The number of the last line returned, from 1.
  std::uint64_t line() const { return at_.line; }
  /// How that line ended: "\n", "\r\n", "\r", or "" at the end of the input.
  std::string_view ending() const { return ending_; }

  struct Position {
    std::size_t offset = 0;
    std::uint64_t line = 0;
  };
  /// Marks the current position, for looking ahead. Everything read from now on stays in memory
  /// until ForgetMarks, so that Rewind can return to any mark.
  Position Mark();
  void Rewind(Position mark) { at_ = mark; }
  void ForgetMarks() { marked_ = false; }

 private:
  std::string_view unread() const { return std::string_view(buffer_).substr(at_.offset); }
  bool Fill();
  void CheckText(std::string_view text) const;

  std::istream& in_;
  std::string buffer_;
  Position at_;
  std::string_view ending_;
  bool marked_ = false;
};

/// Visits the keys of a file as people save it: one a line, with `\xNN` for any byte. Blank lines,
/// a heading and a spreadsheet's quotes are passed over.
///
/// Throws as LineReader does, and kInvalidArgument, naming the line, for a key that is malformed or
/// for which `visit` throws keycodec::Error.
void ReadKeyFile(std::istream& in, const std::function<void(std::string key)>& visit);

/// Throws Error for a fault in a line of an input file.
[[noreturn]] inline void FailAtLine(std::uint64_t line, const std::string& reason,
                                    ErrorCode code = ErrorCode::kInvalidArgument) {
  Fail(code, "line " + std::to_string(line) + ": " + reason);
}

}  // namespace hbase_client::internal::tools
