#include "advise/write_log.h"

#include <algorithm>

#include "sample/trend.h"
#include "text/key_file.h"

namespace hbase_client::internal::tools {
namespace {

/// Keeps each key by the same chance, which it halves whenever the log is full. A fixed stride
/// would fall into step with writers that take turns.
class LogBuilder {
 public:
  void Add(std::string key) {
    ++log_.total;
    log_.odd.Show(key);
    if ((dice_() & mask_) != 0) return;
    log_.keys.push_back(std::move(key));
    if (log_.keys.size() <= kMostKeysReplayed) return;
    std::erase_if(log_.keys, [this](const std::string&) { return dice_() % 2 == 0; });
    mask_ = 2 * mask_ + 1;
  }

  WriteLog Finish() { return std::move(log_); }

 private:
  WriteLog log_;
  Dice dice_;
  std::uint64_t mask_ = 0;
};

}  // namespace

void OddKeys::Show(std::string_view key) {
  for (std::size_t i = 0; i < kDelimiters.size(); ++i) {
    if (keys_[i].empty() || least_[i] > 0) Keep(i, std::ranges::count(key, kDelimiters[i]), key);
  }
  Keep(kDelimiters.size(), key.size(), key);
  Keep(kDelimiters.size() + 1, SIZE_MAX - key.size(), key);
}

void OddKeys::Keep(std::size_t slot, std::size_t measure, std::string_view key) {
  if (!keys_[slot].empty() && measure >= least_[slot]) return;
  keys_[slot] = key;
  least_[slot] = measure;
}

WriteLog ReadWriteLog(std::istream& in) {
  LogBuilder log;
  ReadKeyFile(in, [&](std::string key) { log.Add(std::move(key)); });
  return log.Finish();
}

}  // namespace hbase_client::internal::tools
