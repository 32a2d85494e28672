#include "backends/thrift/link/link.h"
#include "base/errors.h"

#ifdef HBSALT_KERBEROS

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <sasl/sasl.h>

#include <keycodec/escape.h>
#include "backends/thrift/link/socket_link.h"
#include "net/socket.h"

namespace hbase_client::internal {
namespace {

constexpr const char* kMechanism = "GSSAPI";
/// The largest protected message that SASL can announce. A gateway sends a reply as one.
constexpr unsigned kLargestProtected = 0xffffff;
constexpr std::size_t kLargestToken = 1 << 20;

/// The client's side of one SASL exchange, and then its keys.
class SaslClient {
 public:
  SaslClient(const std::string& service, const std::string& host, Protection least)
      : principal_(service + "/" + host), least_(least) {
    static const int kStarted = sasl_client_init(nullptr);
    Check(kStarted);
    sasl_conn_t* connection = nullptr;
    Check(sasl_client_new(service.c_str(), host.c_str(), nullptr, nullptr, Callbacks(), 0,
                          &connection));
    connection_.reset(connection);
    sasl_security_properties_t properties{};
    properties.min_ssf = static_cast<sasl_ssf_t>(least);  // 0, 1, and more than 1 for encryption.
    properties.max_ssf = 256;
    properties.maxbufsize = kLargestProtected;
    Check(sasl_setprop(connection, SASL_SEC_PROPS, &properties));
  }

  /// The first token. It may have to ask the KDC, and has no deadline.
  std::string Start() {
    return Output([&](const char** bytes, unsigned* size) {
             const char* chosen = nullptr;
             return sasl_client_start(connection_.get(), kMechanism, nullptr, bytes, size, &chosen);
           })
        .token;
  }

  struct Answer {
    std::string token;
    bool complete;
  };

  Answer Step(std::string_view challenge) {
    return Output([&](const char** bytes, unsigned* size) {
      return sasl_client_step(connection_.get(), challenge.data(),
                              static_cast<unsigned>(challenge.size()), nullptr, bytes, size);
    });
  }

  Protection protection() const {
    return static_cast<Protection>(std::min(Property(SASL_SSF), 2U));
  }

  /// Frames that hold `message`, signed or encrypted.
  std::string Wrap(std::string_view message) {
    std::string frames;
    const std::size_t most = Property(SASL_MAXOUTBUF);
    for (std::size_t begin = 0; begin < message.size(); begin += most) {
      frames += Transform(sasl_encode, message.substr(begin, most));
    }
    return frames;
  }

  /// Takes the frames' bytes as they come, and gives their contents once a frame is whole.
  std::string_view Unwrap(std::string_view bytes) { return Transform(sasl_decode, bytes); }

 private:
  struct Dispose {
    void operator()(sasl_conn_t* connection) const { sasl_dispose(&connection); }
  };

  /// These callbacks select the ticket's owner as the user, and stop the library logging to syslog.
  static const sasl_callback_t* Callbacks() {
    const auto untyped = [](auto* function) {
      return reinterpret_cast<int (*)()>(reinterpret_cast<void (*)()>(function));
    };
    static const std::array<sasl_callback_t, 3> kCallbacks = {{
        {SASL_CB_USER, untyped(+[](void*, int, const char** user, unsigned* size) {
           *user = "";
           if (size) *size = 0;
           return SASL_OK;
         }),
         nullptr},
        {SASL_CB_LOG, untyped(+[](void*, int, const char*) { return SASL_OK; }), nullptr},
        {SASL_CB_LIST_END, nullptr, nullptr},
    }};
    return kCallbacks.data();
  }

  template <typename Call>
  Answer Output(const Call& call) {
    const char* bytes = nullptr;
    unsigned size = 0;
    const int result = call(&bytes, &size);
    if (result != SASL_CONTINUE) Check(result);
    return {std::string(std::string_view(bytes, size)), result == SASL_OK};
  }

  std::string_view Transform(decltype(sasl_encode) transform, std::string_view input) {
    const char* bytes = nullptr;
    unsigned size = 0;
    if (transform(connection_.get(), input.data(), static_cast<unsigned>(input.size()), &bytes,
                  &size) != SASL_OK) {
      Fail(ErrorCode::kConnection,
           std::string("can't protect or verify a message: ") + sasl_errdetail(connection_.get()));
    }
    return {bytes, size};
  }

  unsigned Property(int which) const {
    const void* value = nullptr;
    Check(sasl_getprop(connection_.get(), which, &value));
    return *static_cast<const unsigned*>(value);
  }

  void Check(int result) const {
    if (result == SASL_OK) return;
    if (result == SASL_NOMECH) {
      Fail(ErrorCode::kAuthentication, "Cyrus SASL has no Kerberos plug-in",
           {"install it: on Debian, libsasl2-modules-gssapi-mit"});
    }
    if (result == SASL_TOOWEAK) {
      Fail(ErrorCode::kAuthentication,
           "the gateway offers less protection than qop=" + std::string(ToString(least_)),
           {"raise its hbase.thrift.security.qop, or lower the URL's qop"});
    }
    const char* detail =
        connection_ ? sasl_errdetail(connection_.get()) : sasl_errstring(result, nullptr, nullptr);
    Fail(ErrorCode::kAuthentication,
         "can't authenticate to " + principal_ + " with Kerberos: " + detail,
         {"run kinit, call the gateway by the host name in its principal, and give "
          "service=NAME if that begins otherwise"});
  }

  std::string principal_;
  Protection least_;
  std::unique_ptr<sasl_conn_t, Dispose> connection_;
};

/// Thrift's SASL transport: a handshake, and then frames, which may be signed or encrypted.
class SaslLink final : public FramedLink {
 public:
  SaslLink(Socket socket, std::shared_ptr<SaslClient> client, std::size_t max_reply)
      : FramedLink(std::move(socket), SIZE_MAX, max_reply), client_(std::move(client)) {}

  /// Runs the handshake until the client's side is complete, whatever the gateway claims. Until
  /// then the gateway has not proved its identity.
  void Authenticate(std::string_view first_token, Deadline deadline) {
    Write(Message(kStart, kMechanism), Message(kOk, first_token), deadline);
    for (bool complete = false; !complete;) {
      const SaslClient::Answer answer = client_->Step(ReadMessage(kOk, deadline));
      complete = answer.complete;
      Write({}, Message(complete ? kComplete : kOk, answer.token), deadline);
    }
    ReadMessage(kComplete, deadline);
    protection_ = client_->protection();
  }

  void Send(std::string_view request, Deadline deadline) override {
    if (protection_ == Protection::kAuthentication) {
      FramedLink::Send(request, deadline);
    } else {
      Write({}, client_->Wrap(request), deadline);
    }
  }

  std::string_view Receive(Deadline deadline) override {
    if (protection_ == Protection::kAuthentication) return FramedLink::Receive(deadline);
    std::string_view plain;
    while (plain.empty()) {
      const std::string header = ReadExactly(4, deadline);
      std::size_t left = FrameSize(header);
      if (left > kLargestProtected) {
        Fail(ErrorCode::kTooLarge, "the reply takes " + std::to_string(left) +
                                       " bytes, and SASL can't protect more than 16 MiB");
      }
      client_->Unwrap(header);
      while (left > 0) {
        const std::string_view some = ReadSome(left, deadline);
        left -= some.size();
        plain = client_->Unwrap(some);
      }
    }
    return plain;
  }

  std::optional<Protection> protection() const override { return protection_; }

 private:
  enum Status : char { kStart = 1, kOk, kBad, kError, kComplete };

  static std::string Message(Status status, std::string_view payload) {
    return static_cast<char>(status) + FrameHeader(payload.size()) + std::string(payload);
  }

  std::string ReadMessage(Status expected, Deadline deadline) {
    const std::string head = ReadExactly(5, deadline);
    const std::size_t size = FrameSize(head.substr(1));
    if (head[0] < kOk || head[0] > kComplete || size > kLargestToken) {
      Fail(ErrorCode::kConnection, "the gateway's answer is not SASL");
    }
    std::string payload = ReadExactly(size, deadline);
    if (head[0] == expected) return payload;
    Fail(ErrorCode::kAuthentication,
         "the gateway broke off the Kerberos handshake: " + keycodec::Quote(payload),
         {"check that the host name and service=NAME match its principal, and that the "
          "two clocks agree"});
  }

  std::shared_ptr<SaslClient> client_;
  Protection protection_ = Protection::kAuthentication;
};

}  // namespace

std::unique_ptr<Link> OpenSaslLink(const Address& address, const ConnectOptions& options,
                                   Deadline deadline) {
  const auto client = std::make_shared<SaslClient>(
      options.service.empty() ? "hbase" : options.service, address.host,
      options.protection.value_or(Protection::kAuthentication));
  // The ticket comes first, since a gateway leaks each connection that ends without a handshake.
  const std::string token =
      RunBlocking("getting a Kerberos ticket", deadline, [client] { return client->Start(); });
  auto link = std::make_unique<SaslLink>(Socket::Connect(address, deadline), client,
                                         options.max_reply_size);
  link->Authenticate(token, deadline);
  return link;
}

}  // namespace hbase_client::internal

#else

namespace hbase_client::internal {

std::unique_ptr<Link> OpenSaslLink(const Address&, const ConnectOptions&, Deadline) {
  Fail(ErrorCode::kAuthentication, "this build can't do Kerberos on a socket",
       {"install Cyrus SASL (on Debian, libsasl2-dev) and build with -DHBSALT_KERBEROS=ON"});
}

}  // namespace hbase_client::internal

#endif
