#include "shared/next_command.h"

#include "frame/text.h"
#include "text/wording.h"

namespace cli {

std::string SameFlag(const Call& call, const Flag& flag) {
  const std::optional<std::string> value = call.Text(flag.name);
  if (!value) return "";
  return " --" + std::string(flag.name) + " " +
         hbase_client::ShellWord(flag.value == kUrlFlag.value ? WithoutHeaders(*value, "?&", '&')
                                                              : *value);
}

}  // namespace cli
