#include <algorithm>
#include <array>
#include <cstdint>
#include <new>
#include <string>
#include <utility>

#include <curl/curl.h>

#include <keycodec/escape.h>
#include "backends/thrift/link/link.h"
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

template <auto kFree>
struct Freeing {
  void operator()(auto* pointer) const { kFree(pointer); }
};

/// It drives libcurl's multi interface, so that a reply is passed on as it comes, never held whole.
class HttpLink final : public Link {
 public:
  HttpLink(Address address, const Mode& mode, const ConnectOptions& options)
      : kerberos_(mode.kerberos), do_as_(options.do_as) {
    static const CURLcode kStarted = curl_global_init(CURL_GLOBAL_DEFAULT);
    Check(kStarted);
    easy_.reset(curl_easy_init());
    multi_.reset(curl_multi_init());
    if (!easy_ || !multi_) throw std::bad_alloc();
    address.transport = mode.transport;
    Set(CURLOPT_URL, ToString(address).c_str());
    SetBehaviour();
    SetHeaders(options);
    SetSecurity(options);
  }

  HttpLink(const HttpLink&) = delete;
  HttpLink& operator=(const HttpLink&) = delete;
  ~HttpLink() override { curl_multi_remove_handle(multi_.get(), easy_.get()); }

  void Send(std::string_view request, Deadline deadline) override {
    sent_ = false;
    status_ = 0;
    if (Clock::now() >= deadline) Fail(ErrorCode::kTimeout, "timed out sending the request");
    Set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.size()));
    Set(CURLOPT_POSTFIELDS, request.data());  // NOLINT(bugprone-suspicious-stringview-data-usage)
    if (curl_multi_add_handle(multi_.get(), easy_.get()) != CURLM_OK) throw std::bad_alloc();
    running_ = true;
  }

  std::string_view Receive(Deadline deadline) override {
    Advance(deadline);
    if (body_.empty()) Fail(ErrorCode::kConnection, "the HTTP reply ended early");
    return body_;
  }

  void EndReply(Deadline deadline) override {
    Advance(deadline);
    if (!body_.empty()) Fail(ErrorCode::kConnection, "the gateway sent more than its reply");
  }

  /// libcurl detects a closed connection itself, and reconnects.
  bool IsAlive() const override { return true; }
  bool sent() const override { return sent_; }

 private:
  static void Check(CURLcode code) {
    if (code == CURLE_OK) return;
    Fail(ErrorCode::kUnsupported, std::string("libcurl: ") + curl_easy_strerror(code));
  }

  void Set(CURLoption option, auto value) { Check(curl_easy_setopt(easy_.get(), option, value)); }

  void SetBehaviour() {
    Set(CURLOPT_HTTP_VERSION, static_cast<long>(CURL_HTTP_VERSION_1_1));
    Set(CURLOPT_PROXY, "");  // Rows go where the URL says, whatever the environment does.
    Set(CURLOPT_NOSIGNAL, 1L);
    Set(CURLOPT_QUICK_EXIT, 1L);  // Don't wait out a name lookup that missed its deadline.
    Set(CURLOPT_BUFFERSIZE, 128L << 10);
    Set(CURLOPT_ERRORBUFFER, detail_.data());
    Set(CURLOPT_PREREQFUNCTION, &OnRequest);
    Set(CURLOPT_PREREQDATA, this);
    Set(CURLOPT_WRITEFUNCTION, &OnBody);
    Set(CURLOPT_WRITEDATA, this);
    Set(CURLOPT_HEADERFUNCTION, &OnHeader);
    Set(CURLOPT_HEADERDATA, this);
  }

  void SetHeaders(const ConnectOptions& options) {
    std::vector<std::string> lines = {"Content-Type: application/x-thrift",
                                      "Accept: application/x-thrift", "Expect:"};
    if (!options.do_as.empty()) lines.push_back("doAs: " + options.do_as);
    lines.insert(lines.end(), options.headers.begin(), options.headers.end());
    for (const std::string& line : lines) {
      curl_slist* list = curl_slist_append(headers_.get(), line.c_str());
      if (!list) throw std::bad_alloc();
      if (!headers_) headers_.reset(list);
    }
    Set(CURLOPT_HTTPHEADER, headers_.get());
  }

  void SetSecurity(const ConnectOptions& options) {
    Set(CURLOPT_SSLVERSION, static_cast<long>(CURL_SSLVERSION_TLSv1_2));
    if (!options.ca_file.empty()) {
      Set(CURLOPT_CAINFO, options.ca_file.c_str());
      Set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
    }
    if (!kerberos_) return;
    Set(CURLOPT_HTTPAUTH, CURLAUTH_NEGOTIATE);
    Set(CURLOPT_USERPWD, ":");
    if (!options.service.empty()) Set(CURLOPT_SERVICE_NAME, options.service.c_str());
  }

  /// libcurl repeats a request when a reused connection dies without a reply, which would apply an
  /// increment twice. Only one that was refused for want of a ticket may go again.
  static int OnRequest(HttpLink* link, char*, char*, int, int) {
    return std::exchange(link->sent_, true) ? CURL_PREREQFUNC_ABORT : CURL_PREREQFUNC_OK;
  }

  static std::size_t OnHeader(char* line, std::size_t, std::size_t size, HttpLink* link) {
    if (!std::string_view(line, size).starts_with("HTTP/")) return size;
    curl_easy_getinfo(link->easy_.get(), CURLINFO_RESPONSE_CODE, &link->status_);
    if (link->status_ == 401 || link->status_ == 403 || link->status_ == 413) link->sent_ = false;
    return size;
  }

  /// An error's page is never kept, since it may quote the request's headers.
  static std::size_t OnBody(char* bytes, std::size_t, std::size_t size, HttpLink* link) noexcept {
    if (link->status_ == 200) link->body_.append(bytes, size);
    return size;
  }

  /// Runs the transfer until `body_` holds more of the reply, or it has ended.
  void Advance(Deadline deadline) {
    body_.clear();
    while (running_) {
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
      if (left.count() <= 0) Fail(ErrorCode::kTimeout, "timed out waiting for the reply");
      int transfers = 0;
      if (curl_multi_perform(multi_.get(), &transfers) != CURLM_OK) throw std::bad_alloc();
      if (!body_.empty() && Header("Content-Type").starts_with("text/html")) FailAsWebPage();
      if (transfers == 0) Finish();
      if (!running_ || !body_.empty()) return;
      const auto wait = static_cast<int>(std::min<std::int64_t>(left.count(), 1000));
      curl_multi_poll(multi_.get(), nullptr, 0, wait, nullptr);
    }
  }

  void Finish() {
    int queued = 0;
    const CURLcode result = curl_multi_info_read(multi_.get(), &queued)->data.result;
    curl_multi_remove_handle(multi_.get(), easy_.get());
    running_ = false;
    if (status_ != 0 && status_ != 200) FailForStatus();
    if (result != CURLE_OK) FailForTransfer(result);
  }

  std::string_view Header(const char* name) const {
    curl_header* header = nullptr;
    const bool found =
        curl_easy_header(easy_.get(), name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK;
    return found ? header->value : "";
  }

  [[noreturn]] void FailAsWebPage() const {
    Fail(ErrorCode::kConnection,
         "this is a web server (HTTP status " + std::to_string(status_) +
             "), such as one of HBase's status pages, and not a Thrift gateway",
         {"give the gateway's Thrift port (9090 by default), and its path if it has one"});
  }

  [[noreturn]] void FailForStatus() const {
    const std::string status = "HTTP status " + std::to_string(status_);
    if (status_ == 401 && kerberos_) {
      Fail(ErrorCode::kAuthentication,
           "the gateway wants a Kerberos ticket, and got none that it accepts (" + status + ")",
           {"run kinit, and call the gateway by the host name in its principal"});
    }
    if (status_ == 401 && Header("WWW-Authenticate").starts_with("Negotiate")) {
      Fail(ErrorCode::kAuthentication, "the gateway wants Kerberos (" + status + ")",
           {.advice = std::string("use ") + kUseKerberos, .setting = kUseKerberos});
    }
    if (status_ == 401 || status_ == 403) {
      Fail(ErrorCode::kAuthentication, "the gateway refused the caller (" + status + ")",
           {"check the URL's header and do_as settings"});
    }
    if (status_ == 413) Fail(ErrorCode::kTooLarge, "the request is too large (" + status + ")");
    if (status_ == 500 && !do_as_.empty()) {
      Fail(ErrorCode::kConnection,
           "the gateway answered with " + status + ", as it does if the caller may not act as " +
               keycodec::Quote(do_as_),
           {"check hbase.thrift.support.proxyuser and the hadoop.proxyuser rules"});
    }
    if (status_ < 500 && status_ != 400 && status_ != 408 && status_ != 429) FailAsWebPage();
    Fail(ErrorCode::kConnection, "the gateway answered with " + status);
  }

  [[noreturn]] void FailForTransfer(CURLcode result) const {
    const std::string detail =
        detail_.front() != '\0' ? detail_.data() : curl_easy_strerror(result);
    switch (result) {
      case CURLE_PEER_FAILED_VERIFICATION:
        Fail(ErrorCode::kAuthentication, "the gateway's TLS certificate is not trusted: " + detail,
             {"use https://, a host name that the certificate has, and ca_file=PATH if "
              "the system does not trust its issuer"});
      case CURLE_SSL_CACERT_BADFILE:
        Fail(ErrorCode::kAuthentication, "can't read the certificates to trust: " + detail,
             {"give ca_file the path of a PEM file"});
      case CURLE_SSL_CONNECT_ERROR:
        Fail(ErrorCode::kConnection, "the TLS handshake failed: " + detail,
             {"use http:// if the gateway has no TLS"});
      case CURLE_ABORTED_BY_CALLBACK:
        Fail(ErrorCode::kConnection, "the gateway closed the connection");
      default:
        Fail(ErrorCode::kConnection, detail);
    }
  }

  bool kerberos_;
  std::string do_as_;
  bool running_ = false;
  bool sent_ = false;
  long status_ = 0;
  std::string body_;
  std::array<char, CURL_ERROR_SIZE> detail_{};
  std::unique_ptr<curl_slist, Freeing<curl_slist_free_all>> headers_;
  std::unique_ptr<CURLM, Freeing<curl_multi_cleanup>> multi_;
  std::unique_ptr<CURL, Freeing<curl_easy_cleanup>> easy_;
};

}  // namespace

std::unique_ptr<Link> NewHttpLink(const Address& address, const Mode& mode,
                                  const ConnectOptions& options) {
  return std::make_unique<HttpLink>(address, mode, options);
}

}  // namespace hbase_client::internal
