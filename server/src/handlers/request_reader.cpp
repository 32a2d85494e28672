#include "handlers/request_reader.h"

#include <algorithm>
#include <cctype>
#include <climits>
#include <type_traits>

#include <thrift/protocol/TBinaryProtocol.h>
#include <thrift/protocol/TCompactProtocol.h>

#include <keycodec/escape.h>
#include "backends/thrift/link/socket_link.h"
#include "base/errors.h"

namespace hbase_client::internal::server {
namespace {

using apache::thrift::protocol::TMessageType;
using apache::thrift::protocol::TProtocol;
using apache::thrift::protocol::TType;
using Binary = apache::thrift::protocol::TBinaryProtocolT<RequestReader>;
using Compact = apache::thrift::protocol::TCompactProtocolT<RequestReader>;

constexpr std::size_t kHeaderSize = 4;
constexpr char kBinaryMark = '\x80';
constexpr char kCompactMark = '\x82';
constexpr std::int32_t kLongestMethodName = 128;
/// About what a decoded put, get or cell takes beside its bytes.
constexpr std::size_t kItemMemory = 256;
/// A request may have an item for each this many bytes of the largest size.
constexpr std::size_t kBytesPerItem = 32;
constexpr std::size_t kKeptBytes = 128 << 10;

/// Thrift's binary protocol would cast any byte to its enums.
void CheckCodes(std::string_view codes, unsigned char highest) {
  for (const unsigned char code : codes) {
    if (code > highest) Fail(ErrorCode::kInvalidArgument, "the request has an unknown type code");
  }
}

/// Only the method's name goes through the base's own reader of strings.
template <typename Base>
class RequestProtocol final : public Base {
  static constexpr bool kBinary = std::is_same_v<Base, Binary>;

 public:
  explicit RequestProtocol(const std::shared_ptr<RequestReader>& inbox)
    requires kBinary
      : Base(inbox, kLongestMethodName, 0, /*strict_read=*/false, /*strict_write=*/true) {}
  explicit RequestProtocol(const std::shared_ptr<RequestReader>& inbox)
    requires(!kBinary)
      : Base(inbox, kLongestMethodName, 0) {}

  std::uint32_t readMessageBegin_virt(std::string& name, TMessageType& kind,
                                      std::int32_t& sequence) override {
    if constexpr (kBinary) {
      const std::string_view first = this->trans_->Peek(kHeaderSize);
      const std::size_t name_size = std::min<std::size_t>(FrameSize(first), kLongestMethodName);
      const std::size_t through_kind = kHeaderSize + (first[0] == kBinaryMark ? 0 : name_size + 1);
      CheckCodes(this->trans_->Peek(through_kind).substr(through_kind - 1), TMessageType::T_ONEWAY);
    }
    return this->readMessageBegin(name, kind, sequence);
  }

  std::uint32_t readFieldBegin_virt(std::string& name, TType& type, std::int16_t& id) override {
    CheckTypes(1);
    return this->readFieldBegin(name, type, id);
  }

  std::uint32_t readBinary_virt(std::string& into) override {
    std::int32_t size = 0;
    if constexpr (kBinary) {
      this->readI32(size);
    } else {
      this->readVarint32(size);
    }
    into = this->trans_->Take(static_cast<std::uint32_t>(size));
    return 0;
  }

  std::uint32_t readString_virt(std::string& into) override { return readBinary_virt(into); }

  std::uint32_t readListBegin_virt(TType& type, std::uint32_t& size) override {
    CheckTypes(1);
    this->readListBegin(type, size);
    this->trans_->ExpectItems(size);
    return 0;
  }

  std::uint32_t readSetBegin_virt(TType& type, std::uint32_t& size) override {
    return readListBegin_virt(type, size);  // They are written alike.
  }

  std::uint32_t readMapBegin_virt(TType& key, TType& value, std::uint32_t& size) override {
    CheckTypes(2);
    this->readMapBegin(key, value, size);
    this->trans_->ExpectItems(size);
    return 0;
  }

  std::uint32_t skip_virt(TType type) override {
    return apache::thrift::protocol::skip(static_cast<TProtocol&>(*this), type);
  }

 private:
  void CheckTypes(std::size_t count) {
    if constexpr (kBinary) CheckCodes(this->trans_->Peek(count), TType::T_LIST);
  }
};

}  // namespace

RequestReader::RequestReader(Stream& stream, CallMemory& memory, std::size_t max_size)
    : TVirtualTransport(std::make_shared<apache::thrift::TConfiguration>(INT_MAX)),
      stream_(stream),
      memory_(memory),
      max_size_(max_size) {}

bool RequestReader::BeginRequest() {
  received_ = unread_.size();
  items_ = 0;
  if (unread_.empty()) {
    if (joined_.capacity() > kKeptBytes) std::string().swap(joined_);
    if (raw_.empty()) raw_ = stream_.AwaitCall();
    if (raw_.empty()) return false;
  }
  if (!dialect_) Detect();
  return true;
}

// A message begins with its protocol's mark. An old binary one begins with the length of the
// method's name instead, which a frame's length can be told from by the byte that follows.
void RequestReader::Detect() {
  while (opening_.size() <= kHeaderSize) opening_ += NextRaw(SIZE_MAX);
  raw_ = opening_;
  const char fifth = opening_[kHeaderSize];
  const std::size_t length = FrameSize(opening_);
  if (opening_[0] == kBinaryMark || opening_[0] == kCompactMark) {
    dialect_ = {.compact = opening_[0] == kCompactMark};
  } else if (fifth == kBinaryMark || fifth == kCompactMark || fifth == '\0') {
    dialect_ = {.framed = true, .compact = fifth == kCompactMark};
  } else if (length <= kLongestMethodName && std::isalpha(static_cast<unsigned char>(fifth)) != 0) {
    dialect_ = Dialect{};
  } else {
    Fail(ErrorCode::kInvalidArgument, "it sent " + keycodec::Quote(opening_.substr(0, 8)) +
                                          ", which is neither binary nor compact Thrift");
  }
}

void RequestReader::ExpectItems(std::size_t count) {
  items_ += count;
  if (items_ > max_size_ / kBytesPerItem) {
    Fail(ErrorCode::kTooLarge, "a request may have " + std::to_string(max_size_ / kBytesPerItem) +
                                   " rows, cells and other items in all; send smaller batches");
  }
  if (count > unread_.size()) Gather(count);  // An item takes a byte at least.
  memory_.Take(count * kItemMemory);
}

void RequestReader::Gather(std::size_t size) {
  CheckSize(received_ - unread_.size() + size);
  if (unread_.empty()) unread_ = NextPiece();
  if (unread_.size() >= size) return;
  joined_.assign(unread_.data(), unread_.size());
  while (joined_.size() < size) joined_ += NextPiece();
  unread_ = joined_;
}

std::string_view RequestReader::NextPiece() {
  while (dialect_->framed && left_in_frame_ == 0) {
    std::string header;
    while (header.size() < kHeaderSize) header += NextRaw(kHeaderSize - header.size());
    left_in_frame_ = FrameSize(header);
    CheckSize(left_in_frame_);
  }
  const std::string_view piece = NextRaw(dialect_->framed ? left_in_frame_ : SIZE_MAX);
  if (dialect_->framed) left_in_frame_ -= piece.size();
  received_ += piece.size();
  memory_.Take(piece.size());
  return piece;
}

std::string_view RequestReader::NextRaw(std::size_t most) {
  if (raw_.empty()) raw_ = stream_.ReceiveMore();
  if (raw_.empty()) Fail(ErrorCode::kConnection, "the request was cut short");
  const std::string_view piece = raw_.substr(0, most);
  raw_.remove_prefix(piece.size());
  return piece;
}

void RequestReader::CheckSize(std::size_t size) const {
  if (size > max_size_) {
    Fail(ErrorCode::kTooLarge, "the request is over the limit of " + std::to_string(max_size_) +
                                   " bytes; send smaller batches");
  }
}

std::unique_ptr<TProtocol> NewRequestProtocol(const std::shared_ptr<RequestReader>& inbox) {
  if (inbox->dialect().compact) return std::make_unique<RequestProtocol<Compact>>(inbox);
  return std::make_unique<RequestProtocol<Binary>>(inbox);
}

}  // namespace hbase_client::internal::server
