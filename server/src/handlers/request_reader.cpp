#include "handlers/request_reader.h"

#include <cctype>

#include <keycodec/escape.h>
#include "base/errors.h"
#include "protocol/protocol.h"

namespace hbase_client::internal::server {
namespace {

constexpr std::size_t kHeaderSize = 4;
constexpr char kBinaryMark = '\x80';
constexpr char kCompactMark = '\x82';
/// About what a decoded put, get or cell takes beside its bytes.
constexpr std::size_t kItemMemory = 256;
/// A request may hold at most one item per this many bytes of the message size limit.
constexpr std::size_t kBytesPerItem = 32;

}  // namespace

bool RequestReader::BeginRequest() {
  EndMessage();
  items_ = 0;
  if (!has_more()) raw_ = stream_.AwaitCall();
  if (!has_more()) return false;
  if (!dialect_) Detect();
  return true;
}

// A message begins with its protocol's mark. A framed message begins with a length instead, and so
// does an old-style binary one (its method name's length). The fifth byte tells those two apart.
void RequestReader::Detect() {
  while (first_bytes_.size() <= kHeaderSize) first_bytes_ += NextRaw(SIZE_MAX);
  raw_ = first_bytes_;
  const char fifth = first_bytes_[kHeaderSize];
  const std::size_t length = FrameSize(first_bytes_);
  if (first_bytes_[0] == kBinaryMark || first_bytes_[0] == kCompactMark) {
    dialect_ = {.compact = first_bytes_[0] == kCompactMark};
  } else if (fifth == kBinaryMark || fifth == kCompactMark || fifth == '\0') {
    dialect_ = {.framed = true, .compact = fifth == kCompactMark};
  } else if (length <= kLongestMethodName && std::isalpha(static_cast<unsigned char>(fifth)) != 0) {
    dialect_ = Dialect{};
  } else {
    Fail(ErrorCode::kInvalidArgument, "it sent " + keycodec::Quote(first_bytes_.substr(0, 8)) +
                                          ", which is neither binary nor compact Thrift");
  }
}

void RequestReader::ExpectItems(std::size_t count) {
  items_ += count;
  if (items_ > max_size_ / kBytesPerItem) {
    Fail(ErrorCode::kTooLarge, "a request may have " + std::to_string(max_size_ / kBytesPerItem) +
                                   " rows, cells and other items in all; send smaller batches");
  }
  Peek(count);  // An item takes a byte at least.
  memory_.Take(count * kItemMemory);
}

std::string_view RequestReader::Receive(std::size_t /*expected*/) {
  while (dialect_->framed && left_in_frame_ == 0) {
    std::string header;
    while (header.size() < kHeaderSize) header += NextRaw(kHeaderSize - header.size());
    left_in_frame_ = FrameSize(header);
    CheckSize(left_in_frame_);
  }
  const std::string_view piece = NextRaw(dialect_->framed ? left_in_frame_ : SIZE_MAX);
  if (dialect_->framed) left_in_frame_ -= piece.size();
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

}  // namespace hbase_client::internal::server
