#include "table/layout.h"

#include "base/errors.h"
#include "table/directory_table.h"
#include "table/encoded_table.h"
#include "table/row_sample.h"
#include "table/salt_rules.h"
#include "table/salted_table.h"
#include "table/schema.h"

namespace hbase_client::internal {
namespace {

using keycodec::Codec;

std::unique_ptr<LogicalTable> MakeTable(const std::shared_ptr<StoredTable>& stored,
                                        const RequestRules& rules) {
  if (rules.directory()) return std::make_unique<DirectoryTable>(rules.directory());
  const Codec& codec = rules.codec();
  if (!codec.complete()) {
    Fail(ErrorCode::kCodecMismatch,
         codec.kind() == Codec::Kind::kDirectory
             ? "the table records no codec, so it is not a directory"
             : "the table's codec, " + codec.spec() +
                   ", is a program's own bucket function: open it with that Codec::Custom");
  }
  if (codec.kind() != Codec::Kind::kSalt) return std::make_unique<EncodedTable>(stored, codec);

  VersionLimits limits;
  for (const wire::FamilyDescriptor& family : rules.families()) {
    CheckUnderSalt(family);
    limits[family.name] = VersionsKept(family);
  }
  return std::make_unique<SaltedTable>(stored, codec, std::move(limits));
}

}  // namespace

std::shared_ptr<const Layout> MakeLayout(const std::shared_ptr<StoredTable>& stored,
                                         std::optional<wire::TableDescriptor> descriptor,
                                         const std::optional<Codec>& given, Deadline deadline) {
  const std::optional<Codec> recorded = descriptor ? RecordedCodec(*descriptor) : given;
  if (recorded && given && !recorded->StoresLike(*given)) FailCodecMismatch(*recorded, *given);

  RequestRules::Facts facts{.codec = given.value_or(recorded.value_or(Codec())),
                            .max_cell_size = stored->settings().max_cell_size};
  if (descriptor) facts.families = UserFamilies(*descriptor);
  if (recorded && recorded->kind() == Codec::Kind::kDirectory) {
    // The stored map is the only one that counts, whichever the caller's codec may carry.
    facts.codec = Codec::Directory(recorded->buckets());
    facts.directory = std::make_shared<MapCache>(MapStore(stored, facts.codec), deadline);
  } else if (!recorded && !facts.codec.plain()) {
    CheckRowsFit(*stored, facts.codec, deadline);
    facts.read_only_reason =
        "the table records no codec, so under " + facts.codec.spec() +
        " it can only be read. If its keys are encoded so, `hbsalt attach` records the codec; to "
        "encode a plain table, create a new one and `hbsalt copy` the rows";
  } else if (!facts.codec.writable()) {
    facts.read_only_reason =
        "a raw write to a Phoenix table bypasses its indexes and row markers; to write anyway, "
        "open it with the codec " +
        facts.codec.spec() + ",write=raw";
  }

  RequestRules rules(std::move(facts));
  std::unique_ptr<LogicalTable> table = MakeTable(stored, rules);
  return std::make_shared<const Layout>(
      Layout{std::move(descriptor), std::move(rules), std::move(table)});
}

}  // namespace hbase_client::internal
