#include <algorithm>

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/serialize.hpp>

#include "import/row_source.h"
#include "text/line_reader.h"

namespace hbase_client::internal::tools {
namespace {

namespace json = boost::json;

/// Collects the members of one object from the parser's events. A parsed document would not do: it
/// keeps a number's value, whereas 1.10 and a 30-digit id must be stored as they were typed.
/// A nested object or array becomes its JSON text.
class Members {
 public:
  // Boost.JSON fixes these names. The line's length bounds every size.
  // NOLINTBEGIN(readability-identifier-naming)
  static constexpr std::size_t max_object_size = -1;
  static constexpr std::size_t max_array_size = -1;
  static constexpr std::size_t max_key_size = -1;
  static constexpr std::size_t max_string_size = -1;
  using Text = json::string_view;
  using Status = json::error_code&;

  bool on_document_begin(Status) {
    count_ = 0;
    return true;
  }
  static bool on_document_end(Status) { return true; }
  bool on_object_begin(Status) { return Open('{'); }
  bool on_object_end(std::size_t, Status) { return Close('}'); }
  bool on_array_begin(Status) { return Open('['); }
  bool on_array_end(std::size_t, Status) { return Close(']'); }
  bool on_key_part(Text part, std::size_t, Status) { return Gather(part); }
  bool on_key(Text part, std::size_t, Status) { return Gather(part) && TakeName(); }
  bool on_string_part(Text part, std::size_t, Status) { return Gather(part); }
  bool on_string(Text part, std::size_t, Status) {
    Gather(part);
    if (depth_ > 1) token_ = json::serialize(Text(token_));
    return TakeValue("");
  }
  bool on_number_part(Text part, Status) { return Gather(part); }
  bool on_int64(std::int64_t, Text part, Status) { return TakeValue(part); }
  bool on_uint64(std::uint64_t, Text part, Status) { return TakeValue(part); }
  bool on_double(double, Text part, Status) { return TakeValue(part); }
  bool on_bool(bool truth, Status) { return TakeValue(truth ? "true" : "false"); }
  bool on_null(Status) {
    if (depth_ == 1) values_[count_ - 1].is_null = true;
    return TakeValue("null");
  }
  static bool on_comment_part(Text, Status) { return true; }
  static bool on_comment(Text, Status) { return true; }
  // NOLINTEND(readability-identifier-naming)

  const std::vector<std::string>& names() const { return names_; }
  bool names_changed() const { return names_changed_; }
  std::optional<std::string_view> value(std::size_t index) const {
    if (values_[index].is_null) return std::nullopt;
    return values_[index].text;
  }

 private:
  struct Value {
    std::string text;
    bool is_null = false;
  };

  bool Gather(std::string_view part) {
    token_ += part;
    return true;
  }

  /// The text of the current member's value, ready for the next item.
  std::string& NextItem() {
    std::string& text = values_[count_ - 1].text;
    if (!text.empty() && text.back() != '{' && text.back() != '[' && text.back() != ':')
      text += ',';
    return text;
  }

  bool Open(char bracket) {
    if (depth_ == 0) {
      names_changed_ = names_.empty();
    } else {
      NextItem() += bracket;
    }
    ++depth_;
    return true;
  }

  bool Close(char bracket) {
    if (--depth_ > 0) {
      values_[count_ - 1].text += bracket;
    } else if (count_ != names_.size()) {
      names_.resize(count_);
      names_changed_ = true;
    }
    return true;
  }

  bool TakeName() {
    if (depth_ > 1) {
      NextItem() += json::serialize(Text(token_)) + ':';
    } else {
      if (count_ == names_.size() || names_[count_] != token_) {
        names_.resize(count_);
        names_.push_back(token_);
        names_changed_ = true;
      }
      if (count_ == values_.size()) values_.emplace_back();
      values_[count_].text.clear();
      values_[count_++].is_null = false;
    }
    token_.clear();
    return true;
  }

  bool TakeValue(std::string_view last_part) {
    NextItem().append(token_).append(last_part);
    token_.clear();
    return true;
  }

  std::vector<std::string> names_;
  bool names_changed_ = false;
  /// Only the first `count_` belong to this object; the rest keep their buffers for the next.
  std::vector<Value> values_;
  std::size_t count_ = 0;
  std::size_t depth_ = 0;
  std::string token_;
};

class JsonLinesSource : public RowSource {
 public:
  explicit JsonLinesSource(LineReader& lines) : lines_(lines) {}

  bool Next() override {
    const std::optional<std::string_view> text = lines_.NextNonBlank();
    if (!text) return false;
    constexpr std::string_view kRule = "JSON Lines has one whole object on each line";
    if ((*text)[text->find_first_not_of(" \t")] != '{') {
      FailAtLine(line(), std::string(kRule) + " (jq -c '.[]' makes that of an array)");
    }
    json::error_code error;
    parser_.reset();
    const std::size_t parsed = parser_.write_some(false, text->data(), text->size(), error);
    if (!error && parsed < text->size()) error = json::error::extra_data;
    if (error) {
      FailAtLine(line(), "not valid JSON: " + error.message() + " near byte " +
                             std::to_string(parsed + 1) + "; " + std::string(kRule));
    }
    if (names_changed() && std::ranges::find(names(), "") != names().end()) {
      FailAtLine(line(), "a member has no name");
    }
    return true;
  }

  const std::vector<std::string>& names() const override { return parser_.handler().names(); }
  bool names_changed() const override { return parser_.handler().names_changed(); }
  std::optional<std::string_view> field(std::size_t index) const override {
    return parser_.handler().value(index);
  }
  std::uint64_t line() const override { return lines_.line(); }

 private:
  LineReader& lines_;
  json::basic_parser<Members> parser_{json::parse_options()};
};

}  // namespace

std::unique_ptr<RowSource> OpenJsonLines(LineReader& lines) {
  return std::make_unique<JsonLinesSource>(lines);
}

}  // namespace hbase_client::internal::tools
