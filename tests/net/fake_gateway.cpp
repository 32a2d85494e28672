#include "tests/net/fake_gateway.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include <thrift/protocol/TBinaryProtocol.h>
#include <thrift/protocol/TCompactProtocol.h>
#include <thrift/transport/TBufferTransports.h>

#include <hbase_client/wire/Thrift2.h>
#include "backends/thrift/link/socket_link.h"

namespace hbase_client::test {
namespace {

using apache::thrift::TApplicationException;
using apache::thrift::protocol::TProtocol;
using apache::thrift::transport::TMemoryBuffer;
using apache::thrift::transport::TTransport;

class PeerReader : public apache::thrift::transport::TVirtualTransport<PeerReader> {
 public:
  explicit PeerReader(const Peer& peer) : peer_(peer) {}

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): TVirtualTransport works so.
  std::uint32_t read(std::uint8_t* into, std::uint32_t size) {
    if (next_ == bytes_.size()) {
      bytes_ = peer_.Read();
      next_ = 0;
    }
    const std::size_t count = bytes_.copy(reinterpret_cast<char*>(into), size, next_);
    next_ += count;
    return static_cast<std::uint32_t>(count);
  }

  std::string Exactly(std::size_t size) {
    std::string bytes(size, '\0');
    readAll(reinterpret_cast<std::uint8_t*>(bytes.data()), static_cast<std::uint32_t>(size));
    return bytes;
  }

 private:
  const Peer& peer_;
  std::string bytes_;
  std::size_t next_ = 0;
};

struct Processor : wire::Thrift2Processor {
  using wire::Thrift2Processor::dispatchCall;
  using wire::Thrift2Processor::Thrift2Processor;
};

std::shared_ptr<TMemoryBuffer> BufferOf(std::string bytes) {
  return std::make_shared<TMemoryBuffer>(reinterpret_cast<std::uint8_t*>(bytes.data()),
                                         bytes.size(), TMemoryBuffer::COPY);
}

template <typename Value>
std::optional<Value> Pop(std::deque<Value>& queue) {
  if (queue.empty()) return std::nullopt;
  Value first = std::move(queue.front());
  queue.pop_front();
  return first;
}

}  // namespace

// NOLINTNEXTLINE(misc-multiple-inheritance): the generated base has a virtual one.
class FakeGateway::Service : public wire::Thrift2Null {
 public:
  explicit Service(FakeGateway& gateway) : gateway_(gateway) {}

  wire::ServerType::type getThriftServerType() override { return wire::ServerType::kThrift2; }

  void get(wire::Result& result, const std::string&, const wire::Get& get) override {
    const std::scoped_lock lock(gateway_.mutex_);
    if (gateway_.rows_.contains(get.row)) result = gateway_.rows_[get.row];
  }

  void getMultiple(std::vector<wire::Result>& results, const std::string& table,
                   const std::vector<wire::Get>& gets) override {
    for (const wire::Get& one : gets) get(results.emplace_back(), table, one);
  }

  void getScannerResults(std::vector<wire::Result>& results, const std::string&, const wire::Scan&,
                         std::int32_t rows) override {
    const std::scoped_lock lock(gateway_.mutex_);
    for (const auto& [key, row] : gateway_.rows_) {
      if (std::ssize(results) < rows) results.push_back(row);
    }
  }

  void put(const std::string&, const wire::Put& put) override {
    const std::scoped_lock lock(gateway_.mutex_);
    gateway_.rows_[put.row].__set_row(put.row);
    gateway_.rows_[put.row].cells = put.cells;
  }

  void putMultiple(const std::string& table, const std::vector<wire::Put>& puts) override {
    for (const wire::Put& one : puts) put(table, one);
  }

 private:
  FakeGateway& gateway_;
};

class FakeGateway::Session {
 public:
  Session(FakeGateway& gateway, const Peer& client)
      : gateway_(gateway), client_(client), processor_(std::make_shared<Service>(gateway)) {}

  void Run() {
    try {
      while (ServeOne()) {
      }
    } catch (const apache::thrift::TException&) {
      client_.HangUp();  // As a real one does on whatever it can't read.
    }
  }

 private:
  bool ServeOne() {
    const std::shared_ptr<TTransport> request = NextRequest();
    if (!request) return false;
    const auto output = std::make_shared<TMemoryBuffer>();
    const auto in = ProtocolOn(request);
    std::string method;
    auto kind = apache::thrift::protocol::T_CALL;
    std::int32_t sequence = 0;
    in->readMessageBegin(method, kind, sequence);

    std::unique_lock lock(gateway_.mutex_);
    ++gateway_.calls_[method];
    const auto fault = Pop(gateway_.faults_[method]);
    const auto refusal = Pop(gateway_.refusals_[method]);
    lock.unlock();
    if (refusal || std::ranges::count(gateway_.options_.lacks, method) > 0) {
      in->skip(apache::thrift::protocol::T_STRUCT);
      WriteRefusal(*ProtocolOn(output), method, refusal);
    } else {
      processor_.dispatchCall(in.get(), ProtocolOn(output).get(), method, sequence, nullptr);
    }
    const std::string reply = Envelop(output->getBufferAsString());
    return fault ? (*fault)(client_, reply) : client_.Write(reply);
  }

  std::shared_ptr<TTransport> NextRequest() {
    if (mode_.transport == internal::Transport::kHttp) return NextHttpRequest();
    if (!mode_.framed) return reader_;
    if (gateway_.options_.joins_frames) {
      return std::make_shared<apache::thrift::transport::TFramedTransport>(reader_);
    }
    const std::size_t size = internal::FrameSize(reader_->Exactly(4));
    return size > (2 << 20) ? nullptr : BufferOf(reader_->Exactly(size));
  }

  std::shared_ptr<TTransport> NextHttpRequest() {
    std::string head = reader_->Exactly(4);
    if (head != "POST") {
      client_.Write("HTTP/1.1 400 Bad Request\r\n\r\n");
      return nullptr;
    }
    while (!head.ends_with("\r\n\r\n")) head += reader_->Exactly(1);
    const std::string length = "Content-Length: ";
    auto body =
        BufferOf(reader_->Exactly(std::stoul(head.substr(head.find(length) + length.size()))));
    const std::scoped_lock lock(gateway_.mutex_);
    gateway_.last_http_head_ = head;
    return body;
  }

  std::shared_ptr<TProtocol> ProtocolOn(const std::shared_ptr<TTransport>& transport) const {
    if (mode_.compact)
      return std::make_shared<apache::thrift::protocol::TCompactProtocol>(transport);
    return std::make_shared<apache::thrift::protocol::TBinaryProtocol>(transport, 16 << 20, 0,
                                                                       false, true);
  }

  static void WriteRefusal(TProtocol& out, const std::string& method,
                           const std::optional<std::string>& text) {
    if (!text || text->empty()) {
      out.writeMessageBegin(method, apache::thrift::protocol::T_EXCEPTION, 0);
      const auto type =
          text ? TApplicationException::INTERNAL_ERROR : TApplicationException::UNKNOWN_METHOD;
      TApplicationException(type, method).write(&out);
      return;
    }
    wire::Thrift2_put_result result;
    result.__isset.io = true;
    result.io.__set_message(*text);
    out.writeMessageBegin(method, apache::thrift::protocol::T_REPLY, 0);
    result.write(&out);
  }

  std::string Envelop(const std::string& message) const {
    if (mode_.framed) return internal::FrameHeader(message.size()) + message;
    if (mode_.transport == internal::Transport::kSocket) return message;
    return "HTTP/1.1 200 OK\r\nContent-Length: " + std::to_string(message.size()) + "\r\n\r\n" +
           message;
  }

  FakeGateway& gateway_;
  const internal::Mode& mode_ = gateway_.options_.mode;
  const Peer& client_;
  std::shared_ptr<PeerReader> reader_ = std::make_shared<PeerReader>(client_);
  Processor processor_;
};

FakeGateway::FakeGateway(Options options)
    : options_(std::move(options)),
      server_([this](const Peer& client) { Session(*this, client).Run(); }, options_.port) {}

void FakeGateway::Spoil(const std::string& method, const Fault& fault, int times) {
  const std::scoped_lock lock(mutex_);
  faults_[method].insert(faults_[method].end(), times, fault);
}

void FakeGateway::Refuse(const std::string& method, const std::string& text) {
  const std::scoped_lock lock(mutex_);
  refusals_[method].push_back(text);
}

int FakeGateway::calls(const std::string& method) const {
  const std::scoped_lock lock(mutex_);
  return calls_.contains(method) ? calls_.at(method) : 0;
}

std::string FakeGateway::last_http_head() const {
  const std::scoped_lock lock(mutex_);
  return last_http_head_;
}

bool HangUp(const Peer&, const std::string&) { return false; }

bool Silence(const Peer& client, const std::string&) {
  client.Drain();
  return false;
}

bool CutShort(const Peer& client, const std::string& reply) {
  client.Write(reply.substr(0, reply.size() - 1));
  return false;
}

Fault Answer(std::string bytes) {
  return [bytes = std::move(bytes)](const Peer& client, const std::string& reply) {
    return client.Write(bytes) && Silence(client, reply);
  };
}

std::shared_ptr<internal::Backend> Connect(const std::string& url, Logger logger) {
  return internal::OpenBackend(internal::ParseUrl(url), std::move(logger));
}

internal::Deadline Later() { return internal::After(std::chrono::seconds(60)); }

wire::Put PutOf(const std::string& key, const std::string& value) {
  wire::Put put;
  put.row = key;
  wire::Cell& cell = put.cells.emplace_back();
  cell.family = "d";
  cell.qualifier = "q";
  cell.value = value;
  return put;
}

wire::Get GetOf(const std::string& key) {
  wire::Get get;
  get.row = key;
  return get;
}

}  // namespace hbase_client::test
