#include <hbase_client/salted_transport.h>

#include <climits>
#include <optional>
#include <utility>

#include <thrift/transport/TTransportException.h>

#include "handlers/session.h"

namespace hbase_client::inline server {
namespace {

using apache::thrift::transport::TTransportException;

constexpr std::size_t kKeptBytes = 2 << 20;

/// The caller is the program itself, so it is limited only as it would be by HBase's gateway.
ProxyOptions InProcess(ThriftApi api, const TableRules& rules) {
  return {.api = api, .tables = rules, .allow_admin = true, .limits = {.message_size = INT_MAX}};
}

}  // namespace

/// Passes the caller's requests to a Session, and lets the caller read each reply without a copy.
class SaltedTransport::Loop final : internal::server::Stream {
 public:
  Loop(const Client& client, const ProxyOptions& options) : service_(client, options) {}

  bool is_open() const { return session_.has_value(); }
  bool has_reply() const { return !reply_.empty(); }

  void Open() {
    if (!session_) session_.emplace(service_, static_cast<Stream&>(*this));
  }

  void Close() {
    session_.reset();
    requests_.clear();
    reply_ = {};
  }

  void Write(std::string_view bytes) {
    if (!session_) throw TTransportException(TTransportException::NOT_OPEN, "write before open");
    requests_ += bytes;
  }

  void Flush() {
    if (requests_.empty()) return;
    unserved_ = requests_;
    try {
      do {
        SetAsideReply();
        session_->ReleaseMemory();
      } while (session_->ServeOne() && session_->has_unread());
    } catch (const std::exception& error) {
      Close();
      throw TTransportException(TTransportException::CORRUPTED_DATA,
                                std::string("the call can't be read: ") + error.what());
    }
    requests_.clear();
    if (requests_.capacity() > kKeptBytes) requests_.shrink_to_fit();
  }

  std::size_t Read(char* into, std::size_t size) {
    if (!session_) throw TTransportException(TTransportException::NOT_OPEN, "read before open");
    const std::size_t count = reply_.copy(into, size);
    reply_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view AwaitCall() override { return std::exchange(unserved_, {}); }
  std::string_view ReceiveMore() override { return {}; }

  void Send(std::string_view reply) override {
    reply_ = reply_.empty() ? reply : std::string_view(backlog_.append(reply));
  }

  /// Saves the unread reply, which the next would overwrite if a caller sends before it reads.
  void SetAsideReply() {
    if (reply_.data() + reply_.size() == backlog_.data() + backlog_.size()) {
      backlog_.erase(0, backlog_.size() - reply_.size());
    } else {
      backlog_ = reply_;
    }
    reply_ = backlog_;
  }

  internal::server::Service service_;
  std::optional<internal::server::Session> session_;
  std::string requests_;
  std::string_view unserved_;
  /// What the caller has yet to read: in the session's buffer, or the end of `backlog_`.
  std::string_view reply_;
  std::string backlog_;
};

SaltedTransport::SaltedTransport(const Client& client, ThriftApi api, const TableRules& rules)
    : loop_(std::make_unique<Loop>(client, InProcess(api, rules))) {}

SaltedTransport::~SaltedTransport() = default;

void SaltedTransport::open() { loop_->Open(); }

void SaltedTransport::close() { loop_->Close(); }

bool SaltedTransport::isOpen() const { return loop_->is_open(); }

bool SaltedTransport::peek() { return loop_->has_reply(); }

void SaltedTransport::write(const std::uint8_t* bytes, std::uint32_t size) {
  loop_->Write({reinterpret_cast<const char*>(bytes), size});
}

void SaltedTransport::flush() { loop_->Flush(); }

std::uint32_t SaltedTransport::read(std::uint8_t* into, std::uint32_t size) {
  return static_cast<std::uint32_t>(loop_->Read(reinterpret_cast<char*>(into), size));
}

}  // namespace hbase_client::inline server
