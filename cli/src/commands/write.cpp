#include <algorithm>
#include <optional>
#include <span>

#include <keycodec/escape.h>
#include "frame/call.h"
#include "shared/read_flags.h"

namespace cli {
namespace {

int Put(Call& call) {
  hbase_client::Mutation mutation(call.Key(1), {.timestamp = call.Number("timestamp")});
  for (std::size_t i = 2; i < call.arguments().size(); ++i) {
    const std::string& cell = call.argument(i);
    const std::size_t equals = cell.find('=');
    if (equals == std::string::npos || cell.find(':') > equals) {
      throw UsageError(keycodec::Quote(cell) + " is not FAMILY:QUALIFIER=VALUE");
    }
    mutation.Put(ParseBytes("column", cell.substr(0, equals)),
                 ParseBytes("value", cell.substr(equals + 1)));
  }
  call.OpenTable(call.argument(0)).Apply(mutation);
  return kSuccess;
}

hbase_client::Mutation Deletion(const std::string& key, const std::vector<std::string>& columns) {
  hbase_client::Mutation deletion(key);
  if (columns.empty()) deletion.DeleteRow();
  for (const std::string& column : columns) {
    if (column.find(':') == std::string::npos) {
      deletion.DeleteFamily(column);
    } else {
      deletion.DeleteColumn(column);
    }
  }
  return deletion;
}

using Families = std::vector<hbase_client::Family>;

/// Returns nullopt if the user may use the table but not read its descriptor.
std::optional<Families> FamiliesIfReadable(Call& call, const hbase_client::Table& table) try {
  return call.client().DescribeTable(table.name()).families;
} catch (const hbase_client::Error& error) {
  using enum hbase_client::ErrorCode;
  // The table is open, so "not found" means that its descriptor is hidden from this user.
  if (error.code() != kPermissionDenied && error.code() != kTableNotFound) throw;
  return std::nullopt;
}

/// A word without the quotes and the comma that the HBase shell has around an argument.
std::string_view WithoutPunctuation(std::string_view word) {
  word.remove_prefix(std::min(word.find_first_not_of("'\""), word.size()));
  return word.substr(0, word.find_last_not_of("'\",") + 1);
}

bool HasColon(std::string_view word) { return word.find(':') != std::string_view::npos; }

bool NamesColumn(std::string_view word, const std::optional<Families>& families) {
  if (!families) return HasColon(word);
  return std::ranges::count(*families, word.substr(0, word.find(':')),
                            &hbase_client::Family::name) != 0;
}

/// Another way to type the same bytes, which NamesColumn does not take for a column.
std::string TypedAsKey(std::string_view word) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  const char escaped = HasColon(word) ? ':' : word.front();
  const auto byte = static_cast<unsigned char>(escaped);
  std::string typed;
  for (const char letter : word) {
    typed += letter == escaped ? std::string{'\\', 'x', kDigits[byte / 16], kDigits[byte % 16]}
                               : std::string(1, letter);
  }
  return typed;
}

/// In the HBase shell, a column follows the key. If this command took that column for a second key,
/// it would delete the whole of the first row.
void RefuseColumnsAsKeys(Call& call, const hbase_client::Table& table) {
  const std::optional<Families> families = FamiliesIfReadable(call, table);
  const std::span keys = std::span(call.arguments()).subspan(1);
  // The shell's form is a key, a column and perhaps a timestamp. There the family may be mistyped.
  const bool has_shell_form = keys.size() <= 3 && !HasColon(keys[0]) && HasColon(keys[1]);
  for (const std::string& argument : keys) {
    const std::string_view word = WithoutPunctuation(argument);
    if (!NamesColumn(word, families) && !(has_shell_form && HasColon(word))) continue;
    throw UsageError(keycodec::Quote(word) +
                     " looks like a column or family, but every argument here is a row key, so "
                     "nothing was deleted. To delete it from a row, give it with --column. If it "
                     "is a key, give it alone, or type a byte of it as \\xNN: " +
                     TypedAsKey(word));
  }
}

int Delete(Call& call) {
  const std::vector<std::string> keys = call.Keys(1);
  const std::vector<std::string> columns = ColumnsOf(call);
  const hbase_client::Table table = call.OpenTable(call.argument(0));
  if (keys.size() > 1) RefuseColumnsAsKeys(call, table);
  // A key that the codec refuses must stop the command before any row is deleted.
  if (const keycodec::Codec codec = table.codec(); codec.complete()) {
    for (const std::string& key : keys) codec.Bucket(key);
  }
  hbase_client::Writer writer = table.NewWriter();
  for (const std::string& key : keys) writer.Apply(Deletion(key, columns));
  writer.Close();
  return kSuccess;
}

}  // namespace

extern const Command kPutCommand{
    .name = "put",
    .arguments = "TABLE KEY F:Q=VALUE...",
    .summary = "Write cells of one row, all together",
    .details = "A value begins after the first '='; for one in a qualifier, type \\x3D.",
    .flags = {{.name = "timestamp",
               .value = "N",
               .help = "The cells' version; by default now, in milliseconds"},
              kCodecFlag},
    .example = "$ hbsalt put events ada#0004 d:kind=login 'd:city=San Jose'",
    .run = Put,
};

extern const Command kDeleteCommand{
    .name = "delete",
    .arguments = "TABLE KEY...",
    .summary = "Delete rows, or some of their columns",
    .details =
        "As in HBase, a row that does not exist is no error.\n"
        "Every argument after TABLE is a key; unlike in the HBase shell, a column needs --column. "
        "Among several keys, one that is a family of the table or begins with FAMILY: is refused, "
        "and so is the shell's form KEY X:Y. "
        "To mean such a key, give it alone, or type a byte of it as \\xNN, as in d\\x3Acity.",
    .flags = {kColumnFlag, kCodecFlag},
    .example = "$ hbsalt delete events ada#0001 ada#0002",
    .run = Delete,
};

}  // namespace cli
