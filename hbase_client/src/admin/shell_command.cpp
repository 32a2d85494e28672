#include "admin/shell_command.h"

#include <algorithm>

#include <boost/algorithm/hex.hpp>

#include "backend/family_settings.h"
#include "base/names.h"
#include "schema/descriptors.h"

namespace hbase_client::internal {
namespace {

bool NeedsNoEscape(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 ||
         std::string_view("_-.:,").find(byte) != std::string_view::npos;
}

std::string FamilyHash(const wire::FamilyDescriptor& family) {
  std::string hash = "{NAME => " + ShellLiteral(family.name);
  const auto& set = family.__isset;
  if (set.max_versions) hash += ", VERSIONS => " + std::to_string(family.max_versions);
  if (family.min_versions > 0) hash += ", MIN_VERSIONS => " + std::to_string(family.min_versions);
  if (set.ttl_seconds) hash += ", TTL => " + std::to_string(family.ttl_seconds);
  if (const std::string name = CompressionOf(family); !name.empty())
    hash += ", COMPRESSION => " + ShellLiteral(name);
  if (const std::string name = BloomFilterOf(family); !name.empty())
    hash += ", BLOOMFILTER => " + ShellLiteral(name);
  if (family.keep_deleted_cells != wire::KeepDeletedCells::kNo) {
    const bool until_ttl = family.keep_deleted_cells == wire::KeepDeletedCells::kUntilTtl;
    hash += ", KEEP_DELETED_CELLS => " + ShellLiteral(until_ttl ? "TTL" : "TRUE");
  }
  if (HasNewVersionBehavior(family)) hash += ", NEW_VERSION_BEHAVIOR => true";
  return hash + "}";
}

}  // namespace

std::string ShellLiteral(std::string_view bytes) {
  if (std::ranges::all_of(bytes, NeedsNoEscape)) return "'" + std::string(bytes) + "'";
  std::string literal = "\"";
  for (const char byte : bytes) {
    literal += NeedsNoEscape(byte) ? std::string(1, byte)
                                   : "\\x" + boost::algorithm::hex(std::string(1, byte));
  }
  return literal + "\"";
}

std::string CreateCommand(const wire::TableDescriptor& descriptor,
                          const std::vector<std::string>& splits) {
  std::string command = "create " + ShellLiteral(FromWireName(descriptor.name));
  for (const wire::FamilyDescriptor& family : descriptor.families) {
    command += ", " + FamilyHash(family);
  }
  for (const std::string& split : splits) {
    command += (&split == &splits.front() ? ", SPLITS => [" : ", ") + ShellLiteral(split);
  }
  return splits.empty() ? command : command + "]";
}

}  // namespace hbase_client::internal
