#include "shared/table_pair.h"

#include "shared/output.h"

namespace cli {

TablePair OpenTablePair(Call& call) {
  const std::optional<keycodec::Codec> codec = call.Codec(kToCodecFlag.name);
  const hbase_client::Table source = call.OpenTable(call.argument(0));
  const std::optional<std::string> url = call.Text(kToUrlFlag.name);
  const hbase_client::Client client = url ? call.Connect(*url) : call.client();
  const std::string& target = call.argument(1);
  return {source, codec ? client.OpenTable(target, *codec) : client.OpenTable(target)};
}

std::string SameTablesCommand(const Call& call, std::string_view command) {
  std::string line =
      "hbsalt " + std::string(command) + " " + call.argument(0) + " " + call.argument(1);
  for (const Flag& flag : {kUrlFlag, kFromCodecFlag, kToUrlFlag, kToCodecFlag}) {
    line += SameFlag(call, flag);
  }
  return line;
}

}  // namespace cli
