#include "shared/output.h"

#include <cerrno>
#include <fstream>
#include <system_error>

#include <keycodec/escape.h>
#include "frame/text.h"
#include "text/wording.h"

namespace cli {

void SavePage(const Call& call, const std::string& page) {
  const std::string path = *call.Text(kHtmlFlag.name);
  std::ofstream file(path, std::ios::binary);
  file << page;
  file.close();
  if (!file) {
    throw std::system_error(errno, std::generic_category(), "can't write " + keycodec::Quote(path));
  }
}

std::string SameFlag(const Call& call, const Flag& flag) {
  const std::optional<std::string> value = call.Text(flag.name);
  if (!value) return "";
  return " --" + std::string(flag.name) + " " +
         hbase_client::internal::tools::ShellWord(
             flag.value == kUrlFlag.value ? WithoutHeaders(*value, "?&", '&') : *value);
}

}  // namespace cli
