#include "text/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <system_error>

namespace hbase_client::internal::tools {
namespace {

struct RecordHead {
  std::uint64_t number;
  std::uint64_t size;
};

[[noreturn]] void FailTo(const std::string& action, int error) {
  throw std::system_error(error, std::generic_category(),
                          "can't " + action + " a temporary file in " +
                              std::filesystem::temp_directory_path().string() +
                              " (TMPDIR chooses the place)");
}

int OpenNamelessFile() {
  std::string path = std::filesystem::temp_directory_path() / "hbsalt-XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) FailTo("make", errno);
  unlink(path.c_str());
  return descriptor;
}

void VisitBlock(std::string_view block, const Spool::Visitor& visit) {
  while (!block.empty()) {
    RecordHead head{};
    std::memcpy(&head, block.data(), sizeof head);
    visit(head.number, block.substr(sizeof head, head.size));
    block.remove_prefix(sizeof head + head.size);
  }
}

}  // namespace

Spool::~Spool() {
  if (descriptor_ >= 0) close(descriptor_);
}

void Spool::Add(std::size_t list, std::uint64_t number, std::string_view bytes) {
  List& records = lists_[list];
  const RecordHead head{.number = number, .size = bytes.size()};
  const std::size_t size = sizeof head + bytes.size();
  if (!records.tail.empty() && records.tail.size() + size > block_size_) Spill(records);
  records.tail.append(reinterpret_cast<const char*>(&head), sizeof head).append(bytes);
  records.bytes += size;
}

void Spool::Spill(List& list) {
  if (descriptor_ < 0) descriptor_ = OpenNamelessFile();
  for (std::string_view rest = list.tail; !rest.empty();) {
    const ssize_t written = write(descriptor_, rest.data(), rest.size());
    if (written < 0) FailTo("write", errno);
    rest.remove_prefix(written);
  }
  list.blocks.push_back({.offset = file_size_, .size = list.tail.size()});
  file_size_ += list.tail.size();
  list.tail.clear();
}

void Spool::Replay(std::size_t list, const Visitor& visit) const {
  std::string bytes;
  for (const Block& block : lists_[list].blocks) {
    bytes.resize(block.size);
    const ssize_t size =
        pread(descriptor_, bytes.data(), block.size, static_cast<off_t>(block.offset));
    if (size != std::ssize(bytes)) FailTo("read", size < 0 ? errno : EIO);
    VisitBlock(bytes, visit);
  }
  VisitBlock(lists_[list].tail, visit);
}

}  // namespace hbase_client::internal::tools
