#include "advise/write_log.h"

#include <algorithm>

#include "sample/trend.h"
#include "text/line_reader.h"

namespace hbase_client::internal::tools {

void ExtremeKeys::Add(std::string_view key) {
  for (std::size_t i = 0; i < kDelimiters.size(); ++i) {
    if (keys_[i].empty() || least_[i] > 0) Keep(i, std::ranges::count(key, kDelimiters[i]), key);
  }
  Keep(kDelimiters.size(), key.size(), key);
  Keep(kDelimiters.size() + 1, SIZE_MAX - key.size(), key);
}

void ExtremeKeys::Keep(std::size_t slot, std::size_t measure, std::string_view key) {
  if (!keys_[slot].empty() && measure >= least_[slot]) return;
  keys_[slot] = key;
  least_[slot] = measure;
}

// Every key is kept with the same probability, which is halved whenever the log is full. Taking
// every nth key instead could miss some of the writers, if they take turns.
WriteLog ReadWriteLog(std::istream& in) {
  WriteLog log;
  SeededRandom random;
  std::uint64_t mask = 0;
  ReadKeyFile(in, [&](std::string key) {
    ++log.total;
    log.extremes.Add(key);
    if ((random() & mask) != 0) return;
    log.keys.push_back(std::move(key));
    if (log.keys.size() <= kMaxKeysReplayed) return;
    std::erase_if(log.keys, [&](const std::string&) { return random() % 2 == 0; });
    mask = 2 * mask + 1;
  });
  return log;
}

}  // namespace hbase_client::internal::tools
