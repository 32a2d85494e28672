#include "text/line_reader.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <istream>
#include <system_error>

#include <boost/nowide/utf/utf.hpp>

namespace hbase_client::internal::tools {
namespace {

namespace utf = boost::nowide::utf;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// False for the bytes that need a second look: line endings, NUL and all beyond ASCII.
bool IsOrdinary(char byte) { return static_cast<signed char>(byte) > '\r'; }

}  // namespace

std::optional<std::string_view> LineReader::Next() {
  std::size_t size = 0;
  bool ordinary = true;
  while (size < unread().size() || Fill()) {
    const std::string_view text = unread();
    size = std::find_if(text.begin() + size, text.end(), [](char c) { return !IsOrdinary(c); }) -
           text.begin();
    if (size > kLongestLine) FailAtLine(line() + 1, "it is longer than the limit of 64 MiB");
    if (size == text.size()) continue;
    if (text[size] == '\n' || text[size] == '\r') break;
    ordinary = ordinary && text[size] == '\t';
    ++size;
  }
  if (unread().empty()) return std::nullopt;
  if (unread().substr(size) == "\r") Fill();

  ending_ = "";
  for (const std::string_view ending : {"\n", "\r\n", "\r"}) {
    if (ending_.empty() && unread().substr(size).starts_with(ending)) ending_ = ending;
  }
  std::string_view text = unread().substr(0, size);
  at_ = {.offset = at_.offset + size + ending_.size(), .line = line() + 1};
  if (ordinary) return text;
  CheckText(text);
  // Check every line, since concatenated files have byte-order marks in the middle.
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return text;
}

std::optional<std::string_view> LineReader::NextNonBlank() {
  std::optional<std::string_view> text = Next();
  while (text && text->find_first_not_of(" \t") == std::string_view::npos) text = Next();
  return text;
}

LineReader::Position LineReader::Mark() {
  marked_ = true;
  return at_;
}

/// Waits for one byte, and takes with it whatever else has arrived.
bool LineReader::Fill() {
  if (!marked_) {
    buffer_.erase(0, at_.offset);
    at_.offset = 0;
  }
  std::array<char, 1 << 16> chunk;  // NOLINT(*-member-init): only the part that is read is used.
  if (!in_.get(chunk[0])) {
    if (in_.bad()) throw std::system_error(errno, std::generic_category(), "can't read the input");
    return false;
  }
  buffer_.append(chunk.data(), 1 + in_.readsome(&chunk[1], chunk.size() - 1));
  return true;
}

void LineReader::CheckText(std::string_view text) const {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    FailAtLine(line(), "this is UTF-16; save the file as UTF-8, or use iconv -f UTF-16 -t UTF-8");
  }
  for (const char* at = text.begin(); at != text.end();) {
    const char* const start = at;
    const utf::code_point c = utf::utf_traits<char>::decode(at, text.end());
    if (c != 0 && utf::is_valid_codepoint(c)) continue;
    const std::string_view fault =
        c == 0 ? " is NUL, as in a binary or UTF-16 file, and text has none"
               : " is not UTF-8; save the file as UTF-8 (in Excel, \"CSV UTF-8\"), or use iconv";
    FailAtLine(line(), "byte " + std::to_string(start - text.begin() + 1) + std::string(fault));
  }
}

}  // namespace hbase_client::internal::tools
