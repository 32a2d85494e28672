#include "frame/call.h"

#include <cerrno>
#include <fstream>
#include <mutex>
#include <system_error>
#include <utility>

#include <keycodec/escape.h>
#include "base/units.h"
#include "frame/text.h"

namespace cli {

/// Standard error, shared by notes from any thread and a status line that they push down.
class ErrorOutput {
 public:
  explicit ErrorOutput(std::ostream& stream) : stream_(stream) {}

  void Write(std::string_view text, bool is_status) {
    const std::scoped_lock lock(mutex_);
    if (status_shown_) stream_ << "\r\x1B[K";
    stream_ << text << std::flush;
    status_shown_ = is_status && !text.empty();
  }

 private:
  std::mutex mutex_;
  std::ostream& stream_;
  bool status_shown_ = false;
};

namespace {

/// A client's warnings. They are held until it has connected, since the error of a failed
/// connection says the same again.
class Warnings {
 public:
  explicit Warnings(std::shared_ptr<ErrorOutput> errors) : errors_(std::move(errors)) {}

  void Add(std::string_view message) {
    const std::scoped_lock lock(mutex_);
    held_.append("warning: ").append(message).push_back('\n');
    if (released_) errors_->Write(std::exchange(held_, ""), false);
  }

  void Release() {
    const std::scoped_lock lock(mutex_);
    released_ = true;
    errors_->Write(std::exchange(held_, ""), false);
  }

 private:
  std::shared_ptr<ErrorOutput> errors_;
  std::mutex mutex_;
  std::string held_;
  bool released_ = false;
};

}  // namespace

Call::Call(CommandLine line, const Console& console)
    : line_(std::move(line)),
      console_(console),
      errors_(std::make_shared<ErrorOutput>(console.err)) {}

std::string Call::Key(std::size_t index) const {
  std::string key = ParseBytes("key", argument(index));
  const std::optional<keycodec::Codec> codec = Codec();
  // Throws for a key that the codec refuses; `none` refuses those that every codec does.
  (codec && codec->complete() ? *codec : keycodec::Codec()).Bucket(key);
  return key;
}

std::vector<std::string> Call::Keys(std::size_t first) const {
  std::vector<std::string> keys;
  for (std::size_t i = first; i < arguments().size(); ++i) keys.push_back(Key(i));
  return keys;
}

void Call::RefuseBoth(std::string_view flag, std::string_view other) const {
  if (!Has(flag) || !Has(other)) return;
  throw UsageError("give --" + std::string(flag) + " or --" + std::string(other) + ", not both");
}

std::optional<std::string> Call::Text(std::string_view flag) const {
  if (!Has(flag)) return std::nullopt;
  return Texts(flag).front();
}

std::vector<std::string> Call::Texts(std::string_view flag) const {
  const auto found = line_.flags.find(flag);
  return found == line_.flags.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> Call::Bytes(std::string_view flag) const {
  if (!Has(flag)) return std::nullopt;
  return ParseBytes("--" + std::string(flag), *Text(flag));
}

std::optional<std::int64_t> Call::Number(std::string_view flag, std::int64_t min,
                                         std::int64_t max) const {
  if (!Has(flag)) return std::nullopt;
  return ParseNumber("--" + std::string(flag), *Text(flag), min, max);
}

std::optional<std::chrono::milliseconds> Call::Duration(std::string_view flag) const try {
  if (!Has(flag)) return std::nullopt;
  return hbase_client::internal::ParseDuration(*Text(flag));
} catch (const hbase_client::Error& error) {
  throw UsageError("--" + std::string(flag) + ": " + error.what());
}

std::optional<keycodec::Codec> Call::Codec(std::string_view flag) const {
  if (!Has(flag)) return std::nullopt;
  return keycodec::Codec::Parse(*Text(flag));
}

std::string Call::url() const { return Text(kUrlFlag.name).value_or(console_.default_url); }

std::istream& Call::OpenInput(const std::string& path) {
  if (path == "-") return console_.in;
  auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
  file->peek();  // A directory opens, and fails only when it is read.
  if (file->fail()) {
    throw std::system_error(errno, std::generic_category(), "can't read " + keycodec::Quote(path));
  }
  return *files_.emplace_back(std::move(file));
}

void Call::Note(std::string_view line) const { errors_->Write(std::string(line) + '\n', false); }

void Call::ShowStatus(std::string_view line) const {
  if (console_.err_is_terminal) errors_->Write(line, true);
}

void Call::Confirm(std::string_view question) const {
  if (Has(kYesFlag.name)) return;
  if (!console_.in_is_terminal) {
    throw UsageError("there is no terminal to ask \"" + std::string(question) +
                     "\"; give --yes to go ahead");
  }
  errors_->Write(std::string(question) + " [y/N] ", false);
  std::string answer;
  std::getline(console_.in, answer);
  if (answer != "y" && answer != "Y" && answer != "yes") {
    throw std::runtime_error("nothing was changed");
  }
}

void Call::ConfirmOn(std::string_view table, std::string_view question) {
  if (Has(kYesFlag.name)) return;
  const auto state = [&]() -> std::int64_t {
    try {
      return client().DescribeTable(table).state_changed;
    } catch (const hbase_client::CodecMismatchError&) {
      return 0;  // A table whose marker is broken can still be dropped.
    }
  };
  const std::int64_t asked_about = state();
  Confirm(question);
  if (state() != asked_about) {
    throw std::runtime_error(
        "the table was replaced, restored, enabled or disabled after the question was asked; "
        "nothing was changed");
  }
}

std::string ParseBytes(std::string_view what, std::string_view text) try {
  return keycodec::Unescape(text);
} catch (const keycodec::Error& error) {
  throw UsageError(std::string(what) + ": " + error.what());
}

std::int64_t ParseNumber(std::string_view what, std::string_view text, std::int64_t min,
                         std::int64_t max) {
  const auto number = hbase_client::internal::ParseInteger<std::int64_t>(text);
  if (number && *number >= min && *number <= max) return *number;
  const std::string upper =
      max == std::numeric_limits<std::int64_t>::max() ? " up" : " to " + std::to_string(max);
  throw UsageError(std::string(what) + " must be a whole number from " + std::to_string(min) +
                   upper + ", not " + keycodec::Quote(text));
}

const hbase_client::Client& Call::client() {
  if (!client_) client_ = Connect(url());
  return *client_;
}

hbase_client::Client Call::Connect(std::string_view url) const {
  const auto warnings = std::make_shared<Warnings>(errors_);
  const auto log = [warnings](hbase_client::LogLevel level, std::string_view message) {
    if (level >= hbase_client::LogLevel::kWarning) warnings->Add(message);
  };
  hbase_client::Client client = hbase_client::Client::Connect(url, {.logger = log});
  warnings->Release();
  return client;
}

hbase_client::Table Call::OpenTable(std::string_view name) {
  const std::optional<keycodec::Codec> codec = Codec();
  return codec ? client().OpenTable(name, *codec) : client().OpenTable(name);
}

hbase_client::TableDescription Call::DescribeTable(std::string_view name) {
  const std::optional<keycodec::Codec> codec = Codec();
  hbase_client::TableDescription table = client().DescribeTable(name);
  if (codec && !codec->StoresLike(table.codec)) {
    throw std::runtime_error("the table " + keycodec::Quote(name) + " has the codec " +
                             table.codec.spec() + ", not " + codec->spec());
  }
  return table;
}

Progress::~Progress() { call_.ShowStatus(""); }

void Progress::Update(std::uint64_t done) {
  using std::chrono::milliseconds;
  const Clock::time_point now = Clock::now();
  if (now - drawn_ < milliseconds(200)) return;
  drawn_ = now;
  const std::uint64_t rate = done * 1000 / ((now - started_) / milliseconds(1));
  call_.ShowStatus(WithCommas(done) + " " + what_ + ", " + WithCommas(rate) + " a second");
}

}  // namespace cli
